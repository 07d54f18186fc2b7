#include "core/base/Limits.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Mending.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/Plan.h"
#include "core/campaign/Rosters.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Forecast.h"
#include "core/report/Contents.h"
#include "core/report/Markup.h"
#include "core/systems/rated/Rules.h"
#include "core/systems/rated/View.h"
#include "tests/core/systems/rated/Fields.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"
#include "tests/support/WarSupport.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace warledger;
using namespace warledger::rated;
using namespace warledger::test;

namespace {

Rating northsRating(const QByteArray& north, const QByteArray& south = {}, const QByteArray& play = {}) {
    return stateOf(must(fight(north, south, play))).sides[FirstSide].rating;
}

int termOf(const Itemised& sum, Reason reason) {
    const auto found = std::ranges::find(sum.terms, reason, &Term::reason);
    return found == sum.terms.end() ? 0 : found->value;
}

/// The result without the keys that the shared cases leave out.
QJsonObject resultOf(const Battle& battle) {
    QJsonObject result = battleResultJson(battle);
    QJsonArray sides;
    for (const QJsonValue& each : result["sides"].toArray()) {
        QJsonObject side = each.toObject();
        side.remove("hp");
        sides << side;
    }
    result["sides"] = sides;
    return result;
}

} // namespace

class RatedTest : public QObject {
    Q_OBJECT
private slots:
    void everyCaseGivesItsResultAndItsOdds() {
        int line = 0;
        int withOdds = 0;
        for (const QJsonObject& each : readCases("rated.jsonl")) {
            const QByteArray place = "line " + QByteArray::number(++line);
            QJsonObject file = each["battle"].toObject();
            Battle battle = must(battleFrom(file));
            must(autoPlay(battle, Reach::Battle));
            QCOMPARE(place + QJsonDocument(resultOf(battle)).toJson(),
                     place + QJsonDocument(each["expect"].toObject()).toJson());
            QVERIFY2(must(readBattleFile(writeBattleFile(battle), 99)).state() == battle.state(), place);
            if (!each.contains("odds"))
                continue;
            ++withOdds;
            file.remove("roll");
            file.remove("mercy");
            const Forecast odds = forecast(must(battleFrom(file)), {.runs = 1});
            QCOMPARE(odds.margin(), 0);
            for (const Side side : bothSides)
                QVERIFY2(std::abs(odds.chances().win[side] - each["odds"]["win"][side].toDouble()) < 1e-6, place);
            QVERIFY2(std::abs(odds.chances().draw - each["odds"]["draw"].toDouble()) < 1e-6, place);
        }
        QCOMPARE(line, 200);
        QVERIFY(withOdds > 150);
    }

    void thePublishedFigures() {
        QCOMPARE(
            termOf(
                northsRating(
                    R"("troops": [{"name": "Ghouls", "count": 290}, {"name": "Spectres", "count": 10, "traits": ["special"]}])")
                    .basic,
                RatedReason::Monsters),
            8);
        const Rating elves =
            northsRating(R"("basicRating": 96, "troops": [{"name": "Elves", "count": 500, "traits": ["missiles"]}])");
        QCOMPARE(elves.forceClass, ForceClass::Good);
        QCOMPARE(termOf(elves.battle, reasonOf(Trait::Missiles)), 10);
        QCOMPARE(
            northsRating(
                R"("basicRating": 63, "troops": [{"name": "Horse", "count": 100, "traits": ["mounted", "swift"]}, {"name": "Foot", "count": 400, "traits": ["swift"]}])")
                .battle.total,
            77);
    }

    void theRatioMustBeReachedUnlessItRoundsUp() {
        const QByteArray few = R"("troops": [{"name": "Foot", "count": 667}])";
        QCOMPARE(termOf(northsRating({}, few).situation, RatedReason::Numbers), 0);
        QCOMPARE(
            termOf(northsRating({}, few, R"("houseRules": {"ratioRoundsUp": true})").situation, RatedReason::Numbers),
            15);
        const Rating horde = northsRating(R"("troops": [{"name": "Ants", "count": 1000000000}])",
                                          R"("troops": [{"name": "Giant", "count": 1}])");
        QCOMPARE(termOf(horde.situation, RatedReason::Numbers) + horde.surplus, 140 + (limits::count - 31) / 10 * 10);
    }

    void theOddsAreThoseOfAllPairsOfDice() {
        Battle battle = must(
            fight(R"("class": "good")", R"("class": "fair", "besieged": true)", R"("tactics": ["overrun", "trap"])"));
        for (const std::optional<int> known : {std::optional<int>(), std::optional(60)}) {
            if (known)
                must(battle.act(action::Roll{{hundred, 1, FirstSide}, *known}));
            const std::map<int, double> fresh =
                lossChances(stateOf(must(fight(R"("class": "good")", R"("class": "fair", "besieged": true)",
                                               R"("tactics": ["overrun", "trap"])"))),
                            FirstSide);
            std::map<int, double> counted;
            double pairs = 0;
            for (int first = known.value_or(1); first <= known.value_or(100); ++first) {
                for (int second = 1; second <= 100; ++second) {
                    State state = stateOf(battle);
                    EventLog log;
                    answer(state, log, {hundred, 1, FirstSide}, first);
                    answer(state, log, {hundred, 1, SecondSide}, second);
                    proceed(state, log);
                    pairs += state.verdict || known ? 1 : 0;
                    if (state.verdict)
                        ++counted[state.sides[FirstSide].share];
                    // After a tie both roll again.
                    for (const auto& [share, chance] : known && !state.verdict ? fresh : std::map<int, double>())
                        counted[share] += chance;
                }
            }
            const std::map<int, double> exact = lossChances(stateOf(battle), FirstSide);
            QCOMPARE(exact.size(), counted.size());
            for (const auto& [share, chance] : exact)
                QCOMPARE(chance, counted[share] / pairs);
        }
    }

    void eachRefusalNamesItsCause_data() {
        QTest::addColumn<QString>("refused");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* cause, const QByteArray& north, const QByteArray& south = {},
                            const QByteArray& play = {}) {
            QTest::newRow(cause) << refusal(fight(north, south, play)) << cause;
        };
        row("North has no troops", R"("troops": [])");
        row("Both sides have defence bonuses", R"("circumstances": ["holding"])", R"("circumstances": ["defile"])");
        row("Both sides are besieged", R"("besieged": true)", R"("besieged": true)");
        row("\"mire\" is given twice", R"("circumstances": ["mire", "homeland", "mire"])");
        row("\"favourable\" or \"unfavourable\", not both", R"("circumstances": ["favourable", "unfavourable"])");
        row("\"immune\" or \"partlyImmune\", not both", R"("circumstances": ["immune", "partlyImmune"])");
        row("only against a foe that is besieged", R"("siegeWeeks": 2)");
        row("more weeks with the general", R"("record": {"trainingWeeks": 2, "weeksWithGeneral": 3})");
        row("more champions (1001) than troops (1000)", R"("record": {"champions": 1001})");
        row("at most one of", R"("class": "fair", "basicRating": 5)");
        row("The basic rating", R"("basicRating": -1)");
        row("give a tie", {}, {}, R"("roll": [40, 40])");
        row("101 is not a roll of d100", {}, {}, R"("roll": [101, 40])");
        row("no battle, so nobody rolls", {}, {}, R"("tactics": ["hold", "withdraw"], "roll": [1, 2])");
        row("mercy needs a \"roll\"", {}, {}, R"("mercy": true)");
        row("both sides pick a tactic", {}, {}, R"("tactics": ["hold", null])");
        row("a garrison cannot withdraw", R"("besieged": true)", {}, R"("tactics": ["withdraw", "attack"])");
        row("unknown key \"rounds\"", {}, {}, R"("rounds": [])");
    }
    void eachRefusalNamesItsCause() {
        QFETCH(QString, refused);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(refused, cause);
    }

    void aTieIsRolledAgainAndALateDeedCounts() {
        Battle battle = must(fight({}, {}));
        must(battle.act({action::Proceed{}, action::Proceed{}, action::Roll{{hundred, 1, FirstSide}, 7},
                         action::Roll{{hundred, 1, SecondSide}, 7}, action::Proceed{}}));
        QCOMPARE(battle.pendingRolls().size(), 2U);
        must(battle.act({action::Roll{{hundred, 1, FirstSide, 1}, 30}, action::Roll{{hundred, 1, SecondSide, 1}, 40},
                         action::SetExploits{FirstSide, {Exploit::Ambush}}, action::Proceed{}}));
        QCOMPARE(stateOf(battle).verdict->winner, FirstSide);
        QCOMPARE(stateOf(battle).verdict->margin, 30);
    }

    void mercyLapsesWhenAMendChangesTheWinner() {
        const Battle battle = must(fight({}, {}, R"("roll": [60, 40], "mercy": true)"));
        const auto first = static_cast<std::size_t>(
            std::ranges::find_if(battle.entries(), [](const Entry* entry) { return entry->awaited.has_value(); }) -
            battle.entries().begin());
        QVERIFY(stateOf(must(mend(battle, {first, 90})).battle).mercy);
        const Mended mended = must(mend(battle, {first, 10}));
        QCOMPARE(outcomeOf(mended.battle).winner, SecondSide);
        QVERIFY(!stateOf(mended.battle).mercy);
        QCOMPARE(mended.dropped.size(), 1U);
    }

    void theBeatenLeaveTheirWoundedBehind() {
        War war;
        const Aftermath aftermath = war.win(20, false);
        QCOMPARE(lossesOf(aftermath, FirstSide), (Losses{.dead = 51, .wounded = 50}));
        QCOMPARE(lossesOf(aftermath, SecondSide), (Losses{.dead = 101, .captured = 100}));
        const int days = aftermath.sides[FirstSide].returns.wounded.value();
        QVERIFY(days % 30 == 0 && days >= 30 && days <= 120);
        QCOMPARE(rosterOn(war.campaign(), war.north, days).headcount, 900);
        QCOMPARE(rosterOn(war.campaign(), war.north, 1 + days).headcount, 950);
    }

    void theCampaignRemembersARoutAndMercy() {
        War war;
        const Aftermath aftermath = war.win(95, true);
        QCOMPARE(lossesOf(aftermath, SecondSide), (Losses{.dead = 76, .wounded = 75, .scattered = 850}));
        QCOMPARE(war.campaign().find(aftermath.battle)->sides[SecondSide].casualties, 151);
        QCOMPARE(aftermath.sides[SecondSide].returns.scattered.value() % 7, 0);
        const std::vector<Aftereffect>& effects = aftermath.sides[SecondSide].terms.effects;
        QCOMPARE(effects.size(), 3U);
        QCOMPARE(war.sideOn(effects[0].days, SecondSide).past.fatigue, Fatigue::Serious);
        QCOMPARE(war.sideOn(1 + effects[0].days, SecondSide).past.fatigue, Fatigue::Moderate);
        QCOMPARE(war.sideOn(1 + effects[1].days, SecondSide).past, (Past{.routs = 1, .spared = true}));
        QCOMPARE(war.sideOn(361, SecondSide).past, Past{.routs = 1});
        QCOMPARE(war.sideOn(3600, FirstSide).past, Past{.victories = 1});
        QCOMPARE(war.sideOn(3601, FirstSide).past, Past());
        QCOMPARE(war.sideOn(5, FirstSide).circumstances, std::vector{Circumstance::BeatenFoe});
        QCOMPARE(war.sideOn(0, FirstSide).past, Past());
    }

    void anArmyKeepsItsDrillAndABattleWhatWasTypedOver() {
        War war;
        Plan plan(*war.document, must(war.document->make(
                                     {}, [&](Campaign& campaign) { return planBattle(campaign, war.setupOn(1), 1); })));
        QVERIFY(plan.reload());
        must(plan.set({}, [](BattleSetup& setup) {
            auto& own = setup.sides[FirstSide].options.edit<RatedSide>();
            own.drill.trainingWeeks = 12;
            own.past.victories = 4;
        }));
        QCOMPARE(war.sideOn(9, FirstSide).drill.trainingWeeks, 12);
        QCOMPARE(war.sideOn(9, FirstSide).past.victories, 0);
        war.win(20, false);
        QVERIFY(plan.reload());
        const auto planned = [&](Side side) { return plan.setup().sides[side].options.get<RatedSide>(); };
        QCOMPARE(planned(FirstSide).past.victories, 4);
        QCOMPARE(planned(SecondSide).past.fatigue, Fatigue::Moderate);

        must(plan.chooseArmy(FirstSide, 0, war.south));
        QVERIFY(plan.reload());
        QCOMPARE(planned(FirstSide).drill.trainingWeeks, 0);
        QCOMPARE(planned(SecondSide).drill.trainingWeeks, 12);
        QCOMPARE(planned(SecondSide).past.victories, 1);
    }

    void anAllyCountsForItsShareOfTheTroops() {
        War war;
        war.win(95, true);
        const auto withAlly = [&](const QString& name, const QString& troops) {
            Campaign campaign = war.campaign();
            const ArmyId ally = musterArmy(campaign, name, {troops});
            BattleSetup setup = newSetup(campaign, "Again", rated::id, {{{war.north}, {war.south, ally}}}, 1);
            refreshSetup(campaign, setup, 1);
            return setup.sides[SecondSide].options.get<RatedSide>().past;
        };
        must(war.document->change({}, [&](Campaign& campaign) {
            return addTroop(campaign, war.south, {"Stragglers", 100}).map([](TroopId) {});
        }));
        QCOMPARE(withAlly("Few", "100 monks"), (Past{.routs = 1, .fatigue = Fatigue::Serious, .spared = true}));
        QCOMPARE(withAlly("Many", "101 monks"), Past{.routs = 1});
    }

    void alliesKeepWhatWasTyped() {
        War war;
        ArmyId green;
        ArmyId drilled;
        Plan plan(*war.document, must(war.document->make({}, [&](Campaign& campaign) {
            green = musterArmy(campaign, "Green", {"10 monks"});
            Army army = *campaign.find(drilled = musterArmy(campaign, "Drilled", {"10 guards"}));
            army.options.bySystem.edit<Drill>().trainingWeeks = 20;
            campaign.put(army);
            return planBattle(
                campaign, newSetup(campaign, "Allies", rated::id, {{{war.north, green, drilled}, {war.south}}}, 1), 1);
        })));
        QVERIFY(plan.reload());
        must(plan.set(
            {}, [](BattleSetup& setup) { setup.sides[FirstSide].options.edit<RatedSide>().drill.trainingWeeks = 7; }));
        for (const auto& [army, weeks] : {std::pair(war.north, 7), std::pair(green, 7), std::pair(drilled, 20)})
            QCOMPARE(war.campaign().find(army)->options.bySystem.get<Drill>().trainingWeeks, weeks);
    }

    void noWinnerBothRetreatsAndHoldsTheField() {
        for (int margin = 1; margin < 100; margin += 6) {
            const Battle battle = must(fight(R"("basicRating": 9)", R"("basicRating": 9)",
                                             R"("roll": [)" + QByteArray::number(margin + 1) + ", 1]"));
            const BattleView view = viewOf(battle, Audience::Gm);
            QVERIFY(view.contest->winner == FirstSide);
            QVERIFY2(!view.contest->sides[FirstSide].result.contains("retreat"), qPrintable(toText(margin)));
            QCOMPARE(view.contest->sides[FirstSide].result.contains("fall back"), margin >= 31 && margin <= 38);
        }
    }

    void playersLearnNothingOfTheFoesRating() {
        const auto report = [](const QByteArray& south, Audience audience) {
            const Battle battle = must(fight(
                R"("class": "good", "circumstances": ["holding"], "heroes": [{"name": "Jon", "attack": 1, "hp": 9, "pc": true}])",
                south, R"("roll": [90, 10])"));
            return must(htmlOf(battleReport(viewOf(battle, audience))));
        };
        // Margins of 95 and 100 fall in one row. The second foe is outclassed, and flies.
        const QByteArray one = R"("basicRating": 85)";
        const QByteArray other =
            R"("basicRating": 66, "circumstances": [], "troops": [{"name": "Foot", "count": 1000, "hd": 3, "traits": ["flying"]}])";
        QCOMPARE(report(one, Audience::Players), report(other, Audience::Players));
        VERIFY_CONTAINS(report(one, Audience::Gm), "North won the roll by 95.");
        VERIFY_CONTAINS(report(other, Audience::Gm), "North won the roll by 100.");
    }

    void traitsAreReadAsTheyAreTyped() {
        QCOMPARE(must(readTraits("Swift, long-range and MOUNT")),
                 (std::vector{Trait::Mounted, Trait::LongRange, Trait::Swift}));
        QCOMPARE(must(readTraits(traitsText(allOf<Trait>()))), allOf<Trait>());
        VERIFY_CONTAINS(refusal(readTraits("m")), "not one of the traits");
    }
};

QTEST_MAIN(RatedTest)
#include "RatedTest.moc"
