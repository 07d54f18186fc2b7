#pragma once

#include "core/battle/BattleState.h"

namespace warledger::units {

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup);

} // namespace warledger::units
