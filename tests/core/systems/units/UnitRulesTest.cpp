#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleBook.h"
#include "core/battle/Wording.h"
#include "core/exchange/battlefile/BattleFile.h"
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
        setup.forces.troops[0].count = 209;
        QCOMPARE(defaultScale(setup.forces), 1);
        setup.forces.troops[0].count = 210;
        QCOMPARE(defaultScale(setup.forces), 2);
        // 10 ÷ (30 × 2) × 9 HD is exactly 1.5, though the stack has no exact decimal.
        setup.forces.troops[1].stats = {.hd = Decimal::whole(9), .unitSize = 30};
        formUnits(setup);
        QCOMPARE(setup.forces.units[1].startHd(), 2);
        QCOMPARE(setup.forces.units[0].name, "Warriors (Bear and Wolf tribes)");
        VERIFY_CONTAINS(unitWarnings(setup).join(' '), "flatters");

        must(splitUnit(setup, UnitIx(0), 4));
        QCOMPARE(setup.forces.units[0].count() + setup.forces.units[1].count() + setup.forces.units[2].count() +
                     setup.forces.units[3].count(),
                 210);
        must(mergeUnits(setup, UnitIx(0), UnitIx(1)));
        QCOMPARE(setup.forces.units[0].count(), 105);
        VERIFY_CONTAINS(refusal(mergeUnits(setup, UnitIx(0), UnitIx(3))), "different statistics");
        must(validate(setup));
    }

    void aMergedStackComesApartWhenItsLinesDiffer() {
        BattleSetup setup = lonelyWood();
        setup.system = units::id;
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
        VERIFY_CONTAINS(refusal(battle.act(other)), "which makes 3. Ysolde has 2");
        must(battle.act(fireball));
        QVERIFY(battle.suppliesOf(ysolde).spellSlots == (SpellSlots{4, 0, 0, 1}));
        QCOMPARE(battle.asks().at(0).needed(), 4);
        must(battle.act(Roll{battle.asks().at(0).key, 5}));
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
        QCOMPARE(rallyAsk(battle, pikes).needed(), 9);
        must(battle.act(SetCommander{FirstSide, CommanderStatus::Left}));
        QCOMPARE(rallyAsk(battle, pikes).needed(), 7);
        battle.undo();
        must(battle.act(SetHp{ysolde, 0}));
        QCOMPARE(rallyAsk(battle, pikes).needed(), 7);
        must(battle.act(SetUnit{pikes, 6, UnitCondition::Disarray}));
        QCOMPARE(neededText(rallyAsk(battle, pikes)), "hopeless");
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
