#pragma once

#include "core/exchange/world/World.h"

namespace warledger {

/// Turns a world's ways into routes from place to place, with junctions where they branch. `places` has an id for each
/// of its towns, or none for one that is left out. Ways that lead to no place are dropped. `size` is the map's, in
/// pixels.
Status addRoutes(Campaign& campaign, const World& world, const std::vector<PlaceId>& places, QSizeF size,
                 WorldTotals& totals);

/// From 0 to 1 each way. What lies beyond the map is put on its edge.
MapPoint shareOf(QPointF pixel, QSizeF size);

} // namespace warledger
