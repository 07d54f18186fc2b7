#pragma once

#include "core/campaign/war/ArmyPositions.h"
#include <queue>
#include <unordered_map>

namespace warledger {

/// How far it is between two positions, for scouts, couriers and rumour. It searches the routes only as far as it is
/// asked to, and remembers what it has found. It refers to the campaign, which must outlive it.
class Distances {
public:
    static constexpr double unlimited = std::numeric_limits<double>::infinity();

    explicit Distances(const Campaign& campaign);

    /// By routes of any kind. Nothing if none lead there within the limit.
    std::optional<double> alongRoutes(const Position& from, const Position& to, double limit = unlimited);
    /// By the routes or as the crow flies. The other way is used where the one that is preferred gives no answer.
    std::optional<double> between(const Position& from, const Position& to, bool prefersRoutes);
    /// The places and junctions that routes lead to from a position within the limit. One may be listed twice.
    std::vector<PlaceId> reachedFrom(const Position& from, double limit);

private:
    using Step = std::pair<double, PlaceId>;
    struct Search {
        std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
        std::vector<Step> order; ///< the settled places, nearest first
        std::unordered_map<qint64, double> settled;
    };

    /// Goes on until the goal is settled, or all places within the limit are.
    const Search& search(PlaceId from, PlaceId goal, double limit);
    /// The place, or the two ends of the road, with how far the position is from each.
    std::vector<Step> endsOf(const Position& position);

    const Campaign& m_campaign;
    std::unordered_map<qint64, std::vector<Step>> m_routes;
    std::unordered_map<qint64, Search> m_searches;
};

} // namespace warledger
