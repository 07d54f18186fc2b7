#pragma once

// What the players can know of where armies are.

#include "core/campaign/war/ArmyPositions.h"

#include <set>

namespace warledger {

/// The armies that have a PC, those that share a faction with one, and those of a faction marked as the players'.
std::set<ArmyId> playersArmies(const Campaign& campaign);
std::set<FactionId> playersFactions(const Campaign& campaign);

struct LastSeen {
    PlaceId place;
    Day day = 1;
};
/// Where each of the other armies was last seen by that day: in a battle, at the same place as one of `own`, at a place
/// that one of `factions` held, or in a sighting that the GM entered.
std::map<ArmyId, LastSeen> lastSeenBy(const ArmyPositions& positions, const std::set<ArmyId>& own,
                                      const std::set<FactionId>& factions, Day day);

} // namespace warledger
