#pragma once

#include "core/battle/Battle.h"
#include "core/systems/rated/State.h"

namespace warledger::rated {

std::unique_ptr<BattleState> emptyState();
/// Of a rated battle.
const State& stateOf(const Battle& battle);

/// What the side added to its die, or would add now.
Itemised standingBonus(const Battle& battle, Side side);

} // namespace warledger::rated
