#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/war/Factions.h"
#include "ui/war/Form.h"
#include "ui/war/Orders.h"

#include <QSpinBox>

namespace warledger {
namespace {

/// Ends the form with a date, and runs it.
void runDated(Form& form, const QString& verb, Day day, const std::function<Status(Campaign&, Day)>& edit) {
    DateField* date = form.addDate(Text::tr("Date"), "date", day);
    form.run(verb,
             [&](Campaign& war) { return form.dayIn(date).and_then([&](Day typed) { return edit(war, typed); }); });
}

} // namespace

void askToHoldCaptive(Workspace& workspace, HeroId hero) {
    Form form(workspace, fill(Text::tr("Hold %1 captive"), workspace.campaign().nameOf(hero)), "captiveForm");
    const Campaign& campaign = form.campaign();
    const Captivity held = captivityOn(campaign, hero, campaign.today()).value_or(Captivity());
    QComboBox* captor = form.addFactions(Text::tr("Held by"), "captor", campaign.nameOf(held.captor));
    QComboBox* place = form.addPlaces(Text::tr("Held at"), "place", held.place);
    QLineEdit* ransom =
        form.addText(fill(Text::tr("Ransom in %1"), campaign.settings().war.coinUnit), "ransom", Text::tr("None"));
    ransom->setText(held.ransom > Decimal() ? toText(held.ransom) : QString());
    QLineEdit* due = form.addOptionalDate(Text::tr("Due"), "due", held.due, Text::tr("A date, +10, or empty"));
    runDated(form, Text::tr("Apply"), campaign.today(), [&](Campaign& war, Day day) -> Status {
        const Result<FactionId> faction = form.factionIn(war, captor, false);
        WL_TRY(faction);
        const Result<PlaceId> prison = form.placeIn(war, place, false);
        WL_TRY(prison);
        const Result<Decimal> amount = form.amountIn(ransom);
        WL_TRY(amount);
        const auto deadline = form.optionalDay(due, day);
        WL_TRY(deadline);
        return form.at(*deadline && **deadline < day ? due : nullptr,
                       holdCaptive(war, hero, {*faction, *prison, *amount, *deadline}, day));
    });
}

void askToFreeCaptive(Workspace& workspace, HeroId hero) {
    Form form(workspace, fill(Text::tr("Free %1"), workspace.campaign().nameOf(hero)), "freeForm");
    const Campaign& campaign = form.campaign();
    const Captivity held = captivityOn(campaign, hero, campaign.today()).value_or(Captivity());
    const FactionId side = factionOf(campaign, heroOn(campaign, hero, campaign.today()).army, campaign.today());
    constexpr std::array ways{HeroChange::Ransomed, HeroChange::Escaped, HeroChange::Freed};
    QComboBox* how = form.add(Text::tr("How"), "how", new QComboBox);
    how->addItems({Text::tr("Ransomed"), Text::tr("Escaped"), Text::tr("Set free, rescued or exchanged")});
    QLineEdit* ransom = form.addText(fill(Text::tr("Ransom in %1"), campaign.settings().war.coinUnit), "ransom");
    ransom->setText(held.ransom > Decimal() ? toText(held.ransom) : QString());
    QComboBox* payer =
        form.addFactions(Text::tr("Paid by"), "payer", campaign.nameOf(side), Text::tr("Somebody else (not counted)"));
    QObject::connect(how, &QComboBox::currentIndexChanged, &form, [&](int way) {
        form.showRow(ransom, way == 0);
        form.showRow(payer, way == 0);
    });
    runDated(form, Text::tr("Free"), campaign.today(), [&](Campaign& war, Day day) -> Status {
        const Result<Decimal> amount = how->currentIndex() == 0 ? form.amountIn(ransom) : Decimal();
        WL_TRY(amount);
        return freeCaptive(war, hero, ways.at(static_cast<std::size_t>(how->currentIndex())), day, *amount,
                           findFaction(war, payer->currentText()));
    });
}

void askToRecordDeath(Workspace& workspace, HeroId hero) {
    Form form(workspace, fill(Text::tr("Record the death of %1"), workspace.campaign().nameOf(hero)), "deathForm");
    runDated(form, Text::tr("Record"), form.campaign().today(),
             [hero](Campaign& war, Day day) { return killHero(war, hero, day); });
}

void askToChangeArmy(Workspace& workspace, HeroId hero) {
    Form form(workspace, fill(Text::tr("Move %1 to another army"), workspace.campaign().nameOf(hero)), "serveForm");
    const Day today = form.campaign().today();
    QComboBox* army = form.addArmies(Text::tr("Joins"), "army", heroOn(form.campaign(), hero, today).army);
    army->addItem(Text::tr("No army"), 0);
    runDated(form, Text::tr("Move"), today, [&](Campaign& war, Day day) {
        Hero moved = heroOn(war, hero, day);
        moved.army = chosenId<ArmyId>(army);
        return putHero(war, moved, day);
    });
}

void askForLevel(Workspace& workspace, HeroId hero) {
    Form form(workspace, fill(Text::tr("A new level for %1"), workspace.campaign().nameOf(hero)), "levelForm",
              Text::tr("Earlier rosters and battles keep the old figures."));
    const Day today = form.campaign().today();
    const HeroStats was = heroOn(form.campaign(), hero, today).stats;
    const bool isCaster = was.casterLevel > was.fighterLevel;
    const auto addFigure = [&](const QString& caption, const QString& name, int least, int most, int value) {
        QSpinBox* box = form.add(caption, name, makeSpinBox(least, most, {}, {}));
        box->setValue(value);
        return box;
    };
    QSpinBox* fighter = addFigure(Text::tr("Fighter level"), "fighterLevel", 0, limits::modifier,
                                  was.fighterLevel + (isCaster ? 0 : 1));
    QSpinBox* caster =
        addFigure(Text::tr("Caster level"), "casterLevel", 0, limits::modifier, was.casterLevel + (isCaster ? 1 : 0));
    QSpinBox* attack = addFigure(Text::tr("Attack bonus"), "attack", -limits::modifier, limits::modifier, was.attack);
    QSpinBox* hp = addFigure(Text::tr("Full hp"), "maxHp", 1, limits::hp, was.maxHp);
    form.showRow(hp, was.tracked);
    runDated(form, Text::tr("Apply"), today, [&](Campaign& war, Day day) {
        for (QSpinBox* box : {fighter, caster, attack, hp})
            box->interpretText();
        Hero raised = heroOn(war, hero, day);
        raised.stats.fighterLevel = fighter->value();
        raised.stats.casterLevel = caster->value();
        raised.stats.attack = attack->value();
        raised.stats.maxHp = hp->value();
        return putHero(war, raised, day);
    });
}

void askToRedate(Workspace& workspace, HeroId hero, const LifeEvent& event) {
    Form form(workspace, Text::tr("Change the date"), "redateForm", event.text + '.');
    runDated(form, Text::tr("Change"), event.day,
             [&](Campaign& war, Day day) { return redateLifeEvent(war, hero, event, day); });
}

} // namespace warledger
