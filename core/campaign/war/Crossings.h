#pragma once

// Hostile armies whose ways cross on the map, away from any place.

#include "core/campaign/war/ArmyPositions.h"

namespace warledger {

/// What stops an army at a spot that it passes during a day: see MarchOrder.
struct HaltPoint {
    double early = 0;
    PlaceId shortOf;
};

struct Crossing {
    Day day = 1;
    Position where; ///< on the first army's way
    PerSide<ArmyId> armies;
    PerSide<HaltPoint> halts;
};
/// In order of their days. Two armies cross if both pass one spot on one day, whichever is there first. One that
/// follows another along a road does not cross it until it catches up.
std::vector<Crossing> crossingsOf(const ArmyPositions& positions, Day first, Day last);

} // namespace warledger
