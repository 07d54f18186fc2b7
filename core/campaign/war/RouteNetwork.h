#pragma once

// Finding the way over the routes.

#include "core/campaign/war/ArmyPositions.h"

#include <QHash>

#include <functional>
#include <limits>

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

/// The routes of a campaign, which must outlive it unchanged. Making one costs about as much as one search of the whole
/// map, so keep it for several.
class RouteNetwork {
public:
    static constexpr double noLimit = std::numeric_limits<double>::infinity();

    /// Of two ways the better is that which passes fewer avoided places, then has fewer routes of unknown length, and
    /// then is quicker.
    struct Cost {
        int avoided = 0;
        int unknown = 0;
        double days = 0; ///< without the routes of unknown length
        auto operator<=>(const Cost&) const = default;
    };

    explicit RouteNetwork(const Campaign& campaign);

    /// The best way to every place that the routes lead to within so many days. No junction is listed.
    std::vector<std::pair<PlaceId, Cost>> reachFrom(const Position& start, const Travel& travel,
                                                    double mostDays = noLimit) const;
    /// The place with the best way of those that pass the test, among the ways of known length.
    PlaceId nearestTo(const Position& start, const Travel& travel, const std::function<bool(PlaceId)>& test) const;
    /// The shortest distance by the routes to every place within the limit, the start included. A route that has only
    /// days counts as so many days at the campaign's usual pace, and one of unknown length is not taken.
    std::map<PlaceId, double> distancesFrom(const Position& start, double limit, bool byWater = false) const;
    /// The legs of the best way, or nothing where no routes lead there.
    std::optional<std::vector<WayLeg>> wayBetween(const Position& start, PlaceId goal, const Travel& travel) const;

private:
    class Search;
    static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

    struct End {
        PlaceId id;
        std::optional<QPointF> point;
        bool isPlace = true;
        std::size_t lastRoad = none;
    };
    struct Road {
        const Route* route = nullptr;
        std::array<std::size_t, 2> ends{};
        std::array<std::size_t, 2> next{}; ///< the road before this one at each of its ends
        std::optional<double> length;
    };

    const Campaign& m_campaign;
    std::vector<End> m_ends;
    std::vector<Road> m_roads;
    QHash<qint64, std::size_t> m_indices; ///< of the ends, by id
};

} // namespace warledger
