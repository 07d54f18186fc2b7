// The forecast's speed, beside a loop that is hard-wired to one battle. See docs/performance.md.

#include "core/exchange/battlefile/BattleFile.h"
#include "core/forecast/Advice.h"
#include "core/forecast/Forecast.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"
#include "ui/odds/OddsViews.h"
#include "ui/odds/SetupOdds.h"
#include "ui/preferences/Preferences.h"
#include "ui/systems/tokens/Adviser.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QFile>
#include <QStandardPaths>
#include <QThread>

#include <QJsonArray>
#include <algorithm>
#include <cstdint>
#include <cstdio>

using namespace warledger;
using namespace warledger::test;

namespace {

// The practical limit for one forecast: Lonely Wood and nothing else, on one thread.
namespace baseline {

std::uint64_t state = 76307355;

int die(std::uint64_t sides) {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return int((z >> 32) * sides >> 32) + 1;
}

/// The tribes' wins, the town's wins and the draws.
std::array<long, 3> play(long runs) {
    const int attack[8] = {6, 10, 3, 2, 4, 10, -4, 2}, extra[8] = {0, 1, 0, 0, 0, 1, -2, 0}, start[2] = {10, 7};
    long wins[3] = {};
    for (long run = 0; run < runs; ++run) {
        int hp[8] = {38, 34, 18, 16, 24, 28, 11, 19}, tokens[2] = {10, 7}, leaving = -1, winner = 2;
        for (int round = 0; round < 24; ++round) {
            int total[2] = {};
            for (int h = 0; h < 8; ++h) {
                if (hp[h] <= 0)
                    continue;
                const int t = die(20) + attack[h];
                total[h / 4] += (t > 10) + (t > 15);
                for (int n = 3 - (t > 10) - (t > 15) - (t > 20) + extra[h]; n > 0; --n)
                    hp[h] -= die(6);
            }
            total[0] -= leaving != 1;
            total[1] += round == 0 ? 2 : 0;
            for (int i : {0, 1})
                total[i] += die(10) + (hp[4 * i] > 0 ? 2 : 0) + std::max(0, tokens[i] - tokens[1 - i]);
            int lost[2], miss[2] = {};
            for (int i : {0, 1})
                tokens[i] -= lost[i] = std::min(tokens[i], (total[1 - i] - 1) / 5);
            if (leaving >= 0 || !tokens[0] || !tokens[1]) {
                const bool a = tokens[0] && leaving != 0, b = tokens[1] && leaving != 1;
                winner = a == b ? 2 : b;
                break;
            }
            for (int i : {0, 1})
                if (lost[i] >= lost[1 - i])
                    miss[i] = die(6) + die(6) - (7 + 4 * i - start[i] + tokens[i]);
            if (miss[0] > 4 || miss[1] > 4) {
                winner = miss[0] > 4 && miss[1] > 4 ? 2 : miss[0] > 4;
                break;
            }
            if (miss[0] > 0 && miss[1] > 0)
                break;
            leaving = miss[0] > 0 ? 0 : miss[1] > 0 ? 1 : -1;
        }
        ++wins[winner];
    }
    return {wins[0], wins[1], wins[2]};
}

} // namespace baseline

constexpr int repeats = 9;

double milliseconds(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

template <class Sender>
void waitUntil(const Sender& sender, const std::function<bool()>& isDone) {
    QEventLoop loop;
    QObject::connect(&sender, &Sender::changed, &loop, &QEventLoop::quit);
    while (!isDone())
        loop.exec();
}

/// Where the system tells it.
QByteArray peakMemory() {
    QFile status("/proc/self/status");
    const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    const qsizetype start = text.indexOf("VmHWM:");
    return start < 0 ? "unknown" : text.mid(start + 6, text.indexOf('\n', start) - start - 6).trimmed();
}

/// Two of the recorded unit battles' armies side by side: ten units a side.
BattleSetup tenASide() {
    const std::vector<QJsonObject> cases = readCases("odds.jsonl");
    BattleSetup setup = must(battleFrom(cases[4]["battle"].toObject())).setup();
    const Forces more = must(battleFrom(cases[5]["battle"].toObject())).forces();
    for (BattleUnit unit : more.units) {
        unit.name += " again";
        setup.forces.troops.push_back(more.troops[unit.shares[0].troop]);
        unit.shares[0].troop = TroopIx(setup.forces.troops.size() - 1);
        setup.forces.units.push_back(unit);
    }
    return setup;
}

void measureEngine(const Battle& battle) {
    constexpr qint64 runs = 1'000'000;
    std::vector<double> hardWired, one, two, slowdown, speedup;
    std::array<long, 3> wins{};
    Forecast result;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        hardWired.push_back(milliseconds([&] { wins = baseline::play(runs); }));
        one.push_back(milliseconds([&] { result = forecast(battle, {.runs = runs, .threads = 1}); }));
        two.push_back(milliseconds([&] { result = forecast(battle, {.runs = runs, .threads = 2}); }));
        slowdown.push_back(one.back() / hardWired.back());
        speedup.push_back(one.back() / two.back());
    }
    std::printf("Baseline:            %.3f us a battle (the town wins %.4f)\n", median(hardWired) / 1000,
                result.share(wins[1]));
    std::printf("Engine, one thread:  %.3f us a battle (the town wins %.4f), %.2f x the baseline\n", median(one) / 1000,
                result.chances().win[SecondSide], median(slowdown));
    std::printf("Engine, two threads: %.3f us a battle, %.2f x as fast as one\n", median(two) / 1000, median(speedup));
    const QByteArray before = peakMemory();
    forecast(battle, {.runs = 20 * runs});
    std::printf("Peak memory: %s after 1,000,000 runs, %s after 20,000,000\n", before.constData(),
                peakMemory().constData());
}

/// Lonely Wood with other dice, levels and bands, and a circumstance. Its battles differ in length, so rounds are
/// compared.
void measureOtherTables(const Battle& published) {
    BattleSetup setup = published.setup();
    auto& rules = setup.houseRules.edit<TokenRules>();
    rules.battleDice = {{1, 12}};
    rules.damageDie = {{1, 8}};
    rules.moraleDice = {{2, 8}};
    rules.levels.push_back({"Forlorn hope", 9, 3, 6});
    rules.attackBands.push_back({26, 3, 0});
    setup.forces.heroes.front().engagement = Engagement::Fourth;
    setup.circumstances = {{"High ground", SecondSide, {{tokens::id, TokenModified::BattleRoll, 1}}}};
    const Battle battle = must(Battle::begin(setup));
    constexpr qint64 runs = 500'000;
    // The baseline plays the published rules, so its battles are as long as theirs.
    const double baselineRounds = forecast(published, {.runs = runs}).meanRounds();
    std::vector<double> slowdown;
    Forecast result;
    qint64 baselineWins = 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const double hardWired = milliseconds([&] { baselineWins += baseline::play(runs)[1]; });
        const double own = milliseconds([&] { result = forecast(battle, {.runs = runs, .threads = 1}); });
        slowdown.push_back(own / result.meanRounds() / (hardWired / baselineRounds));
    }
    std::printf("Other tables:        a round takes %.2f x the baseline's (the town wins %.4f, against %.4f)\n",
                median(slowdown), result.chances().win[SecondSide], result.share(baselineWins) / repeats);
}

/// Five lines and three heroes a side, of whom a rule set uses what it has rules for. Weak attacks make a battle of
/// units last about eight rounds.
BattleSetup underPreset(const QString& preset) {
    QJsonArray sides;
    for (const QString name : {"Red", "Blue"}) {
        QJsonArray troops;
        for (const QString kind : {"foot", "big", "archer", "cavalry", "flyer"})
            troops << QJsonObject{{"name", name + kind},
                                  {"count", 50},
                                  {"kind", kind},
                                  {"ac", 16},
                                  {"attack", preset == "savage" ? 9 : -1},
                                  {"hd", 2}};
        QJsonArray heroes;
        for (int hero = 0; hero < 3; ++hero)
            heroes << QJsonObject{{"name", name + QString::number(hero)}};
        sides << QJsonObject{{"name", name}, {"troops", troops}, {"heroes", heroes}};
    }
    return must(battleFrom({{"format", "warledger-battle"},
                            {"version", 1},
                            {"name", preset},
                            {"system", "custom"},
                            {"ruleSet", preset},
                            {"sides", sides}}))
        .setup();
}

void measureRuleSets() {
    constexpr qint64 runs = 100'000;
    const Battle savage = must(Battle::begin(underPreset("savage")));
    std::vector<double> slowdown;
    Forecast result;
    qint64 baselineWins = 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const double hardWired = milliseconds([&] { baselineWins += baseline::play(runs)[1]; });
        slowdown.push_back(milliseconds([&] { result = forecast(savage, {.runs = runs, .threads = 1}); }) / hardWired);
    }
    std::printf("savage, three heroes a side: a battle of %.1f rounds takes %.1f x the baseline's (%lld wins)\n",
                result.meanRounds(), median(slowdown), baselineWins);
    for (const char* preset : {"strongholds", "kingmaker"}) {
        SetupOdds view;
        view.show();
        const LiveForecast& live = view.live();
        BattleSetup setup = underPreset(preset);
        std::vector<double> times;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            ++setup.forces.troops.front().count;
            times.push_back(milliseconds([&] {
                view.setSetup(setup);
                waitUntil(live, [&] { return live.isCurrent() && live.forecast()->runs >= 5'000; });
                view.repaint();
            }));
        }
        std::printf("%s, five units a side, %.1f rounds: at least 5000 runs on screen %.0f ms after an edit\n", preset,
                    live.forecast()->meanRounds(), median(times));
    }
}

/// From an edit of the set-up to the painted odds, with the work that the edit before it started still going on.
void measureEdits(const char* what, BattleSetup setup, qint64 quickRuns) {
    SetupOdds view;
    view.show();
    const LiveForecast& live = view.live();
    std::vector<double> quick, full;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        setup.sides[FirstSide].options.edit<TokenSide>().magicRounds =
            setup.sides[FirstSide].options.edit<UnitSide>().commanderCha = repeat % 2;
        quick.push_back(milliseconds([&] {
            view.setSetup(setup);
            waitUntil(live, [&] { return live.isCurrent() && live.forecast()->runs >= quickRuns; });
            view.repaint();
        }));
        full.push_back(quick.back() + milliseconds([&] { waitUntil(live, [&] { return live.isFinal(); }); }));
    }
    std::printf("%s: at least %lld runs on screen %.0f ms after an edit, %lld after %.0f ms\n", what, quickRuns,
                median(quick), live.forecast()->runs, median(full));
}

void measureAdvice(Battle battle) {
    OddsStrip strip;
    EngagementAdviser adviser;
    std::vector<double> times;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        must(battle.act(action::Engage{HeroIx(4), repeat % 2 == 0 ? Engagement::Thick : Engagement::Engaged}));
        times.push_back(milliseconds([&] {
            strip.setBattle(battle);
            adviser.setBattle(battle);
            waitUntil(adviser, [&] { return !adviser.text(HeroIx(0), Engagement::Thick).isEmpty(); });
        }));
    }
    std::printf("The odds and the whole engagement grid, %lld paired runs a choice: %.0f ms\n",
                adviceRunsFor(battle, 2 * battle.forces().heroes.size()), median(times));
}

} // namespace

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    QStandardPaths::setTestModeEnabled(true);
    const QApplication application(argc, argv);
    Preferences::instance().applyTheme();
    const Battle lonelyWood = must(loadBattleFile(dataPath("lonely-wood-setup.json")));
    std::printf("Medians of %d, on %d cores\n", repeats, QThread::idealThreadCount());
    measureEngine(lonelyWood);
    measureOtherTables(lonelyWood);
    measureRuleSets();
    measureEdits("Lonely Wood", lonelyWood.setup(), 100'000);
    measureAdvice(lonelyWood);
    measureEdits("Ten units a side", tenASide(), 5'000);
    return 0;
}
