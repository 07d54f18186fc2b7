#include "core/campaign/war/RouteNetwork.h"

#include "core/campaign/Places.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/KeptForMap.h"
#include "core/campaign/war/Marches.h"

#include <QHash>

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

/// The ends and the routes, numbered from 0. It has all that a search needs of a route, so that a search stays in
/// little memory.
struct RouteNetwork::Graph {
    using Index = quint32;
    static constexpr Index none = std::numeric_limits<Index>::max();

    struct End {
        PlaceId id;
        Index lastRoad = none;
        bool isPlace = true;
    };
    struct Road {
        std::array<Index, 2> ends{};
        std::array<Index, 2> next{}; ///< the road before this one at each of its ends
        double figure = 0;           ///< its days if it gives them, or else its length. Less than 0 where unknown
        quint16 kind = 0;
        bool givesDays = false;
    };
    /// The corners of a box round a route. One that is off the map holds no point.
    struct Box {
        float left = 2;
        float top = 2;
        float right = -1;
        float bottom = -1;

        bool holds(QPointF point) const {
            constexpr double margin = 1e-4;
            return std::max({left - point.x(), top - point.y(), point.x() - right, point.y() - bottom}) < margin;
        }
    };

    explicit Graph(const Campaign& campaign) : table(campaign.table<Route>()) {
        for (const Place& place : campaign.places())
            ends.push_back({place.id});
        for (const Junction& junction : campaign.table<Junction>())
            ends.push_back({junction.id, none, false});
        for (Index at = 0; at < ends.size(); ++at)
            indices.emplace(ends[at].id.value, at);
        for (const Route& route : table) {
            const auto at = static_cast<Index>(roads.size());
            const Index first = indices.value(route.first.value);
            const Index second = indices.value(route.second.value);
            roads.push_back({{first, second},
                             {std::exchange(ends[first].lastRoad, at), std::exchange(ends[second].lastRoad, at)},
                             route.days ? route.days->toDouble() : lengthOf(campaign, route).value_or(-1),
                             static_cast<quint16>(route.kind),
                             route.days.has_value()});
            routes.push_back(&route);
            Box& box = boxes.emplace_back();
            for (const QPointF point : pathOf(campaign, route)) {
                const auto x = static_cast<float>(point.x());
                const auto y = static_cast<float>(point.y());
                box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x), std::max(box.bottom, y)};
            }
        }
    }

    Table<Route> table; ///< which `routes` point into
    std::vector<End> ends;
    QHash<qint64, Index> indices; ///< of the ends, by id
    std::vector<Road> roads;
    std::vector<const Route*> routes; ///< by road
    std::vector<Box> boxes;           ///< by road
};

/// Dijkstra's search, which settles the ends one by one, the cheapest first.
class RouteNetwork::Search {
public:
    using Index = Graph::Index;
    using Road = Graph::Road;
    static constexpr Index none = Graph::none;

    struct Cost {
        int avoided = 0;
        int unknown = 0;
        double days = 0; ///< without the routes of unknown length
        auto operator<=>(const Cost&) const = default;
    };

    Search(const RouteNetwork& network, const Position& start, const Travel& travel)
        : m_graph(*network.m_graph), m_campaign(network.m_campaign), m_travel(travel), m_steps(m_graph.ends.size()) {
        for (const RouteKind& kind : m_campaign.settings().war.routeKinds)
            m_kinds.push_back({paceOn(m_campaign, kind, travel.pace), kind.water});
        if (const Index end = m_graph.indices.value(start.place().value, none); end != none)
            offer(end, {Cost()});
        else if (start && !start.place())
            leaveRoad(start);
    }

    /// The next end, or `none`.
    Index settle() {
        while (!m_open.empty()) {
            auto [cost, end] = m_open.top();
            m_open.pop();
            if (cost != m_steps[end].cost)
                continue;
            const Graph::End& here = m_graph.ends[end];
            if (m_steps[end].road != none && here.isPlace && m_travel.avoids && m_travel.avoids(here.id))
                ++cost.avoided;
            for (Index at = here.lastRoad; at != none;) {
                const Road& road = m_graph.roads[at];
                const std::size_t side = road.ends[0] == end ? 0 : 1;
                if (m_travel.byWater || !isWater(road))
                    walk(at, 1 - side, static_cast<double>(side), end, cost);
                at = road.next[side];
            }
            return end;
        }
        return none;
    }

    Cost costOf(Index end) const { return m_steps[end].cost; }

    std::vector<WayLeg> legsTo(Index goal) const {
        std::vector<Index> ends;
        for (Index end = goal; end != none && m_steps[end].road != none; end = m_steps[end].before)
            ends.push_back(end);
        std::ranges::reverse(ends);
        std::vector<WayLeg> legs;
        WayLeg leg{{}, 0.0, 0.0};
        for (const Index end : ends) {
            addStep(leg, end);
            if (const Graph::End& here = m_graph.ends[end]; here.isPlace) {
                leg.to = here.id;
                legs.push_back(std::exchange(leg, {{}, 0.0, 0.0}));
            } else if (const std::optional<QPointF> point = pointOf(m_campaign, here.id)) {
                leg.bends.push_back({point->x(), point->y()});
            }
        }
        return legs;
    }

private:
    /// The best way so far to an end.
    struct Step {
        Cost cost{.avoided = std::numeric_limits<int>::max()}; ///< worse than any way, until there is one
        Index road = none;
        Index before = none;
        double joins = 0; ///< the share of the road, from its first end, at which it is entered
    };
    struct Kind {
        double pace = 1;
        bool isWater = false;
    };

    bool isWater(const Road& road) const { return m_kinds[road.kind].isWater; }

    std::optional<double> daysOn(const Road& road) const {
        if (road.figure < 0)
            return std::nullopt;
        return road.givesDays ? road.figure : road.figure / m_kinds[road.kind].pace;
    }

    void offer(Index end, const Step& step) {
        if (step.cost < m_steps[end].cost) {
            m_steps[end] = step;
            m_open.emplace(step.cost, end);
        }
    }

    void walk(Index at, std::size_t towards, double joins, Index before, Cost cost) {
        const Road& road = m_graph.roads[at];
        if (const std::optional<double> whole = daysOn(road))
            cost.days += *whole * std::abs(static_cast<double>(towards) - joins);
        else
            ++cost.unknown;
        offer(road.ends[towards], {cost, at, before, joins});
    }

    /// An army between places can make for either end of the route that it is on, even if that is water.
    void leaveRoad(const Position& start) {
        const QSizeF extent = extentOf(m_campaign);
        std::vector<std::pair<Index, double>> under;
        for (Index at = 0; start.point && at < m_graph.boxes.size(); ++at) {
            if (!m_graph.boxes[at].holds(*start.point))
                continue;
            const NearestPoint nearest = nearestOn(pathOf(m_campaign, *m_graph.routes[at]), *start.point, extent);
            if (nearest.distance < sameSpot * extent.width())
                under.emplace_back(at, nearest.share);
        }
        // One that stands on a bridge is not thereby afloat.
        const auto isAfloat = [&](const auto& on) { return isWater(m_graph.roads[on.first]); };
        if (!m_travel.byWater && !std::ranges::all_of(under, isAfloat))
            std::erase_if(under, isAfloat);
        for (const auto& [at, share] : under.empty() ? roadsBetween(start) : under) {
            walk(at, 0, share, none, {});
            walk(at, 1, share, none, {});
        }
    }

    /// With the share of each at which the army is. The route may be off the map, or have been redrawn since it set
    /// out.
    std::vector<std::pair<Index, double>> roadsBetween(const Position& start) const {
        std::vector<std::pair<Index, double>> between;
        const Index from = m_graph.indices.value(start.from.value, none);
        for (Index at = from == none ? none : m_graph.ends[from].lastRoad; at != none;) {
            const Road& road = m_graph.roads[at];
            const std::size_t side = road.ends[0] == from ? 0 : 1;
            if (m_graph.ends[road.ends[1 - side]].id == start.to && (m_travel.byWater || !isWater(road)))
                between.emplace_back(at, side == 0 ? start.share : 1 - start.share);
            at = road.next[side];
        }
        std::ranges::reverse(between);
        return between;
    }

    void addStep(WayLeg& leg, Index end) const {
        const Step& step = m_steps[end];
        const Road& road = m_graph.roads[step.road];
        const double leaves = road.ends[0] == end ? 0 : 1;
        const auto add = [share = std::abs(leaves - step.joins)](std::optional<double>& sum,
                                                                 std::optional<double> whole) {
            sum = sum && whole ? std::optional(*sum + *whole * share) : std::nullopt;
        };
        add(leg.days, daysOn(road));
        add(leg.length, road.givesDays || road.figure < 0 ? std::nullopt : std::optional(road.figure));
        leg.routes.push_back(m_graph.routes[step.road]);
        if (const Path path = pathOf(m_campaign, *leg.routes.back()); !path.empty()) {
            const std::vector<MapPoint> bends = bendsOf(partOf(path, step.joins, leaves, extentOf(m_campaign)));
            leg.bends.insert(leg.bends.end(), bends.begin(), bends.end());
        }
    }

    using Offer = std::pair<Cost, Index>;

    const Graph& m_graph;
    const Campaign& m_campaign;
    const Travel& m_travel;
    std::vector<Kind> m_kinds;
    std::vector<Step> m_steps; ///< by end
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> m_open;
};

RouteNetwork::RouteNetwork(const Campaign& campaign) : m_campaign(campaign) {
    static KeptForMap<Graph, std::pair<double, double>> kept;
    const WarRules& rules = campaign.settings().war;
    m_graph = kept.get(campaign, {rules.mapWidth, rules.mapHeight}, [&] { return Graph(campaign); });
}

PlaceId RouteNetwork::nearestTo(const Position& start, const Travel& travel,
                                const std::function<bool(PlaceId)>& test) const {
    Search search(*this, start, travel);
    for (Graph::Index end = search.settle(); end != Graph::none; end = search.settle()) {
        if (const Graph::End& here = m_graph->ends[end];
            here.isPlace && search.costOf(end).unknown == 0 && test(here.id))
            return here.id;
    }
    return {};
}

std::optional<std::vector<WayLeg>> RouteNetwork::wayBetween(const Position& start, PlaceId goal,
                                                            const Travel& travel) const {
    Search search(*this, start, travel);
    for (Graph::Index end = search.settle(); end != Graph::none; end = search.settle()) {
        if (m_graph->ends[end].id == goal)
            return search.legsTo(end);
    }
    return std::nullopt;
}

} // namespace warledger
