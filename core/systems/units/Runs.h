#pragma once

#include "core/battle/BattleState.h"
#include "core/systems/units/State.h"

namespace warledger::units {

/// Copies `start` into `scratch` and plays it to the end.
void playRun(const State& start, State& scratch, const KeyedDice& dice);
/// See BattleState::playRuns().
void playBatch(const State& start, const Forces& forces, const Batch& batch, RunEnds& ends);

} // namespace warledger::units
