#pragma once

#include "core/battle/Battle.h"
#include "core/systems/tokens/Actions.h"
#include "core/systems/tokens/State.h"

namespace warledger {

void openBattle(tokens::State& state, EventLog& log, const BattleSetup& setup, PerSide<int> dealt);
/// See BattleState::act().
Status referee(const Battle& battle, tokens::State& state, EventLog& log, const Action& action);

} // namespace warledger
