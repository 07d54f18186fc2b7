// Standing orders for food, and what hunger and unpaid wages cost.

#include "core/battle/AutoPlay.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Plan.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Retirements.h"
#include "core/forecast/Balancer.h"
#include "core/forecast/Forecast.h"
#include "core/view/CampaignView.h"
#include "core/view/EventEdits.h"
#include "core/view/SituationView.h"
#include "tests/core/campaign/SmallWar.h"
#include "tests/support/RandomWar.h"

using namespace warledger;
using namespace warledger::test;

namespace {

/// The riders stand at the Camp, which is nobody's, and draw on the Keep by way of the Ford. The orcs are far off.
struct SuppliedWar : SmallWar {
    PlaceId hills = war.put(Place{.name = "Hills"});
    SuppliedWar() {
        must(setHolder(war, camp, {}, 1));
        must(moveArmy(war, orcs, hills, 1));
        must(moveArmy(war, riders, camp, 1));
        count({.army = riders}, 100);
        must(orderSupply(war, {{}, riders, 1, keep}));
    }
    void join(PlaceId one, PlaceId other) { must(putRoute(war, {{}, one, other})); }
};

/// The orcs have no food from day 1, and lose a tenth and a point of morale each week.
struct HungryWar : SmallWar {
    explicit HungryWar(Day today, HardshipRule rule = {10, 1}) {
        count({.army = orcs}, 0);
        Settings settings = war.settings();
        settings.hardship.hunger = rule;
        war.put(settings);
        must(advanceTo(war, today));
    }
    std::vector<Consequence> open() const {
        const ArmyPositions positions(war);
        std::vector<Consequence> found;
        for (const Due& due : agendaOf(SupplyAccounts(positions))) {
            if (due.consequence && due.day <= war.today())
                found.push_back(*due.consequence);
        }
        return found;
    }
    BattleId plan(System system) {
        return must(
            planBattle(war, newSetup(war, "Clash", system, {std::vector{guard}, {orcs}}, war.today()), war.today()));
    }
    QString caution() {
        const BattleId battle = plan(systems().front());
        const auto document = Document::inMemory(war);
        Plan form(*document, battle);
        form.reload();
        return form.caution();
    }
};

QStringList eventsOf(const Campaign& war, Edition edition) {
    QStringList lines;
    for (const WarEvent& event : happeningsOf(war, edition, latestDay))
        lines << QString::number(event.day) + ' ' + event.text;
    return lines;
}

} // namespace

class SupplyTest : public QObject {
    Q_OBJECT

private slots:
    void theArmyKeepsItsOwnFoodAndThePlaceGivesItsUntilItHasNone() {
        SuppliedWar w;
        QCOMPARE(w.held({.army = w.riders}, 400), "100");
        QCOMPARE(w.due(400), QStringList());
        w.count({.army = w.guard}, 100'000);
        w.count({.place = w.keep}, 200);
        QCOMPARE(w.held({.place = w.keep}, 4), "140");
        QCOMPARE(w.held({.army = w.riders}, 11), "100");
        QCOMPARE(w.held({.army = w.riders}, 13), "60");
        QCOMPARE(w.outlook({.army = w.riders}, 1)->days, 15);
        QCOMPARE(w.due(400), QStringList({"11 The stores of Keep run out", "16 Riders: the food runs out"}));
        w.count({.place = w.keep}, 1'000, 14);
        QCOMPARE(w.held({.army = w.riders}, 30), "40");
        QCOMPARE(audit(w.war).errors, QStringList());
    }

    void anEnemyOnTheWayCutsItForAsLongAsItStays() {
        SuppliedWar w;
        must(moveArmy(w.war, w.orcs, w.ford, 5));
        must(moveArmy(w.war, w.orcs, w.hills, 8));
        QCOMPARE(w.due(50).filter("Riders"),
                 QStringList({"5 Riders: the supply from Keep is cut by a hostile army near Ford",
                              "8 Riders: the way from Keep is open again"}));
        QCOMPARE(w.held({.army = w.riders}, 50), "40");
        QVERIFY(eventsOf(w.war, Audience::Gm)
                    .contains("5 The supply of the Riders from Keep will be cut by a hostile army near Ford."));

        const Campaign before = w.war;
        must(advanceTo(w.war, 30));
        QVERIFY(!(changesBetween(before, w.war).touches<SupplyOrder, AccountEntry>()));

        must(putPact(w.war, {{}, w.crown, w.horde, 6}));
        QCOMPARE(w.held({.army = w.riders}, 50), "80");
        must(orderSupply(w.war, {{}, w.riders, 1, w.keep, true}));
        QCOMPARE(w.held({.army = w.riders}, 50), "100");
    }

    void anEnemyByTheRoadCutsItWhateverJunctionsTheRoadHas() {
        for (const std::vector<double>& junctions : {std::vector<double>{}, {0.2}, {0.4}, {0.3}, {0.4, 0.2}}) {
            SuppliedWar w;
            for (const double x : junctions)
                must(makeJunction(w.war, w.war.table<Route>().of(w.keep).front()->id, {x, 0.5}));
            must(moveArmy(w.war, w.riders, w.ford, 1));
            must(moveArmy(w.war, w.guard, w.hills, 1));
            must(moveArmy(w.war, w.orcs, w.keep, 1));
            must(w.march(w.orcs, 1, {w.ford}));
            must(haltMarch(w.war, w.orcs, 2));
            QCOMPARE(w.due(3).filter("supply"),
                     QStringList("2 Riders: the supply from Keep is cut by a hostile army near Ford"));
        }
    }

    void anEnemyOnASideRoadDoesNot() {
        SuppliedWar w;
        const PlaceId mill = w.war.put(Place{.name = "Mill", .onMap = true, .x = 0.3, .y = 0.1});
        w.join(mill, must(makeJunction(w.war, routeBetween(w.war, w.keep, w.ford)->id, {0.3, 0.5})));
        must(moveArmy(w.war, w.orcs, mill, 1));
        must(w.march(w.orcs, 1, {w.ford}));
        must(haltMarch(w.war, w.orcs, 2));
        QCOMPARE(w.due(9).filter("supply"), QStringList());
    }

    void foodGoesRoundWhatItCan() {
        SuppliedWar w;
        must(setHolder(w.war, w.ford, w.horde, 3));
        QCOMPARE(w.due(9), QStringList());
        w.war.put(Walls{{}, w.ford, 5});
        QCOMPARE(w.due(9), QStringList("5 Riders: the supply from Keep is cut, as an enemy holds Ford"));
        const PlaceId mill = w.war.put(Place{.name = "Mill"});
        w.join(w.keep, mill);
        w.join(mill, w.camp);
        QCOMPARE(w.due(9), QStringList());
    }

    void aSiegeOfEitherEndCutsIt() {
        SuppliedWar w;
        const SiegeId siege = must(putSiege(w.war, {{}, w.keep, 4, w.horde, w.crown}));
        QVERIFY(w.due(9).contains("4 Riders: the supply from Keep is cut by the siege of Keep"));
        must(endSiege(w.war, siege, SiegeEnd::Lifted, 6));
        must(putSiege(w.war, {{}, w.camp, 10, w.horde, w.crown}));
        QVERIFY(w.due(20).contains("10 Riders: the supply from Keep is cut by the siege of Camp"));
        QCOMPARE(w.held({.army = w.riders}, 11), "40");
    }

    void thePlayersLearnThatNoFoodCameAndNotWhy() {
        SuppliedWar w;
        must(markAsPlayers(w.war, w.crown));
        must(moveArmy(w.war, w.orcs, w.ford, 5));
        must(advanceTo(w.war, 7));
        const QStringList told = eventsOf(w.war, Audience::Players);
        QVERIFY(told.contains("5 The Riders were no longer supplied."));
        QCOMPARE(told.filter("hostile") + told.filter("Orcs"), QStringList());
        QCOMPARE(situationOf(w.war, Audience::Players).find(w.riders)->food->outlook.held, Decimal::whole(60));
    }

    /// The spells are found by skipping from change to change. An order that begins on the day is judged afresh.
    void skippingDaysGivesWhatEachDayWould() {
        int cuts = 0;
        for (quint32 seed = 1; seed <= 6; ++seed) {
            Campaign war;
            RandomWar cast(war, seed);
            cast.runUntil(25, {"march", "halt", "placing", "siege", "holder", "walls", "truce", "change of sides",
                               "standing order", "retirement"});
            const ArmyPositions positions(war);
            const SupplyAccounts supplies(positions);
            for (Day day = 2; day < 32; ++day) {
                Campaign afresh = war;
                afresh.takeTable<SupplyOrder>({});
                for (const ArmyId army : cast.armies) {
                    const auto [place, getsThrough] = valueOn<SupplyOrder>(war, army, day);
                    must(orderSupply(afresh, {{}, army, day, place, getsThrough}));
                }
                for (const auto& [army, spells] : supplySpellsOf(ArmyPositions(afresh))) {
                    const SupplySpell* skipped = supplies.supplyOn(army, day);
                    QCOMPARE(skipped == nullptr, isRetired(war, army, day));
                    if (skipped) {
                        QCOMPARE(skipped->isCut(), spells.front().isCut());
                        cuts += skipped->isCut() ? 1 : 0;
                    }
                }
            }
            QCOMPARE(audit(war).errors, QStringList());
        }
        QVERIFY(cuts > 50);
    }

    void withoutARuleNothingIsProposedButTheSetUpSaysSo() {
        HungryWar w(24, {});
        QVERIFY(w.open().empty());
        QCOMPARE(w.due(100), QStringList());
        QCOMPARE(w.caution(), "Orcs: 23 days without food.");
    }

    void aConsequenceWaitsForTheGm() {
        HungryWar w(1);
        QCOMPARE(w.due(100), QStringList("8 Orcs, 7 days without food: 20 desert and morale falls by 1"));
        must(advanceTo(w.war, 24));
        QCOMPARE(countOn(w.war, w.lineOf(w.orcs), 24), 200);
        QCOMPARE(w.open().size(), 1U);
        VERIFY_CONTAINS(w.caution(), "Orcs, 23 days without food: 54 desert and morale falls by 3");

        const Campaign undecided = w.war;
        must(suffer(w.war, w.open().front()));
        QVERIFY(w.open().empty());
        QCOMPARE(countOn(w.war, w.lineOf(w.orcs), 23), 200);
        QCOMPARE(countOn(w.war, w.lineOf(w.orcs), 24), 146);
        QCOMPARE(w.due(100), QStringList("29 Orcs, 28 days without food: 15 desert and morale falls by 1"));
        const WarEvent event = happeningsOf(w.war, Audience::Gm, 24).back();
        QCOMPARE(event.text, "Hunger cost the Orcs 54 deserters and 3 morale.");
        must(takeBackEvent(w.war, event));
        QVERIFY(changesBetween(undecided, w.war).isEmpty());

        must(waveAway(w.war, w.open().front()));
        QVERIFY(w.open().empty());
        QCOMPARE(countOn(w.war, w.lineOf(w.orcs), 24), 200);
    }

    void lostMoraleGoesIntoBattleUntilTheArmyIsFed() {
        HungryWar w(15);
        must(suffer(w.war, w.open().front()));
        QCOMPARE(w.caution(), "Orcs: 14 days without food, morale −2.");
        const auto modifiersOf = [](HungryWar copy, System system) {
            const BattleId id = copy.plan(system);
            must(beginBattle(copy.war, id));
            const BattleLog& log = *copy.war.attachedLogs().at(id);
            const Battle battle = must(Battle::resume(log.setup, log.steps, log.cursor));
            QStringList found = battle.modifierLabels();
            for (const Modifier& modifier : battle.progress().modifiers)
                found << fill("%1 for side %2", modifier.value, int{modifier.side});
            return found;
        };
        QCOMPARE(modifiersOf(w, systems().front()), QStringList({"hunger", "-2 for side 1"}));
        w.count({.army = w.orcs}, 9'000, 16);
        must(advanceTo(w.war, 16));
        QCOMPARE(w.caution(), "");
        QCOMPARE(modifiersOf(w, systems().front()), QStringList());
    }

    void lostMoraleChangesTheOddsAndTheBalancersAnswer() {
        HungryWar w(15, {0, 2});
        must(suffer(w.war, w.open().front()));
        BattleSetup setup = newSetup(w.war, "Clash", systems().front(), {std::vector{w.guard}, {w.orcs}}, 15);
        const auto starve = [&](Battle& battle) { return bringHardships(w.war, battle, 15); };
        const auto orcsChance = [&](bool isStarved) {
            Battle battle = must(Battle::begin(setup));
            if (isStarved)
                must(starve(battle));
            return forecast(battle, {.runs = 2'000}).chances().win[SecondSide];
        };
        applyBalance(setup, TroopIx(1), 100);
        QVERIFY(orcsChance(true) < orcsChance(false) - 0.1);

        const Balanced fed = must(balance(setup, TroopIx(1), SecondSide, 0.5, {.runs = 2'000}));
        const Balanced starved = must(balance(setup, TroopIx(1), SecondSide, 0.5, {.runs = 2'000}, starve));
        QVERIFY(starved.best.count > fed.best.count);
        applyBalance(setup, TroopIx(1), starved.best.count);
        QCOMPARE(orcsChance(true), starved.best.chance);
    }

    void thePlayersHearOfHungerOnlyWithASidesStatistics() {
        int told = 0;
        for (const System system : systems()) {
            HungryWar w(15);
            must(suffer(w.war, w.open().front()));
            const BattleId id = w.plan(system);
            must(beginBattle(w.war, id));
            const BattleLog& log = *w.war.attachedLogs().at(id);
            Battle battle = must(Battle::resume(log.setup, log.steps, log.cursor));
            must(autoPlay(battle, Reach::Battle, 3));
            const auto isTold = [&](FactionId players, bool seeStatistics) {
                Campaign war = w.war;
                for (Faction faction : w.war.table<Faction>()) {
                    faction.players = faction.id == players;
                    war.put(faction);
                }
                Settings settings = war.settings();
                settings.playersSeeStatistics = seeStatistics;
                war.put(settings);
                const BattleView view = viewOf(war, id, battle, Audience::Players);
                QStringList words = view.sides[SecondSide].circumstances + view.sides[SecondSide].facts;
                for (const RoundView& round : view.rounds) {
                    words << round.story;
                    for (const LogLine& line : round.lines)
                        words << line.text << line.sum;
                    for (const RollRow& roll : round.rolls)
                        words << roll.sum;
                }
                return words.join(' ').contains("hunger");
            };
            const bool hasMorale = battle.modifierLabels().contains("hunger");
            QVERIFY(!isTold(w.crown, false));
            QCOMPARE(isTold(w.crown, true), hasMorale);
            QCOMPARE(isTold(w.horde, false), hasMorale);
            told += hasMorale ? 1 : 0;
        }
        QVERIFY(told >= 2);
    }

    void onlyThoseWhoAreOwedWagesGoUnpaid() {
        HungryWar w(1, {});
        Settings settings = w.war.settings();
        settings.hardship.unpaid = {5, 0, 10};
        w.war.put(settings);
        w.wage(w.guard, 1, 1);
        w.count({.faction = w.crown}, 300);
        QCOMPARE(w.due(100).filter("without"), QStringList("14 Guard, 10 days without pay: 5 desert"));
        w.count({.faction = w.crown}, 90'000, 13);
        QCOMPARE(w.due(100).filter("without"), QStringList());
    }
};

QTEST_MAIN(SupplyTest)
#include "SupplyTest.moc"
