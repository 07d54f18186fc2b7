#include "ui/import/TargetPicker.h"

#include "core/base/Cut.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/war/Retirements.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"
#include "ui/workspace/Workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>

namespace warledger {
namespace {

constexpr int armyRole = Qt::UserRole + 1;

} // namespace

TargetPicker::TargetPicker(Workspace& workspace, ArmyId army, QWidget* parent)
    : QWidget(parent), m_workspace(workspace),
      m_target(named(new QComboBox, "importTarget", tr("Where the ticked rows go"))),
      m_newName(named(new QLineEdit, "importArmyName", tr("The new army’s name"))),
      m_update(named(new QCheckBox(this), "importUpdate", tr("Update heroes who are already in the campaign"))) {
    m_update->setChecked(true);
    m_update->hide();
    m_update->setToolTip(tr("The imported figures replace theirs. They keep their other figures, their army and their "
                            "history. If you clear this box, a second hero of each name is added."));
    connect(m_update, &QCheckBox::toggled, this, &TargetPicker::changed);
    m_target->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_target->setMinimumContentsLength(22);
    m_target->addItem(theme::icon("add"), tr("A new army"), static_cast<int>(Target::NewArmy));
    for (const Army& each : m_workspace.campaign().armies()) {
        if (isRetired(m_workspace.campaign(), each.id))
            continue;
        m_target->addItem(swatchIcon(QColor(each.colour)), each.name, static_cast<int>(Target::Army));
        m_target->setItemData(m_target->count() - 1, each.name, armyRole);
        if (each.id == army)
            m_target->setCurrentIndex(m_target->count() - 1);
    }
    m_target->addItem(theme::icon("armies"), tr("The army each row names"), static_cast<int>(Target::AsNamed));
    m_target->addItem(theme::icon("book"), tr("My catalogue"), static_cast<int>(Target::Catalogue));
    m_newName->setPlaceholderText(tr("Its name"));
    m_newName->setMaxLength(limits::nameLength);
    auto* into = new QLabel(tr("In&to"));
    into->setBuddy(m_target);
    m_newName->setFixedWidth(theme::em(13));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(into);
    row->addWidget(m_target);
    row->addWidget(m_newName);
    m_newName->setVisible(nameField() != nullptr);
    connect(m_target, &QComboBox::currentIndexChanged, this, [this] {
        m_newName->setVisible(nameField() != nullptr);
        emit changed();
    });
    connect(m_newName, &QLineEdit::textEdited, this, &TargetPicker::changed);
    connect(m_target, &QComboBox::activated, this, [this] { m_chosen = true; });
}

TargetPicker::Target TargetPicker::target() const {
    return static_cast<Target>(m_target->currentData().toInt());
}

void TargetPicker::choose(Target target) {
    m_chosen = true;
    m_target->setCurrentIndex(m_target->findData(static_cast<int>(target)));
}

void TargetPicker::suggest(Target target) {
    if (!m_chosen)
        m_target->setCurrentIndex(m_target->findData(static_cast<int>(target)));
}

void TargetPicker::suggestName(const QString& name) {
    if (!m_newName->isModified())
        m_newName->setText(name);
}

QLineEdit* TargetPicker::nameField() const {
    return target() == Target::NewArmy ? m_newName : nullptr;
}

QString TargetPicker::armyName() const {
    return target() == Target::NewArmy ? m_newName->text().trimmed() : m_target->currentData(armyRole).toString();
}

int TargetPicker::offerUpdates(const std::vector<ImportRow>& heroes) {
    QStringList names;
    for (const HeroId hero : namesakesOf(m_workspace.campaign(), heroes, armyName()))
        if (hero && target() != Target::Catalogue)
            names.append(cutTo(m_workspace.campaign().nameOf(hero), 30));
    m_update->setText(menuText(fill(names.size() == 1 ? tr("Update %1, who is already in the campaign")
                                                      : tr("Update the heroes who are already in the campaign: %1"),
                                    listOfSome(names, 3))));
    m_update->setVisible(!names.isEmpty());
    return m_update->isChecked() ? static_cast<int>(names.size()) : 0;
}

Status TargetPicker::add(const std::vector<ImportRow>& rows, const QString& group) {
    return target() == Target::Catalogue ? addToCatalogue(rows, group) : addToCampaign(rows);
}

Status TargetPicker::addToCatalogue(const std::vector<ImportRow>& rows, const QString& group) {
    std::vector<TroopType> types;
    QStringList names;
    for (const ImportRow& row : rows) {
        if (!row.isHero) {
            types.push_back({row.name(), group, row.troop.stats});
            names.append(row.name());
        }
    }
    std::vector<TroopType> before = Catalogue::current().types();
    std::size_t position = 0;
    std::erase_if(before, [&](const TroopType&) { return !Catalogue::current().isOwn(position++); });
    WL_TRY(Catalogue::store(types));
    const int repeats = static_cast<int>(names.removeDuplicates());
    QString news = fill(names.size() == 1 ? tr("Added %1 troop type to your catalogue.")
                                          : tr("Added %1 troop types to your catalogue."),
                        names.size());
    if (repeats > 0)
        news += ' ' + tr("Where several rows had the same name, the last was kept.");
    m_workspace.notify(news, NoticeKind::Success, tr("Undo"), [workspace = &m_workspace, before, names] {
        workspace->check(Catalogue::store(before, names));
    });
    return {};
}

Status TargetPicker::addToCampaign(const std::vector<ImportRow>& rows) {
    const QString army = armyName();
    const Namesakes namesakes = m_update->isChecked() ? Namesakes::Update : Namesakes::Add;
    const auto totals = m_workspace.document().make(
        tr("Import"), [&](Campaign& campaign) { return addRows(campaign, rows, army, namesakes); });
    WL_TRY(totals);
    if (totals->troopLines > 0)
        m_workspace.showArmy(totals->firstArmy);
    else
        m_workspace.showSection(Section::Heroes);
    m_workspace.notify(army.isEmpty() || !totals->firstArmy ? fill(tr("Imported %1."), totals->toString())
                                                            : fill(tr("Added %1 to %2."), totals->toString(), army),
                       NoticeKind::Success);
    return {};
}

} // namespace warledger
