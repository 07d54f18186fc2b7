#pragma once

#include "core/battle/BattleState.h"
#include "core/systems/tokens/State.h"

namespace warledger::tokens {

/// Copies `start` into `scratch`, which allocates only the first time, and plays it to the end.
void playRun(const State& start, State& scratch, const KeyedDice& dice);
/// See BattleState::playRuns().
void playBatch(const State& start, const Forces& forces, const Batch& batch, RunEnds& ends);

} // namespace warledger::tokens
