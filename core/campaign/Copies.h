#pragma once

// Copies of lines, heroes and armies as they stand today, without their past, and the order of a roster.

#include "core/campaign/Campaign.h"

namespace warledger {

/// In the same army, under a name of its own, and just after the original.
Result<TroopId> duplicate(Campaign& campaign, TroopId troop);
Result<HeroId> duplicate(Campaign& campaign, HeroId hero);
/// With its troops and its heroes who are free. `from` may be a copy of `campaign`, or another campaign.
Result<ArmyId> copyArmy(Campaign& campaign, const Campaign& from, ArmyId army);

/// They take, in this order, the places that they hold among them. The others stay where they are.
Status reorder(Campaign& campaign, const std::vector<TroopId>& troops);
Status reorder(Campaign& campaign, const std::vector<HeroId>& heroes);

} // namespace warledger
