#pragma once

// Distances, and orders to march.

#include "core/campaign/war/RouteNetwork.h"
#include "core/campaign/war/Routes.h"

namespace warledger {

/// The line between two positions on the map is this long. `aspect` is the image's height over its width.
Status setScale(Campaign& campaign, QPointF from, QPointF to, double aspect, Decimal distance);
/// As the crow flies. Nothing without a scale, or for what is not on the map.
std::optional<double> distanceBetween(const Campaign& campaign, const Position& from, const Position& to);
/// "18.5 miles"
QString distanceText(const Campaign& campaign, double distance);

Status validatePace(Decimal pace);
/// Its own, or else the campaign's usual one.
Decimal paceOf(const Campaign& campaign, ArmyId army);

struct MarchPlan {
    struct UnknownLeg {
        PlaceId from; ///< none for an army that is between places, or nowhere
        PlaceId to;
        RouteId route; ///< where the leg is the whole of one
    };
    std::vector<Waypoint> stops;
    QStringList working;  ///< "Otter Ford: 18 miles at 12 a day, 1.5 days", a line for each leg
    QStringList warnings; ///< where it cannot go round the enemy's walls, or has to leave the routes
    /// While there are any, the days of the stops are only proportions: ask for these legs' days, or for the arrival.
    std::vector<UnknownLeg> unknown;
};
struct MarchChoices {
    bool byWater = false;
    std::map<PlaceId, Decimal> legDays; ///< what the GM says of legs of unknown length, by the place that each leads to
};
/// Through each of `places` in turn: by the quickest routes that go round the walled places of the army's enemies, or
/// across country where no routes lead there. Each arrival is the days so far, rounded up.
Result<MarchPlan> planMarch(const ArmyPositions& positions, ArmyId army, Day departs,
                            const std::vector<PlaceId>& places, Decimal pace, const MarchChoices& choices = {});
/// The places that the march passes after that day, on the way to its goal, whose walls an enemy then holds.
std::vector<PlaceId> wallsInTheWay(const ArmyPositions& positions, const MarchOrder& order, Day day);
/// The same stops, spread so that the last is reached on that day.
Result<std::vector<Waypoint>> arrivingOn(std::vector<Waypoint> stops, Day departs, Day arrives);

/// Refuses a march that overlaps another of the army's. One that `turns` may cut short the march that it interrupts.
Status checkOverlap(const ArmyPositions& positions, const MarchOrder& order, bool turns);
/// An order with an id replaces that one.
Result<OrderId> orderMarch(Campaign& campaign, const MarchOrder& order, bool turns = false);
/// The army stands where that day leaves it, or `early` of a day's march before that: see MarchOrder.
Status haltMarch(Campaign& campaign, ArmyId army, Day day, double early = 0, PlaceId shortOf = {});

} // namespace warledger
