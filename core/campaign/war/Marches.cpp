#include "core/campaign/war/Marches.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Places.h"

#include <cmath>
#include <set>

namespace warledger {
namespace {

QString tenthsText(double value) {
    return Decimal::fromScaled(std::llround(value * 10) * (Decimal::scale / 10)).toString();
}

QString workingOf(const Campaign& campaign, const WayLeg& leg, Decimal pace) {
    const Name place = campaign.nameOf(leg.to);
    if (!leg.days)
        return fill(Text::tr("%1: distance unknown"), place);
    const QString days =
        tenthsText(*leg.days) == "1" ? Text::tr("1 day") : fill(Text::tr("%1 days"), tenthsText(*leg.days));
    QStringList kinds;
    std::set<double> paces;
    for (const Route* route : leg.routes) {
        kinds << kindOf(campaign, *route).name;
        paces.insert(paceOn(campaign, kindOf(campaign, *route), pace));
    }
    kinds.removeDuplicates();
    const bool isPlain = std::ranges::all_of(leg.routes, [](const Route* route) { return route->kind == 0; });
    const QString way = isPlain ? QString(place) : fill("%1 (%2)", place, joinedInOrder(kinds, ", "));
    if (!leg.length)
        return fill(leg.routes.empty() ? Text::tr("%1: %2") : Text::tr("%1: %2 by the route"), way, days);
    if (paces.size() > 1)
        return fill(Text::tr("%1: %2, %3"), way, distanceText(campaign, *leg.length), days);
    return fill(Text::tr("%1: %2 at %3 a day, %4"), way, distanceText(campaign, *leg.length),
                paces.empty() ? pace : Decimal::fromScaled(std::llround(*paces.begin() * Decimal::scale)), days);
}

/// By the routes, or else in one leg across country.
std::vector<WayLeg> legsBetween(const Campaign& campaign, const RouteNetwork& network, const Position& start,
                                PlaceId goal, const Travel& travel, QStringList& warnings) {
    if (std::optional<std::vector<WayLeg>> legs = network.wayBetween(start, goal, travel)) {
        QStringList walled;
        for (const WayLeg& leg : *legs) {
            if (leg.to != goal && travel.avoids(leg.to))
                walled << campaign.nameOf(leg.to);
        }
        if (!walled.isEmpty())
            warnings << fill(Text::tr("No route goes round the walls of %1, which the enemy holds."),
                             joinedInOrder(walled, ", "));
        return std::move(*legs);
    }
    const std::optional<double> length = distanceBetween(campaign, start, positionOf(campaign, goal));
    if (!travel.byWater && network.wayBetween(start, goal, {travel.pace, true}))
        warnings << fill(Text::tr("The only routes to %1 are by water. This way goes straight across the map."),
                         campaign.nameOf(goal));
    else if (start.point && pointOf(campaign, goal) && !campaign.table<Route>().isEmpty())
        warnings << fill(Text::tr("No route leads to %1. This way goes straight across the map."),
                         campaign.nameOf(goal));
    return {{goal, length ? std::optional(*length / travel.pace.toDouble()) : std::nullopt, length}};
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
                            const std::vector<PlaceId>& places, Decimal pace, const MarchChoices& choices) {
    const Campaign& campaign = positions.campaign();
    WL_TRY(validatePace(pace));
    if (places.empty() || std::ranges::any_of(places, [&](PlaceId place) { return !campaign.find(place); }))
        return fail(Text::tr("Say where the army marches to."));
    const RouteNetwork network(campaign);
    Travel travel = travelOf(positions, army, departs, choices.byWater);
    travel.pace = pace;
    MarchPlan plan;
    Position here = positions.positionOn(army, departs);
    double days = 0;
    for (const PlaceId place : places) {
        for (WayLeg& leg : legsBetween(campaign, network, here, place, travel, plan.warnings)) {
            if (const auto said = choices.legDays.find(leg.to); !leg.days && said != choices.legDays.end())
                leg.days = said->second.toDouble();
            if (!leg.days)
                plan.unknown.push_back({here.place(), leg.to,
                                        here.place() && leg.routes.size() == 1 ? leg.routes.front()->id : RouteId()});
            days += leg.days.value_or(1);
            if (days > limits::marchDays)
                return marchTooLong();
            plan.working << workingOf(campaign, leg, pace);
            // A hair over a whole number is an error of the mouse or of rounding, and no reason for another day.
            plan.stops.push_back(
                {leg.to, departs + std::max(1, static_cast<int>(std::ceil(days - 0.049))), std::move(leg.bends)});
            here = positionOf(campaign, leg.to);
        }
    }
    if (plan.stops.empty())
        return fail(fill(Text::tr("%1 is already at %2."), campaign.nameOf(army), campaign.nameOf(places.back())));
    return plan;
}

std::vector<PlaceId> wallsInTheWay(const ArmyPositions& positions, const MarchOrder& order, Day day) {
    std::vector<PlaceId> walled;
    for (const Waypoint& stop : order.stops) {
        if (&stop != &order.stops.back() && stop.day > day && hasWalls(positions.campaign(), stop.place, stop.day) &&
            travelOf(positions, order.army, stop.day).avoids(stop.place))
            walled.push_back(stop.place);
    }
    return walled;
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
        return overlap(
            Text::tr("%1 is marching to %2 from %3 until %4. Break off that march, or set out when it has arrived."),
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
