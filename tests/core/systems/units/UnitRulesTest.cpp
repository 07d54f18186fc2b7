#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleBook.h"
#include "core/battle/ServiceRecord.h"
#include "core/battle/Wording.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Forecast.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"

using namespace warledger;
using namespace warledger::test;
using namespace warledger::action;

namespace {

BattleSetup lonelyWood() {
    return must(loadBattleFile(dataPath("lonely-wood-setup.json"))).setup();
}

/// North has won initiative.
Battle siege() {
    return must(readBattleFile(R"({"format": "warledger-battle", "version": 1, "name": "Siege", "system": "units",
      "mission": {"name": "Open the gate", "side": "North"}, "sides": [
      {"name": "North", "commander": "Ysolde", "heroes": [
         {"name": "Ysolde", "attack": 2, "hp": 30, "cha": 2, "casterLevel": 9, "slots": [4, 0, 2, 2]},
         {"name": "Pip", "attack": 0, "hp": 9, "casterLevel": 8, "slots": [9]}],
       "units": [{"name": "Pikes", "kind": "foot", "ac": 14, "attack": 1, "hd": 1, "stack": 4, "count": 80, "morale": 7}]},
      {"name": "South", "units": [
         {"name": "Orcs", "kind": "foot", "ac": 13, "attack": 0, "hd": 1, "stack": 3, "count": 60, "morale": 6},
         {"name": "Bats", "kind": "flyer", "ac": 12, "attack": 0, "hd": 1, "count": 20, "mindless": true}]}],
      "rounds": [{"initiative": [6, 1]}]})"));
}

BattleSetup goblinsAndWargs() {
    BattleSetup setup{.name = "Plain", .sides = {{{.name = "Goblins"}, {.name = "Pack"}}}};
    setup.forces.troops = {
        {.name = "Goblins", .count = 5000, .stats = {.unitSize = 60}},
        {.name = "Wargs", .side = SecondSide, .count = 1000, .stats = {.hd = Decimal::whole(4), .unitSize = 8}}};
    changeSystem(setup, units::id);
    return setup;
}

QString stacksOf(const BattleSetup& setup) {
    QStringList stacks;
    for (const BattleUnit& unit : setup.forces.units)
        stacks << fill("%1: %2", unit.name, unit.startHd());
    return stacks.join(", ");
}

Battle throughAFile(const Battle& battle) {
    return must(readBattleFile(writeBattleFile(battle)));
}

/// Every unit passes, or fails to rally, until the round's turns are over.
void idleThroughTheRound(Battle& battle) {
    for (const Side side : bothSides)
        must(battle.act(Roll{{UnitRoll::Initiative, battle.round(), side}, 6 - side}));
    while (battle.phase() == UnitPhase::Turns)
        must(battle.act({Activate{readyUnits(battle).at(0)}, Pass{}}));
}

/// A forecast's run and the table's automatic play, on the same dice, must end alike.
void compareWithRuns(const Battle& opening, int runs) {
    for (qint64 run = 0; run < runs; ++run) {
        RunEnds ends;
        opening.state()->playRuns(opening.forces(), {5, run, run + 1}, ends);
        Battle played = opening;
        must(autoPlay(played, Reach::Battle, KeyedDice::seedOfRun(5, static_cast<quint64>(run))));
        QVERIFY(ends.runs.at(0).fates == played.progress().fates);
        QCOMPARE(ends.runs.at(0).round, played.round());
        QCOMPARE(ends.fallen.size(), opening.forces().heroes.size());
        for (const Side side : bothSides) {
            const Count lost = outcomeOf(played).totalCasualties[side] * 1000 / played.forces().headcount(side);
            QVERIFY(std::abs(ends.runs.at(0).perMilleLost[side] - lost) <= (opening.system() == units::id ? 1 : 10));
        }
        QCOMPARE(battleResultJson(throughAFile(played)), battleResultJson(played));
    }
}

} // namespace

class UnitRulesTest : public QObject {
    Q_OBJECT

    static constexpr HeroIx ysolde{0};
    static constexpr UnitIx pikes{0};
    static constexpr UnitIx orcs{1};
    static constexpr UnitIx bats{2};

private slots:
    void stacksFollowTheRoster() {
        BattleSetup setup = lonelyWood();
        setup.system = units::id;
        setup.options.edit<UnitSetup>().sizing = Sizing::ByCreature;
        setup.forces.troops[0].count = 209;
        QCOMPARE(defaultScale(setup.forces), 1);
        setup.forces.troops[0].count = 210;
        QCOMPARE(defaultScale(setup.forces), 2);
        // 10 ÷ (30 × 2) × 9 HD is exactly 1.5, though the stack has no exact decimal.
        setup.forces.troops[1].stats = {.hd = Decimal::whole(9), .unitSize = 30};
        formUnits(setup);
        QCOMPARE(setup.forces.units[1].startHd(), 2);
        QCOMPARE(setup.forces.units[0].name, "Warriors (Bear and Wolf tribes)");
        VERIFY_CONTAINS(unitWarnings(setup).join(' '), "much stronger than they are");

        must(splitUnit(setup, UnitIx(0), 4));
        QCOMPARE(setup.forces.units[0].count() + setup.forces.units[1].count() + setup.forces.units[2].count() +
                     setup.forces.units[3].count(),
                 210);
        must(mergeUnits(setup, UnitIx(0), UnitIx(1)));
        QCOMPARE(setup.forces.units[0].count(), 105);
        VERIFY_CONTAINS(refusal(mergeUnits(setup, UnitIx(0), UnitIx(3))), "different statistics");
        must(validate(setup));
    }

    void oneSizeKeepsTheProportions() {
        BattleSetup setup = goblinsAndWargs();
        QCOMPARE(scaleOf(setup), (Scale{Sizing::OneSize, 200}));
        QCOMPARE(stacksOf(setup), "Goblins 1: 8, Goblins 2: 8, Goblins 3: 8, Wargs 1: 10, Wargs 2: 10");
        QCOMPARE(proportionsText(setup.forces), "The troops' own HD are 5000 against 4000 (56% to 44%). "
                                                "On the field they are 24 against 20 (55% to 45%).");
        QCOMPARE(scaleOf(throughAFile(must(Battle::begin(setup))).setup()), scaleOf(setup));

        setTroopCount(setup, TroopIx(0), 6000);
        QCOMPARE(scaleOf(setup).figure, 200);
        setTroopCount(setup, TroopIx(0), 6001);
        QCOMPARE(stacksOf(setup), "Goblins 1: 6, Goblins 2: 6, Wargs: 8");
        must(typeOverHd(setup, UnitIx(2), 12));
        rescaleUnits(setup, Sizing::OneSize, 1000);
        QCOMPARE(stacksOf(setup), "Goblins: 6, Wargs: 12");
        std::vector<BattleTroop> troops = setup.forces.troops;
        troops.insert(troops.begin(), {.name = "Trolls", .count = 2000, .stats = {.hd = Decimal::whole(6)}});
        setTroops(setup, troops);
        QCOMPARE(stacksOf(setup), "Trolls 1: 6, Trolls 2: 6, Goblins: 6, Wargs: 12");
        must(mergeUnits(setup, UnitIx(0), UnitIx(1)));
        must(typeOverHd(setup, UnitIx(2), std::nullopt));
        setTroopCount(setup, TroopIx(0), 2500);
        QCOMPARE(stacksOf(setup), "Trolls: 15, Goblins: 6, Wargs: 4");
    }

    void everyCountGivesEqualStacksOfTenOrUnder() {
        BattleSetup setup = goblinsAndWargs();
        for (const Count count : {1, 7, 300, 2099, 2100, 4199, 5999, 40, 123'457, 9'000'001, 2}) {
            setTroopCount(setup, TroopIx(0), count);
            must(validate(setup));
            BattleSetup fresh = setup;
            formUnits(fresh);
            QCOMPARE(stacksOf(setup), stacksOf(fresh));
            QVERIFY(
                std::ranges::all_of(setup.forces.units, [](const BattleUnit& unit) { return unit.startHd() <= 10; }));
        }
        rescaleUnits(setup, Sizing::OneSize, 1);
        setTroopCount(setup, TroopIx(0), 9000);
        must(validate(setup));
    }

    void aSideBreaksOffPastItsBreakPoint() {
        BattleSetup setup = siege().setup();
        Battle dogged = must(Battle::begin(setup));
        setup.houseRules.edit<UnitRules>().breakPoint = 50;
        Battle battle = must(Battle::begin(setup));
        for (Battle* each : {&dogged, &battle}) {
            must(each->act({SetUnit{pikes, 1}, SetUnit{orcs, 2}}));
            idleThroughTheRound(*each);
        }
        QCOMPARE(dogged.round(), 2);
        QCOMPARE(battle.pendingRolls().size(), 1U);
        QCOMPARE(battle.pendingRolls().at(0).needed(), 6);
        must(battle.act(Roll{{UnitRoll::ArmyMorale, 1, SecondSide}, 6}));
        must(battle.act(SetUnit{pikes, 2}));
        idleThroughTheRound(battle);
        QCOMPARE(battle.pendingRolls().at(0).needed(), 9);
        must(battle.act(Roll{{UnitRoll::ArmyMorale, 2, SecondSide}, 7}));
        Battle drawn = battle;
        must(drawn.act(Roll{{UnitRoll::ArmyMorale, 2, FirstSide}, 10}));
        QVERIFY(drawn.isOver() && !outcomeOf(drawn).winner);
        must(battle.act(Roll{{UnitRoll::ArmyMorale, 2, FirstSide}, 9}));
        QVERIFY(battle.progress().fates == (PerSide<Fate>{Fate::Held, Fate::Withdrew}));
        QCOMPARE(battleResultJson(throughAFile(battle)), battleResultJson(battle));

        Battle mindless = must(Battle::begin(setup));
        must(mindless.act(SetUnit{orcs, 0, UnitCondition::Routed}));
        QVERIFY(helplessSide(mindless) == FirstSide);
        idleThroughTheRound(mindless);
        QCOMPARE(mindless.round(), 2);
        must(mindless.act(Withdraw{FirstSide}));
        QVERIFY(outcomeOf(mindless).winner == SecondSide && outcomeOf(mindless).ending == Ending::Withdrawal);
    }

    void forecastsPlayLargeFieldsAsTheTableDoes() {
        BattleSetup setup = goblinsAndWargs();
        setup.forces.troops.push_back({.name = "Bows", .count = 700, .stats = {.kind = UnitKind::Archer}});
        setup.forces.troops.push_back(
            {.name = "Bats", .side = SecondSide, .count = 1500, .stats = {.kind = UnitKind::Flyer}, .arrives = 2});
        setup.options.edit<UnitSetup>().unitSize = 50;
        formUnits(setup);
        compareWithRuns(must(Battle::begin(setup)), 3);
        setup.houseRules.edit<UnitRules>() = {.meleeLock = true, .breakPoint = 30};
        compareWithRuns(must(Battle::begin(setup)), 3);
    }

    void plannedHelpArrivesByItself() {
        BattleSetup setup = lonelyWood();
        const double alone = forecast(must(Battle::begin(setup)), {.runs = 500}).chances().win[SecondSide];
        setup.forces.troops.push_back({.name = "Knights", .side = SecondSide, .count = 42, .arrives = 2});
        setup.forces.heroes.insert(
            setup.forces.heroes.end(),
            {.name = "Brand", .side = SecondSide, .stats = {.maxHp = 30}, .supplies = {30}, .arrives = 2});
        Battle battle = must(Battle::begin(setup));
        QCOMPARE(tokenState(battle)->sides[SecondSide].tokens, 7);
        QVERIFY(forecast(battle, {.runs = 500}).chances().win[SecondSide] > alone + 0.1);
        compareWithRuns(battle, 8);
        BattleSetup again = battle.setup();
        rejoinArrivals(again);
        QVERIFY(again == setup);

        must(autoPlay(battle, Reach::Round));
        QCOMPARE(tokenState(battle)->sides[SecondSide].startTokens, 13);
        QCOMPARE(battle.forces().heroes.back().name, "Brand");
        QVERIFY(must(Battle::resume(battle.setup(), battle.steps(), battle.cursor())).state() == battle.state());
        battle.undo();
        QCOMPARE(stillToCome(battle).size(), 1U);
        QCOMPARE(battle.forces().heroes.size(), 8U);

        setup.sides[SecondSide].deputy = HeroIx(8);
        VERIFY_CONTAINS(refusal(validate(setup)), "both arrive late and hold a command");
        setup.sides[SecondSide].deputy.reset();
        for (BattleTroop& troop : setup.forces.troops)
            troop.arrives = 3;
        VERIFY_CONTAINS(refusal(validate(setup)), "there from the start");
    }

    void aDeputyTakesCommand() {
        BattleSetup setup = siege().setup();
        const HeroIx pip(1);
        setup.forces.heroes[pip].stats.charisma = 1;
        Battle alone = must(Battle::begin(setup));
        must(alone.act(SetHp{ysolde, 0}));
        QCOMPARE(pendingRally(throughAFile(alone), pikes).needed(), 7);

        setup.sides[FirstSide].deputy = pip;
        Battle battle = must(Battle::begin(setup));
        must(battle.act(SetCommander{FirstSide, CommanderStatus::Fallen}));
        QCOMPARE(pendingRally(throughAFile(battle), pikes).needed(), 8);
        QCOMPARE(battle.suppliesOf(ysolde).hp, 0);
        QVERIFY(ServiceRecord(battle).of(pip).commanded);
        VERIFY_CONTAINS(refusal(battle.act(Appoint{ysolde})), "is down");
        must(battle.act(SetHp{pip, 0}));
        QCOMPARE(pendingRally(battle, pikes).needed(), 7);
        must(battle.act({SetHp{ysolde, 5}, Appoint{ysolde}}));
        QCOMPARE(pendingRally(throughAFile(battle), pikes).needed(), 9);
    }

    void aSpellsFirstTargetSuitsItsEffect() {
        const Battle battle = siege();
        QVERIFY(likelyTarget(battle, FirstSide, SpellEffect::Restore, 1, orcs) == pikes);
        QVERIFY(likelyTarget(battle, FirstSide, SpellEffect::Hits, 1, bats) == bats);
        QVERIFY(likelyTarget(battle, FirstSide, SpellEffect::Disarray, 1, bats) == orcs);
        QVERIFY(likelyTarget(battle, FirstSide, SpellEffect::Modifier, 2, {}) == pikes);
        QVERIFY(likelyTarget(battle, FirstSide, SpellEffect::Modifier, -2, {}) == orcs);
    }

    void aMergedStackComesApartWhenItsLinesDiffer() {
        BattleSetup setup = lonelyWood();
        setup.system = units::id;
        setup.options.edit<UnitSetup>().sizing = Sizing::ByCreature;
        formUnits(setup);
        must(mergeUnits(setup, UnitIx(2), UnitIx(3)));
        setup.forces.units[2].name = "The wall";
        setup.forces.units[2].hidden = true;

        std::vector<BattleTroop> troops = setup.forces.troops;
        troops.erase(troops.begin());
        troops[2].count = 60;
        setTroops(setup, troops);
        QCOMPARE(setup.forces.units.size(), 3U);
        QCOMPARE(setup.forces.units[1].name, "The wall");
        QCOMPARE(setup.forces.units[1].startHd(), 4);

        troops[2].stats.ac = 17;
        setTroops(setup, troops);
        QCOMPARE(setup.forces.units[1].count(), 20);
        QCOMPARE(setup.forces.units[2].name, "Militia");
        QVERIFY(setup.forces.units[1].hidden && setup.forces.units[2].hidden);
        must(validate(setup));
    }

    void spellsCostASlotForEachHitDie() {
        Battle battle = siege();
        const Cast fireball{.name = "Fireball", .caster = ysolde, .level = 3, .target = orcs, .amount = 2};
        Cast other = fireball;
        other.caster = HeroIx(1);
        VERIFY_CONTAINS(refusal(battle.act(other)), "takes level 9");
        other = fireball;
        other.level = 4;
        VERIFY_CONTAINS(refusal(battle.act(other)), "3 in all. Ysolde has 2");
        must(battle.act(fireball));
        QVERIFY(battle.suppliesOf(ysolde).spellSlots == (SpellSlots{4, 0, 0, 1}));
        QCOMPARE(battle.pendingRolls().at(0).needed(), 4);
        must(battle.act(Roll{battle.pendingRolls().at(0).key, 5}));
        QVERIFY(unitState(battle)->units[orcs].condition == UnitCondition::Disarray);
        QVERIFY(readyUnits(battle) == std::vector{pikes});
        VERIFY_CONTAINS(refusal(battle.act(fireball)), "already cast");
    }

    void timedModifiersExpire() {
        Battle battle = siege();
        must(battle.act(Cast{.name = "Bless",
                             .caster = ysolde,
                             .target = pikes,
                             .effect = SpellEffect::Modifier,
                             .amount = 2,
                             .rounds = 1}));
        QCOMPARE(targetOptions(battle, pikes).at(0).attack.needed(), 10);
        must(autoPlay(battle, Reach::Round));
        QCOMPARE(battle.round(), 2);
        QCOMPARE(targetOptions(battle, pikes).at(0).attack.needed(), 12);
    }

    void aCommandersBonusGoesWithTheCommander() {
        Battle battle = siege();
        QCOMPARE(pendingRally(battle, pikes).needed(), 9);
        must(battle.act(SetCommander{FirstSide, CommanderStatus::Left}));
        QCOMPARE(pendingRally(battle, pikes).needed(), 7);
        battle.undo();
        must(battle.act(SetHp{ysolde, 0}));
        QCOMPARE(pendingRally(battle, pikes).needed(), 7);
        must(battle.act(SetUnit{pikes, 6, UnitCondition::Disarray}));
        QCOMPARE(neededText(pendingRally(battle, pikes)), "hopeless");
    }

    void anIllegalTargetCanBeOverruled() {
        Battle battle = siege();
        VERIFY_CONTAINS(refusal(battle.act({Activate{pikes}, Aim{bats}})), "Only archers and flyers");
        QVERIFY(readyUnits(battle) == std::vector{pikes});
        must(battle.act({Activate{pikes}, Aim{bats, true}, Roll{{UnitRoll::Attack, 1, 0}, 20}}));
        QVERIFY(unitState(battle)->units[bats].condition == UnitCondition::Wiped);
        QVERIFY(isOverruling(battle, battle.entries()[battle.entries().size() - 2]->action));
    }

    void aDeadlockWaitsForTheGm() {
        Battle battle = siege();
        must(battle.act({SetUnit{orcs, 3, UnitCondition::Wiped}, SetUnit{bats, 1, UnitCondition::Wiped}}));
        QVERIFY(outcomeOf(battle).winner == FirstSide);

        BattleSetup setup = siege().setup();
        setup.forces.units[bats].creature = {.kind = UnitKind::Flyer, .morale = 2};
        battle = must(Battle::begin(setup));
        must(battle.act({SetUnit{orcs, 3, UnitCondition::Wiped}, SetUnit{bats, 1, UnitCondition::Disarray}}));
        must(autoPlay(battle, Reach::Round));
        QVERIFY(battle.phase() == UnitPhase::Deadlock);
        Battle drawn = battle;
        must(drawn.act(Proceed{}));
        QVERIFY(outcomeOf(drawn).ending == Ending::Deadlock);
        must(battle.act(
            {Reinforce{{.troops = {{.name = "Bows", .count = 20, .stats = {.kind = UnitKind::Archer}}}}}, Proceed{}}));
        QCOMPARE(battle.round(), 2);
    }

    void theMissionCanDecide() {
        Battle battle = siege();
        must(battle.act(MarkMission{MissionStatus::Lost, false}));
        QVERIFY(!battle.progress().ending);
        must(battle.act(MarkMission{MissionStatus::Won, true}));
        QVERIFY(outcomeOf(battle).winner == FirstSide && outcomeOf(battle).ending == Ending::Mission);
    }
};

QTEST_GUILESS_MAIN(UnitRulesTest)
#include "UnitRulesTest.moc"
