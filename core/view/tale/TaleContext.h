#pragma once

#include "core/view/Knowledge.h"
#include "core/view/tale/TaleFacts.h"

namespace warledger {

class ArmyPositions;

/// What the audience knows of a battle's place in the war. `positions` is called only for a battle in a siege.
TaleContext taleContextOf(const Knowledge& known, const BattleRecord& battle, const BattleSetup& setup,
                          const std::function<const ArmyPositions&()>& positions);

} // namespace warledger
