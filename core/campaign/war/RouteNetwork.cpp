#include "core/campaign/war/RouteNetwork.h"

#include "core/campaign/Places.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Marches.h"

#include <queue>

namespace warledger {

Travel travelOf(const ArmyPositions& positions, ArmyId army, Day day, bool byWater) {
    return {paceOf(positions.campaign(), army), byWater,
            [&positions, day, own = positions.factionOf(army, day)](PlaceId place) {
                if (!hasWalls(positions.campaign(), place, day))
                    return false;
                const FactionId holder = holderOf(positions.campaign(), place, day);
                return holder && positions.areHostile(own, holder, day);
            }};
}

/// Dijkstra's search, which settles the ends one by one, the cheapest first.
class RouteNetwork::Search {
public:
    /// With `byDistance`, a Cost's `days` are a distance.
    Search(const RouteNetwork& network, const Position& start, const Travel& travel, bool byDistance = false)
        : m_network(network), m_campaign(network.m_campaign), m_kinds(m_campaign.settings().war.routeKinds),
          m_travel(travel), m_byDistance(byDistance), m_steps(network.m_ends.size()) {
        for (const RouteKind& kind : m_kinds)
            m_paces.push_back(paceOn(m_campaign, kind, travel.pace));
        if (const auto end = network.m_indices.find(start.place().value); end != network.m_indices.end())
            offer(*end, {.cost = Cost()});
        else if (start && !start.place())
            leaveRoad(start);
    }

    /// The next end within the limit, or `none`.
    std::size_t settle(double limit) {
        while (!m_open.empty()) {
            auto [cost, end] = m_open.top();
            m_open.pop();
            if (cost != m_steps[end].cost || cost.days > limit)
                continue;
            const End& here = m_network.m_ends[end];
            if (m_steps[end].road != none && here.isPlace && m_travel.avoids && m_travel.avoids(here.id))
                ++cost.avoided;
            for (std::size_t at = here.lastRoad; at != none;) {
                const Road& road = m_network.m_roads[at];
                const std::size_t side = road.ends[0] == end ? 0 : 1;
                if (m_travel.byWater || !isWater(road))
                    walk(at, 1 - side, static_cast<double>(side), end, cost);
                at = road.next[side];
            }
            return end;
        }
        return none;
    }

    Cost costOf(std::size_t end) const { return *m_steps[end].cost; }

    std::vector<WayLeg> legsTo(std::size_t goal) const {
        std::vector<std::size_t> ends;
        for (std::size_t end = goal; end != none && m_steps[end].road != none; end = m_steps[end].before)
            ends.push_back(end);
        std::ranges::reverse(ends);
        std::vector<WayLeg> legs;
        WayLeg leg{{}, 0.0, 0.0};
        for (const std::size_t end : ends) {
            addStep(leg, end);
            if (const End& here = m_network.m_ends[end]; here.isPlace) {
                leg.to = here.id;
                legs.push_back(std::exchange(leg, {{}, 0.0, 0.0}));
            } else {
                leg.bends.push_back({here.point->x(), here.point->y()});
            }
        }
        return legs;
    }

private:
    /// The best way so far to an end.
    struct Step {
        std::optional<Cost> cost;
        std::size_t road = none;
        double joins = 0; ///< the share of the road, from its first end, at which it is entered
        std::size_t before = none;
    };

    bool isWater(const Road& road) const { return m_kinds[static_cast<std::size_t>(road.route->kind)].water; }

    std::optional<double> daysOn(const Road& road) const {
        if (road.route->days)
            return road.route->days->toDouble();
        return road.length ? std::optional(*road.length / m_paces[static_cast<std::size_t>(road.route->kind)])
                           : std::nullopt;
    }

    std::optional<double> distanceOf(const Road& road) const {
        return road.length || !road.route->days
                   ? road.length
                   : road.route->days->toDouble() * m_campaign.settings().war.pace.toDouble();
    }

    void offer(std::size_t end, const Step& step) {
        if (!m_steps[end].cost || *step.cost < *m_steps[end].cost) {
            m_steps[end] = step;
            m_open.emplace(*step.cost, end);
        }
    }

    void walk(std::size_t at, std::size_t towards, double joins, std::size_t before, Cost cost) {
        const Road& road = m_network.m_roads[at];
        if (const std::optional<double> whole = m_byDistance ? distanceOf(road) : daysOn(road))
            cost.days += *whole * std::abs(static_cast<double>(towards) - joins);
        else
            ++cost.unknown;
        offer(road.ends[towards], {cost, at, joins, before});
    }

    /// An army between places can make for either end of the route that it is on, even if that is water.
    void leaveRoad(const Position& start) {
        const QSizeF extent = extentOf(m_campaign);
        std::vector<std::pair<std::size_t, double>> under;
        std::vector<std::pair<std::size_t, double>> between;
        for (std::size_t at = 0; at < m_network.m_roads.size(); ++at) {
            const Road& road = m_network.m_roads[at];
            const Route& route = *road.route;
            const std::optional<QPointF>& first = m_network.m_ends[road.ends[0]].point;
            const std::optional<QPointF>& second = m_network.m_ends[road.ends[1]].point;
            if (start.point && first && second) {
                const NearestPoint near = nearestOn(pathThrough(*first, route.bends, *second), *start.point, extent);
                if (near.distance < sameSpot * extent.width())
                    under.emplace_back(at, near.share);
            }
            // The route may be off the map, or have been redrawn since the army set out.
            if (std::minmax(route.first, route.second) == std::minmax(start.from, start.to) &&
                (m_travel.byWater || !isWater(road)))
                between.emplace_back(at, route.first == start.from ? start.share : 1 - start.share);
        }
        // One that stands on a bridge is not thereby afloat.
        const auto isAfloat = [&](const auto& on) { return isWater(m_network.m_roads[on.first]); };
        if (!m_travel.byWater && !std::ranges::all_of(under, isAfloat))
            std::erase_if(under, isAfloat);
        for (const auto& [at, share] : under.empty() ? between : under) {
            walk(at, 0, share, none, {});
            walk(at, 1, share, none, {});
        }
    }

    void addStep(WayLeg& leg, std::size_t end) const {
        const Step& step = m_steps[end];
        const Road& road = m_network.m_roads[step.road];
        const double leaves = road.ends[0] == end ? 0 : 1;
        const auto add = [share = std::abs(leaves - step.joins)](std::optional<double>& sum,
                                                                 std::optional<double> whole) {
            sum = sum && whole ? std::optional(*sum + *whole * share) : std::nullopt;
        };
        add(leg.days, daysOn(road));
        add(leg.length, road.route->days ? std::nullopt : road.length);
        leg.routes.push_back(road.route);
        if (const Path path = pathOf(m_campaign, *road.route); !path.empty()) {
            const std::vector<MapPoint> bends = bendsOf(partOf(path, step.joins, leaves, extentOf(m_campaign)));
            leg.bends.insert(leg.bends.end(), bends.begin(), bends.end());
        }
    }

    using Offer = std::pair<Cost, std::size_t>;

    const RouteNetwork& m_network;
    const Campaign& m_campaign;
    const std::vector<RouteKind>& m_kinds;
    const Travel& m_travel;
    bool m_byDistance;
    std::vector<double> m_paces; ///< by kind
    std::vector<Step> m_steps;   ///< by end
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> m_open;
};

RouteNetwork::RouteNetwork(const Campaign& campaign) : m_campaign(campaign) {
    m_ends.reserve(static_cast<std::size_t>(campaign.places().size() + campaign.table<Junction>().size()));
    for (const Place& place : campaign.places())
        m_ends.push_back({place.id, place.onMap ? std::optional(QPointF(place.x, place.y)) : std::nullopt});
    for (const Junction& junction : campaign.table<Junction>())
        m_ends.push_back({junction.id, QPointF(junction.x, junction.y), false});
    m_indices.reserve(std::ssize(m_ends));
    for (std::size_t at = 0; at < m_ends.size(); ++at)
        m_indices.emplace(m_ends[at].id.value, at);
    const bool hasScale = campaign.settings().war.mapWidth > 0;
    const QSizeF extent = extentOf(campaign);
    m_roads.reserve(static_cast<std::size_t>(campaign.table<Route>().size()));
    for (const Route& route : campaign.table<Route>()) {
        Road road{&route, {m_indices.value(route.first.value), m_indices.value(route.second.value)}};
        End& first = m_ends[road.ends[0]];
        End& second = m_ends[road.ends[1]];
        road.next = {std::exchange(first.lastRoad, m_roads.size()), std::exchange(second.lastRoad, m_roads.size())};
        if (route.length)
            road.length = route.length->toDouble();
        else if (hasScale && first.point && second.point)
            road.length = lengthOf(pathThrough(*first.point, route.bends, *second.point), extent);
        m_roads.push_back(road);
    }
}

std::vector<std::pair<PlaceId, RouteNetwork::Cost>> RouteNetwork::reachFrom(const Position& start, const Travel& travel,
                                                                            double mostDays) const {
    std::vector<std::pair<PlaceId, Cost>> reached;
    Search search(*this, start, travel);
    for (std::size_t end = search.settle(mostDays); end != none; end = search.settle(mostDays)) {
        if (m_ends[end].isPlace)
            reached.emplace_back(m_ends[end].id, search.costOf(end));
    }
    return reached;
}

PlaceId RouteNetwork::nearestTo(const Position& start, const Travel& travel,
                                const std::function<bool(PlaceId)>& test) const {
    Search search(*this, start, travel);
    for (std::size_t end = search.settle(noLimit); end != none; end = search.settle(noLimit)) {
        if (m_ends[end].isPlace && search.costOf(end).unknown == 0 && test(m_ends[end].id))
            return m_ends[end].id;
    }
    return {};
}

std::map<PlaceId, double> RouteNetwork::distancesFrom(const Position& start, double limit, bool byWater) const {
    std::map<PlaceId, double> distances;
    const Travel travel{.byWater = byWater};
    Search search(*this, start, travel, true);
    for (std::size_t end = search.settle(limit); end != none && search.costOf(end).unknown == 0;
         end = search.settle(limit)) {
        if (m_ends[end].isPlace)
            distances.emplace(m_ends[end].id, search.costOf(end).days);
    }
    return distances;
}

std::optional<std::vector<WayLeg>> RouteNetwork::wayBetween(const Position& start, PlaceId goal,
                                                            const Travel& travel) const {
    Search search(*this, start, travel);
    for (std::size_t end = search.settle(noLimit); end != none; end = search.settle(noLimit)) {
        if (m_ends[end].id == goal)
            return search.legsTo(end);
    }
    return std::nullopt;
}

} // namespace warledger
