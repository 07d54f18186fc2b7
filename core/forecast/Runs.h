#pragma once

// Playing one battle many times. A run's dice depend only on the seed and the run's number, and runs are tallied in
// whole numbers, so the answer is the same on any number of threads.

#include "core/battle/Battle.h"

#include <functional>

namespace warledger {

struct RunOptions {
    qint64 runs = 100'000;
    quint64 seed = 0;
    qint64 firstRun = 0; ///< to carry on where an earlier forecast stopped
    int threads = 0;     ///< 0 for one a core
    /// It is asked often, from any thread. Once it says yes, the result is incomplete and must be dropped.
    std::function<bool()> cancelled;
    /// It is told the number of runs done, on the calling thread.
    std::function<void(qint64)> progress;

    bool isCancelled() const { return cancelled && cancelled(); }
};

/// Shares the runs out in batches, and calls `work(first, last)` for each, on several threads at once.
void shareOut(const RunOptions& options, const std::function<void(qint64 first, qint64 last)>& work);

/// How many runs of this battle cost about as much as `runsOfSmallBattle` runs of a token battle with eight heroes.
/// It goes by the battle's size and not by a clock, so that answers can be repeated.
qint64 affordableRuns(const Battle::State& state, qint64 runsOfSmallBattle);

} // namespace warledger
