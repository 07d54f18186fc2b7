#include "core/battle/AutoPlay.h"
#include "core/battle/Choices.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleBook.h"
#include "core/battle/Wording.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"

using namespace warledger;
using namespace warledger::test;
using namespace warledger::action;

namespace {

BattleSetup lonelyWood() {
    return must(loadBattleFile(dataPath("lonely-wood-setup.json"))).setup();
}

void reach(Battle& battle, Phase phase) {
    while (battle.phase() != phase) {
        for (const Ask& ask : battle.asks()) {
            if (!ask.optional)
                must(battle.act(Roll{ask.key, ask.key.kind == RollKind::Attack ? 10 : ask.dice.lowest()}));
        }
        if (std::ranges::all_of(battle.asks(), &Ask::optional))
            must(battle.act(Proceed{}));
    }
}

Battle lonelyWoodAt(Phase phase) {
    Battle battle = must(Battle::begin(lonelyWood()));
    reach(battle, phase);
    return battle;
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

class BattleTest : public QObject {
    Q_OBJECT

    static constexpr HeroIx hrolf{0};
    static constexpr HeroIx ulla{2};
    static constexpr HeroIx leif{4};
    static constexpr HeroIx jon{5};
    static constexpr RollKey jonsAttack{RollKind::Attack, 1, 5};
    static constexpr RollKey jonsDamage{RollKind::Damage, 1, 5};
    static constexpr HeroIx ysolde{0};
    static constexpr UnitIx pikes{0};
    static constexpr UnitIx orcs{1};
    static constexpr UnitIx bats{2};

private slots:
    void tokensAreDealtExactly() {
        BattleSetup setup = lonelyWood();
        QCOMPARE(dealTokens(setup).tokenWorking[SecondSide], "10 × 50 ÷ 70 = 7.14, rounded to 7");
        // 9 × 0.3 against 6 is exactly 4.5, which doubles would round down.
        setup.forces.troops = {{.name = "A", .count = 6},
                               {.name = "B", .side = SecondSide, .count = 9, .stats = {*Decimal::fromDouble(0.3)}}};
        QCOMPARE(dealTokens(setup).tokens[SecondSide], 5);
        setup.forces.troops[0].count = 1'000'000'000;
        QCOMPARE(dealTokens(setup).tokens[SecondSide], 1);
    }

    void aRollShowsItsNeedAndItsSum() {
        Battle battle = lonelyWoodAt(Phase::Attack);
        const Ask ask = battle.askFor(jonsAttack).value();
        QCOMPARE(neededText(ask), "any roll for +1, 6+ for +2");
        QCOMPARE(sumText(ask, 8, {}), "8 + 5 attack bonus + 5 engagement = 18");
        VERIFY_CONTAINS(refusal(battle.act(Roll{jonsAttack, 21})), "21 is not a roll of d20");
        QVERIFY(!battle.entryFor(jonsAttack));
    }

    void aWrongDieCanBeRetyped() {
        Battle battle = lonelyWoodAt(Phase::Attack);
        must(battle.act({Roll{jonsAttack, 8}, Roll{jonsDamage, 9}, ChooseDeed{jon, 5}}));
        must(battle.act(Roll{jonsAttack, 9}));
        QCOMPARE(battle.suppliesOf(jon).hp, 19);
        QCOMPARE(battle.tokenState()->heroes[jon].now.deed, 5);
        must(battle.act(Roll{jonsAttack, 2}));
        QCOMPARE(battle.suppliesOf(jon).hp, 28);
        QCOMPARE(battle.askFor(jonsDamage).value().dice.count, 3);
        QCOMPARE(battle.tokenState()->sides[SecondSide].now.heroBonuses, 1);
        QVERIFY(!battle.act(Roll{jonsAttack, 0}));
        battle.undo();
        QCOMPARE(battle.suppliesOf(jon).hp, 19);
    }

    void aLateModifierStillCounts() {
        Battle battle = lonelyWoodAt(Phase::BattleRoll);
        must(battle.act(Roll{{RollKind::BattleRoll, 1, SecondSide}, 4}));
        const int before = battle.tokenState()->sides[SecondSide].now.total;
        must(battle.act(AddModifier{.label = "High ground", .side = SecondSide, .value = 3, .once = true}));
        must(battle.act(AwardPlans{SecondSide, 2}));
        QCOMPARE(battle.tokenState()->sides[SecondSide].now.total, before + 5);
        const Entry* entry = battle.entryFor({RollKind::BattleRoll, 1, SecondSide});
        VERIFY_CONTAINS(sumText(entry->ask.value(), 4, battle.modifierLabels()), "+ 3 High ground");
        QVERIFY(battle.progress().modifiers[0].ended);
    }

    void aShotCanHandCommandToTheDeputy() {
        BattleSetup setup = lonelyWood();
        setup.sides[FirstSide].deputy = ulla;
        Battle battle = must(Battle::begin(setup));
        reach(battle, Phase::Attack);
        VERIFY_CONTAINS(refusal(battle.act(ShootGeneral{jon, 50})), "no clear shot");
        must(battle.act({Roll{jonsAttack, 10}, ChooseDeed{jon, 4}, ShootGeneral{jon, 50}}));
        QCOMPARE(battle.suppliesOf(hrolf).hp, 0);
        QVERIFY(commanderOf(battle, FirstSide) == ulla);
        VERIFY_CONTAINS(refusal(battle.act(ChooseDeed{jon, 1})), "builds on");
    }

    void theBattleWaitsForADuel() {
        Battle battle = lonelyWoodAt(Phase::Duels);
        must(battle.act(Roll{{RollKind::DuelChance, 1, leif.value}, 2}));
        VERIFY_CONTAINS(refusal(battle.act(Proceed{})), "yet to meet a foe");
        must(battle.act(MeetFoe{leif, ulla}));
        VERIFY_CONTAINS(refusal(battle.act(Proceed{})), "no result yet");
        must(battle.act({SettleDuel{DuelResult::Refused}, MeetFoe{jon, ulla}, SettleDuel{DuelResult::Refused}}));
        QCOMPARE(moraleTargetOf(battle, FirstSide).total, 6);
    }

    void potionsAreCountedAndUntrackedHeroesTakeNoDamage() {
        BattleSetup setup = lonelyWood();
        setup.forces.heroes[leif].supplies.potions = 1;
        setup.forces.heroes[jon].stats.tracked = false;
        Battle battle = must(Battle::begin(setup));
        reach(battle, Phase::Calm);
        QVERIFY(!battle.entryFor(jonsDamage));
        QCOMPARE(battle.tokenState()->heroes[jon].now.damageDice, 2);
        must(battle.act(Heal{leif, 50, Remedy::Potion}));
        QVERIFY(battle.suppliesOf(leif) == (HeroSupplies{24, 0}));
        VERIFY_CONTAINS(refusal(battle.act(Heal{hrolf, 5, Remedy::Potion})), "no potion");
    }

    void reinforcementsBringTokensAndShareTheLosses() {
        Battle battle = lonelyWoodAt(Phase::Engage);
        must(battle.act(Reinforce{{.troops = {{.name = "Rangers", .side = SecondSide, .count = 32}}}}));
        QCOMPARE(battle.tokenState()->sides[SecondSide].startTokens, 12);
        must(battle.act(SetTokens{SecondSide, 6}));
        QCOMPARE(outcomeOf(battle).casualties.back(), 16);
        VERIFY_CONTAINS(refusal(battle.act(Reinforce{{.heroes = {{.name = "Jon"}}}})), "used twice");
    }

    void theGmCanEndIt() {
        Battle ordered = lonelyWoodAt(Phase::Engage);
        must(ordered.act(Withdraw{SecondSide}));
        QVERIFY(!ordered.tokenState()->sides[SecondSide].obstacle);
        reach(ordered, Phase::Recovery);
        QCOMPARE(ordered.round(), 1);
        QVERIFY(outcomeOf(ordered).fates == (PerSide<Fate>{Fate::Held, Fate::Withdrew}));

        Battle yielded = lonelyWoodAt(Phase::Attack);
        must(yielded.act(Surrender{FirstSide}));
        QVERIFY(yielded.isOver() && outcomeOf(yielded).winner == SecondSide);
        VERIFY_CONTAINS(refusal(yielded.act(Declare{})), "already over");
    }

    void stacksFollowTheRoster() {
        BattleSetup setup = lonelyWood();
        setup.system = System::Units;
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
        setup.system = System::Units;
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
        QVERIFY(battle.unitState()->units[orcs].condition == UnitCondition::Disarray);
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
        must(battle.act({Activate{pikes}, Aim{bats, true}, Roll{{RollKind::UnitAttack, 1, 0}, 20}}));
        QVERIFY(battle.unitState()->units[bats].condition == UnitCondition::Wiped);
        QVERIFY(isOverruling(battle.entries()[battle.entries().size() - 2]->action));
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
        QVERIFY(battle.phase() == Phase::Deadlock);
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

    void thePastStandsAsItWasPlayed() {
        const Battle played = must(loadBattleFile(dataPath("lonely-wood.json")));
        BattleSetup changedRules = played.setup();
        changedRules.houseRules.tokens = {.heroBonusCap = 0, .maxRounds = 1};
        QVERIFY(outcomeOf(must(Battle::resume(changedRules, played.steps(), played.cursor()))) == outcomeOf(played));
    }

    void aDamagedLogIsRefused() {
        const Battle played = must(loadBattleFile(dataPath("lonely-wood.json")));
        for (const Event& forged :
             {Event(event::HeroHurt{HeroIx(99)}), Event(event::ModifierEnded{3}), Event(event::InitiativeTied{}),
              Event(event::TokensChanged{FirstSide, 0, 5, 0}), Event(event::DeedDone{jon, 1, 7})}) {
            Battle::Steps steps = played.steps();
            Step step = *steps[3];
            step.entries[0].events.push_back(forged);
            steps[3] = std::make_shared<const Step>(step);
            VERIFY_CONTAINS(refusal(Battle::resume(played.setup(), steps, 2)), "damaged at step 4");
        }
        VERIFY_CONTAINS(refusal(Battle::resume(played.setup(), {}, 0)), "cursor");
    }

    void everyHouseRuleIsDescribed() {
        QCOMPARE(std::ssize(houseRuleList(System::Tokens, {})), fieldKeys<TokenRules>().size());
        QCOMPARE(std::ssize(houseRuleList(System::Units, {})), fieldKeys<UnitRules>().size());
        HouseRules rules;
        must(setHouseRule(rules, System::Tokens, "heroBonusCap", 4));
        QVERIFY(ruleOfStep(System::Tokens, Phase::Attack, rules).back().ours);
        VERIFY_CONTAINS(ruleOfStep(System::Tokens, Phase::Attack, rules).back().text, "4 at most");
    }
};

QTEST_GUILESS_MAIN(BattleTest)
#include "BattleTest.moc"
