#include "core/forecast/Runs.h"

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

qint64 affordableRuns(const Battle::State& state, qint64 runsOfSmallBattle) {
    return runsOfSmallBattle / state->runLimits().cost;
}

} // namespace warledger
