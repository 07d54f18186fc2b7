#include "core/campaign/war/Marches.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"

#include <cmath>
#include <set>

namespace warledger {
namespace {

QString tenthsText(double value) {
    return Decimal::fromScaled(std::llround(value * 10) * (Decimal::scale / 10)).toString();
}

struct Leg {
    PlaceId to;
    double days = 1;
    std::optional<double> length;
    bool guessed = false;
};

class Pathfinder {
public:
    Pathfinder(const Campaign& campaign, Decimal pace) : m_campaign(campaign), m_pace(pace.toDouble()) {
        for (const Route& route : campaign.table<Route>()) {
            m_routes.emplace(route.first, &route);
            m_routes.emplace(route.second, &route);
        }
    }

    std::vector<Leg> between(const Position& start, PlaceId goal) const {
        std::map<PlaceId, std::pair<PlaceId, Leg>> cameBy;
        std::map<PlaceId, double> soonest;
        std::set<std::pair<double, PlaceId>> open;
        const auto reach = [&](PlaceId from, double days, const Leg& leg) {
            if (const auto known = soonest.find(leg.to); known != soonest.end() && known->second <= days + leg.days)
                return;
            soonest[leg.to] = days + leg.days;
            cameBy[leg.to] = {from, leg};
            open.emplace(days + leg.days, leg.to);
        };
        if (start.place()) {
            reach({}, 0, {start.place(), 0});
        } else if (const Route* road = routeBetween(m_campaign, start.from, start.to)) {
            reach({}, 0, along(*road, start.from, start.share));
            reach({}, 0, along(*road, start.to, 1 - start.share));
        }
        while (!open.empty() && open.begin()->second != goal) {
            const auto [days, place] = open.extract(open.begin()).value();
            for (auto [route, end] = m_routes.equal_range(place); route != end; ++route) {
                const Route& road = *route->second;
                reach(place, days, along(road, road.first == place ? road.second : road.first, 1));
            }
        }
        if (!cameBy.contains(goal))
            return {over(goal, distanceBetween(m_campaign, start, positionOf(m_campaign, goal)), 1)};
        std::vector<Leg> legs;
        for (PlaceId place = goal; place && place != start.place(); place = cameBy[place].first)
            legs.push_back(cameBy[place].second);
        std::ranges::reverse(legs);
        return legs;
    }

private:
    Leg over(PlaceId to, std::optional<double> length, double share) const {
        return length ? Leg{to, *length * share / m_pace, *length * share} : Leg{to, share, {}, true};
    }
    Leg along(const Route& route, PlaceId to, double share) const {
        if (route.days)
            return {to, route.days->toDouble() * share};
        if (route.length)
            return over(to, route.length->toDouble(), share);
        return over(
            to, distanceBetween(m_campaign, positionOf(m_campaign, route.first), positionOf(m_campaign, route.second)),
            share);
    }

    const Campaign& m_campaign;
    double m_pace;
    std::multimap<PlaceId, const Route*> m_routes;
};

QString workingOf(const Campaign& campaign, const Leg& leg, Decimal pace) {
    const QString place = campaign.nameOf(leg.to);
    const QString days =
        tenthsText(leg.days) == "1" ? Text::tr("1 day") : fill(Text::tr("%1 days"), tenthsText(leg.days));
    if (leg.guessed)
        return fill(Text::tr("%1: distance unknown, so %2"), place, days);
    if (!leg.length)
        return fill(Text::tr("%1: %2 by the route"), place, days);
    return fill(Text::tr("%1: %2 at %3 a day, %4"), place, distanceText(campaign, *leg.length), pace, days);
}

tl::unexpected<Error> marchTooLong() {
    return fail(fill(Text::tr("A march can take %1 days at most."), limits::marchDays));
}

} // namespace

Status setScale(Campaign& campaign, QPointF from, QPointF to, double aspect, Decimal distance) {
    if (distance <= Decimal())
        return fail(Text::tr("The distance must be more than 0."));
    const double across = std::hypot(to.x() - from.x(), (to.y() - from.y()) * aspect);
    if (!(across >= 0.005))
        return fail(Text::tr("Drag a longer line, so that the scale is accurate."));
    Settings settings = campaign.settings();
    settings.war.mapWidth = distance.toDouble() / across;
    settings.war.mapHeight = settings.war.mapWidth * aspect;
    if (std::max(settings.war.mapWidth, settings.war.mapHeight) > limits::distance.toDouble())
        return fail(
            fill(Text::tr("A map can be %1 across at most."), distanceText(campaign, limits::distance.toDouble())));
    campaign.put(settings);
    return {};
}

std::optional<double> distanceBetween(const Campaign& campaign, const Position& from, const Position& to) {
    const WarRules& rules = campaign.settings().war;
    if (rules.mapWidth <= 0 || !from.point || !to.point)
        return std::nullopt;
    const QPointF way = *to.point - *from.point;
    return std::hypot(way.x() * rules.mapWidth, way.y() * rules.mapHeight);
}

QString distanceText(const Campaign& campaign, double distance) {
    return tenthsText(distance) + ' ' + campaign.settings().war.distanceUnit;
}

Status validatePace(Decimal pace) {
    if (pace <= Decimal() || pace > limits::distance)
        return fail(fill(Text::tr("A pace must be more than 0, and %1 a day at most."), limits::distance));
    return {};
}

Decimal paceOf(const Campaign& campaign, ArmyId army) {
    const Army* row = campaign.find(army);
    return row && row->pace ? *row->pace : campaign.settings().war.pace;
}

Result<MarchPlan> planMarch(const ArmyPositions& positions, ArmyId army, Day departs,
                            const std::vector<PlaceId>& places, Decimal pace) {
    const Campaign& campaign = positions.campaign();
    WL_TRY(validatePace(pace));
    if (places.empty() || std::ranges::any_of(places, [&](PlaceId place) { return !campaign.find(place); }))
        return fail(Text::tr("Say where the army marches to."));
    const Pathfinder finder(campaign, pace);
    MarchPlan plan;
    Position here = positions.positionOn(army, departs);
    double days = 0;
    for (const PlaceId place : places) {
        for (const Leg& leg : finder.between(here, place)) {
            days += leg.days;
            if (days > limits::marchDays)
                return marchTooLong();
            // A hair over a whole number is an error of the mouse or of rounding, and no reason for another day.
            plan.stops.push_back({leg.to, departs + std::max(1, static_cast<int>(std::ceil(days - 0.049)))});
            plan.working << workingOf(campaign, leg, pace);
            plan.guessed = plan.guessed || leg.guessed;
        }
        here = positionOf(campaign, place);
    }
    if (plan.stops.empty())
        return fail(fill(Text::tr("%1 is already at %2."), campaign.nameOf(army), campaign.nameOf(places.back())));
    return plan;
}

Result<std::vector<Waypoint>> arrivingOn(std::vector<Waypoint> stops, Day departs, Day arrives) {
    if (arrives <= departs)
        return fail(Text::tr("An army must arrive at least a day after it sets out."));
    if (arrives - departs > limits::marchDays)
        return marchTooLong();
    const qint64 planned = stops.empty() ? 1 : std::max(1, stops.back().day - departs);
    for (Waypoint& stop : stops) {
        const qint64 days = divideRounded(qint64{std::max(0, stop.day - departs)} * (arrives - departs), planned);
        stop.day = departs + static_cast<int>(std::max<qint64>(1, days));
    }
    return stops;
}

Status checkOverlap(const ArmyPositions& positions, const MarchOrder& order, bool turns) {
    const Campaign& campaign = positions.campaign();
    const auto overlap = [&](const QString& pattern, const MarchOrder& other) {
        return fail(fill(pattern, campaign.nameOf(order.army), campaign.nameOf(other.stops.back().place),
                         campaign.dateText(other.day), campaign.dateText(other.stops.back().day)));
    };
    if (const MarchOrder* present = positions.marchOn(order.army, order.day); present && !turns)
        return overlap(Text::tr("%1 is marching to %2 from %3 until %4. Turn it, or set out when it has arrived."),
                       *present);
    for (const MarchOrder* later : campaign.table<MarchOrder>().of(order.army)) {
        if (!later->stops.empty() && later->day > order.day && later->day < order.stops.back().day)
            return overlap(Text::tr("%1 has orders to march to %2 from %3 until %4, which this march would overlap."),
                           *later);
    }
    return {};
}

Result<OrderId> orderMarch(Campaign& campaign, const MarchOrder& order, bool turns) {
    if (!campaign.find(order.army))
        return noLongerThere();
    if (order.stops.empty())
        return fail(Text::tr("Say where the army marches to."));
    WL_TRY(validateDay(order.day));
    WL_TRY(arrivingOn(order.stops, order.day, order.stops.back().day));
    campaign.erase<MarchOrder>(order.id);
    const ArmyPositions positions(campaign);
    WL_TRY(checkOverlap(positions, order, turns));
    for (const MarchOrder* other : positions.campaign().table<MarchOrder>().of(order.army)) {
        // This order takes the place of one from the same day, and a halt meant for an older march is void.
        if (other->stops.empty() ? !order.id && other->day > order.day && other->day < order.stops.back().day
                                 : other->day == order.day)
            campaign.erase<MarchOrder>(other->id);
    }
    return campaign.put(order);
}

Status haltMarch(Campaign& campaign, ArmyId army, Day day, double early, PlaceId shortOf) {
    const ArmyPositions positions(campaign);
    const MarchOrder* order = positions.marchOn(army, early > 0 ? day - 1 : day);
    if (!order)
        return fail(fill(Text::tr("%1 is not on the march on %2."), campaign.nameOf(army), campaign.dateText(day)));
    if (order->day == day) {
        campaign.erase<MarchOrder>(order->id);
        if (!ArmyPositions(campaign).marchOn(army, day))
            return {};
    }
    campaign.put(MarchOrder{.army = army, .day = day, .early = early, .shortOf = shortOf});
    return {};
}

} // namespace warledger
