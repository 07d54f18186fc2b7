#include "core/campaign/Aftermath.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Battles.h"
#include "core/campaign/war/CalendarPresets.h"
#include "core/campaign/war/Lives.h"
#include "core/view/CampaignView.h"
#include "core/view/MapView.h"
#include "tests/core/campaign/SmallWar.h"

#include <QCalendar>

using namespace warledger;
using namespace warledger::test;

namespace {

QStringList toldOf(const Campaign& war, Audience audience) {
    QStringList lines;
    for (const WarEvent& happening : happeningsOf(war, audience, latestDay)) {
        if (!happening.minor)
            lines << QString::number(happening.day) + ' ' + happening.text;
    }
    return lines;
}

QStringList monthsIn(const QString& text) {
    QStringList months;
    for (const Month& month : must(readMonths(text)))
        months << month.name + '=' + lengthText(month);
    return months;
}

} // namespace

class WarTest : public QObject {
    Q_OBJECT

private slots:
    void aMarchFollowsTheRoutesAndTakesDays() {
        SmallWar w;
        const MarchPlan plan = must(planMarch(ArmyPositions(w.war), w.orcs, 1, {w.keep}, Decimal::whole(10)));
        QVERIFY(plan.stops == (std::vector<Waypoint>{{w.ford, 4}, {w.keep, 6}}));
        QCOMPARE(plan.working.first(), "Ford: 24 miles at 10 a day, 2.4 days");
        QVERIFY(must(arrivingOn(plan.stops, 1, 11)) == (std::vector<Waypoint>{{w.ford, 7}, {w.keep, 11}}));

        must(w.march(w.orcs, 1, {w.keep}));
        QCOMPARE(w.where(w.orcs, 1), "at Camp");
        QCOMPARE(w.where(w.orcs, 2), "between Camp and Ford");
        QCOMPARE(ArmyPositions(w.war).positionOn(w.orcs, 2).point.value(), QPointF(0.7, 0.5));
        QCOMPARE(w.where(w.orcs, 3), "at Ford");
        QCOMPARE(w.where(w.orcs, 500), "at Keep");

        must(putRoute(w.war, {{}, w.camp, w.keep, {}, Decimal::whole(3)}));
        QVERIFY(must(planMarch(ArmyPositions(w.war), w.guard, 1, {w.camp}, Decimal::whole(1))).stops ==
                (std::vector<Waypoint>{{w.camp, 4}}));
        const PlaceId offMap = must(placeNamed(w.war, "Far away"));
        QCOMPARE(must(planMarch(ArmyPositions(w.war), w.guard, 1, {offMap}, Decimal::whole(1))).unknown.size(), 1U);
    }

    void aMarchIsHaltedOrTurned() {
        SmallWar w;
        must(w.march(w.orcs, 1, {w.keep}));
        Campaign marching = w.war;
        must(haltMarch(w.war, w.orcs, 2));
        QCOMPARE(w.where(w.orcs, 50), "between Camp and Ford");
        QCOMPARE(w.due(50), QStringList());
        must(w.march(w.orcs, 10, {w.ford}));
        QCOMPARE(w.where(w.orcs, 11), "at Ford");

        w.war = marching;
        VERIFY_CONTAINS(refusal(w.march(w.orcs, 2, {w.camp})), "Orcs are marching to Keep from Day 1 until Day 5");
        must(w.march(w.orcs, 2, {w.camp}, true));
        QCOMPARE(w.due(50), QStringList{"3 Orcs: arrival at Camp"});

        w.war = marching;
        must(haltMarch(w.war, w.orcs, 3));
        QCOMPARE(w.where(w.orcs, 50), "at Ford");
        w.war = marching;
        must(haltMarch(w.war, w.orcs, 1));
        QVERIFY(w.war.table<MarchOrder>().isEmpty());
    }

    void badOrdersAreRefused() {
        SmallWar w;
        VERIFY_CONTAINS(refusal(w.march(w.orcs, 1, {})), "where the army marches to");
        VERIFY_CONTAINS(refusal(w.march(w.orcs, 1, {w.camp})), "already at Camp");
        VERIFY_CONTAINS(refusal(planMarch(ArmyPositions(w.war), w.orcs, 1, {w.keep}, Decimal::whole(-3))),
                        "more than 0");
        VERIFY_CONTAINS(refusal(planMarch(ArmyPositions(w.war), w.orcs, 1, {w.keep}, Decimal::fromScaled(1))),
                        "10000 days");
        VERIFY_CONTAINS(refusal(orderMarch(w.war, {{}, w.orcs, 5, {{w.keep, 5}}})), "at least a day");
        must(w.march(w.orcs, 4, {w.ford}));
        VERIFY_CONTAINS(refusal(w.march(w.orcs, 1, {w.keep})), "would overlap");
        VERIFY_CONTAINS(refusal(haltMarch(w.war, w.guard, 2)), "not on the march");
    }

    void hostileArmiesMeet() {
        SmallWar w;
        must(w.march(w.orcs, 1, {w.keep}));
        QCOMPARE(w.due(9), (QStringList{"3 Meeting at Ford: Orcs against Riders", "5 Orcs: arrival at Keep",
                                        "5 Meeting at Keep: Orcs against Guard"}));
        QCOMPARE(nextEventIn(dueBy(w.war), 1), 3);
        QCOMPARE(likelyFoes(ArmyPositions(w.war), w.orcs, 3).front(), w.riders);
        QCOMPARE(likelyFoes(ArmyPositions(w.war), w.orcs, 4).front(), w.guard);
        QCOMPARE(likelyPartners(ArmyPositions(w.war), w.riders, 3).front(), w.guard);

        // Two that change places in one day still meet, and can be halted where they did.
        SmallWar road;
        must(orderMarch(road.war, {{}, road.orcs, 1, {{road.ford, 2}}}));
        must(orderMarch(road.war, {{}, road.riders, 1, {{road.camp, 2}}}));
        const std::vector<Meeting> meetings = meetingsOf(ArmyPositions(road.war), 2, 9);
        QCOMPARE(meetings.size(), 1U);
        must(haltFor(road.war, meetings.front()));
        for (const ArmyId army : {road.orcs, road.riders})
            QCOMPARE(ArmyPositions(road.war).positionOn(army, 9).point.value(), QPointF(0.7, 0.5));
        QCOMPARE(meetingsOf(ArmyPositions(road.war), 9, 9).size(), 1U);

        must(putPact(w.war, {{}, w.horde, w.crown, 1, 4}));
        QCOMPARE(w.due(4), QStringList{"4 The truce between the Horde and the Crown ends"});
    }

    void foodFollowsTheHeadcount() {
        SmallWar w;
        QVERIFY(!w.outlook({.army = w.orcs}, 9));
        w.count({.army = w.orcs}, 2'100);
        QCOMPARE(w.outlook({.army = w.orcs}, 1)->days, 10);
        QCOMPARE(w.due(99), QStringList{"11 Orcs: the food runs out"});
        must(desert(w.war, {w.lineOf(w.orcs), 100, 6}));
        QCOMPARE(w.outlook({.army = w.orcs}, 1)->days, 10);
        QCOMPARE(w.outlook({.army = w.orcs}, 1)->runsOut, 17);
        QCOMPARE(w.held({.army = w.orcs}, 8), "900");
        // Days of hunger are no debt, and nobody starves unless the GM says so.
        must(w.deal(EntryKind::Forage, 300, {}, {.army = w.orcs}, 30));
        QCOMPARE(w.held({.army = w.orcs}, 31), "200");
        QCOMPARE(rosterOn(w.war, w.orcs, 99).headcount, 100);
        VERIFY_CONTAINS(refusal(w.deal(EntryKind::Transfer, 201, {.army = w.orcs}, {.place = w.camp}, 31)),
                        "only 200 rations");
    }

    void aSiegeCutsATownOff() {
        SmallWar w;
        const Account keep{.place = w.keep};
        w.count(keep, 3'000);
        w.count({.army = w.guard}, 500);
        w.rate(RateKind::Harvest, w.keep, 200);
        w.rate(RateKind::Mouths, w.keep, 100);
        w.rate(RateKind::Income, w.keep, 70, 7);
        QCOMPARE(w.outlook(keep, 1)->days, std::nullopt);
        const AccountEntryId convoy = must(w.deal(EntryKind::Resupply, 999, {}, keep, 12));
        must(w.march(w.orcs, 1, {w.keep}));
        const SiegeId siege = must(putSiege(w.war, {{}, w.keep, 5, w.horde, w.crown}));

        // 3,400 on day 5. The townsfolk eat 100 a day, and from day 6 so does the garrison.
        QCOMPARE(w.held(keep, 5), "3400");
        QCOMPARE(w.outlook(keep, 5)->days, 17);
        QCOMPARE(w.outlook({.army = w.guard}, 5)->days, 17);
        QCOMPARE(w.outlook({.army = w.guard}, 5)->runsOut, 22);
        QCOMPARE(w.held({.faction = w.crown}, 20), "40");
        VERIFY_CONTAINS(w.due(30).join('\n'),
                        "12 Keep: Resupply, 999 rations, is cut off by the siege\n22 The stores of Keep run out");
        VERIFY_CONTAINS(audit(w.war).warnings.join(' '), "moved nothing");
        w.war.erase<AccountEntry>(convoy);
        VERIFY_CONTAINS(refusal(w.deal(EntryKind::Forage, 5, {}, {.army = w.guard}, 7)), "under siege");
        must(w.deal(EntryKind::Smuggled, 200, {}, keep, 7));
        must(w.march(w.riders, 6, {w.keep}));
        QVERIFY(!w.outlook({.army = w.riders}, 9));
        QCOMPARE(w.outlook(keep, 9)->days, 14);

        must(endSiege(w.war, siege, SiegeEnd::Surrender, 15));
        QCOMPARE(holderOf(w.war, w.keep, 15), w.horde);
        QCOMPARE(w.held({.faction = w.horde}, 18), "30");
        must(advanceTo(w.war, 15));
        QCOMPARE(warScore(w.war).front().places, 2);
        QVERIFY(toldOf(w.war, Audience::Gm).contains("15 Keep surrendered to the Horde, after a siege of 10 days."));
        w.war.put(Siege{{}, w.keep, 14, w.horde, w.crown});
        VERIFY_CONTAINS(refusal(validate(w.war)), "already under siege");
    }

    void wagesAreExactAndFollowCorrections() {
        SmallWar w;
        const Account crown{.faction = w.crown};
        w.count(crown, 1'000);
        w.wage(w.guard, 1, 7);
        QCOMPARE(w.held(crown, 71), "0");
        QCOMPARE(w.due(99), QStringList{"71 The treasury of the Crown runs out"});
        must(recruit(w.war, {w.lineOf(w.guard), 40, 8}, Decimal::whole(200)));
        QCOMPARE(w.held(crown, 15), "560");
        const TroopEntryId recruits = entriesOf(w.war, w.lineOf(w.guard)).back()->id;
        must(redateEntry(w.war, recruits, 15));
        QCOMPARE(w.held(crown, 14), "814.2857");
        must(removeEntry(w.war, recruits));
        QCOMPARE(w.held(crown, 78), "-100");

        // Those who change sides are paid by the new one from then on.
        must(advanceTo(w.war, 8));
        must(setFaction(w.war, w.guard, "Horde", 8));
        QCOMPARE(w.held(crown, 50), "900");
        QCOMPARE(w.held({.faction = w.horde}, 15), "-100");
        // A faction that only ever had one army is renamed with it, and keeps its places.
        SmallWar fresh;
        must(setFaction(fresh.war, fresh.orcs, "Republic", 8));
        QCOMPARE(fresh.war.nameOf(holderOf(fresh.war, fresh.camp, 1)), "Republic");
    }

    void aDetachmentTakesItsShare() {
        SmallWar w;
        w.count({.army = w.orcs}, 2'200);
        w.wage(w.orcs, 1, 1);
        must(w.march(w.orcs, 1, {w.keep}));
        const ArmyId band = must(splitArmy(w.war, w.orcs, "Band", {{w.lineOf(w.orcs), 50}}, {}, 2));
        QCOMPARE(w.held({.army = band}, 2), "500");
        QCOMPARE(w.where(band, 2), "between Camp and Ford");
        must(mergeArmies(w.war, w.orcs, band, 5));
        QCOMPARE(w.held({.army = w.orcs}, 6), "1200");
        QCOMPARE(w.held({.faction = w.horde}, 11), "-2000");
        must(removePlace(w.war, w.keep));
        QCOMPARE(w.where(w.orcs, 9), "at Ford");
        QCOMPARE(audit(w.war).errors, QStringList());
    }

    void remindersRepeat() {
        Calendar calendar = calendarPresets().front().calendar;
        const auto dates = [&](const QString& first, Repeat repeat, Day after = 0) {
            QStringList texts;
            for (const Day day : timesOf(calendar, {{}, must(calendar.parse(first)), "x", repeat}, after, latestDay, 3))
                texts << calendar.format(day);
            return texts.join(", ");
        };
        QCOMPARE(dates("28 Hammer", Repeat::Days), "28 Hammer 1492 DR, 4 Alturiak 1492 DR, 11 Alturiak 1492 DR");
        QCOMPARE(dates("30 Hammer", Repeat::Monthly), "30 Hammer 1492 DR, 30 Alturiak 1492 DR, 30 Ches 1492 DR");
        QCOMPARE(dates("Midsummer", Repeat::Yearly, 3'653), "Midsummer 1502 DR, Midsummer 1503 DR, Midsummer 1504 DR");
        calendar = {CalendarKind::Ordinary, {2024, 1, 1}};
        QCOMPARE(dates("31 January", Repeat::Monthly), "31 January 2024, 29 February 2024, 31 March 2024");

        Campaign war;
        war.put(Reminder{{}, 1, "Pay day", Repeat::Days, 1});
        QCOMPARE(dueBy(war).size(), 1U);
        QCOMPARE(std::ssize(dueBy(war, latestDay)), mostRepeats);
        QCOMPARE(situationOf(war, Audience::Gm).due.size(), 2U);
        QVERIFY(situationOf(war, Audience::Players).due.empty());
    }

    void aHeroIsShownAsTheyWere() {
        SmallWar w;
        w.count({.faction = w.crown}, 500);
        w.count({.faction = w.horde}, 0);
        must(advanceTo(w.war, 3));
        const HeroId leif =
            must(addHero(w.war, {.army = w.guard, .name = "Leif", .stats = {.maxHp = 20, .fighterLevel = 3}}));
        must(advanceTo(w.war, 30));
        Hero hero = heroOn(w.war, leif, 20);
        hero.army = w.riders;
        must(putHero(w.war, hero, 20));
        hero = heroOn(w.war, leif, 10);
        hero.stats = {.maxHp = 26, .fighterLevel = 4};
        must(putHero(w.war, hero, 10));
        must(holdCaptive(w.war, leif, {w.horde, w.camp, Decimal::whole(200), 35}, 25));

        QVERIFY(heroesOn(w.war, w.guard, 2).empty());
        QCOMPARE(heroesOn(w.war, w.guard, 9).at(0).stats.fighterLevel, 3);
        QCOMPARE(conditionOf(w.war, leif, 9).supplies.hp, 20);
        QCOMPARE(heroesOn(w.war, w.guard, 19).at(0).stats.fighterLevel, 4);
        QVERIFY(heroesOn(w.war, w.guard, 20).empty());
        QCOMPARE(heroesOn(w.war, w.riders, 20).at(0).stats.fighterLevel, 4);
        QCOMPARE(w.due(40), QStringList{"35 The ransom of Leif is due: 200 gp"});

        must(freeCaptive(w.war, leif, HeroChange::Ransomed, 30, Decimal::whole(150), w.crown));
        QCOMPARE(w.held({.faction = w.horde}, 30), "150");
        QCOMPARE(toldOf(w.war, Audience::Gm),
                 (QStringList{"10 Leif reached level 4.", "20 Leif left the Guard for the Riders.",
                              "25 Leif was taken captive by the Horde, and held at Camp, for a ransom of 200 gp.",
                              "30 Leif was ransomed for 150 gp."}));
        VERIFY_CONTAINS(refusal(redateLifeEvent(w.war, leif, lifeOf(w.war, leif).back(), 24)), "out of order");
        must(removeLifeEvent(w.war, leif, lifeOf(w.war, leif).back()));
        QCOMPARE(w.held({.faction = w.crown}, 30), "500");
        QVERIFY(captivityOn(w.war, leif, 30).has_value());
    }

    void playersSeeAnEnemyWhereItWasLastSeen() {
        SmallWar w;
        must(addHero(w.war, {.army = w.guard, .name = "Leif", .stats = {.pc = true}}));
        w.count({.army = w.orcs}, 5'000);
        w.count({.faction = w.horde}, 777);
        w.count({.army = w.guard}, 1'000);
        must(w.march(w.orcs, 1, {w.ford, w.camp}));
        const auto orcsOn = [&](Day day) {
            must(advanceTo(w.war, day));
            return *situationOf(w.war, Audience::Players).find(w.orcs);
        };
        must(advanceTo(w.war, 2));
        QVERIFY(!situationOf(w.war, Audience::Players).find(w.orcs));
        QCOMPARE(orcsOn(3).where, "Seen today at Ford");
        const ArmySituation orcs = orcsOn(4);
        QCOMPARE(orcs.where, "Last seen at Ford on Day 3");
        QVERIFY(orcs.marchingTo.isEmpty() && !orcs.arrives && !orcs.food);
        const SituationView known = situationOf(w.war, Audience::Players);
        QCOMPARE(known.find(w.guard)->food->lasts, "7 days, runs out on Day 11");
        QVERIFY(
            std::ranges::none_of(known.factions, [](const FactionSituation& side) { return side.coin.has_value(); }));
        QCOMPARE(known.due.size(), 1U);
        QCOMPARE(toldOf(w.war, Audience::Players), QStringList());
        const MapView map = mapViewOf(w.war, Audience::Players, 9);
        QCOMPARE(map.places.at(1).armies.back().seen, "seen Day 3");
        QCOMPARE(mapViewOf(w.war, Audience::Gm, 4).places.back().armies.at(0).way.size(), 1U);

        w.war.put(Sighting{{}, w.orcs, 6, w.keep});
        QCOMPARE(orcsOn(5).at, "Ford");
        QCOMPARE(orcsOn(7).at, "Keep");
    }

    void calendarsHaveLeapDaysAndWeekdays() {
        const Calendar harptos = calendarPresets().front().calendar;
        QCOMPARE(harptos.format(must(harptos.parse("Midsummer 1372")) + 1), "Shieldmeet 1372 DR");
        QCOMPARE(harptos.format(must(harptos.parse("Midsummer 1373")) + 1), "1 Eleasis 1373 DR");
        VERIFY_CONTAINS(refusal(harptos.parse("Shieldmeet 1373")), "no leap year");
        QCOMPARE(must(harptos.parse("1 Hammer 1496")), 1 + 4 * 365 + 1);

        // Qt's own Julian calendar is the witness for leap years and weekdays.
        const Calendar julian = calendarPresets().back().calendar;
        const QCalendar witness(QCalendar::System::Julian);
        for (Day day = -3'000; day < 3'000; day += 13)
            QCOMPARE(julian.formatLong(day),
                     QLocale::c().toString(QDate(1066, 1, 1, witness).addDays(day - 1), u"dddd, d MMMM yyyy", witness));
        for (const auto& [name, calendar] : calendarPresets()) {
            must(validate(calendar));
            for (Day day = earliestDay; day <= latestDay; day += 19'997)
                QCOMPARE(must(calendar.parse(calendar.formatLong(day))), day);
        }

        Calendar own{.kind = CalendarKind::Custom,
                     .months = {{"Thaw", 4}, {"Feast", 1, true}},
                     .weekdays = {"A", "B", "C"},
                     .festivalsOutsideWeek = true};
        own.setWeekday(4, 1);
        QCOMPARE(own.formatLong(4) + own.formatLong(5) + own.formatLong(6), "B, 4 Thaw 1Feast 1C, 1 Thaw 2");
    }

    void monthsArePastedAsPeopleListThem() {
        for (const char* text :
             {"Thaw 30\nHigh Sun 28+1\n", "Thaw 30, High Sun 28 + 1", "Month\tDays\r\nThaw\t30\r\nHigh Sun\t28+1\r\n",
              "1. Thaw (30 days)\n2. High Sun (28+1 days)", "Thaw, 30\nHigh Sun, 28+1", "Thaw,30\nHigh Sun,28+1",
              "- Thaw: 30\n\n- High Sun – 28+1 days", "1\tThaw\t30\n2\tHigh Sun\t28+1", "Thaw; High Sun 28+1"})
            QCOMPARE(monthsIn(text), (QStringList{"Thaw=30", "High Sun=28+1"}));
        VERIFY_CONTAINS(refusal(readMonths(" \n")), "no months");
    }
};

QTEST_MAIN(WarTest)
#include "WarTest.moc"
