// What falls due agrees with the dated facts, and with what is listed on any other day.

#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Battlefield.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/view/SituationView.h"
#include "tests/core/campaign/SmallWar.h"

#include <QRandomGenerator>

using namespace warledger;
using namespace warledger::test;

namespace {

/// What the Campaign page lists on that day, as SmallWar::due() words it.
QStringList agendaOn(Campaign war, Day today, std::initializer_list<DueKind> kinds) {
    must(advanceTo(war, today));
    const ArmyPositions positions(war);
    QStringList lines;
    for (const Due& due : agendaOf(SupplyAccounts(positions))) {
        if (std::ranges::count(kinds, due.kind) > 0)
            lines << QString::number(due.day) + ' ' + due.text;
    }
    return lines;
}

QStringList datesOf(const Calendar& calendar, Repeat repeat, Day until) {
    QStringList dates;
    for (const Day day : timesOf(calendar, {.day = 1, .repeat = repeat}, 1, until, mostRepeats))
        dates << calendar.format(day);
    return dates;
}

struct BesiegedKeep : SmallWar {
    SiegeId siege;
    BesiegedKeep() {
        must(moveArmy(war, orcs, keep, 1));
        siege = must(putSiege(war, {{}, keep, 1, horde, crown}));
    }
};

/// The orcs fight the guard at the Keep on day 1, and take Leif of the guard captive.
HeroId captureLeifAtTheKeep(SmallWar& w, bool orcsWin) {
    const HeroId leif = must(addHero(w.war, {.army = w.guard, .name = "Leif"}));
    must(moveArmy(w.war, w.orcs, w.keep, 1));
    const BattleId battle = must(planBattleOf(w.war, meetingsOf(ArmyPositions(w.war), 1, 1).at(0)));
    PerSide<Fate> fates{Fate::Held, Fate::Held};
    fates[w.war.find(battle)->sideOf(orcsWin ? w.guard : w.orcs).value()] = Fate::Routed;
    Aftermath aftermath = proposeResult(w.war, battle, fates);
    aftermath.heroes.at(0).fate = HeroFate::Captured;
    must(applyResult(w.war, aftermath));
    return leif;
}

} // namespace

class DueTest : public QObject {
    Q_OBJECT

private slots:
    void armiesThatStandTogetherMeetWhenTheirTruceEnds() {
        SmallWar w;
        must(putPact(w.war, {{}, w.crown, w.horde, 1, 10}));
        must(w.march(w.orcs, 1, {w.ford}));
        const QString meeting = "10 Meeting at Ford: Orcs against Riders";
        QCOMPARE(w.due(12), (QStringList{"3 Orcs: arrival at Ford", "10 The truce between the Crown and the Horde ends",
                                         meeting}));
        for (const Day today : {1, 9, 10, 12})
            QCOMPARE(agendaOn(w.war, today, {DueKind::Meeting}), QStringList{meeting});

        must(w.march(w.orcs, 10, {w.camp}));
        QCOMPARE(w.due(99).filter("Meeting"), QStringList());
    }

    void aTruceThatIsFollowedByAnotherDoesNotFallDue() {
        SmallWar w;
        w.war.put(Pact{{}, w.crown, w.horde, 1, 10});
        w.war.put(Pact{{}, w.horde, w.crown, 10, 20});
        QCOMPARE(w.due(99), QStringList{"20 The truce between the Horde and the Crown ends"});
    }

    void aBattleBeforeATruceDoesNotAnswerTheMeetingAfterIt() {
        SmallWar w;
        captureLeifAtTheKeep(w, true);
        QCOMPARE(agendaOn(w.war, 2, {DueKind::Meeting}), QStringList());
        must(putPact(w.war, {{}, w.crown, w.horde, 3, 10}));
        QCOMPARE(w.due(99).filter("Meeting"), QStringList{"10 Meeting at Keep: Orcs against Guard"});
    }

    void aGarrisonMeetsThoseWhoStayAfterASiegeUnlessItSurrendered() {
        BesiegedKeep w;
        must(endSiege(w.war, w.siege, SiegeEnd::Lifted, 6));
        QCOMPARE(w.due(99), QStringList{"6 Meeting at Keep: Orcs against Guard"});
        must(endSiege(w.war, w.siege, SiegeEnd::Surrender, 6));
        QCOMPARE(w.due(99), QStringList());
        QCOMPARE(agendaOn(w.war, 8, {DueKind::Meeting}), QStringList());
    }

    void aTurncoatMeetsItsFormerComrades() {
        SmallWar w;
        must(moveArmy(w.war, w.riders, w.keep, 2));
        must(setFaction(w.war, w.riders, "Horde", 7));
        const QStringList meeting{"7 Meeting at Keep: Riders against Guard"};
        QCOMPARE(w.due(99).filter("Meeting"), meeting);
        QCOMPARE(agendaOn(w.war, 12, {DueKind::Meeting}), meeting);
        must(setFaction(w.war, w.riders, "Crown", 11));
        QCOMPARE(w.due(99).filter("Meeting"), meeting);
        QCOMPARE(agendaOn(w.war, 12, {DueKind::Meeting}), QStringList());
    }

    void aSiegeShouldEndWhenItsBesiegerChangesSides() {
        BesiegedKeep w;
        must(setFaction(w.war, w.orcs, "Crown", 7));
        QCOMPARE(w.due(99), QStringList{"7 The siege of Keep should end: no besieger is left"});
    }

    void aDismissedMeetingStaysAwayUntilTheyMeetAnew() {
        SmallWar w;
        const auto dismissNext = [&] {
            const Day today = w.war.today();
            must(dismissMeeting(w.war, meetingsOf(ArmyPositions(w.war), today, latestDay).at(0)));
        };
        must(moveArmy(w.war, w.orcs, w.ford, 2));
        must(moveArmy(w.war, w.guard, w.ford, 4));
        must(advanceTo(w.war, 5));
        dismissNext();
        QCOMPARE(agendaOn(w.war, 9, {DueKind::Meeting}), QStringList());

        must(w.march(w.orcs, 10, {w.camp, w.ford}));
        QCOMPARE(w.due(99).filter("Meeting").size(), 1);
        VERIFY_CONTAINS(w.due(99).last(), "14 Meeting at Ford");
        dismissNext();
        must(w.march(w.riders, 20, {w.keep}));
        must(moveArmy(w.war, w.muster("Wolves", "Horde", "30 wolves", w.camp), w.keep, 19));
        QCOMPARE(w.due(99).filter("Meeting"), QStringList{"22 Meeting at Keep: Riders against Wolves"});
    }

    void armiesThatCrossOnTheRoadCanPassWithoutABattle() {
        SmallWar w;
        must(w.march(w.orcs, 1, {w.ford}));
        must(w.march(w.riders, 1, {w.camp}));
        must(dismissMeeting(w.war, meetingsOf(ArmyPositions(w.war), 1, 9).at(0)));
        QCOMPARE(w.due(9), (QStringList{"3 Riders: arrival at Camp", "3 Orcs: arrival at Ford"}));
    }

    void nothingFallsDueForAnArmyWhileItIsRetired() {
        SmallWar w;
        must(reinforce(w.war, {w.lineOf(w.orcs), 25, 6}));
        must(moveArmy(w.war, w.orcs, w.ford, 7));
        QCOMPARE(w.due(99).size(), 3);
        must(retireArmy(w.war, w.orcs, 4));
        QCOMPARE(w.due(99), QStringList());
    }

    void aRansomIsDueOnlyFromWhoIsStillHeld() {
        SmallWar w;
        const HeroId leif = must(addHero(w.war, {.army = w.guard, .name = "Leif"}));
        must(holdCaptive(w.war, leif, {w.horde, w.camp, Decimal::whole(500), 10}, 2));
        for (const Day today : {1, 3}) {
            must(advanceTo(w.war, today));
            QCOMPARE(w.due(15), QStringList{"10 The ransom of Leif is due: 500 gp"});
            SmallWar later = w;
            must(killHero(later.war, leif, 5));
            QCOMPARE(later.due(15), QStringList());
            QCOMPARE(agendaOn(later.war, 4, {DueKind::Ransom}), QStringList());
            later = w;
            must(freeCaptive(later.war, leif, HeroChange::Escaped, 9));
            QCOMPARE(later.due(15), QStringList());
            later = w;
            must(holdCaptive(later.war, leif, {w.horde, w.camp, Decimal::whole(900), 14}, 6));
            QCOMPARE(later.due(15), QStringList{"14 The ransom of Leif is due: 900 gp"});
        }
        QCOMPARE(agendaOn(w.war, 30, {DueKind::Ransom}), QStringList{"10 The ransom of Leif is due: 500 gp"});
    }

    void healingCountsWhatIsDatedAhead() {
        SmallWar w;
        Settings settings = w.war.settings();
        settings.recovery.hpPerDay = 2;
        w.war.put(settings);
        const HeroId leif = must(addHero(w.war, {.name = "Leif", .stats = {.maxHp = 20}}, HeroSupplies{.hp = 4}));
        QCOMPARE(w.due(99), QStringList{"9 Leif is back at full hp"});
        w.war.put(HeroEntry{.hero = leif, .day = 4, .sequence = w.war.nextSequence(), .hp = -6});
        QCOMPARE(w.due(99), QStringList{"12 Leif is back at full hp"});
        for (const Day day : {11, 12}) {
            Campaign then = w.war;
            must(advanceTo(then, day));
            QCOMPARE(conditionOf(then, leif, day).supplies.hp, day == 12 ? 20 : 18);
        }
        must(killHero(w.war, leif, 7));
        QCOMPARE(w.due(99), QStringList());
    }

    void aMonthOfNoDaysHasNoReminder() {
        Calendar calendar{.kind = CalendarKind::Custom,
                          .start = {1, 1, 30},
                          .months = {{"Thaw", 30}, {"Extra", 0, false, 30}, {"Frost", 30}},
                          .leapEvery = 2,
                          .leapYear = 2};
        QCOMPARE(datesOf(calendar, Repeat::Monthly, 121),
                 (QStringList{"30 Frost 1", "30 Thaw 2", "30 Extra 2", "30 Frost 2"}));
        calendar.start = {1, 1, 12};
        QCOMPARE(datesOf(calendar, Repeat::Monthly, 61), (QStringList{"12 Frost 1", "12 Thaw 2"}));
        calendar.start = {2, 2, 12};
        QCOMPARE(datesOf(calendar, Repeat::Yearly, 301), (QStringList{"12 Extra 4", "12 Extra 6"}));
    }

    void aLeapFestivalComesOnlyInLeapYears() {
        const Calendar calendar{.kind = CalendarKind::Custom,
                                .start = {4, 2, 1},
                                .months = {{"Thaw", 30}, {"Moot", 0, true, 1}, {"Frost", 30}},
                                .leapEvery = 4};
        QCOMPARE(datesOf(calendar, Repeat::Yearly, 500), (QStringList{"Moot 8", "Moot 12"}));
        QCOMPARE(datesOf(calendar, Repeat::Monthly, 91), (QStringList{"30 Frost 4", "30 Thaw 5", "30 Frost 5"}));
    }

    void aSiegeShouldEndWhenTheLastBesiegerLeaves() {
        BesiegedKeep w;
        const ArmyId wolves = w.muster("Wolves", "Horde", "30 wolves", w.keep);
        must(w.march(w.orcs, 3, {w.camp}));
        QCOMPARE(w.due(99).filter("siege"), QStringList());
        must(desert(w.war, {w.lineOf(wolves), 30, 8}));
        const QStringList lapse{"8 The siege of Keep should end: no besieger is left"};
        QCOMPARE(w.due(99).filter("siege"), lapse);
        QCOMPARE(agendaOn(w.war, 20, {DueKind::SiegeEnd}), lapse);

        must(moveArmy(w.war, w.orcs, w.keep, 15));
        QCOMPARE(agendaOn(w.war, 20, {DueKind::SiegeEnd}), QStringList());
        must(w.march(w.orcs, 25, {w.camp}));
        QCOMPARE(agendaOn(w.war, 25, {DueKind::SiegeEnd}),
                 QStringList{"25 The siege of Keep should end: no besieger is left"});
        must(endSiege(w.war, w.siege, SiegeEnd::Lifted, 8));
        QCOMPARE(w.due(99).filter("siege"), QStringList());
    }

    void aSiegeShouldEndInATruceOrWhenThePlaceIsTaken() {
        BesiegedKeep w;
        must(setHolder(w.war, w.keep, w.horde, 5));
        QCOMPARE(w.due(99), QStringList{"5 The siege of Keep should end: its besiegers hold the place"});
        must(putPact(w.war, {{}, w.crown, w.horde, 3}));
        QCOMPARE(agendaOn(w.war, 4, {DueKind::SiegeEnd}),
                 QStringList{"3 The siege of Keep should end: there is a truce"});
    }

    void aSiegeWithoutArmiesOnTheMapGoesOn() {
        SmallWar w;
        must(putSiege(w.war, {{}, w.keep, 1, w.horde, w.crown}));
        QCOMPARE(agendaOn(w.war, 4, {DueKind::SiegeEnd}), QStringList());
    }

    /// Whatever is open on some day was announced when the date passed the day that it bears.
    void whatIsOpenFellDueOnItsDay() {
        int open = 0;
        for (quint32 seed = 1; seed <= 60; ++seed) {
            QRandomGenerator random(seed);
            const auto someDay = [&] { return random.bounded(2, 25); };
            SmallWar w;
            const std::array places{w.keep, w.ford, w.camp};
            const ArmyId wolves = w.muster("Wolves", "Pack", "30 wolves", must(placeNamed(w.war, "Den")));
            for (const ArmyId army : {w.orcs, w.orcs, w.riders, wolves, wolves})
                must(moveArmy(w.war, army, places.at(random.bounded(3)), someDay()));
            for (const FactionId other : {w.horde, must(factionNamed(w.war, "Pack"))}) {
                const Day day = someDay();
                must(putPact(w.war, {{}, w.crown, other, day, day + someDay()}));
            }
            must(setFaction(w.war, w.riders, "Horde", someDay()));
            const Day laid = someDay();
            must(endSiege(w.war, must(putSiege(w.war, {{}, w.keep, laid, w.horde, w.crown})), SiegeEnd::Lifted,
                          laid + someDay()));
            // Comrades who came one by one are listed together later, so only the day and the place are compared.
            const QString announced = w.due(latestDay).join('\n').prepend('\n');
            for (Day today = 2; today < 50; today += 3) {
                for (const QString& line : agendaOn(w.war, today, {DueKind::Meeting, DueKind::SiegeEnd})) {
                    VERIFY_CONTAINS(announced, '\n' + line.section(':', 0, 0));
                    ++open;
                }
            }
        }
        QVERIFY(open > 500);
    }

    void aCaptiveIsNeverHeldInAFriendsCastle() {
        SmallWar beaten;
        const HeroId leif = captureLeifAtTheKeep(beaten, false);
        QCOMPARE(situationOf(beaten.war, Audience::Gm).captives, QStringList{"Leif is held by the Horde"});
        must(setHolder(beaten.war, beaten.keep, {}, 1));
        QCOMPARE(captivityOn(beaten.war, leif, 1).value().place, PlaceId());

        SmallWar w;
        const HeroId hero = captureLeifAtTheKeep(w, true);
        QCOMPARE(captivityOn(w.war, hero, 1).value().place, PlaceId());
        must(setHolder(w.war, w.keep, w.horde, 1));
        must(setHolder(w.war, w.keep, w.crown, 9));
        QCOMPARE(captivityOn(w.war, hero, 8).value().place, w.keep);
        QCOMPARE(captivityOn(w.war, hero, 9).value().place, PlaceId());
    }

    void theDaysOfFoodAreThoseToTheDate() {
        SmallWar w;
        w.count({.army = w.orcs}, 2'100);
        const auto food = [&](ArmyId army) { return situationOf(w.war, army).value().food.value(); };
        QCOMPARE(food(w.orcs).lasts, "10 days, runs out on Day 11");
        QVERIFY(food(w.orcs).working.filter("If nothing changed").isEmpty());
        must(desert(w.war, {w.lineOf(w.orcs), 100, 6}));
        QCOMPARE(food(w.orcs).lasts, "16 days, runs out on Day 17");
        QCOMPARE(food(w.orcs).working.last(), "If nothing changed from today, it would last 10 days.");
        QCOMPARE(food(w.orcs).outlook.days, 10);

        w.rate(RateKind::Harvest, w.keep, 100);
        w.count({.army = w.guard}, 0);
        QCOMPARE(food(w.guard).lasts, "steady");
        must(w.march(w.guard, 5, {w.ford}));
        QCOMPARE(food(w.guard).lasts, fill("%1 days, runs out on Day %2", food(w.guard).outlook.runsOut.value() - 1,
                                           food(w.guard).outlook.runsOut.value()));
        QCOMPARE(food(w.guard).working.last(), "If nothing changed from today, it would not run out.");
    }
};

QTEST_GUILESS_MAIN(DueTest)
#include "DueTest.moc"
