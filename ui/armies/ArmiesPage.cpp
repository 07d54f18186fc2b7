#include "ui/armies/ArmiesPage.h"

#include "core/base/Text.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"
#include "ui/armies/ArmyPanel.h"
#include "ui/armies/CopyArmy.h"
#include "ui/import/Exchange.h"
#include "ui/import/WorldDialog.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"
#include "ui/widgets/Splitters.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QScopedValueRollback>

namespace warledger {
namespace {

class ArmyList : public SheetModel {
public:
    ArmyList(Document& document, std::function<void(ArmyId)> onAdded)
        : m_document(document), m_onAdded(std::move(onAdded)) {
        setColumns({{Text::tr("Army")}, {Text::tr("Headcount"), {}, Qt::AlignRight}});
        setPrompt(Text::tr("New army"));
    }

protected:
    Status add(const QString& name) override {
        return m_document
            .make(fill(Text::tr("Add %1"), name), [&](Campaign& changed) { return addArmy(changed, name); })
            .map(m_onAdded);
    }

private:
    Document& m_document;
    std::function<void(ArmyId)> m_onAdded;
};

SheetRow rowFor(const Campaign& campaign, const Army& army, const ArmyRoster& roster) {
    const bool retired = isRetired(campaign, army.id);
    QStringList facts{army.name, factionText(campaign, army.id, campaign.today())};
    if (army.hidden)
        facts << Text::tr("Hidden from players");
    if (retired)
        facts << Text::tr("Retired");
    facts.removeAll(QString());
    return {army.id.value,
            {{.text = army.name,
              .isDefault = retired,
              .swatch = QColor(army.colour),
              .tip = facts.join('\n'),
              .emblem = emblemOf(army)},
             {.text = countText(roster.headcount),
              .tone = Tone::Muted,
              .icon = army.hidden ? "hidden" : "",
              .tip = army.hidden ? Text::tr("Hidden from players") : Text::tr("Headcount")}}};
}

QString wordsOf(const Campaign& campaign, const Army& army, const ArmyRoster& roster) {
    QStringList words{army.name, factionText(campaign, army.id, campaign.today()), army.notes};
    for (const RosterLine& line : roster.lines)
        words << line.troop.name;
    return words.join('\n');
}

} // namespace

ArmiesPage::ArmiesPage(Workspace& workspace)
    : Page(workspace), m_search(makeSearchField(tr("Search armies"), "armySearch")),
      m_showRetired(new QCheckBox(tr("Show the retired"))), m_panel(new ArmyPanel(workspace)),
      m_empty(new EmptyHint("armies", tr("Muster your first army"),
                            tr("Name it in the list on the left, then type its troops as you would say them: “40 "
                               "militia”. With two armies you can fight a battle."))) {
    setObjectName("armiesPage");
    m_showRetired->setObjectName("showRetiredArmies");
    auto* model = new ArmyList(document(), [this](ArmyId army) {
        m_army = army;
        // Not while the list's editor is still open.
        QMetaObject::invokeMethod(
            this,
            [this, army] {
                open({.army = army});
                m_panel->startTyping();
            },
            Qt::QueuedConnection);
    });
    m_list = named(new SheetView(model, TableUse::Editing), "armies", tr("Armies"));
    m_list->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_list->setShowGrid(false);
    // A long name takes a second line, as the list is narrow when the text is large.
    m_list->setWordWrap(true);
    m_list->verticalHeader()->setMinimumSectionSize(m_list->verticalHeader()->defaultSectionSize());
    m_list->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    connect(m_list->horizontalHeader(), &QHeaderView::sectionResized, m_list, &QTableView::resizeRowsToContents);
    m_list->setTabKeyNavigation(false);
    m_list->horizontalHeader()->hide();
    auto* error = new ErrorLine;
    m_list->setErrorLine(error);

    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, theme::em(0.2), theme::em(0.3), 0);
    column->addStrut(theme::em(14));
    column->addWidget(new PlainLabel(tr("Armies"), TextRole::Title));
    column->addWidget(m_search);
    column->addWidget(error);
    column->addWidget(m_list, 1);
    column->addWidget(m_showRetired);
    auto* right = new QWidget;
    auto* either = new QVBoxLayout(right);
    either->setContentsMargins({});
    either->addWidget(m_panel);
    either->addWidget(m_empty);
    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(right);
    rememberSplitter(splitter, "armies", {21, 79});
    makePageLayout(this)->addWidget(splitter);

    connect(m_empty->addButton(tr("New army"), "firstArmy"), &QPushButton::clicked, this, &ArmiesPage::startNewArmy);
    connect(m_empty->addButton(tr("Import or paste one…"), "importFirstArmy"), &QPushButton::clicked, this,
            [this] { importRoster(this->workspace()); });
    connect(m_empty->addButton(tr("Bring in a world…"), "firstWorld"), &QPushButton::clicked, this,
            [this] { bringInWorld(this->workspace()); });
    connect(m_list, &SheetView::tablePasted, this, [this] { pasteRoster(this->workspace()); });
    connect(m_panel, &ArmyPanel::secondArmyWanted, this, &ArmiesPage::startNewArmy);
    connect(m_search, &QLineEdit::textChanged, this, &ArmiesPage::invalidate);
    connect(m_showRetired, &QCheckBox::toggled, this, &ArmiesPage::invalidate);
    connect(m_list, &SheetView::removalRequested, this, [this] {
        if (!isRetired(campaign(), m_army))
            m_panel->remove();
    });
    connect(m_list, &SheetView::opened, m_panel, &ArmyPanel::startTyping);
    workspace.setArmyOnScreen(
        [page = QPointer(this)] { return page && page->isVisible() ? page->currentArmy() : ArmyId(); });
    connect(m_list, &SheetView::currentIdChanged, this, [this](qint64 id) {
        if (id != 0 && !m_refreshing)
            select({id});
    });
}

void ArmiesPage::open(const Destination& destination) {
    if (const Army* army = campaign().find(destination.army)) {
        m_army = army->id;
        if (isRetired(campaign(), army->id))
            m_showRetired->setChecked(true);
        m_search->clear();
        invalidate();
    }
    if (m_army)
        m_list->setFocus();
    else
        m_list->startNewEntry();
}

void ArmiesPage::startNewArmy() {
    m_list->startNewEntry();
    if (m_list->indexWidget(m_list->currentIndex()) == nullptr)
        m_list->edit(m_list->currentIndex());
}

void ArmiesPage::select(ArmyId army) {
    m_army = army;
    m_panel->setArmy(army);
    m_panel->setVisible(static_cast<bool>(army));
    m_empty->setVisible(!army);
}

void ArmiesPage::refresh() {
    const QScopedValueRollback guard(m_refreshing, true);
    std::vector<SheetRow> rows;
    bool anyRetired = false;
    for (const Army& army : campaign().armies()) {
        const bool retired = isRetired(campaign(), army.id);
        anyRetired = anyRetired || retired;
        if (retired && !m_showRetired->isChecked())
            continue;
        const ArmyRoster roster = rosterOn(campaign(), army.id, campaign().today());
        if (m_search->text().isEmpty() || matchesSearch(wordsOf(campaign(), army, roster), m_search->text()))
            rows.push_back(rowFor(campaign(), army, roster));
    }
    m_showRetired->setVisible(anyRetired);
    SheetModel* model = m_list->sheet();
    model->setRows(std::move(rows));
    m_list->fit();

    // A search that finds nothing leaves the army in view.
    const bool stays = model->rowOf(m_army.value) >= 0 ||
                       (model->entryCount() == 0 && !m_search->text().isEmpty() && campaign().find(m_army) != nullptr);
    select(stays ? m_army : ArmyId{model->idAt(0)});
    if (m_army && m_list->indexWidget(m_list->currentIndex()) == nullptr)
        m_list->setCurrentId(m_army.value);
}

void addArmyActions(Workspace& workspace) {
    workspace.addAction(
        MenuGroup::Campaign, Text::tr("New &army"), "newArmyAction",
        [&workspace] {
            workspace.showSection(Section::Armies);
            workspace.window()->findChild<ArmiesPage*>()->startNewArmy();
        },
        Qt::CTRL | Qt::SHIFT | Qt::Key_A);
    workspace.addAction(MenuGroup::Campaign, Text::tr("Copy armies from another campaign…"), "copyArmiesAction",
                        [&workspace] { askToCopyArmies(workspace); });
}

} // namespace warledger
