#include "core/base/Codec.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Circumstances.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Battles.h"
#include "core/campaign/CampaignCircumstances.h"
#include "core/campaign/war/Battlefield.h"
#include "ui/setup/CircumstancesCard.h"
#include "ui/setup/FormParts.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/RuleGrid.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace warledger {
namespace {

class CircumstanceDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(CircumstanceDialog)

public:
    CircumstanceDialog(QWidget* parent, Document& document, Plan& plan, CircumstanceId id);
    void accept() override;

private:
    Status takeEffects(const QJsonValue& table);
    void listPlaces();
    void remove();

    Document& m_document;
    Plan& m_plan;
    System m_system;
    PlaceId m_battlePlace;
    CampaignCircumstance m_edited;
    QLineEdit* m_name = named(new QLineEdit, "circumstanceName", tr("Name"));
    QListWidget* m_places = named(new QListWidget, "circumstancePlaces", tr("Places that have it"));
    ErrorLine* m_error = new ErrorLine;
};

CircumstanceDialog::CircumstanceDialog(QWidget* parent, Document& document, Plan& plan, CircumstanceId id)
    : QDialog(parent), m_document(document), m_plan(plan), m_system(plan.setup().system),
      m_battlePlace(document.campaign().find(plan.id())->place) {
    setObjectName("circumstanceDialog");
    if (const CampaignCircumstance* found = document.campaign().table<CampaignCircumstance>().find(id))
        m_edited = *found;
    else if (!m_system->modifiable.empty())
        m_edited.effects = {{m_system, m_system->modifiable.front().what}};
    m_name->setText(m_edited.name);
    m_name->setMaxLength(limits::nameLength);
    m_name->setPlaceholderText(tr("High ground"));
    auto* effects = new RuleGrid(effectsTable(m_system), std::bind_front(&CircumstanceDialog::takeEffects, this));
    effects->showTable(effectsToJson(m_edited.effects, m_system));
    effects->setEnabled(!m_system->modifiable.empty());

    auto* form = new QWidget;
    auto* fields = new QVBoxLayout(form);
    fields->setContentsMargins({});
    fields->addWidget(makeCaption(tr("Name"), m_name));
    fields->addWidget(m_name);
    fields->addWidget(makeCaption(fill(tr("What it does in a %1"), m_system->names.battle), effects));
    fields->addWidget(effects);
    for (const System other : systems()) {
        if (const QString text = effectsText(m_edited.effects, other); other != m_system && !text.isEmpty())
            fields->addWidget(makeHint(fill(tr("In a %1: %2."), other->names.battle, text)));
    }
    PlainLabel* placesHint = makeHint(tr("At the places that you tick, the side that defends has it from the start."));
    fields->addWidget(placesHint);
    m_places->setMinimumHeight(theme::em(6));
    m_places->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    fields->addWidget(m_places, 1);
    fields->addStretch();
    listPlaces();
    for (QWidget* part : std::initializer_list<QWidget*>{placesHint, m_places})
        part->setHidden(m_places->count() == 0);

    QVBoxLayout* column = makeDialogLayout(this, id ? tr("Edit the circumstance") : tr("New circumstance"));
    column->addWidget(makeScrolling(form), 1);
    column->addWidget(m_error);
    if (id) {
        QPushButton* remove = makeButton(tr("Delete it"), "deleteCircumstance", "remove");
        remove->setToolTip(tr("Planned battles lose it. Those that have begun keep their own copy."));
        connect(remove, &QPushButton::clicked, this, [this] { this->remove(); });
        column->addWidget(remove, 0, Qt::AlignLeft);
    }
    addDialogButtons(this, id ? tr("Save") : tr("Add"));
    resizeDialog(this, 46, m_places->count() > 0 ? 42 : 28);
    m_name->setFocus();
}

/// Those that carry it come first, and then the battle's own.
void CircumstanceDialog::listPlaces() {
    const auto carries = [this](PlaceId place) { return std::ranges::count(m_edited.places, place) > 0; };
    std::vector<std::tuple<bool, bool, QString, const Place*>> places;
    for (const Place& place : m_document.campaign().places())
        places.emplace_back(!carries(place.id), place.id != m_battlePlace, place.name.toCaseFolded(), &place);
    std::ranges::sort(places);
    for (const auto& [isWithout, isElsewhere, order, place] : places) {
        auto* item = new QListWidgetItem(place->name, m_places);
        item->setData(Qt::UserRole, place->id.value);
        item->setCheckState(isWithout ? Qt::Unchecked : Qt::Checked);
    }
}

Status CircumstanceDialog::takeEffects(const QJsonValue& table) {
    return codec::guarded([&] {
        const std::vector<CircumstanceEffect> own = readEffects(codec::Node(table), m_system);
        std::erase_if(m_edited.effects, [this](const CircumstanceEffect& effect) { return effect.system == m_system; });
        m_edited.effects.insert(m_edited.effects.end(), own.begin(), own.end());
    });
}

void CircumstanceDialog::accept() {
    CampaignCircumstance edited{m_edited.id, m_name->text().trimmed(), m_edited.effects};
    for (int row = 0; row < m_places->count(); ++row) {
        if (m_places->item(row)->checkState() == Qt::Checked)
            edited.places.push_back({m_places->item(row)->data(Qt::UserRole).toLongLong()});
    }
    const bool isNewHere =
        std::ranges::count(edited.places, m_battlePlace) > std::ranges::count(m_edited.places, m_battlePlace);
    const Status stored =
        m_plan.storeAnd(edited.id ? tr("Change a circumstance") : tr("Add a circumstance"), [&](Campaign& campaign) {
            edited.id = campaign.put(edited);
            BattleSetup setup = m_plan.setup();
            if (isNewHere)
                setCircumstance(setup, edited,
                                defenderAt(ArmyPositions(campaign), m_battlePlace, m_plan.day(), sidesOf(setup)), true);
            refreshCircumstances(campaign, setup);
            return updatePlan(campaign, m_plan.id(), setup);
        });
    if (m_error->check(stored))
        QDialog::accept();
}

void CircumstanceDialog::remove() {
    const Status removed = m_document.change(tr("Delete a circumstance"), [this](Campaign& campaign) {
        campaign.erase<CampaignCircumstance>(m_edited.id);
        return Status();
    });
    if (m_error->check(removed))
        QDialog::accept();
}

} // namespace

void askForCircumstance(QWidget* parent, Document& document, Plan& plan, CircumstanceId id) {
    CircumstanceDialog(parent, document, plan, id).exec();
}

} // namespace warledger
