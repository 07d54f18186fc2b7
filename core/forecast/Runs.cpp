#include "core/forecast/Runs.h"

#include "core/rules/tokens/Rules.h"
#include "core/rules/units/Rules.h"

#include <atomic>
#include <thread>

namespace warledger {

void shareOut(const RunOptions& options, const std::function<void(qint64, qint64)>& work) {
    const qint64 wanted = options.threads > 0 ? options.threads : std::max(1U, std::thread::hardware_concurrency());
    // Small enough to share evenly, large enough that taking one costs nothing.
    const qint64 batch = std::clamp<qint64>(options.runs / (wanted * 16), 16, 4096);
    const qint64 threads = std::min(wanted, (options.runs + batch - 1) / batch);
    std::atomic<qint64> next = 0;
    const auto takeBatches = [&](bool reports) {
        for (qint64 first = next.fetch_add(batch); first < options.runs && !options.isCancelled();
             first = next.fetch_add(batch)) {
            const qint64 last = std::min(first + batch, options.runs);
            work(options.firstRun + first, options.firstRun + last);
            if (reports && options.progress)
                options.progress(last);
        }
    };
    std::vector<std::thread> others;
    for (qint64 started = 1; started < threads; ++started)
        others.emplace_back(takeBatches, false);
    takeBatches(true);
    for (std::thread& thread : others)
        thread.join();
}

// Flattening lets the compiler drop the events that no log keeps, and the switches on kinds that it can see.
#ifdef __GNUC__
#define WL_FLATTEN [[gnu::flatten]]
#else
#define WL_FLATTEN
#endif

WL_FLATTEN void playRun(const tokens::State& start, tokens::State& scratch, const KeyedDice& dice) {
    scratch = start;
    tokens::playOut(scratch, dice);
}

WL_FLATTEN void playRun(const units::State& start, units::State& scratch, const KeyedDice& dice) {
    // Assigning the lists one by one keeps their memory, which assigning an empty list of lists would free.
    auto lists = std::move(scratch.recoveryRolls);
    scratch = start;
    lists.resize(start.rules.unitRecovery ? start.units.size() : 0);
    for (std::size_t unit = 0; unit < lists.size(); ++unit) {
        lists[unit].clear();
        if (unit < start.recoveryRolls.size())
            lists[unit] = start.recoveryRolls[unit];
    }
    scratch.recoveryRolls = std::move(lists);
    units::playOut(scratch, dice);
}

qint64 affordableRuns(const Battle::State& state, qint64 runsOfSmallBattle) {
    qint64 cost = 1;
    if (const auto* tokenState = std::get_if<tokens::State>(&state)) {
        cost += std::ssize(tokenState->heroes) / 10;
    } else {
        // Each hit takes a few turns, and each turn looks over the field.
        const units::State& unitState = std::get<units::State>(state);
        qint64 hits = 0;
        for (const units::UnitState& unit : unitState.units)
            hits += !unit.isOnField() ? 0 : std::min(unit.hdLeft(), unit.mindless ? unitState.rules.maxRounds : 4);
        cost += hits * (std::ssize(unitState.units) + 30) / 100;
    }
    return runsOfSmallBattle / cost;
}

} // namespace warledger
