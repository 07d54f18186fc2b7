#pragma once

#include "core/forecast/Advice.h"

namespace warledger {

struct EngagementAdvice {
    HeroIx hero;
    Engagement level = Engagement::Engaged;
    Shift win;  ///< of the hero's side, against the level now chosen
    Shift fall; ///< of the hero
    double fallChance = 0;
};
/// Weighs every level of engagement for each hero who can still choose one this round.
std::vector<EngagementAdvice> adviseEngagement(const Battle& battle, const RunOptions& options);

} // namespace warledger
