// The half of CampaignView.h that is drawn on the map.

#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Routes.h"
#include "core/campaign/war/Sieges.h"
#include "core/view/CampaignView.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"

namespace warledger {
namespace {

using Sites = std::map<PlaceId, MapView::Site>;

Sites sitesOn(const Knowledge& known, Day day) {
    const Campaign& campaign = known.campaign();
    Sites sites;
    for (const Place& place : campaign.places()) {
        if (!place.onMap || !known.knows(place.id))
            continue;
        MapView::Site& site = sites[place.id] = {place.id, place.name, {place.x, place.y}};
        site.population = place.population;
        site.walls = hasWalls(campaign, place.id, day);
        if (const Faction* holder = campaign.find(known.holderOn(place.id, day))) {
            site.holder = holder->name;
            site.colour = QColor(holder->colour);
        }
        if (const Siege* siege = siegeAt(campaign, place.id, day); siege && known.knows(*siege)) {
            site.besieger = campaign.nameOf(siege->besieger);
            site.besiegerColour = QColor(campaign.find(siege->besieger)->colour);
        }
    }
    return sites;
}

} // namespace

MapView mapViewOf(const Campaign& whole, Edition edition, Day day) {
    const Knowledge known = knowledgeOf(whole, edition, day);
    const Campaign& campaign = known.campaign();
    if (!known.isGm())
        day = campaign.today();
    MapView view{day, campaign.dateText(day)};
    Sites sites = sitesOn(known, day);
    std::vector<MapView::Site> roadside;
    for (const Army& army : campaign.armies()) {
        const bool isFollowed = known.follows(army.id);
        const Position position = isFollowed                     ? known.positions().positionOn(army.id, day)
                                  : isRetired(campaign, army.id) ? Position()
                                                                 : positionOf(campaign, known.lastSeen(army.id).place);
        if (!position.point || !sites.contains(position.from) || !sites.contains(position.to))
            continue;
        MapView::Force force{army.id, army.name, QColor(army.colour), known.sizeOf(army.id, day).total,
                             capitalised(describe(campaign, position))};
        force.emblem = emblemOf(army);
        if (!isFollowed && known.lastSeen(army.id).placeDay < day)
            force.seen =
                fill(Text::tr("seen %1"), campaign.settings().calendar.formatShort(known.lastSeen(army.id).placeDay));
        if (const MarchOrder* order = known.isInside(army.id) ? known.positions().marchOn(army.id, day) : nullptr) {
            force.way = known.positions().wayAhead(army.id, day);
            force.where += '\n' + fill(Text::tr("Reaches %1 on %2"), campaign.nameOf(order->stops.back().place),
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
        if (battle->day <= day && sites.contains(battle->place))
            sites[battle->place].battles.push_back(known.summaryOf(*battle));
    }
    for (const Route& route : campaign.table<Route>()) {
        if (Path path = pathOf(campaign, route); !path.empty())
            view.routes.push_back({route.id, std::move(path), route.kind});
    }
    view.kinds = campaign.settings().war.routeKinds;
    for (const Junction& junction : campaign.table<Junction>())
        view.junctions.push_back({junction.id, {junction.x, junction.y}});
    for (auto& [id, site] : sites)
        view.places.push_back(std::move(site));
    std::ranges::move(roadside, std::back_inserter(view.places));
    return view;
}

} // namespace warledger
