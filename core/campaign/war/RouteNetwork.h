#pragma once

// Finding the way over the routes.

#include "core/campaign/war/ArmyPositions.h"

#include <functional>
#include <limits>
#include <memory>

namespace warledger {

/// How somebody travels.
struct Travel {
    Decimal pace = Decimal::whole(1); ///< a day, on a road
    bool byWater = false;             ///< water routes may be taken, as well as those on land
    /// The places to go round where there is any way round, however long. It may be empty.
    std::function<bool(PlaceId)> avoids;
};
/// At the army's pace, and round the walled places that its enemies hold on that day. It refers to `positions`.
Travel travelOf(const ArmyPositions& positions, ArmyId army, Day day, bool byWater = false);

/// A way from one place to the next, through any junctions between them.
struct WayLeg {
    PlaceId to;
    std::optional<double> days;   ///< none where its length is unknown
    std::optional<double> length; ///< none where it is unknown, or a route gives its days
    std::vector<MapPoint> bends;
    std::vector<const Route*> routes; ///< none across country
};

/// The routes of a campaign, which must outlive it unchanged. It costs next to nothing to make while the map is as it
/// was for the last one.
class RouteNetwork {
public:
    static constexpr double noLimit = std::numeric_limits<double>::infinity();

    explicit RouteNetwork(const Campaign& campaign);

    // Of two ways the better is that which passes fewer avoided places, then has fewer routes of unknown length, and
    // then is quicker.

    /// The place with the best way of those that pass the test, among the ways of known length.
    PlaceId nearestTo(const Position& start, const Travel& travel, const std::function<bool(PlaceId)>& test) const;
    /// The legs of the best way, or nothing where no routes lead there. Their routes last as long as this network.
    std::optional<std::vector<WayLeg>> wayBetween(const Position& start, PlaceId goal, const Travel& travel) const;

private:
    struct Graph;
    class Search;

    const Campaign& m_campaign;
    std::shared_ptr<const Graph> m_graph;
};

} // namespace warledger
