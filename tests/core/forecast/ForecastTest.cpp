#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Advice.h"
#include "core/forecast/Balancer.h"
#include "core/forecast/Explanation.h"
#include "core/forecast/OneRoll.h"
#include "core/systems/tokens/Advice.h"
#include "core/systems/units/Advice.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"

#include <QJsonArray>

using namespace warledger;
using namespace warledger::test;

namespace {

Battle lonelyWood() {
    return must(loadBattleFile(dataPath("lonely-wood-setup.json")));
}

BattleSetup evenMatch() {
    return {.name = "Even",
            .sides = {BattleSide{.name = "A"}, BattleSide{.name = "B"}},
            .forces = {.troops = {{.name = "Men", .count = 100}, {.name = "Men", .side = SecondSide, .count = 100}}}};
}

} // namespace

#define VERIFY_NEAR(value, wanted, tolerance)                                                                          \
    QVERIFY2(std::abs((value) - (wanted)) <= (tolerance), qPrintable(QString("%1 is not %2").arg(value).arg(wanted)))

class ForecastTest : public QObject {
    Q_OBJECT
private slots:
    void everyCaseIsMetWithinItsTolerance() {
        const std::vector<QJsonObject> cases = readCases("odds.jsonl");
        QCOMPARE(std::ssize(cases), 7);
        for (const QJsonObject& each : cases) {
            const Chances chances = forecast(must(battleFrom(each["battle"].toObject())), {}).chances();
            const double tolerance = each["tolerance"].toDouble();
            VERIFY_NEAR(chances.win[FirstSide], each["win"][0].toDouble(), tolerance);
            VERIFY_NEAR(chances.win[SecondSide], each["win"][1].toDouble(), tolerance);
            VERIFY_NEAR(chances.draw, each["draw"].toDouble(), tolerance);
        }
    }

    void aSmallBattleHasItsExactOdds() {
        // One token each, and nobody ever loses heart. A takes B's token on 4+ with magic (0.7), and B takes A's on
        // 6+ (0.5). In each round A alone scores in 0.35 and B alone in 0.15; neither does in 0.15, and then there is
        // one more round.
        BattleSetup setup = evenMatch();
        setup.houseRules.edit<TokenRules>() = {.checkOnQuietRound = false, .maxRounds = 2};
        setup.sides[FirstSide].options.edit<TokenSide>().magicRounds = 2;
        setup.sides[FirstSide].options.edit<TokenSide>().tokens =
            setup.sides[SecondSide].options.edit<TokenSide>().tokens = 1;
        const Forecast result = forecast(must(Battle::begin(setup)), {.runs = 200'000});
        VERIFY_NEAR(result.chances().win[FirstSide], 0.35 * 1.15, 0.004);
        VERIFY_NEAR(result.chances().win[SecondSide], 0.15 * 1.15, 0.004);
        VERIFY_NEAR(result.meanRounds(), 1.15, 0.004);
        // A loses its token in half of all rounds and wins none of those, so it gets it back on 5+.
        VERIFY_NEAR(result.meanCasualties(FirstSide), 0.5 * 1.15 * 4 / 6, 0.004);
        VERIFY_NEAR(result.margin(), 1.96 * std::sqrt(0.425 * 0.575 / 200'000), 0.0001);
    }

    void threadsAndPortionsAgree() {
        for (const Battle& battle : {lonelyWood(), must(battleFrom(readCases("odds.jsonl")[5]["battle"].toObject()))}) {
            const Forecast alone = forecast(battle, {.runs = 3000, .seed = 5, .threads = 1});
            QVERIFY(alone == forecast(battle, {.runs = 3000, .seed = 5, .threads = 7}));
            QVERIFY(alone != forecast(battle, {.runs = 3000, .seed = 6}));
            Forecast joined = forecast(battle, {.runs = 1000, .seed = 5});
            QVERIFY(alone == (joined += forecast(battle, {.runs = 2000, .seed = 5, .firstRun = 1000})));
        }
    }

    void cancellingStopsIt() {
        QCOMPARE(forecast(lonelyWood(), {.runs = 1'000'000'000, .cancelled = [] { return true; }}).runs, 0);
        // And once it is under way.
        for (const int threads : {1, 3}) {
            std::atomic<int> asked = 0;
            const Forecast stopped = forecast(
                lonelyWood(), {.runs = 2'000'000, .threads = threads, .cancelled = [&] { return ++asked > 4; }});
            QVERIFY2(stopped.runs > 0 && stopped.runs < 1'000'000, qPrintable(QString::number(stopped.runs)));
        }
    }

    void adviceSharesItsDice() {
        const Battle battle = lonelyWood();
        const std::vector<EngagementAdvice> advice = adviseEngagement(battle, {.runs = 4000});
        QCOMPARE(std::ssize(advice), 24);
        const std::size_t leif = 3 * heroNamed(battle, "Leif");
        QCOMPARE(advice[leif + 1].win.toString(), "±0");
        QVERIFY(advice[leif].win.change < 0 && !advice[leif].win.isNone());
        // Two separate forecasts of this size would differ by ±2.2 points.
        QVERIFY(advice[leif].win.margin < 0.012);

        const std::vector<Worth> worths = adviseWorth(battle.setup(), {.runs = 4000});
        QCOMPARE(std::ssize(worths), 11);
        const auto obstacle = std::ranges::find(worths, "The obstacle", &Worth::what);
        QVERIFY(obstacle->side == SecondSide && obstacle->win.change > 0.1);
    }

    void theDangerousTargetHelpsMost() {
        const Battle battle = must(
            readBattleFile(R"({"format": "warledger-battle", "version": 1, "name": "x", "system": "units", "sides": [
          {"name": "A", "units": [{"name": "Bows", "kind": "archer", "ac": 18, "attack": 9, "hd": 1, "count": 1, "mindless": true}]},
          {"name": "B", "units": [{"name": "Rats", "kind": "foot", "ac": 10, "attack": -9, "hd": 1, "count": 1, "mindless": true},
                                  {"name": "Dragon", "kind": "flyer", "ac": 10, "attack": 15, "hd": 1, "count": 1, "mindless": true}]}],
          "rounds": [{"initiative": [6, 1]}]})"));
        const std::vector<TargetAdvice> advice = adviseTargets(battle, UnitIx(0), {.runs = 2000});
        QVERIFY(advice.at(0).target == unitNamed(battle, "Dragon") && advice[0].win.change > 0.5);
    }

    void theBalancerGivesTheOddsThatItsCountReallyHas() {
        BattleSetup setup = evenMatch();
        const Balanced found = must(balance(setup, TroopIx(1), SecondSide, 0.2, {.runs = 4000}));
        QVERIFY(found.reachable && (found.best.chance - 0.2) * (found.other.value().chance - 0.2) <= 0);
        setTroopCount(setup, TroopIx(1), found.best.count);
        QCOMPARE(forecast(must(Battle::begin(setup)), {.runs = 4000}).chances().win[SecondSide], found.best.chance);

        // With their other troops alone, the defenders do far better than 1%.
        const Balanced none = must(balance(lonelyWood().setup(), TroopIx(4), SecondSide, 0.01, {.runs = 2000}));
        QVERIFY(!none.reachable && none.best.chance > 0.2);
    }

    void theBalancerHoldsAUnitBattlesScale() {
        BattleSetup setup = evenMatch();
        setup.system = units::id;
        setup.options.edit<UnitSetup>().sizing = Sizing::ByCreature;
        setup.forces.troops[0].count = 200;
        setup.forces.troops[0].stats.attack = 6;
        for (BattleTroop& troop : setup.forces.troops)
            troop.stats.mindless = true;
        formUnits(setup);
        const Balanced found = must(balance(setup, TroopIx(1), SecondSide, 0.5, {.runs = 2000}));
        QVERIFY(found.reachable && found.best.count > 210);
        applyBalance(setup, TroopIx(1), found.best.count);
        QCOMPARE(setup.options.get<UnitSetup>().scale, 1);
        QCOMPARE(setup.forces.units[0].startHd(), 10);
        QCOMPARE(forecast(must(Battle::begin(setup)), {.runs = 2000}).chances().win[SecondSide], found.best.chance);
    }

    void oneRollFollowsTheForecast() {
        const Battle opening = lonelyWood();
        const Forecast odds = forecast(opening, {.runs = 20'000});
        const OneRollTable table = oneRollTable(odds, SecondSide);
        Forecast played;
        for (int roll = 1; roll <= 100; ++roll) {
            Battle battle = opening;
            must(playInOneRoll(battle, table, roll));
            QVERIFY(battle.isOver() && battle.cursor() == 2);
            played += forecast(battle, {.runs = 1});
        }
        for (std::size_t grade = 0; grade < gradeCount; ++grade)
            VERIFY_NEAR(played.share(played.sides[SecondSide].grades[grade]),
                        odds.share(odds.sides[SecondSide].grades[grade]), 0.01);
        Battle battle = opening;
        VERIFY_CONTAINS(refusal(playInOneRoll(battle, table, 101)), "not a roll of d100");
    }

    void theOddsNameTheSidesAsTheGmDoes() {
        Battle battle = must(loadBattleFile(dataPath("lonely-wood.json"))).upTo(1);
        const Forecast odds = forecast(battle, {.runs = 2'000});
        VERIFY_CONTAINS(costOf(battle, odds), "the Bear and Wolf tribes lose ");
        battle.setNames([](NameKind kind, const QString& typed) { return Name(kind, typed, {"the", {}, true}); });
        VERIFY_CONTAINS(verdictOf(battle, odds), "The Lonely Wood win ");
    }

    void lonelyWoodTurnedOnTheTownsMorale() {
        const Battle battle = must(loadBattleFile(dataPath("lonely-wood.json")));
        const TurningPoints points = turningPoints(battle);
        QCOMPARE(std::ssize(points.byRound), 3);
        VERIFY_NEAR(points.byRound[0].win[SecondSide], 0.5425, 0.015);
        QCOMPARE(points.byRound[2].win[FirstSide], 1.0);
        const TurningPoints::Swing swing = points.swing.value();
        QVERIFY(swing.favours == FirstSide);
        QVERIFY(battle.entries()[swing.entry]->awaited.value().key == (RollKey{TokenRoll::Morale, 1, SecondSide}));
    }
};

QTEST_GUILESS_MAIN(ForecastTest)
#include "ForecastTest.moc"
