#pragma once

// The network of routes: their kinds, their paths and the junctions where they meet. An "end" of a route is a place or
// a junction. A junction is no row of places(), so no list of places has it, and nameOf() gives it no name.

#include "core/campaign/war/Paths.h"

namespace warledger {

/// Where an end is on the map, if it is.
std::optional<QPointF> pointOf(const Campaign& campaign, PlaceId end);
bool isJunction(const Campaign& campaign, PlaceId end);

const RouteKind& kindOf(const Campaign& campaign, const Route& route);
/// Its position in WarRules::routeKinds. The name may be in any case.
std::optional<int> findRouteKind(const Campaign& campaign, const QString& name);
/// Replaces the kind at that position, or with none adds it. Returns its position.
Result<int> putRouteKind(Campaign& campaign, const RouteKind& kind, std::optional<int> position = {});
/// Refused while a route is of that kind, and for the only kind.
Status removeRouteKind(Campaign& campaign, int position);
bool hasWaterRoutes(const Campaign& campaign);
/// The distance that an army of that pace makes in a day on it.
double paceOn(const Campaign& campaign, const RouteKind& kind, Decimal pace);

/// From its first end to its second. Empty unless both are on the map.
Path pathOf(const Campaign& campaign, const Route& route);
/// As the GM gave it, or else along its path. Nothing without either that or a scale.
std::optional<double> lengthOf(const Campaign& campaign, const Route& route);
/// For an army of that pace. Nothing if neither its days nor its length are known.
std::optional<double> daysOn(const Campaign& campaign, const Route& route, Decimal pace);

/// One of that kind, or with none of any. Null where there is none.
const Route* routeBetween(const Campaign& campaign, PlaceId one, PlaceId other, std::optional<int> kind = {});
/// Replaces any other route of its kind between the same two ends. A route without an id gets one. Legs of marches that
/// are not over follow its new bends, and keep their days.
Result<RouteId> putRoute(Campaign& campaign, Route route);
/// A junction that no route leads to any more goes with it.
Status removeRoute(Campaign& campaign, RouteId route);
/// Erases the junctions that no route leads to.
void dropLoneJunctions(Campaign& campaign);

/// Cuts the route in two where it comes nearest to the point, and returns the junction there. The halves share its
/// length and days. Where that is at an end of the route, nothing is cut and that end is returned.
/// For a junction away from any route, put a Junction.
Result<PlaceId> makeJunction(Campaign& campaign, RouteId route, QPointF point);

} // namespace warledger
