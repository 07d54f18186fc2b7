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

void reach(Battle& battle, Phase phase) {
    while (battle.phase() != phase) {
        for (const PendingRoll& pending : battle.pendingRolls()) {
            if (!pending.optional)
                must(battle.act(Roll{pending.key, pending.key.kind == TokenRoll::Attack ? 10 : pending.dice.lowest()}));
        }
        if (std::ranges::all_of(battle.pendingRolls(), &PendingRoll::optional))
            must(battle.act(Proceed{}));
    }
}

Battle lonelyWoodAt(Phase phase) {
    Battle battle = must(Battle::begin(lonelyWood()));
    reach(battle, phase);
    return battle;
}

} // namespace

class TokenRulesTest : public QObject {
    Q_OBJECT

    static constexpr HeroIx hrolf{0};
    static constexpr HeroIx ulla{2};
    static constexpr HeroIx leif{4};
    static constexpr HeroIx jon{5};
    static constexpr RollKey jonsAttack{TokenRoll::Attack, 1, 5};
    static constexpr RollKey jonsDamage{TokenRoll::Damage, 1, 5};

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

    void aBattleRollTakesNoMoreThanTheFoeHas() {
        const Battle battle = must(Battle::begin(lonelyWood()));
        for (const auto& [total, taken] :
             {std::pair(-3, 0), {5, 0}, {6, 1}, {10, 1}, {11, 2}, {35, 6}, {36, 7}, {99, 7}})
            QCOMPARE(tokensTaken(battle, FirstSide, total), taken);
        QCOMPARE(tokensTaken(battle, SecondSide, 99), 10);
    }

    void aRollShowsItsNeedAndItsSum() {
        Battle battle = lonelyWoodAt(TokenPhase::Attack);
        const PendingRoll pending = battle.pendingRoll(jonsAttack).value();
        QCOMPARE(neededText(battle, pending), "any roll for +1, 6+ for +2");
        QCOMPARE(sumText(pending, 8, {}), "8 + 5 attack bonus + 5 engagement = 18");
        VERIFY_CONTAINS(refusal(battle.act(Roll{jonsAttack, 21})), "21 is not a roll of d20");
        QVERIFY(!battle.entryFor(jonsAttack));
    }

    void aWrongDieCanBeRetyped() {
        Battle battle = lonelyWoodAt(TokenPhase::Attack);
        must(battle.act({Roll{jonsAttack, 8}, Roll{jonsDamage, 9}, ChooseDeed{jon, 5}}));
        must(battle.act(Roll{jonsAttack, 9}));
        QCOMPARE(battle.suppliesOf(jon).hp, 19);
        QCOMPARE(tokenState(battle)->heroes[jon].now.deed, 5);
        must(battle.act(Roll{jonsAttack, 2}));
        QCOMPARE(battle.suppliesOf(jon).hp, 28);
        QCOMPARE(battle.pendingRoll(jonsDamage).value().dice.count, 3);
        QCOMPARE(tokenState(battle)->sides[SecondSide].now.heroBonuses, 1);
        QVERIFY(!battle.act(Roll{jonsAttack, 0}));
        battle.undo();
        QCOMPARE(battle.suppliesOf(jon).hp, 19);
    }

    void aLateModifierStillCounts() {
        Battle battle = lonelyWoodAt(TokenPhase::BattleRoll);
        must(battle.act(Roll{{TokenRoll::BattleRoll, 1, SecondSide}, 4}));
        const int before = tokenState(battle)->sides[SecondSide].now.total;
        must(battle.act(AddModifier{
            .label = "High ground", .what = TokenModified::BattleRoll, .side = SecondSide, .value = 3, .once = true}));
        must(battle.act(AwardPlans{SecondSide, 2}));
        QCOMPARE(tokenState(battle)->sides[SecondSide].now.total, before + 5);
        const Entry* entry = battle.entryFor({TokenRoll::BattleRoll, 1, SecondSide});
        VERIFY_CONTAINS(sumText(entry->awaited.value(), 4, battle.modifierLabels()), "+ 3 High ground");
        QVERIFY(battle.progress().modifiers[0].ended);
    }

    void aShotCanHandCommandToTheDeputy() {
        BattleSetup setup = lonelyWood();
        setup.sides[FirstSide].deputy = ulla;
        Battle battle = must(Battle::begin(setup));
        reach(battle, TokenPhase::Attack);
        VERIFY_CONTAINS(refusal(battle.act(ShootGeneral{jon, 50})), "no clear shot");
        must(battle.act({Roll{jonsAttack, 10}, ChooseDeed{jon, 4}, ShootGeneral{jon, 50}}));
        QCOMPARE(battle.suppliesOf(hrolf).hp, 0);
        QVERIFY(commanderOf(battle, FirstSide) == ulla);
        VERIFY_CONTAINS(refusal(battle.act(ChooseDeed{jon, 1})), "builds on");
    }

    void theBattleWaitsForADuel() {
        Battle battle = lonelyWoodAt(TokenPhase::Duels);
        must(battle.act(Roll{{TokenRoll::DuelChance, 1, leif.value}, 2}));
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
        reach(battle, TokenPhase::Calm);
        QVERIFY(!battle.entryFor(jonsDamage));
        QCOMPARE(tokenState(battle)->heroes[jon].now.damageDice, 2);
        must(battle.act(Heal{leif, 50, Remedy::Potion}));
        QVERIFY(battle.suppliesOf(leif) == (HeroSupplies{24, 0}));
        VERIFY_CONTAINS(refusal(battle.act(Heal{hrolf, 5, Remedy::Potion})), "no potion");
    }

    void reinforcementsBringTokensAndShareTheLosses() {
        Battle battle = lonelyWoodAt(TokenPhase::Engage);
        must(battle.act(Reinforce{{.troops = {{.name = "Rangers", .side = SecondSide, .count = 32}}}}));
        QCOMPARE(tokenState(battle)->sides[SecondSide].startTokens, 12);
        must(battle.act(SetTokens{SecondSide, 6}));
        QCOMPARE(outcomeOf(battle).casualties.back(), 16);
        VERIFY_CONTAINS(refusal(battle.act(Reinforce{{.heroes = {{.name = "Jon"}}}})), "used twice");
    }

    void theGmCanEndIt() {
        Battle ordered = lonelyWoodAt(TokenPhase::Engage);
        must(ordered.act(Withdraw{SecondSide}));
        QVERIFY(!tokenState(ordered)->sides[SecondSide].obstacle);
        reach(ordered, Phase::Recovery);
        QCOMPARE(ordered.round(), 1);
        QVERIFY(outcomeOf(ordered).fates == (PerSide<Fate>{Fate::Held, Fate::Withdrew}));

        Battle yielded = lonelyWoodAt(TokenPhase::Attack);
        must(yielded.act(Surrender{FirstSide}));
        QVERIFY(yielded.isOver() && outcomeOf(yielded).winner == SecondSide);
        VERIFY_CONTAINS(refusal(yielded.act(Declare{})), "already over");
    }

    void thePastStandsAsItWasPlayed() {
        const Battle played = must(loadBattleFile(dataPath("lonely-wood.json")));
        BattleSetup changedRules = played.setup();
        changedRules.houseRules.edit<TokenRules>() = {.heroBonusCap = 0, .maxRounds = 1};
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
        QCOMPARE(std::ssize(houseRuleList(tokens::id, {})), fieldKeys<TokenRules>().size());
        QCOMPARE(std::ssize(houseRuleList(units::id, {})), fieldKeys<UnitRules>().size());
        HouseRules rules;
        must(setHouseRule(rules, tokens::id, "heroBonusCap", 4));
        QVERIFY(ruleOfStep(tokens::id, TokenPhase::Attack, rules).back().ours);
        VERIFY_CONTAINS(ruleOfStep(tokens::id, TokenPhase::Attack, rules).back().text, "4 at most");
    }
};

QTEST_GUILESS_MAIN(TokenRulesTest)
#include "TokenRulesTest.moc"
