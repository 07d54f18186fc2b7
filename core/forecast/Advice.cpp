#include "core/forecast/Advice.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/forecast/Forecast.h"

#include <mutex>

namespace warledger {
namespace {

/// Runs in which something happened with the alternative alone, and without it alone.
struct Disagreements {
    qint64 gained = 0;
    qint64 lost = 0;

    void count(bool asItStands, bool otherwise) {
        gained += otherwise && !asItStands ? 1 : 0;
        lost += asItStands && !otherwise ? 1 : 0;
    }
    void add(const Disagreements& more) {
        gained += more.gained;
        lost += more.lost;
    }
    Shift shift(qint64 runs) const {
        const auto all = static_cast<double>(std::max<qint64>(1, runs));
        const double mean = static_cast<double>(gained - lost) / all;
        const double variance = static_cast<double>(gained + lost) / all - mean * mean;
        return {mean, 1.96 * std::sqrt(std::max(0.0, variance) / all)};
    }
};

struct Tally {
    Disagreements win;
    Disagreements fall;
    qint64 falls = 0;

    void count(const Alternative& alternative, const RunEnds& usual, const RunEnds& other) {
        const std::size_t heroes = usual.fallen.size() / usual.runs.size();
        for (std::size_t run = 0; run < usual.runs.size(); ++run) {
            win.count(winnerOf(usual.runs[run].fates) == alternative.side,
                      winnerOf(other.runs[run].fates) == alternative.side);
            if (!alternative.hero)
                continue;
            const std::size_t at = run * heroes + *alternative.hero;
            fall.count(usual.fallen[at] != 0, other.fallen[at] != 0);
            falls += other.fallen[at];
        }
    }
    void add(const Tally& more) {
        win.add(more.win);
        fall.add(more.fall);
        falls += more.falls;
    }
};

std::vector<Tally> playPairs(const Battle& battle, const std::vector<Alternative>& alternatives,
                             const RunOptions& options) {
    std::vector<Tally> total(alternatives.size());
    std::mutex totalMutex;
    shareOut(options, [&](qint64 first, qint64 last) {
        const qint64 betweenAskings = std::max<qint64>(1, affordableRuns(battle.state(), 256));
        std::vector<Tally> tallies(alternatives.size());
        RunEnds usual;
        RunEnds other;
        for (; first < last; first += betweenAskings) {
            const Batch batch{options.seed, first, std::min(last, first + betweenAskings)};
            usual.clear();
            battle.state()->playRuns(battle.forces(), batch, usual);
            for (std::size_t each = 0; each < alternatives.size(); ++each) {
                if (options.isCancelled())
                    return;
                const Alternative& alternative = alternatives[each];
                other.clear();
                if (!alternative.isSame)
                    alternative.state->playRuns(battle.forces(), batch, other);
                tallies[each].count(alternative, usual, alternative.isSame ? usual : other);
            }
        }
        const std::scoped_lock lock(totalMutex);
        for (std::size_t each = 0; each < alternatives.size(); ++each)
            total[each].add(tallies[each]);
    });
    return total;
}

} // namespace

std::vector<Comparison> compare(const Battle& battle, const std::vector<Alternative>& alternatives,
                                const RunOptions& options) {
    std::vector<Comparison> results;
    if (battle.state()->runLimits().exact) {
        const Chances usual = forecast(battle, options).chances();
        for (const Alternative& each : alternatives)
            results.push_back(
                {{forecast(each.state, battle.forces(), options).chances().win[each.side] - usual.win[each.side]}});
    } else if (!alternatives.empty()) {
        for (const Tally& tally : playPairs(battle, alternatives, options))
            results.push_back({tally.win.shift(options.runs), tally.fall.shift(options.runs),
                               static_cast<double>(tally.falls) / static_cast<double>(options.runs)});
    }
    return results;
}

QString Shift::toString() const {
    const double points = std::abs(change) * 100;
    if (isNone() || points < 0.05)
        return "±0";
    return (change < 0 ? QChar(0x2212) : QChar('+')) + QString::number(points, 'f', points < 9.95 ? 1 : 0);
}

std::vector<Advantage> allAdvantages(const BattleSetup& setup, Side side) {
    std::vector<Advantage> advantages = setup.system->advantages(setup, side);
    for (const BattleCircumstance& one : setup.circumstances) {
        if (one.side == side && std::ranges::count(one.effects, setup.system, &CircumstanceEffect::system) > 0)
            advantages.push_back({one.name, [one](BattleSetup& changed) { std::erase(changed.circumstances, one); }});
    }
    return advantages;
}

std::vector<Worth> adviseWorth(const BattleSetup& setup, const RunOptions& options) {
    const Result<Battle> battle = Battle::begin(setup);
    if (!battle)
        return {};
    std::vector<Worth> worths;
    std::vector<Alternative> alternatives;
    for (const Side side : bothSides) {
        for (const Advantage& advantage : allAdvantages(setup, side)) {
            BattleSetup changed = setup;
            advantage.remove(changed);
            if (const Result<Battle> trial = Battle::begin(changed); trial && changed != setup) {
                worths.push_back({advantage.what, side});
                alternatives.push_back({trial->state(), side});
            }
        }
    }
    for (std::size_t each = 0; const Comparison& result : compare(*battle, alternatives, options))
        worths[each++].win = {-result.win.change, result.win.margin};
    return worths;
}

} // namespace warledger
