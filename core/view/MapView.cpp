// The half of CampaignView.h that is drawn on the map.

#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Sieges.h"
#include "core/view/CampaignView.h"
#include "core/view/WarKnowledge.h"
#include "core/view/Words.h"

namespace warledger {
namespace {

using Sites = std::map<PlaceId, MapView::Site>;

Sites sitesOn(const WarKnowledge& war, Day day) {
    const Campaign& campaign = war.campaign();
    Sites sites;
    for (const Place& place : campaign.places()) {
        if (!place.onMap || !war.known().knows(place.id))
            continue;
        MapView::Site& site = sites[place.id] = {place.id, war.known().clean(place.name), {place.x, place.y}};
        site.walls = place.walls;
        if (const Faction* holder = campaign.find(war.holderOn(place.id, day))) {
            site.holder = war.known().clean(holder->name);
            site.colour = QColor(holder->colour);
        }
        if (const Siege* siege = siegeAt(campaign, place.id, day); siege && war.knows(*siege)) {
            site.besieger = war.known().clean(campaign.nameOf(siege->besieger));
            site.besiegerColour = QColor(campaign.find(siege->besieger)->colour);
        }
    }
    return sites;
}

/// The stops that are left of a march, as far as they are on the map.
std::vector<QPointF> wayAhead(const MarchOrder& order, Day day, const Sites& sites) {
    std::vector<QPointF> way;
    for (const Waypoint& stop : order.stops) {
        if (stop.day > day && sites.contains(stop.place))
            way.push_back(sites.at(stop.place).position);
    }
    return way;
}

} // namespace

MapView mapViewOf(const Campaign& campaign, Audience audience, Day day) {
    const Knowledge known(campaign, audience);
    const WarKnowledge war(known);
    if (!known.isGm())
        day = std::min(day, campaign.today());
    MapView view{day, campaign.dateText(day)};
    Sites sites = sitesOn(war, day);
    std::vector<MapView::Site> roadside;
    const std::map<ArmyId, LastSeen> seen = war.lastSeenOn(day);
    for (const Army& army : campaign.armies()) {
        const auto last = seen.find(army.id);
        Position position = last == seen.end() ? Position() : positionOf(campaign, last->second.place);
        if (war.follows(army.id))
            position = war.positions().positionOn(army.id, day);
        if (!position.point || !sites.contains(position.from) || !sites.contains(position.to))
            continue;
        MapView::Force force{army.id, known.clean(army.name), QColor(army.colour),
                             Headcount::of(rosterOn(war.campaign(), army.id, day).headcount, known.isRough(army.id)),
                             capitalised(known.clean(describe(campaign, position)))};
        force.emblem = emblemOf(army);
        if (last != seen.end() && last->second.day < day)
            force.seen = fill(Text::tr("seen %1"), campaign.settings().calendar.formatShort(last->second.day));
        if (const MarchOrder* order = war.commands(army.id) ? war.positions().marchOn(army.id, day) : nullptr) {
            force.way = wayAhead(*order, day, sites);
            force.where +=
                '\n' + fill(Text::tr("Reaches %1 on %2"), known.clean(campaign.nameOf(order->stops.back().place)),
                            campaign.dateText(order->stops.back().day));
        }
        if (position.place()) {
            sites[position.to].armies.push_back(std::move(force));
        } else if (force.headcount.value > 0) {
            const auto isHere = [&](const MapView::Site& site) {
                return (site.position - *position.point).manhattanLength() < 1e-4;
            };
            auto site = std::ranges::find_if(roadside, isHere);
            if (site == roadside.end())
                site = roadside.insert(site, {{}, {}, *position.point});
            site->armies.push_back(std::move(force));
        }
    }
    for (const BattleRecord* battle : battlesInOrder(campaign)) {
        if (battle->day <= day && known.lists(*battle) && sites.contains(battle->place))
            sites[battle->place].battles.push_back(known.summaryOf(*battle));
    }
    for (const Route& route : campaign.table<Route>()) {
        if (sites.contains(route.first) && sites.contains(route.second))
            view.routes.emplace_back(sites[route.first].position, sites[route.second].position);
    }
    for (auto& [id, site] : sites)
        view.places.push_back(std::move(site));
    std::ranges::move(roadside, std::back_inserter(view.places));
    return view;
}

} // namespace warledger
