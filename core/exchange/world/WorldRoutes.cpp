#include "core/exchange/world/WorldRoutes.h"

#include "core/campaign/war/Routes.h"
#include "core/campaign/war/Sorting.h"

#include <cmath>
#include <span>

namespace warledger {
namespace {

/// The cells that ways pass through, each joined to the next. Land and water meet only in a town.
class CellNetwork {
public:
    CellNetwork(Campaign& campaign, QSizeF size, WorldTotals& totals)
        : m_campaign(campaign), m_size(size), m_totals(totals) {
        for (const Junction& junction : campaign.table<Junction>())
            m_oldJunctions.emplace(std::pair(junction.x, junction.y), junction.id);
        for (const Route& route : campaign.table<Route>())
            m_oldRoutes.emplace(std::minmax(route.first, route.second), route.kind);
    }

    void addTown(const World::Town& town, PlaceId place) {
        if (!town.cell || !town.at || !m_towns.emplace(*town.cell, m_nodes.size()).second)
            return;
        m_nodes.push_back({*town.at, place});
    }

    void addWay(const World::Way& way, int kind) {
        std::optional<std::size_t> last;
        for (const auto& [cell, point] : way.cells) {
            const auto town = m_towns.find(cell);
            const std::size_t node = town != m_towns.end()
                                         ? town->second
                                         : m_cells.emplace(std::pair(cell, way.water), m_nodes.size()).first->second;
            if (node == m_nodes.size())
                m_nodes.push_back({point});
            if (last && *last != node) {
                m_nodes[node].links.emplace(*last, kind);
                m_nodes[*last].links.emplace(node, kind);
            }
            last = node;
        }
    }

    void write() {
        cutDeadEnds();
        std::vector<Chain> chains = chainsFromPlaces();
        // Of two routes of one kind between the same ends, the second gets a junction, so it must have a bend to spare.
        sortStably(chains, [](const Chain& chain) { return chain.nodes.size(); });
        for (const Chain& chain : chains)
            writeChain(chain.nodes, chain.kind);
    }

private:
    using Link = std::pair<std::size_t, int>; ///< the other node, and the kind of route
    struct Node {
        QPointF at;
        PlaceId end; ///< a place, or once it is written a junction
        std::set<Link> links;
    };
    struct Chain {
        std::vector<std::size_t> nodes;
        int kind = 0;
    };

    void cutDeadEnds() {
        for (std::size_t first = 0; first < m_nodes.size(); ++first) {
            for (std::size_t at = first; !m_nodes[at].end && m_nodes[at].links.size() == 1;) {
                const auto [next, kind] = *m_nodes[at].links.begin();
                m_nodes[at].links.clear();
                m_nodes[next].links.erase({at, kind});
                at = next;
            }
        }
    }

    /// Takes the links apart into runs from one place or fork to the next. What no place leads to is left behind.
    std::vector<Chain> chainsFromPlaces() {
        std::vector<bool> isBend;
        std::vector<std::size_t> open;
        for (const Node& node : m_nodes) {
            if (node.end)
                open.push_back(isBend.size());
            isBend.push_back(!node.end && node.links.size() == 2 &&
                             node.links.begin()->second == node.links.rbegin()->second);
        }
        std::vector<Chain> chains;
        for (std::size_t next = 0; next < open.size(); ++next) {
            while (!m_nodes[open[next]].links.empty()) {
                Chain chain{{open[next]}};
                do {
                    const std::size_t from = chain.nodes.back();
                    const auto [to, kind] = m_nodes[from].links.extract(m_nodes[from].links.begin()).value();
                    m_nodes[to].links.erase({from, kind});
                    chain.nodes.push_back(to);
                    chain.kind = kind;
                } while (isBend[chain.nodes.back()]);
                open.push_back(chain.nodes.back());
                if (chain.nodes.front() != chain.nodes.back())
                    chains.push_back(std::move(chain));
            }
        }
        return chains;
    }

    PlaceId endAt(std::size_t index) {
        Node& node = m_nodes[index];
        if (node.end)
            return node.end;
        const MapPoint at = shareOf(node.at, m_size);
        if (const auto old = m_oldJunctions.find({at.x, at.y}); old != m_oldJunctions.end())
            return node.end = m_oldJunctions.extract(old).mapped();
        ++m_totals.junctions;
        return node.end = m_campaign.put(Junction{{}, at.x, at.y});
    }

    void writeChain(std::span<const std::size_t> nodes, int kind) {
        Route route{.first = endAt(nodes.front()), .second = endAt(nodes.back()), .kind = kind};
        const std::pair<PlaceId, PlaceId> ends = std::minmax(route.first, route.second);
        if (std::ssize(nodes) > limits::bends || (!m_written.emplace(ends, kind).second && nodes.size() > 2)) {
            writeChain(nodes.first(nodes.size() / 2 + 1), kind);
            writeChain(nodes.subspan(nodes.size() / 2), kind);
        } else if (route.first != route.second && m_oldRoutes.emplace(ends, kind).second) {
            for (const std::size_t node : nodes.subspan(1, nodes.size() - 2))
                route.bends.push_back(shareOf(m_nodes[node].at, m_size));
            m_campaign.put(std::move(route));
            ++m_totals.routes;
        }
    }

    using RouteKey = std::pair<std::pair<PlaceId, PlaceId>, int>;

    Campaign& m_campaign;
    QSizeF m_size;
    WorldTotals& m_totals;
    std::vector<Node> m_nodes;
    std::map<qint64, std::size_t> m_towns;                  ///< their nodes, by cell
    std::map<std::pair<qint64, bool>, std::size_t> m_cells; ///< the other nodes, by cell and whether on water
    std::multimap<std::pair<double, double>, PlaceId> m_oldJunctions;
    std::set<RouteKey> m_oldRoutes;
    std::set<RouteKey> m_written;
};

Result<int> routeKindFor(Campaign& campaign, const World::Way& way) {
    if (const std::optional<int> known = findRouteKind(campaign, way.kind))
        return *known;
    const std::vector<RouteKind> usual = WarRules().routeKinds;
    const auto like = std::ranges::find(usual, way.kind, &RouteKind::name);
    return putRouteKind(campaign, like == usual.end() ? RouteKind{.name = way.kind, .water = way.water} : *like);
}

} // namespace

MapPoint shareOf(QPointF pixel, QSizeF size) {
    // Five places are finer than any picture's pixels, and keep the stored text short.
    const auto share = [](double part, double whole) {
        return std::round(std::clamp(part / whole, 0.0, 1.0) * 1e5) / 1e5;
    };
    return {share(pixel.x(), size.width()), share(pixel.y(), size.height())};
}

Status addRoutes(Campaign& campaign, const World& world, const std::vector<PlaceId>& places, QSizeF size,
                 WorldTotals& totals) {
    CellNetwork network(campaign, size, totals);
    for (std::size_t at = 0; at < places.size(); ++at)
        network.addTown(world.towns[at], places[at]);
    for (const World::Way& way : world.ways) {
        const Result<int> kind = routeKindFor(campaign, way);
        WL_TRY(kind);
        network.addWay(way, *kind);
    }
    network.write();
    dropLoneJunctions(campaign);
    return {};
}

} // namespace warledger
