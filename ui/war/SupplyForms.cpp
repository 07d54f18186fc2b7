#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Factions.h"
#include "ui/war/Form.h"
#include "ui/war/Orders.h"

#include <QGridLayout>
#include <QSpinBox>

namespace warledger {
namespace {

/// Its present source, or else the place where it stands if that is its faction's, or else its home.
PlaceId likelySupplier(const ArmyPositions& positions, ArmyId army, Day day) {
    const Campaign& campaign = positions.campaign();
    if (const PlaceId source = supplierOf(campaign, army, day))
        return source;
    const PlaceId here = positions.positionOn(army, day).from;
    return holderOf(campaign, here, day) == positions.factionOf(army, day) ? here : homeOf(campaign, army, day);
}

QString prospectsOf(Campaign campaign, const SupplyOrder& order) {
    campaign.erase<SupplyOrder>(order.id);
    if (!order.place || !orderSupply(campaign, order))
        return {};
    const ArmyPositions positions(campaign);
    const SupplyAccounts supplies(positions);
    for (const SupplySpell& spell : supplies.supplyOf(order.army)) {
        if (spell.days.ends > order.day && spell.source == order.place && spell.state != SupplySpell::State::Open)
            return fill(Text::tr("From %1 nothing arrives: %2."),
                        campaign.dateText(std::max(order.day, spell.days.begins)), troubleText(campaign, spell));
    }
    return supplies.balanceOf({.place = order.place})
               ? Text::tr("The way is open.")
               : fill(Text::tr("The way is open. The stores of %1 are not counted, so they never run out."),
                      campaign.nameOf(order.place));
}

struct HardshipFields {
    QSpinBox* days;
    QSpinBox* percent;
    QSpinBox* morale;
    HardshipRule rule() const { return {percent->value(), morale->value(), days->value()}; }
};

HardshipFields addHardshipRow(QGridLayout* grid, const QString& title, const QString& name, const HardshipRule& rule) {
    const HardshipFields fields{
        makeSpinBox(1, limits::marchDays, name + "Days", fill(Text::tr("%1: every so many days"), title)),
        makeSpinBox(0, 100, name + "Percent", fill(Text::tr("%1: percentage who desert"), title)),
        makeSpinBox(0, limits::modifier, name + "Morale", fill(Text::tr("%1: fall in morale"), title))};
    fields.days->setValue(rule.days);
    fields.percent->setValue(rule.percent);
    fields.percent->setSuffix("%");
    fields.morale->setValue(rule.morale);
    const int line = grid->rowCount();
    grid->addWidget(new PlainLabel(title), line, 0);
    grid->addWidget(fields.days, line, 1);
    grid->addWidget(fields.percent, line, 2);
    grid->addWidget(fields.morale, line, 3);
    return fields;
}

} // namespace

void askForSupply(Workspace& workspace, ArmyId army, SupplyOrderId corrected) {
    Form form(workspace, Text::tr("Standing order for food"), "supplyForm",
              Text::tr("The place sends the army its food every day, so the army does not eat what it carries. A siege "
                       "or an enemy can cut the way."));
    const Campaign& campaign = form.campaign();
    const ArmyPositions positions(campaign);
    const SupplyOrder old =
        corrected ? *campaign.table<SupplyOrder>().find(corrected) : SupplyOrder{{}, army, campaign.today()};
    QComboBox* who = form.addArmies(Text::tr("Army"), "army", old.army);
    QComboBox* source =
        form.addPlaces(Text::tr("Supplied from"), "source", old.place, Text::tr("Nowhere: this ends its order"));
    DateField* date = form.addDate(Text::tr("From"), "date", old.day);
    QCheckBox* getsThrough =
        form.addCheck(Text::tr("It gets through, whatever stands in the way"), "getsThrough", old.getsThrough);
    PlainLabel* state = named(makeHint({}), "state", Text::tr("How the order will fare"));
    form.addWide(state);
    const auto showState = [&] {
        state->setText(prospectsOf(campaign, {corrected, chosenId<ArmyId>(who), date->day(),
                                              findPlace(campaign, source->currentText()), getsThrough->isChecked()}));
    };
    const auto propose = [&] {
        source->setCurrentIndex(source->findData(likelySupplier(positions, chosenId<ArmyId>(who), date->day()).value));
        showState();
    };
    QObject::connect(who, &QComboBox::currentIndexChanged, &form, propose);
    QObject::connect(source, &QComboBox::currentTextChanged, &form, showState);
    QObject::connect(date, &DateField::dayEdited, &form, showState);
    QObject::connect(getsThrough, &QCheckBox::toggled, &form, showState);
    corrected ? showState() : propose();
    (old.army ? source : who)->setFocus();
    form.run(Text::tr("Order"), [&](Campaign& war) -> Status {
        if (!chosenId<ArmyId>(who))
            return form.at(who, Status(fail(Text::tr("Muster an army first."))));
        const Result<PlaceId> place = form.placeIn(war, source, false);
        WL_TRY(place);
        const Result<Day> day = form.dayIn(date);
        WL_TRY(day);
        war.erase<SupplyOrder>(corrected);
        return orderSupply(war, {{}, chosenId<ArmyId>(who), *day, *place, getsThrough->isChecked()});
    });
}

void editHardshipRules(Workspace& workspace) {
    Form form(workspace, Text::tr("Hunger and unpaid wages"), "hardshipForm",
              Text::tr("What they cost is proposed under Coming up, and happens only if you apply it. Lost morale "
                       "returns with the food or the pay."));
    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins({});
    int column = 0;
    for (const QString& title :
         {Text::tr("Every so many days"), Text::tr("Share who desert"), Text::tr("Morale falls by")})
        grid->addWidget(new PlainLabel(title, TextRole::Small, Tone::Muted), 0, ++column);
    const HardshipRules& rules = form.campaign().settings().hardship;
    const HardshipFields hunger = addHardshipRow(grid, Text::tr("Without food"), "hunger", rules.hunger);
    const HardshipFields unpaid = addHardshipRow(grid, Text::tr("Without pay"), "unpaid", rules.unpaid);
    form.addWide(table);
    hunger.percent->setFocus();
    form.run(Text::tr("Apply"), [&](Campaign& war) {
        Settings settings = war.settings();
        settings.hardship = {hunger.rule(), unpaid.rule()};
        war.put(settings);
        return Status();
    });
}

} // namespace warledger
