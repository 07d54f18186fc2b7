#pragma once

#include "core/report/Report.h"
#include "core/view/BattleView.h"

namespace warledger {

/// Everybody who fought in the combat tracker, and how they came out of it. Empty if nobody did.
std::vector<Block> fightTable(const BattleView& view);

} // namespace warledger
