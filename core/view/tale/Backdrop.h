#pragma once

#include "core/view/Knowledge.h"
#include "core/view/tale/Saga.h"

namespace warledger {

class Atlas;

/// What the audience knows of a battle's place in the war. `atlas` is called only for a battle in a siege.
Backdrop backdropOf(const Knowledge& known, const BattleRecord& battle, const BattleSetup& setup,
                    const std::function<const Atlas&()>& atlas);

} // namespace warledger
