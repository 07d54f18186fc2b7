#include "core/campaign/war/Routes.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/WarChecks.h"

#include <cmath>
#include <set>

namespace warledger {
namespace {

/// Leaves that share of the figure, and returns the rest. Neither is ever 0.
std::optional<Decimal> cutFigure(std::optional<Decimal>& figure, double share) {
    if (!figure)
        return std::nullopt;
    const Decimal whole = *figure;
    const Decimal least = Decimal::fromScaled(1);
    figure = std::max(least, Decimal::fromScaled(std::llround(whole.toDouble() * share * Decimal::scale)));
    return std::max(least, Decimal::fromScaled(whole.scaled() - figure->scaled()));
}

/// Gives the new bends of a route to the legs that run along the whole of it and are not over.
void followRedrawing(Campaign& campaign, const Route& old, const Route& now) {
    Path from = pathOf(campaign, old);
    Path to = pathOf(campaign, now);
    if (old.first == now.second)
        std::ranges::reverse(to);
    if (from.empty() || from == to || std::minmax(old.first, old.second) != std::minmax(now.first, now.second))
        return;
    const ArmyPositions positions(campaign);
    for (const auto& [army, track] : positions.tracks()) {
        for (const Stretch& leg : track) {
            if (!leg.moving || leg.ends <= campaign.today() || (kindOf(campaign, old).water && !leg.order->byWater))
                continue;
            Path path = leg.path();
            for (int way = 0; way < 2; ++way, std::ranges::reverse(from), std::ranges::reverse(to)) {
                const auto part = std::ranges::search(path, from, isOneSpot);
                if (part.empty())
                    continue;
                path.insert(path.erase(part.begin(), part.end()), to.begin(), to.end());
                MarchOrder order = *campaign.table<MarchOrder>().find(leg.order->id);
                order.stops[static_cast<std::size_t>(leg.stop - leg.order->stops.data())].bends = bendsOf(path);
                campaign.put(std::move(order));
            }
        }
    }
}

} // namespace

std::optional<QPointF> pointOf(const Campaign& campaign, PlaceId end) {
    if (const Place* place = campaign.find(end))
        return place->onMap ? std::optional(QPointF(place->x, place->y)) : std::nullopt;
    const Junction* junction = campaign.table<Junction>().find(end);
    return junction ? std::optional(QPointF(junction->x, junction->y)) : std::nullopt;
}

bool isJunction(const Campaign& campaign, PlaceId end) {
    return campaign.table<Junction>().find(end) != nullptr;
}

const RouteKind& kindOf(const Campaign& campaign, const Route& route) {
    return campaign.settings().war.routeKinds.at(static_cast<std::size_t>(route.kind));
}

std::optional<int> findRouteKind(const Campaign& campaign, const QString& name) {
    const std::vector<RouteKind>& kinds = campaign.settings().war.routeKinds;
    const auto found = std::ranges::find_if(kinds, [&](const RouteKind& kind) { return isSameName(kind.name, name); });
    return found == kinds.end() ? std::nullopt : std::optional(static_cast<int>(found - kinds.begin()));
}

Result<int> putRouteKind(Campaign& campaign, const RouteKind& kind, std::optional<int> position) {
    Settings settings = campaign.settings();
    std::vector<RouteKind>& kinds = settings.war.routeKinds;
    if (position && (*position < 0 || *position >= std::ssize(kinds)))
        return noLongerThere();
    const int at = position.value_or(static_cast<int>(kinds.size()));
    (position ? kinds[static_cast<std::size_t>(at)] : kinds.emplace_back()) = kind;
    WL_TRY(check(campaign, settings.war));
    campaign.put(settings);
    return at;
}

Status removeRouteKind(Campaign& campaign, int position) {
    const Campaign before = campaign;
    Settings settings = before.settings();
    std::vector<RouteKind>& kinds = settings.war.routeKinds;
    if (position < 0 || position >= std::ssize(kinds))
        return noLongerThere();
    if (std::ranges::count(before.table<Route>(), position, &Route::kind) > 0)
        return fail(fill(Text::tr("Some routes are of the kind %1. Give them another kind first."),
                         kinds[static_cast<std::size_t>(position)].name));
    if (kinds.size() == 1)
        return fail(Text::tr("There must be at least one kind of route."));
    kinds.erase(kinds.begin() + position);
    campaign.put(settings);
    for (Route route : before.table<Route>()) {
        if (route.kind-- > position)
            campaign.put(std::move(route));
    }
    return {};
}

bool hasWaterRoutes(const Campaign& campaign) {
    return std::ranges::any_of(campaign.table<Route>(),
                               [&](const Route& route) { return kindOf(campaign, route).water; });
}

double paceOn(const Campaign& campaign, const RouteKind& kind, Decimal pace) {
    if (kind.pace)
        return kind.pace->toDouble();
    return (kind.water ? campaign.settings().war.pace : pace).toDouble() * kind.percent / 100;
}

Path pathOf(const Campaign& campaign, const Route& route) {
    const std::optional<QPointF> from = pointOf(campaign, route.first);
    const std::optional<QPointF> to = pointOf(campaign, route.second);
    return from && to ? pathThrough(*from, route.bends, *to) : Path();
}

std::optional<double> lengthOf(const Campaign& campaign, const Route& route) {
    if (route.length)
        return route.length->toDouble();
    const Path path = campaign.settings().war.mapWidth > 0 ? pathOf(campaign, route) : Path();
    return path.empty() ? std::nullopt : std::optional(lengthOf(path, extentOf(campaign)));
}

std::optional<double> daysOn(const Campaign& campaign, const Route& route, Decimal pace) {
    if (route.days)
        return route.days->toDouble();
    const std::optional<double> length = lengthOf(campaign, route);
    return length ? std::optional(*length / paceOn(campaign, kindOf(campaign, route), pace)) : std::nullopt;
}

const Route* routeBetween(const Campaign& campaign, PlaceId one, PlaceId other, std::optional<int> kind) {
    for (const auto& [first, second] : {std::pair(one, other), std::pair(other, one)}) {
        for (const Route* route : campaign.table<Route>().of(first)) {
            if (route->second == second && route->kind == kind.value_or(route->kind))
                return route;
        }
    }
    return nullptr;
}

Result<RouteId> putRoute(Campaign& campaign, Route route) {
    if (!route.first || !route.second)
        return fail(Text::tr("A route joins two different places."));
    WL_TRY(check(campaign, route));
    if (const Route* old = route.id ? campaign.table<Route>().find(route.id)
                                    : routeBetween(campaign, route.first, route.second, route.kind))
        followRedrawing(campaign, *old, route);
    campaign.erase<Route>(route.id);
    if (const Route* old = routeBetween(campaign, route.first, route.second, route.kind))
        campaign.erase<Route>(old->id);
    return campaign.put(std::move(route));
}

Status removeRoute(Campaign& campaign, RouteId route) {
    if (!campaign.table<Route>().find(route))
        return noLongerThere();
    campaign.erase<Route>(route);
    dropLoneJunctions(campaign);
    return {};
}

void dropLoneJunctions(Campaign& campaign) {
    const Table<Junction> junctions = campaign.table<Junction>();
    if (junctions.isEmpty())
        return;
    std::set<PlaceId> ends;
    for (const Route& route : campaign.table<Route>())
        ends.insert({route.first, route.second});
    for (const Junction& junction : junctions) {
        if (!ends.contains(junction.id))
            campaign.erase<Junction>(junction.id);
    }
}

Result<PlaceId> makeJunction(Campaign& campaign, RouteId route, QPointF point) {
    if (!campaign.table<Route>().find(route))
        return noLongerThere();
    Route head = *campaign.table<Route>().find(route);
    const Path path = pathOf(campaign, head);
    if (path.empty())
        return fail(Text::tr("Only a route that is on the map can have a junction."));
    const QSizeF extent = extentOf(campaign);
    const double share = nearestOn(path, point, extent).share;
    if (share < 1e-6 || share > 1 - 1e-6)
        return share < 0.5 ? head.first : head.second;
    const QPointF at = pointAlong(path, share, extent);
    const PlaceId junction = campaign.put(Junction{{}, at.x(), at.y()});
    campaign.put(Route{{},
                       junction,
                       head.second,
                       cutFigure(head.length, share),
                       cutFigure(head.days, share),
                       head.kind,
                       bendsOf(partOf(path, share, 1, extent))});
    head.second = junction;
    head.bends = bendsOf(partOf(path, 0, share, extent));
    campaign.put(std::move(head));
    return junction;
}

} // namespace warledger
