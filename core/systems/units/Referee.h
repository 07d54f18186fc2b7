#pragma once

#include "core/battle/Battle.h"
#include "core/systems/units/Actions.h"
#include "core/systems/units/State.h"

namespace warledger {

void openBattle(units::State& state, EventLog& log, const BattleSetup& setup);
/// See BattleState::act().
Status referee(const Battle& battle, units::State& state, EventLog& log, const Action& action);

} // namespace warledger
