#include "core/systems/tokens/Runs.h"

#include "core/battle/StateOf.h"
#include "core/systems/tokens/Rules.h"

namespace warledger::tokens {
namespace {

/// A battle with the published dice and numbers, no modifiers and no planned reinforcements plays faster in a loop that
/// has no room for anything else.
template <class Log>
[[gnu::noinline]] WL_FLATTEN void play(State& state, const KeyedDice& dice) {
    playOut<Log>(state, dice);
}

} // namespace

void playRun(const State& start, State& scratch, const KeyedDice& dice) {
    scratch = start;
    if (start.help.empty() && start.modifiers.empty() && start.rules->hasPublishedFigures())
        play<PlainRun>(scratch, dice);
    else
        play<NoLog>(scratch, dice);
}

void playBatch(const State& start, const Forces& /*forces*/, const Batch& batch, RunEnds& ends) {
    State end;
    const auto perMille = [&](Side side) {
        const LostShare share = lostShare(end.sides[side]);
        return (share.forGood() * 1000 + share.start / 2) / share.start;
    };
    for (qint64 run = batch.first; run < batch.last; ++run) {
        playRun(start, end, diceOfRun(batch.seed, run));
        ends.runs.push_back({end.fates, end.round, {perMille(FirstSide), perMille(SecondSide)}});
        for (std::size_t hero = 0; hero < start.heroes.size(); ++hero)
            ends.fallen.push_back(end.heroes[hero].isStanding() ? 0 : 1);
    }
}

} // namespace warledger::tokens
