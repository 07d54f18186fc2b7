#pragma once

#include "core/battle/Vocabulary.h"

namespace warledger {

/// How a side stands as a battle opens, as far as the campaign knows. Each system makes of it what its rules can use.
struct SideSituation {
    bool behindWalls = false;
    bool atHome = false;
    bool onTheMarch = false;
    bool besieged = false;
    int siegeDays = 0; ///< for which it has been besieged
    bool onHighGround = false;
    bool operator==(const SideSituation&) const = default;
};
using Situation = PerSide<SideSituation>;

} // namespace warledger
