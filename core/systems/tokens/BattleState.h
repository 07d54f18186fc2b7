#pragma once

#include "core/battle/BattleState.h"

namespace warledger::tokens {

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup);

} // namespace warledger::tokens
