#pragma once

// What the GM does to places and routes by pointing at the map. Points run from 0 to 1 each way.

#include "core/campaign/war/Paths.h"

namespace warledger {

/// Where a drawn route begins or ends: at a place or a junction, or else at a new junction.
struct RouteEnd {
    PlaceId id;
    QPointF point;
    bool isOnRoute = false; ///< the new junction cuts the route that passes there
};

/// Adds the route, in place of any of its kind between the same ends. Returns where it ends.
Result<PlaceId> drawRoute(Campaign& campaign, const RouteEnd& from, const Path& bends, const RouteEnd& to, int kind);
Status setBends(Campaign& campaign, RouteId route, const Path& bends);
/// Moves a place or a junction. A place that was not on the map is put on it.
Status moveOnMap(Campaign& campaign, PlaceId end, QPointF point);
/// Puts the place of that name there, and makes it if need be. Refused for one that is on the map already.
Status putOnMap(Campaign& campaign, const QString& name, QPointF point);

} // namespace warledger
