#pragma once

// Hostile armies that come together, and the likely answers to "with whom?".

#include "core/campaign/war/Crossings.h"

namespace warledger {

struct Meeting {
    Day day = 1; ///< on which they came together, or became able to fight where they stood
    Position where;
    PerSide<std::vector<ArmyId>> armies; ///< those who came last are first
    std::map<ArmyId, HaltPoint> halts;   ///< of those who pass the spot before the day ends
};
/// The meetings from `first` to `last`, and those from before whose armies still stand together on `first`. One that
/// has its battle, even a planned one, or its siege, or that the GM has dismissed, is left out.
std::vector<Meeting> meetingsOf(const ArmyPositions& positions, Day first, Day last);
/// "Meeting at Otter Ford: Elk tribe against Harrowmere Guard"
QString describe(const Campaign& campaign, const Meeting& meeting);
/// Records that its armies do not fight. They march on as ordered.
Status dismissMeeting(Campaign& campaign, const Meeting& meeting);
/// "No battle between Elk tribe and Harrowmere Guard"
QString describe(const Campaign& campaign, const Dismissal& dismissal);
/// Halts those of its armies that would march on.
Status haltFor(Campaign& campaign, const Meeting& meeting);

/// Whether they are at one place or on one road, or will be once their marches end.
bool areBoundTogether(const ArmyPositions& positions, ArmyId one, ArmyId other, Day day);
/// The other armies in the field, the likeliest first: hostile ones that are there, then hostile ones bound for there,
/// then any that are hostile.
std::vector<ArmyId> likelyFoes(const ArmyPositions& positions, ArmyId army, Day day);
/// The same for an army to join: of its faction and place, then of its faction, then at its place.
std::vector<ArmyId> likelyPartners(const ArmyPositions& positions, ArmyId army, Day day);
/// Where a beaten army would fall back to: the nearest place that its faction holds, by land and round the enemy's
/// walls, or else where it came from.
PlaceId likelyRefuge(const ArmyPositions& positions, ArmyId army, Day day);

} // namespace warledger
