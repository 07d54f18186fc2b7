// Rule sets: the language, its mistakes and caps, and the presets at the table and in a forecast.
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Mending.h"
#include "core/battle/Outcome.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Forecast.h"
#include "core/report/Contents.h"
#include "core/report/Markup.h"
#include "core/systems/custom/Asking.h"
#include "core/systems/custom/View.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStringEncoder>

using namespace warledger;
using namespace warledger::test;
using namespace warledger::custom;

namespace {

constexpr auto twoHosts = R"([
    {"name": "Red", "heroes": [{"name": "Jon", "pc": true}, {"name": "Ulla"}],
     "troops": [{"name": "Spears", "count": 60}, {"name": "Knights", "count": 20, "kind": "cavalry", "attack": 3},
                {"name": "Bows", "count": 20, "kind": "archer"}]},
    {"name": "Blue", "heroes": [{"name": "Gorm"}],
     "troops": [{"name": "Orcs", "count": 70}, {"name": "Wolves", "count": 20, "kind": "fast"}]}])";
constexpr auto oneEach = R"([{"name": "Red", "troops": [{"name": "Spears", "count": 100}]},
                             {"name": "Blue", "troops": [{"name": "Orcs", "count": 70}]}])";

/// `rules` is a preset's name or a rule set's text.
QJsonObject fileOf(const QString& rules, const QByteArray& sides = twoHosts) {
    return {{"format", "warledger-battle"},
            {"version", 1},
            {"name", "The ford"},
            {"system", "custom"},
            {"ruleSet", rules.contains(':') ? QJsonValue(QJsonObject{{"text", rules}}) : QJsonValue(rules)},
            {"sides", QJsonDocument::fromJson(sides).array()}};
}

Battle battleOf(const QString& rules, const QByteArray& sides = twoHosts) {
    return must(battleFrom(fileOf(rules, sides)));
}

/// A rule set whose one step the first side takes, with a track "x" to look at. `statements` are indented by six.
QString around(const QString& statements, const QString& more = {}) {
    return "name: Trial\nsides:\n  values: {first: count(own units) = 3}\n  tracks: {x: 0}\nlosses: 0\nrounds: 3\n"
           "round:\n  - step: Only\n    each: sides where first\n    do:\n      " +
           QString(statements).replace("\n", "\n      ") + '\n' + more;
}

void enter(Battle& battle, const std::vector<int>& faces) {
    for (const int face : faces) {
        while (battle.pendingRolls().empty())
            must(battle.act(action::Proceed{}));
        must(battle.act(action::Roll{battle.pendingRolls().front().key, face}));
    }
}

double trackOf(const Battle& battle, const Party& party, const QString& name) {
    const State& state = stateOf(battle);
    const int member = state.memberOf(party);
    const qsizetype slot = state.rules->sheets[state.field.member(member).kind].slotNames.indexOf(name);
    return state.field.at(member, static_cast<std::size_t>(slot));
}

QString logText(const Battle& battle, Audience audience = Audience::Gm) {
    QStringList lines;
    for (const RoundView& round : viewOf(battle, audience).rounds) {
        for (const LogLine& line : round.lines)
            lines << line.text + " [" + line.sum + ']';
    }
    return lines.join('\n');
}

QString presetText(const QString& key) {
    return std::ranges::find(ruleset::presets(), key, &ruleset::Preset::key)->text;
}

void everyRuleSet() {
    QTest::addColumn<QString>("rules");
    for (const ruleset::Preset& preset : ruleset::presets())
        QTest::newRow(qPrintable(preset.key)) << preset.key;
    for (const char* name : {"armies", "forces"})
        QTest::newRow(name) << QString::fromUtf8(readData(fill("rulesets/%1.yaml", QString(name))));
}

} // namespace

class RuleSetTest : public QObject {
    Q_OBJECT

private slots:
    void formulas_data() {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<double>("value");
        for (const auto& [formula, value] : std::initializer_list<std::pair<const char*, double>>{
                 {"2 + 3 * 4 - 6 / 4", 12.5},
                 {"10 − 2 × -3", 16},
                 {"10 - 3 - 2", 5},
                 {"7 / 0", 0},
                 {"50% * 9", 4.5},
                 {"round(1.005 * 100)", 101},
                 {"round(-2.5)", -2},
                 {"floor(0.3 / 0.1) + ceil(2.1)", 6},
                 {"0.1 + 0.2 = 0.3", 1},
                 {"min(4, 2, 3) + max(1, 5) + abs(-1) + sqrt(9)", 11},
                 {"not 1 < 2 or 2 <= 2 and 3 != 3", 0},
                 {"(2 > 1) + (2 >= 3) + (2 in (1, 2)) + (5 in (1, 2))", 2},
                 {"if no then 1 else if yes then 2 else 3", 2},
                 {"sum(count of own troops)", 100},
                 {"count(enemy units) + count(all heroes) * 10", 32},
                 {"any(own units where roster.kind = siege)", 0},
                 {"highest(-count of own units) + lowest(count of enemy units where count > 50)", 50},
                 {"average(count of enemy troops)", 45},
                 {"highest(count of own units where no)", 0},
                 {"band(-9) + band(3.5) + band(4) + band(99)", 222},
                 {"grid(2, flyer) + grid(7, foot)", 5}})
            QTest::newRow(formula) << QString(formula) << value;
    }
    void formulas() {
        QFETCH(QString, formula);
        QFETCH(double, value);
        const QString tables = "tables:\n  band: {4 or more: 100, 1-3: 11}\n"
                               "  grid: {columns: [flyer, else], 1 to 5: [1, 2], 6+: [3, 4]}\n";
        QCOMPARE(trackOf(battleOf(around("- x = " + formula, tables)), {FirstSide}, "x"), value);
    }

    void dice_data() {
        QTest::addColumn<QString>("roll");
        QTest::addColumn<QList<int>>("faces");
        QTest::addColumn<QString>("result");
        QTest::addColumn<double>("value");
        QTest::newRow("sum") << "dice: 2d6 + d4 - 1" << QList{9, 2} << "total" << 10.0;
        QTest::newRow("explodes") << "dice: d8! and d6! keep highest" << QList{8, 6, 1, 6, 2} << "total" << 14.0;
        QTest::newRow("best three") << "dice: 4d6 keep highest 3" << QList{1, 5, 2, 6} << "total" << 13.0;
        QTest::newRow("lowest") << "dice: 3d10 keep lowest" << QList{7, 4, 9} << "natural" << 4.0;
        QTest::newRow("successes") << "dice: (1 + 3)d(2 * 3) count 5 or more" << QList{5, 4, 6, 1}
                                   << "total * 10 + ones" << 21.0;
        QTest::newRow("low successes") << "dice: 3d6 count 2 or less" << QList{2, 3, 6} << "total * 10 + tops" << 11.0;
        QTest::newRow("no dice") << "dice: (x)d6 + 2" << QList<int>() << "total" << 2.0;
        QTest::newRow("under") << "dice: 3d6, under: 12" << QList{9} << "margin" << 3.0;
        QTest::newRow("advantage") << "dice: d20, advantage: yes, add: 2" << QList{4, 15} << "total" << 17.0;
        QTest::newRow("they cancel") << "dice: d20, advantage: 3, disadvantage: yes" << QList{4} << "total" << 4.0;
    }
    void dice() {
        QFETCH(QString, roll);
        QFETCH(QList<int>, faces);
        QFETCH(QString, result);
        QFETCH(double, value);
        Battle battle = battleOf(around(fill("- {roll: Test, %1}\n- x = %2", roll, result)));
        enter(battle, {faces.begin(), faces.end()});
        QVERIFY(battle.pendingRolls().empty());
        QCOMPARE(battle.round(), 1);
        QCOMPARE(trackOf(battle, {FirstSide}, "x"), value);
    }

    void mistakes_data() {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        QTest::addColumn<QString>("told");
        const auto row = [](const char* preset, const char* right, const char* wrong, const char* told) {
            QTest::newRow(wrong) << QString(preset) << QString(right) << QString(wrong) << QString(told);
        };
        row("starter", "enemy.might", "enemy.mihgt", "“mihgt” here. Did you mean “might”?");
        row("starter", "harm(score", "hram(score", "“hram”. Did you mean “harm”?");
        row("starter", "dice: 2d6", "dice: 2x6", "cannot be read from “2x6” on");
        row("starter", "dice: 2d6", "dice: 2000d6", "from 1 to 100 dice");
        row("starter", "dice: 2d6", "dcie: 2d6", "Did you mean “dice”?");
        row("starter", "fate: routed", "fate: routd", "Did you mean “routed”?");
        row("starter", "-= lost", "-= d6", "cannot roll dice");
        row("starter", "strength -= lost", "leadership -= lost", "“leadership” cannot be changed");
        row("starter", "strength -= lost", "strength -= (lost", "ends too soon");
        row("starter", "strength -= lost", "strength -= total", "needs a roll before it");
        row("starter", "<name> lost", "<nmae> lost", "Did you mean “name”?");
        row("starter", "0 to 4: 1", "1 to 4: 1", "a gap between “-4 to -1” and “1 to 4”");
        row("starter", "0 to 4: 1", "-1 to 4: 1", "overlaps");
        row("starter", "sum(count * worth of own troops)", "might + 1", "leads back to itself");
        row("starter", "default: 0,", "default: 9,", "from −3 to 3");
        row("strongholds", "type = levies\n", "type = levys\n", "Did you mean “levies”?");
        row("strongholds", "die <= size / 2", "type <= size / 2", "is a word, and a number is needed");
        row("strongholds", "hit: {do: power}", "hit: {do: powr}", "Did you mean “power”?");
        row("strongholds", "miss: {say", "mis: {say", "Did you mean “miss”?");
        row("savage", "modifies: Morale", "modifies: Moral", "Did you mean “Morale”?");
        row("savage", "bonus: battleBonus", "bonus: skillBonus", "belongs to a hero");
        row("kingmaker", "prefer: lowest morale", "prefer: lowest moral", "Did you mean “morale”?");
    }
    void mistakes() {
        QFETCH(QString, preset);
        QFETCH(QString, right);
        QFETCH(QString, wrong);
        QFETCH(QString, told);
        QString text = presetText(preset);
        const qsizetype at = text.indexOf(right);
        QVERIFY(at >= 0);
        const ruleset::Loaded loaded = ruleset::load(text.replace(at, right.size(), wrong));
        VERIFY_CONTAINS(refusal(loaded.result()), told);
        QCOMPARE(loaded.mistakes.size(), 1U);
        QCOMPARE(loaded.mistakes.front().line, text.left(at).count('\n') + 1);
    }

    void allMistakesAreFoundAtOnce() {
        QString text = presetText("savage");
        text.replace("support += 2\n", "suport += 2\n")
            .replace("feats += 1", "feats += uno")
            .replace("/ full\n", "/ ful\n");
        QCOMPARE(ruleset::load(text).mistakes.size(), 3U);
    }

    void whatIsTooLargeIsRefused() {
        const auto refused = [](const QString& text) { return refusal(ruleset::load(text).result()); };
        VERIFY_CONTAINS(refused(QString(200'000, '#')), "at most 100000 characters");
        VERIFY_CONTAINS(refused("name: " + QString(5'000, '[')), "Line 1");
        VERIFY_CONTAINS(refused("a: &a [1, 1]\nb: [*a, *a]"), "cannot use YAML’s *");
        VERIFY_CONTAINS(refused(around("- x = " + QString(100, '(') + '1' + QString(100, ')'))),
                        "brackets within brackets");
        QString doubling = "procedures:\n  p11: x += 1\n";
        for (int level = 0; level < 11; ++level)
            doubling += fill("  p%1: [%2]\n", level, fill("{do: p%1},", level + 1).repeated(9));
        VERIFY_CONTAINS(refused(around("- do: p0", doubling)), "too long");
        QString nested = "count(all units)";
        for (int level = 0; level < 7; ++level)
            nested = fill("sum(%1 of all units)", nested);
        const Battle small = battleOf(around("- x = " + nested));
        QCOMPARE(trackOf(small, {FirstSide}, "x"), std::pow(5, 8));
        const action::Reinforce help{{.troops = std::vector<BattleTroop>(4, {.name = "More", .count = 1})}};
        VERIFY_CONTAINS(refusal(small.check(help)), "take too long for 9 troop lines");
    }

    void aFileAsPeopleSaveItReadsTheSame() {
        const QTemporaryDir folder;
        const QString text = presetText("starter");
        const QString windows = QChar(0xFEFF) + QString(text).replace("\n", "\r\n");
        for (const QByteArray& bytes :
             {windows.toUtf8(), QByteArray(QStringEncoder(QStringEncoder::Utf16LE)(windows))}) {
            must(writeFile(folder.filePath("ours.yaml"), bytes));
            must(writeFile(folder.filePath("ford.json"), QJsonDocument(fileOf("ours.yaml")).toJson()));
            QCOMPARE(stateOf(must(loadBattleFile(folder.filePath("ford.json")))).rules->text, text);
        }
        VERIFY_CONTAINS(refusal(battleFrom(fileOf("../ours.yaml"))), "beside the battle file");
        VERIFY_CONTAINS(refusal(battleFrom(fileOf("savag"))), "none of the presets");
    }

    void badValuesAreRefused() {
        const auto with = [](const char* preset, const char* troop) {
            return refusal(battleFrom(fileOf(preset, QByteArray(oneEach).replace(R"("count": 100)", troop))));
        };
        VERIFY_CONTAINS(with("savage", R"("count": 0)"), "count");
        VERIFY_CONTAINS(with("savage", R"("count": 5, "values": {"worth": 0})"), "Worth must be");
        VERIFY_CONTAINS(with("savage", R"("count": 5, "values": {"wroth": 1})"), "wroth");
        VERIFY_CONTAINS(with("strongholds", R"("count": 5, "values": {"size": 7})"), "one of 4, 6, 8, 10, 12, 20");
        VERIFY_CONTAINS(with("strongholds", R"("count": 5, "values": {"type": "fort"})"),
                        "needs a unit that is not a fort");
        VERIFY_CONTAINS(with("kingmaker", R"("count": 5, "values": {"hp": 1.5})"), "a whole number from 1 up");
        VERIFY_CONTAINS(with("kingmaker", R"("count": 5, "values": {"pcLed": 1})"), "pcLed");
    }

    /// Worked out exactly, from the chances of each die.
    void savageOddsAreRight() {
        const Forecast odds = forecast(battleOf("savage", oneEach), {.runs = 60'000});
        QVERIFY(std::abs(odds.chances().win[FirstSide] - 0.6138) < 0.007);
        QVERIFY(std::abs(odds.chances().draw - 0.1896) < 0.006);
        QVERIFY(std::abs(odds.meanRounds() - 1.3079) < 0.01);
        QVERIFY(std::abs(odds.meanCasualties(SecondSide) - 0.2043) < 0.003);
    }

    void lossesAreShownAsArithmetic() {
        Battle battle = battleOf("savage", oneEach);
        enter(battle, {5, 1, 1, 2, 1, 1, 6, 5});
        QCOMPARE(battle.progress().fates[SecondSide], Fate::Routed);
        QCOMPARE(battle.state()->track(SecondSide).text, "5 of 7 tokens, and 1 regained");
        QCOMPARE(casualtyWorking(battle, SecondSide),
                 QStringList{"(7 full − 5 tokens − 1 recovered) ÷ 7 full is 10 of 70 Orcs"});
    }

    void aDieIsMended_data() { everyRuleSet(); }
    void aDieIsMended() {
        QFETCH(QString, rules);
        Battle battle = battleOf(rules);
        for (int round = 0; round < 2; ++round)
            must(autoPlay(battle, Reach::Round));
        const auto first =
            std::ranges::find_if(battle.entries(), [](const Entry* entry) { return entry->awaited.has_value(); });
        const auto position = static_cast<std::size_t>(first - battle.entries().begin());
        const int shown = (*first)->action.as<action::Roll>()->value;
        QVERIFY(must(mend(battle, {position, shown})).battle.state() == battle.state());
        const Dice dice = (*first)->awaited->dice;
        const Battle mended =
            must(mend(battle, {position, shown == dice.highest() ? dice.lowest() : dice.highest()})).battle;
        QVERIFY(mended.progress().ending || mended.round() >= battle.round() - 1);
        QVERIFY(must(Battle::resume(mended.setup(), mended.steps(), mended.cursor())).state() == mended.state());
    }

    void heroesRollInAnyOrder() {
        Battle battle = battleOf("savage");
        const std::vector<PendingRoll> all = battle.pendingRolls();
        QCOMPARE(all.size(), 6U);
        // Gorm first, with double ones: d4 + 1 wounds, and an effect though he is down.
        must(battle.act({action::Roll{all[5].key, 1}, action::Roll{all[4].key, 1}}));
        enter(battle, {3, 11});
        QCOMPARE(battle.suppliesOf(HeroIx(2)).hp, 0);
        QCOMPARE(battle.pendingRolls().size(), 4U);
        enter(battle, {4, 2, 3, 3, 5, 2});
        VERIFY_CONTAINS(logText(battle), "d6 5, 2 → 5 + 1 more tokens − 2 havoc + 1 support = 5");
        QCOMPARE(trackOf(battle, {.hero = HeroIx(0)}, "fatigue"), 1);
        QCOMPARE(trackOf(battle, {.hero = HeroIx(1)}, "wounds"), 1);
    }

    void onlyLawfulTargetsAreTakenUnlessTheGmSaysSo() {
        Battle battle = battleOf("strongholds");
        enter(battle, {20, 1});
        must(battle.act(action::Proceed{}));
        const Party knights{.unit = unitNamed(battle, "Knights")};
        const Party wolves{.unit = unitNamed(battle, "Wolves")};
        VERIFY_CONTAINS(refusal(battle.check(action::TakeAction{"Attack", {}, wolves})), "do not allow");
        must(battle.check(action::TakeAction{"Attack", {}, wolves, true}));
        VERIFY_CONTAINS(refusal(battle.check(action::TakeAction{"Charge", wolves, knights})), "somebody else’s turn");
        must(battle.act(action::TakeAction{"Charge", knights, wolves}));
        enter(battle, {2, 12, 10});
        QCOMPARE(trackOf(battle, wolves, "die"), 4);
        VERIFY_CONTAINS(fieldViewOf(battle, BattleSecrets(battle, {})).units[SecondSide][1].states.join(' '),
                        "engaged: Knights");
        VERIFY_CONTAINS(refusal(battle.check(action::SetTrack{wolves, "die", "7"})), "at most 6");
        must(battle.act(action::SetTrack{wolves, "out", "yes"}));
        QCOMPARE(trackOf(battle, knights, "engaged"), 0);
    }

    void npcsArePlayedUntilAPlayerIsWanted() {
        Battle battle = battleOf("strongholds");
        enter(battle, {1, 20});
        QVERIFY(!awaitsNpc(battle));
        must(battle.act(action::Proceed{}));
        must(battle.together(playNpcs));
        QVERIFY(!awaitsNpc(battle));
        QCOMPARE(trackOf(battle, {.unit = unitNamed(battle, "Orcs")}, "attacked"), 1);
        QCOMPARE(trackOf(battle, {.unit = unitNamed(battle, "Spears")}, "attacked"), 0);
    }

    void aSecretPickIsKeptFromThePlayers() {
        Battle battle =
            battleOf(QString::fromUtf8(readData("rulesets/forces.yaml")),
                     QByteArray(oneEach).replace(
                         R"("Red",)", R"("Red", "heroes": [{"name": "Jon", "pc": true, "hp": 0, "maxHp": 5}],)"));
        must(battle.act(action::TakeAction{"All out defense", Party{SecondSide}}));
        VERIFY_CONTAINS(logText(battle), "All out defense");
        QVERIFY(!logText(battle, Audience::Players).contains("All out defense"));
    }

    void theCommandLineChecksARuleSet() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("ours.yaml");
        QByteArray text = runCli({"rules", "savage", "--text"}).output;
        must(writeFile(path, text));
        QCOMPARE(runCli({"rules", path, "--json"}).json()["steps"].toArray(),
                 QJsonArray({"Heroes", "Battle", "Morale", "Recovery"}));
        must(writeFile(path, text.replace("feats += 1", "faets += 1").replace("lost > 0", "lots > 0")));
        const Run refused = runCli({"rules", path});
        QCOMPARE(refused.exitCode, 1);
        for (const char* told : {"Did you mean “feats”?", "Did you mean “lost”?"})
            VERIFY_CONTAINS(refused.errors, told);
    }

    void aNaturalTwentyMovesACheckUp() {
        Battle battle = battleOf("kingmaker", QByteArray(oneEach).replace("70}", R"(70, "values": {"maneuver": 19}})"));
        enter(battle, {20, 1, 20});
        VERIFY_CONTAINS(logText(battle), "closed with");
        VERIFY_CONTAINS(logText(battle), "d20: 20 + 4 maneuver = 24 against 10 + 19 maneuver = 29");
    }

    void modifiersLastAsLongAsTheySay() {
        QString text = around("- if: round = 1\n  then: [brief = 1, long = 10, once = 100]\n"
                              "- {roll: Test, dice: d6}\n- x = total\n- {roll: Test, dice: d6}\n- x += total");
        text.replace("{x: 0}",
                     "{x: 0, brief: {lasts: 1 round, modifies: Test}, long: {lasts: 2 rounds, modifies: Test}, "
                     "once: {lasts: 1 roll, modifies: Test}}");
        Battle battle = battleOf(text);
        must(battle.act(action::AddModifier{
            .label = "Omen", .what = ruleset::RuleSetModified::OtherRolls, .value = 500, .once = true}));
        for (const int sum : {624, 22, 2}) {
            enter(battle, {1, 1});
            QCOMPARE(trackOf(battle, {FirstSide}, "x"), sum);
        }
    }

    void aStepCanBePlayedAtTheTable() {
        Battle battle = battleOf(around("- {ask: 'How many gates fell?', from: 0, to: 3, default: 1}\n- x += answer"));
        VERIFY_CONTAINS(refusal(battle.check(action::GiveAnswer{4})), "from 0 to 3");
        must(battle.act(action::GiveAnswer{3}));
        must(autoPlay(battle, Reach::Battle));
        QCOMPARE(trackOf(battle, {FirstSide}, "x"), 5);
        QCOMPARE(battle.progress().ending, Ending::Nightfall);
    }

    void theTableAndTheForecastAgree_data() { everyRuleSet(); }
    void theTableAndTheForecastAgree() {
        QFETCH(QString, rules);
        QJsonObject file = fileOf(rules);
        file.insert("reinforcements",
                    QJsonDocument::fromJson(R"([{"round": 2, "side": "Blue", "heroes": [{"name": "Hild"}],
                                                                   "troops": [{"name": "Trolls", "count": 30}]}])")
                        .array());
        Battle opening = must(battleFrom(file));
        must(opening.act(action::AddModifier{.label = "Fog", .what = Modified::Attack, .value = -1, .rounds = 2}));
        must(opening.act(action::AddModifier{.label = "Oath", .what = Modified::Morale, .value = 5, .once = true}));
        for (qint64 run = 0; run < 3; ++run) {
            Battle battle = opening;
            must(autoPlay(battle, Reach::Battle, KeyedDice::seedOfRun(0, static_cast<quint64>(run))));
            const Outcome outcome = outcomeOf(battle);
            for (const Battle& from : {opening, battle.upTo(battle.entries().size() / 2), battle}) {
                RunEnds ends;
                from.state()->playRuns(from.forces(), {0, run, run + 1}, ends);
                QCOMPARE(ends.runs.front().fates, outcome.fates);
                QCOMPARE(ends.runs.front().round, outcome.rounds);
                for (const Side side : bothSides)
                    QCOMPARE(ends.runs.front().perMilleLost[side],
                             divideRounded(1000 * outcome.totalCasualties[side], battle.forces().headcount(side)));
            }
            if (run > 0)
                continue;
            Battle::Steps stored;
            for (const auto& step : battle.steps())
                stored.push_back(std::make_shared<const Step>(must(stepFromJson(toJson(*step)))));
            QVERIFY(must(Battle::resume(battle.setup(), stored, battle.cursor())).state() == battle.state());
            QVERIFY(must(readBattleFile(writeBattleFile(battle))).state() == battle.state());
        }
    }

    void playersLearnNothingOfTheEnemysFigures_data() { everyRuleSet(); }
    void playersLearnNothingOfTheEnemysFigures() {
        QFETCH(QString, rules);
        const QByteArray sides = QByteArray(twoHosts)
                                     .replace(R"("Wolves",)", R"("Zzwolves", "hidden": true,)")
                                     .replace(R"("Gorm")", R"("Zzgorm", "hidden": true)")
                                     .replace(R"("Orcs",)", R"("Orcs", "ac": 770, "attack": 880, "morale": 660,)");
        Battle battle = battleOf(rules, sides);
        for (int round = 0; round < 2; ++round)
            must(autoPlay(battle, Reach::Round));
        must(battle.progress().ending ? Status() : battle.act(action::Withdraw{FirstSide}));
        must(autoPlay(battle, Reach::Battle));
        const auto printed = [&](Audience audience) {
            const BattleView view = viewOf(battle, audience);
            return logText(battle, audience) + must(markdownOf(battleReport(view), {})).text +
                   must(markdownOf(unitCards(view), {})).text + must(markdownOf(worksheet(view), {})).text;
        };
        const QRegularExpression secret("Zz|\\b(7[67]\\d|88\\d|6[56]\\d)\\b");
        QVERIFY(printed(Audience::Gm).contains(secret));
        QCOMPARE(secret.match(printed(Audience::Players)).captured(), QString());
    }

    void formsChangeTheTextInPlace() {
        const auto rules = must(ruleset::load("# é\n" + presetText("savage")).result());
        const auto setting = std::ranges::find(rules->settings, "Target number", &ruleset::Setting::title);
        QCOMPARE(must(ruleset::withSetting(*rules, *setting, "12")),
                 QString(rules->text).replace("targetNumber: 4", "targetNumber: 12"));
        VERIFY_CONTAINS(refusal(ruleset::withSetting(*rules, *setting, "4\nx: 1")), "cannot");
        VERIFY_CONTAINS(refusal(ruleset::withSetting(*rules, *setting, "many")), "plain number");
        // A range that grows takes from its neighbour.
        const auto range = std::ranges::find(rules->settings, "0 to 3", &ruleset::Setting::text);
        VERIFY_CONTAINS(must(ruleset::withSetting(*rules, *range, "0 to 5")), "0 to 5: 1\n    6 or more: 0");
        const auto copy = must(ruleset::load(ruleset::renamed(*rules, "Jon's: rules")).result());
        QCOMPARE(copy->name, "Jon's: rules");
        QCOMPARE(copy->game, rules->game);
    }

    void theManualShowsTheStarterAsItIs() {
        VERIFY_CONTAINS(QString::fromUtf8(readData("../../docs/rule-sets.md")), presetText("starter"));
    }
};

QTEST_MAIN(RuleSetTest)
#include "RuleSetTest.moc"
