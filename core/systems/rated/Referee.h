#pragma once

#include "core/battle/Battle.h"
#include "core/systems/rated/Actions.h"
#include "core/systems/rated/State.h"

namespace warledger::rated {

void openBattle(State& state, EventLog& log, const BattleSetup& setup);
/// See BattleState::act().
Status referee(const Battle& battle, State& state, EventLog& log, const Action& action);
/// Whether the side may pick it.
Status mayPick(const Battle& battle, Side side, Tactic tactic);

} // namespace warledger::rated
