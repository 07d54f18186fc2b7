#include "core/campaign/Plan.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Factions.h"
#include "tests/support/Support.h"
#include "tests/support/WarSupport.h"

using namespace warledger;
using namespace warledger::test;

namespace {

/// Two allies, their foe, and an army with nobody in it, with a battle planned.
struct Planning {
    Planning() {
        for (const ArmyId id : {dale, abbey})
            must(setFaction(campaign, id, "The League", always));
        document = Document::inMemory(campaign);
        plan.emplace(*document, must(Plan::create(*document, {})));
        plan->reload();
    }
    const BattleSetup& after(const Status& edit) {
        must(edit);
        plan->reload();
        return plan->setup();
    }

    Campaign campaign;
    ArmyId ghosts = musterArmy(campaign, "Ghosts", {});
    ArmyId dale = musterArmy(campaign, "Dale", {"60 spears"});
    ArmyId abbey = musterArmy(campaign, "Abbey", {"20 monks"});
    ArmyId horde = musterArmy(campaign, "Horde", {"100 orcs"});
    HeroId grak = must(addHero(campaign, {.name = "Grak", .stats = {.maxHp = 9}, .general = true}));
    std::unique_ptr<Document> document;
    std::optional<Plan> plan;
};

} // namespace

class PlanTest : public QObject {
    Q_OBJECT
private slots:
    void aNewPlanPitsTheLikeliestFoes() {
        const Planning war;
        QVERIFY(war.plan->setup().sides[FirstSide].armies == std::vector{war.dale});
        QVERIFY(war.plan->setup().sides[SecondSide].armies == std::vector{war.horde});
        QCOMPARE(war.plan->setup().name, "Dale against the Horde");
    }

    void theNameFollowsThePlaceUntilItIsTyped() {
        Planning war;
        QCOMPARE(war.after(war.plan->setPlace("Otter Ford")).name, "Battle of Otter Ford");
        war.after(war.plan->set({}, [](BattleSetup& setup) { setup.name = "The red day"; }));
        QCOMPARE(war.after(war.plan->setPlace("Greywatch")).name, "The red day");
    }

    void pickingTheFoesArmyChangesSides() {
        Planning war;
        const BattleSetup& setup = war.after(war.plan->chooseArmy(FirstSide, 0, war.horde));
        QCOMPARE(setup.forces.headcount(FirstSide), 100);
        QCOMPARE(setup.forces.headcount(SecondSide), 60);
        QCOMPARE(war.after(war.plan->chooseArmy(SecondSide, 1, war.abbey)).forces.headcount(SecondSide), 80);
        QCOMPARE(war.after(war.plan->chooseArmy(SecondSide, 0, {})).forces.headcount(SecondSide), 20);
    }

    void troopsThatTheRosterLacksJoinIt() {
        Planning war;
        QCOMPARE(war.after(war.plan->setCount(TroopIx(0), 45)).forces.troops[0].count, 45);
        QCOMPARE(war.plan->available(TroopIx(0)), 60);
        war.after(war.plan->setCount(TroopIx(0), 75));
        QCOMPARE(war.plan->available(TroopIx(0)), 75);
    }

    void aGeneralWhoIsEnlistedTakesCommand() {
        Planning war;
        const BattleSetup& setup = war.after(war.plan->enlist(battleHeroOf(war.campaign, war.grak, SecondSide, 1)));
        QVERIFY(setup.sides[SecondSide].general == HeroIx(0) && !setup.sides[FirstSide].general);
    }

    void oneHeroNeverHoldsBothPosts() {
        BattleSide side{.general = HeroIx(0), .deputy = HeroIx(1)};
        appoint(side, &BattleSide::general, HeroIx(1));
        QVERIFY(side.general == HeroIx(1) && side.deputy == HeroIx(0));
    }

    void aLaterDateIsPointedOut() {
        Planning war;
        QCOMPARE(war.plan->caution(), "");
        war.after(war.plan->setDay(9));
        VERIFY_CONTAINS(war.plan->caution(), "moves the calendar on");
    }

    void dividingLossesKeepsTheirSum() {
        TroopAftermath line{.troop = {.count = 50}, .losses = {.dead = 20}};
        setLoss(line, &Losses::wounded, 8);
        QVERIFY(line.losses == (Losses{12, 8}));
        setLoss(line, &Losses::wounded, 3);
        QVERIFY(line.losses == (Losses{17, 3}));
        setLoss(line, &Losses::captured, 30);
        QVERIFY(line.losses == (Losses{0, 3, 30}));
        setLoss(line, &Losses::dead, 5);
        QVERIFY(line.losses == (Losses{5, 3, 30}));
    }
};

QTEST_GUILESS_MAIN(PlanTest)
#include "PlanTest.moc"
