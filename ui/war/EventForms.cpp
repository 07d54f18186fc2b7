#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Sieges.h"
#include "core/campaign/war/WarChecks.h"
#include "core/view/EventEdits.h"
#include "ui/war/Form.h"
#include "ui/war/Orders.h"
#include "ui/widgets/EditionChoice.h"

#include <QSpinBox>

namespace warledger {

void askToBesiege(Workspace& workspace, PlaceId place, ArmyId besieger, SiegeId corrected) {
    Form form(workspace, corrected ? Text::tr("Correct the siege") : Text::tr("Lay a siege"), "siegeForm",
              Text::tr("While it lasts the place yields nothing, and no resupply gets in."));
    const Campaign& campaign = form.campaign();
    const ArmyPositions positions(campaign);
    const Siege siege =
        corrected ? *campaign.table<Siege>().find(corrected) : Siege{.place = place, .day = campaign.today()};
    QComboBox* where = form.addPlaces(Text::tr("Place"), "place", siege.place);
    QComboBox* outside = form.addFactions(Text::tr("Besieged by"), "besieger", campaign.nameOf(siege.besieger));
    QComboBox* inside = form.addFactions(Text::tr("Defended by"), "defender", campaign.nameOf(siege.defender));
    DateField* date = form.addDate(Text::tr("Begins"), "date", siege.day);
    const auto propose = [&] {
        const auto [attacker, defender] =
            likelySiege(positions, findPlace(campaign, where->currentText()), besieger, date->day());
        outside->setCurrentIndex(outside->findText(attacker, Qt::MatchFixedString));
        inside->setCurrentIndex(inside->findText(defender, Qt::MatchFixedString));
    };
    if (!corrected) {
        QObject::connect(where, &QComboBox::currentTextChanged, &form, propose);
        propose();
    }
    form.run(corrected ? Text::tr("Apply") : Text::tr("Lay the siege"), [&](Campaign& war) -> Status {
        const Result<PlaceId> besieged = form.placeIn(war, where);
        WL_TRY(besieged);
        const Result<FactionId> attacker = form.factionIn(war, outside);
        WL_TRY(attacker);
        const Result<FactionId> defender = form.factionIn(war, inside);
        WL_TRY(defender);
        const Result<Day> day = form.dayIn(date);
        WL_TRY(day);
        const Siege laid{siege.id, *besieged, *day, *attacker, *defender, siege.ends, siege.outcome, siege.battle};
        WL_TRY(form.at(*attacker == *defender ? static_cast<QWidget*>(inside) : date, check(war, laid)));
        WL_TRY(putSiege(war, laid));
        return {};
    });
}

void askToEndSiege(Workspace& workspace, SiegeId siege, SiegeEnd outcome, std::optional<Day> day) {
    const Siege row = *workspace.campaign().table<Siege>().find(siege);
    Form form(
        workspace, fill(Text::tr("End the siege of %1"), workspace.campaign().nameOf(row.place)), "siegeEndForm",
        fill(Text::tr("After a storm or a surrender, %1 holds the place and its stores. No army is moved or lost."),
             workspace.campaign().nameOf(row.besieger)));
    QComboBox* how = form.add(Text::tr("How"), "outcome", new QComboBox);
    for (const SiegeEnd end : {SiegeEnd::Storm, SiegeEnd::Surrender, SiegeEnd::Relief, SiegeEnd::Lifted})
        how->addItem(label(end));
    how->setCurrentIndex(static_cast<int>(row.outcome.value_or(outcome)));
    DateField* date = form.addDate(Text::tr("Date"), "date", day.value_or(row.ends.value_or(form.campaign().today())));
    form.run(Text::tr("End the siege"), [&](Campaign& war) {
        return form.at(date, form.dayIn(date).and_then([&](Day last) {
            return endSiege(war, siege, static_cast<SiegeEnd>(how->currentIndex()), last);
        }));
    });
}

void askForPact(Workspace& workspace, PactId corrected) {
    Form form(workspace, Text::tr("Truce or alliance"), "pactForm",
              Text::tr("While it holds, their armies pass each other without being offered a battle."));
    const Campaign& campaign = form.campaign();
    const Pact pact = corrected ? *campaign.table<Pact>().find(corrected) : Pact{.day = campaign.today()};
    QComboBox* first = form.addFactions(Text::tr("Between"), "first", campaign.nameOf(pact.first));
    QComboBox* second = form.addFactions(Text::tr("And"), "second", campaign.nameOf(pact.second));
    DateField* date = form.addDate(Text::tr("From"), "date", pact.day);
    QLineEdit* ends =
        form.addOptionalDate(Text::tr("Ends"), "ends", pact.ends, Text::tr("A date, +30, or empty for never"));
    form.run(Text::tr("Apply"), [&](Campaign& war) -> Status {
        const Result<FactionId> one = form.factionIn(war, first);
        WL_TRY(one);
        const Result<FactionId> other = form.factionIn(war, second);
        WL_TRY(other);
        const Result<Day> day = form.dayIn(date);
        WL_TRY(day);
        const auto last = form.optionalDay(ends, *day);
        WL_TRY(last);
        return form.at(*one == *other ? static_cast<QWidget*>(second) : ends,
                       putPact(war, {corrected, *one, *other, *day, *last}));
    });
}

void askForReminder(Workspace& workspace, ReminderId corrected) {
    Form form(workspace, corrected ? Text::tr("Change the reminder") : Text::tr("Add a reminder"), "reminderForm");
    const Campaign& campaign = form.campaign();
    const Reminder reminder =
        corrected ? *campaign.table<Reminder>().find(corrected) : Reminder{.day = campaign.today()};
    QLineEdit* text = form.addText(Text::tr("What"), "text", Text::tr("A messenger arrives"));
    text->setText(reminder.text);
    DateField* date = form.addDate(Text::tr("When"), "date", reminder.day);
    QComboBox* repeat = form.add(Text::tr("Repeats"), "repeat", new QComboBox);
    repeat->addItems(
        {Text::tr("Never"), Text::tr("Every so many days"), Text::tr("Every month"), Text::tr("Every year")});
    repeat->setCurrentIndex(static_cast<int>(reminder.repeat));
    QSpinBox* every = form.add(Text::tr("Days between"), "every", makeSpinBox(1, latestDay, {}, {}));
    every->setValue(reminder.every);
    QLineEdit* last =
        form.addOptionalDate(Text::tr("Until"), "last", reminder.last, Text::tr("A date, +30, or empty for ever"));
    QCheckBox* stops = form.addCheck(Text::tr("Advancing stops for it"), "stops", reminder.stops);
    QCheckBox* known = form.addCheck(Text::tr("The players know of it"), "known", !reminder.secret);
    const auto chosen = [repeat] { return static_cast<Repeat>(repeat->currentIndex()); };
    const auto showRepeat = [&] {
        form.showRow(every, chosen() == Repeat::Days);
        form.showRow(last, chosen() != Repeat::Never);
    };
    QObject::connect(repeat, &QComboBox::currentIndexChanged, &form, showRepeat);
    showRepeat();
    form.run(corrected ? Text::tr("Apply") : Text::tr("Add"), [&](Campaign& war) -> Status {
        const Result<Day> day = form.dayIn(date);
        WL_TRY(day);
        const auto until = chosen() == Repeat::Never ? std::optional<Day>() : form.optionalDay(last, *day);
        WL_TRY(until);
        every->interpretText();
        const Reminder typed{corrected,      *day,   text->text().trimmed(), chosen(),
                             every->value(), *until, stops->isChecked(),     !known->isChecked()};
        WL_TRY(form.at(*until && **until < *day ? last : text, check(war, typed)));
        war.put(typed);
        return {};
    });
}

void askForSighting(Workspace& workspace, ArmyId army, SightingId corrected, HeroId toldToHero) {
    Form form(
        workspace, Text::tr("Tell the players where an army is"), "sightingForm",
        Text::tr("They learn how strong the army is on that day. The place can be a false rumour, or be left empty. "
                 "You need not enter armies that they fight or meet, or that come to a place that they hold."));
    const Campaign& campaign = form.campaign();
    const ArmyPositions positions(campaign);
    const Sighting seen = corrected ? *campaign.table<Sighting>().find(corrected)
                                    : Sighting{.army = army, .day = campaign.today(), .toldToHero = toldToHero};
    QComboBox* who = form.addArmies(Text::tr("Army"), "army", seen.army);
    for (const Army& gone : campaign.armies()) {
        if (who->findData(gone.id.value) < 0)
            who->addItem(swatchIcon(QColor(gone.colour)), fill(Text::tr("%1 (retired)"), gone.name), gone.id.value);
    }
    QComboBox* where = form.addPlaces(Text::tr("Seen at"), "place", seen.place, Text::tr("They do not learn where"));
    auto* hearer = form.add(Text::tr("Told to"), "toldTo", new EditionChoice);
    hearer->showEditions(campaign, {{Text::tr("All the players"), Audience::Players}},
                         seen.toldToHero ? Edition(seen.toldToHero) : Edition(seen.toldTo));
    QLineEdit* strength = form.addText(Text::tr("Said to number"), "strength", Text::tr("Empty for the truth"));
    strength->setText(seen.strength ? toText(*seen.strength) : QString());
    form.showRow(strength, seen.strength || !campaign.table<Commander>().isEmpty());
    DateField* date = form.addDate(Text::tr("On"), "date", seen.day);
    const auto propose = [&] {
        const Place* near = campaign.find(positions.positionOn(chosenId<ArmyId>(who), date->day()).nearest());
        where->setCurrentIndex(near && !near->hidden ? where->findData(near->id.value) : -1);
    };
    QObject::connect(who, &QComboBox::currentIndexChanged, &form, propose);
    if (!corrected)
        propose();
    form.run(Text::tr("Apply"), [&](Campaign& war) -> Status {
        const Army* row = war.find(chosenId<ArmyId>(who));
        if (!row || row->hidden)
            return form.at(
                who, Status(fail(
                         row ? Text::tr("This army is hidden from the players. Change that on the Armies page first.")
                             : Text::tr("Muster an army first."))));
        const Result<PlaceId> place = form.placeIn(war, where, false);
        WL_TRY(place);
        if (*place && war.find(*place)->hidden)
            return form.at(
                where,
                Status(fail(Text::tr(
                    "This place is secret, so they would hear nothing. Leave the place empty, or reveal it first."))));
        const Result<Day> day = form.dayIn(date);
        WL_TRY(day);
        const Result<Decimal> number = form.amountIn(strength);
        WL_TRY(number);
        const Count said = number->scaled() / Decimal::scale;
        WL_TRY(form.at(strength, validateCount(said)));
        war.put(Sighting{corrected, chosenId<ArmyId>(who), *day, *place, hearer->edition().faction,
                         hearer->edition().commander, said > 0 ? std::optional(said) : std::nullopt});
        return {};
    });
}

void askToRedate(Workspace& workspace, const WarEvent& event) {
    using Kind = WarEvent::Kind;
    Form form(workspace, Text::tr("Change the date"), "redateForm", event.text);
    DateField* date = form.addDate(Text::tr("Date"), "date", event.day);
    QCheckBox* ever = form.addCheck(Text::tr("Date it from the start"), "alwaysSo", false);
    form.showRow(ever, event.kind != Kind::Retirement && event.kind != Kind::Return);
    QObject::connect(ever, &QCheckBox::toggled, date, &QWidget::setDisabled);
    form.run(Text::tr("Change"), [&](Campaign& war) {
        const Result<Day> day = ever->isChecked() ? always : form.dayIn(date);
        return form.at(date, day.and_then([&](Day typed) { return redateEvent(war, event, typed); }));
    });
}

} // namespace warledger
