#include "core/campaign/war/RouteDrawing.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Routes.h"

namespace warledger {
namespace {

std::vector<MapPoint> storedPoints(const Path& points) {
    std::vector<MapPoint> stored;
    for (const QPointF point : points)
        stored.push_back({point.x(), point.y()});
    return stored;
}

Result<PlaceId> madeEnd(Campaign& campaign, const RouteEnd& end) {
    if (end.id)
        return end.id;
    if (!end.isOnRoute)
        return campaign.put(Junction{{}, end.point.x(), end.point.y()});
    // The route is looked for now, as the other end may just have cut it in two.
    RouteId nearest;
    double least = std::numeric_limits<double>::max();
    for (const Route& route : campaign.table<Route>()) {
        const Path path = pathOf(campaign, route);
        if (const double distance = path.empty() ? least : nearestOn(path, end.point, extentOf(campaign)).distance;
            distance < least) {
            least = distance;
            nearest = route.id;
        }
    }
    return makeJunction(campaign, nearest, end.point);
}

} // namespace

Result<PlaceId> drawRoute(Campaign& campaign, const RouteEnd& from, const Path& bends, const RouteEnd& to, int kind) {
    const Result<PlaceId> first = madeEnd(campaign, from);
    WL_TRY(first);
    Result<PlaceId> second = madeEnd(campaign, to);
    WL_TRY(second);
    Route route{.first = *first, .second = *second, .kind = kind, .bends = storedPoints(bends)};
    // Drawing a route again changes its course, and keeps the figures that the GM gave it.
    if (const Route* old = routeBetween(campaign, *first, *second, kind)) {
        route.id = old->id;
        route.length = old->length;
        route.days = old->days;
    }
    WL_TRY(putRoute(campaign, std::move(route)));
    return second;
}

Status setBends(Campaign& campaign, RouteId route, const Path& bends) {
    if (!campaign.table<Route>().find(route))
        return noLongerThere();
    Route bent = *campaign.table<Route>().find(route);
    bent.bends = storedPoints(bends);
    WL_TRY(putRoute(campaign, std::move(bent)));
    return {};
}

Status moveOnMap(Campaign& campaign, PlaceId end, QPointF point) {
    if (isJunction(campaign, end)) {
        campaign.put(Junction{end, point.x(), point.y()});
        return {};
    }
    if (!campaign.find(end))
        return noLongerThere();
    Place place = *campaign.find(end);
    place.onMap = true;
    place.x = point.x();
    place.y = point.y();
    campaign.put(place);
    return {};
}

Status putOnMap(Campaign& campaign, const QString& name, QPointF point) {
    const Result<PlaceId> place = placeNamed(campaign, name);
    WL_TRY(place);
    if (pointOf(campaign, *place))
        return fail(fill(Text::tr("%1 is on the map already."), campaign.nameOf(*place)));
    return moveOnMap(campaign, *place, point);
}

} // namespace warledger
