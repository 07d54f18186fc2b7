#pragma once

// Keeps the war's facts in step when something that they refer to is deleted or corrected.

#include "core/campaign/Campaign.h"

namespace warledger {

/// Drops or mends whatever refers to a place, army, troop line, hero or battle that is gone.
void dropOrphans(Campaign& campaign);
/// After a battle is decided, redated or deleted. Its retreats, its change of holder and the end of its siege move with
/// it, and are taken back if its result no longer bears them out.
void followBattle(Campaign& campaign, BattleId battle);

} // namespace warledger
