#include "core/campaign/war/SupplyLines.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Routes.h"
#include "core/campaign/war/Sieges.h"
#include "core/campaign/war/Spans.h"

#include <QHash>

#include <deque>

namespace warledger {
namespace {

using SupplyState = SupplySpell::State;

/// Judges a standing order on one day, and says on which later day the answer may first be another. So the cost follows
/// what happens along the way, and not the days or the rest of the war.
class SupplyScout {
public:
    explicit SupplyScout(const ArmyPositions& positions) : m_positions(positions), m_campaign(positions.campaign()) {
        for (const Route& route : m_campaign.table<Route>()) {
            m_neighbours[route.first.value].push_back(route.second);
            m_neighbours[route.second.value].push_back(route.first);
        }
        for (const Route& route : m_campaign.table<Route>())
            markNetwork(route.first);
        for (const auto& [army, track] : positions.tracks())
            noteCamps(army, track);
        for (const Holding& holding : m_campaign.table<Holding>())
            m_spots[{holding.place, holding.place}].changes.insert(holding.day);
        for (const Walls& walls : m_campaign.table<Walls>())
            m_spots[{walls.place, walls.place}].changes.insert(walls.day);
        for (const Siege& siege : m_campaign.table<Siege>())
            m_spots[{siege.place, siege.place}].changes.insert({siege.day, siege.ends.value_or(never)});
        for (const Day day : pactDaysOf(m_campaign))
            m_pactDays.insert(day);
    }

    /// The spell ends when anything that it depends on changes.
    SupplySpell judge(ArmyId army, PlaceId source, Day day) {
        m_day = day;
        m_faction = m_positions.factionOf(army, day);
        SupplySpell spell{{day, nextChange(m_pactDays)}, source};
        const auto endBy = [&](Day change) {
            spell.days.ends = change > day ? std::min(spell.days.ends, change) : spell.days.ends;
        };
        for (const Allegiance* allegiance : m_campaign.table<Allegiance>().of(army))
            endBy(allegiance->day);
        const Track& track = m_positions.trackOf(army);
        if (const auto next = std::ranges::upper_bound(track, day, {}, &Stretch::begins); next != track.end())
            endBy(next->begins);
        if (const Stretch* stretch = m_positions.stretchOn(army, day); stretch && stretch->moving)
            endBy(stretch->begins + 1);

        const Position here = m_positions.positionOn(army, day);
        const Siege* siege = siegeAt(m_campaign, here.place(), day);
        const bool isShutIn = siege && m_positions.isInside(army, *siege, day);
        std::vector<Spot> watched{{here.place(), here.place()}, {source, source}};
        spell.at = source;
        if (isShutIn && here.place() != source) {
            spell.state = SupplyState::Besieged;
            spell.at = here.place();
        } else if (isHostile(holderOf(m_campaign, source, day))) {
            spell.state = SupplyState::Held;
        } else if (siegeAt(m_campaign, source, day) && !isShutIn) {
            spell.state = SupplyState::Besieged;
        } else if (here.place() != source) {
            spell.state = obstacleAt({source, source});
            if (!spell.isCut() && (areJoined(here.from, source) || areJoined(here.to, source)))
                search(here, spell, watched);
        }
        for (const Spot& spot : watched) {
            if (const auto found = m_spots.find(spot); found != m_spots.end())
                endBy(nextChange(found->second.changes));
        }
        return spell;
    }

private:
    /// The ends of a road, the lesser first, or the same place twice.
    using Spot = std::pair<PlaceId, PlaceId>;
    struct Camp {
        ArmyId army;
        DaySpan days;
        PlaceId nearestPlace;
    };
    struct SpotHistory {
        std::vector<Camp> camps;
        std::set<Day> changes;
    };

    void markNetwork(PlaceId first) {
        for (std::vector<PlaceId> open{first}; !open.empty();) {
            const PlaceId place = open.back();
            open.pop_back();
            if (PlaceId& network = m_networks[place.value]; !network) {
                network = first;
                std::ranges::copy(neighboursOf(place), std::back_inserter(open));
            }
        }
    }

    /// The roads under one who stands there. A way from place to place may pass junctions, and so be several roads.
    std::vector<Spot> spotsUnder(const Position& where) const {
        std::vector<Spot> under;
        const auto isUnder = [&](const Spot& road) {
            return std::ranges::any_of(std::array{road, Spot(road.second, road.first)}, [&](const Spot& ends) {
                return std::ranges::any_of(m_campaign.table<Route>().of(ends.first), [&](const Route* route) {
                    const Path path = route->second == ends.second ? pathOf(m_campaign, *route) : Path();
                    return !path.empty() && nearestOn(path, *where.point, {1, 1}).distance < 4 * sameSpot;
                });
            });
        };
        std::set<Spot> tried;
        std::vector<PlaceId> open;
        if (where.point && !where.place())
            open = {where.from, where.to};
        while (!open.empty()) {
            const PlaceId end = open.back();
            open.pop_back();
            for (const PlaceId next : neighboursOf(end)) {
                const Spot road = std::minmax(end, next);
                if (!tried.insert(road).second)
                    continue;
                if (isUnder(road))
                    under.push_back(road);
                if (isJunction(m_campaign, next))
                    open.push_back(next);
            }
        }
        // The road may be off the map, or have been redrawn since.
        if (under.empty())
            under.emplace_back(std::minmax(where.from, where.to));
        return under;
    }

    void noteCamps(ArmyId army, const Track& track) {
        const MannedDays manned(m_campaign, army);
        for (const Stretch& stay : track) {
            if (stay.moving || stay.begins == stay.ends)
                continue;
            for (const Spot& spot : spotsUnder(stay.start)) {
                SpotHistory& history = m_spots[spot];
                for (const DaySpan& span : spansWhere(manned.changes(), {stay.begins, stay.ends},
                                                      [&](Day day) { return manned.contains(day); })) {
                    history.camps.push_back({army, span, stay.start.nearest()});
                    history.changes.insert({span.begins, span.ends});
                }
                for (const Allegiance* allegiance : m_campaign.table<Allegiance>().of(army))
                    history.changes.insert(allegiance->day);
            }
        }
    }

    Day nextChange(const std::set<Day>& changes) const {
        const auto next = changes.upper_bound(m_day);
        return next == changes.end() ? never : *next;
    }

    bool areJoined(PlaceId one, PlaceId other) const {
        return m_networks.contains(one.value) && m_networks.value(one.value) == m_networks.value(other.value);
    }

    bool isHostile(FactionId faction) const { return faction && m_positions.areHostile(m_faction, faction, m_day); }

    SupplyState obstacleAt(const Spot& spot) const {
        const auto found = m_spots.find(spot);
        if (found == m_spots.end())
            return SupplyState::Open;
        if (spot.first == spot.second) {
            // An enemy who is shut in by friends troubles nobody.
            if (const Siege* siege = siegeAt(m_campaign, spot.first, m_day))
                return isHostile(siege->besieger) ? SupplyState::Besieged : SupplyState::Open;
            if (hasWalls(m_campaign, spot.first, m_day) && isHostile(holderOf(m_campaign, spot.first, m_day)))
                return SupplyState::Held;
        }
        return hostileCampIn(found->second) ? SupplyState::Blockaded : SupplyState::Open;
    }

    /// Null where there is none.
    const Camp* hostileCampIn(const SpotHistory& history) const {
        const auto camp = std::ranges::find_if(history.camps, [&](const Camp& one) {
            return one.days.begins <= m_day && m_day < one.days.ends &&
                   isHostile(m_positions.factionOf(one.army, m_day));
        });
        return camp == history.camps.end() ? nullptr : &*camp;
    }

    /// A search outward from one end of the line.
    struct Front {
        std::map<PlaceId, PlaceId> cameFrom;
        std::deque<PlaceId> open;
        std::vector<Spot> barred;
    };

    /// The army's own place never bars the way.
    void reach(Front& front, PlaceId from, PlaceId to, PlaceId own) const {
        if (!to || front.cameFrom.contains(to))
            return;
        for (const Spot& spot : {Spot(std::minmax(from, to)), Spot(to, to)}) {
            if (spot.first && spot != Spot(own, own) && obstacleAt(spot) != SupplyState::Open)
                return front.barred.push_back(spot);
        }
        front.cameFrom[to] = from;
        front.open.push_back(to);
    }

    /// Works from both ends in turn, so that an end which is shut in is found out without searching the whole map. It
    /// adds to `watched` the way that it finds, or else all that shuts that end in.
    void search(const Position& here, SupplySpell& spell, std::vector<Spot>& watched) const {
        std::array<Front, 2> fronts;
        reach(fronts[0], {}, here.from, here.place());
        reach(fronts[0], {}, here.to, here.place());
        reach(fronts[1], {}, spell.source, here.place());
        std::size_t turn = 0;
        for (; !fronts[turn].open.empty(); turn = 1 - turn) {
            const PlaceId next = fronts[turn].open.front();
            fronts[turn].open.pop_front();
            if (fronts[1 - turn].cameFrom.contains(next)) {
                for (const Front& front : fronts) {
                    for (PlaceId place = next; place; place = front.cameFrom.at(place))
                        watched.insert(watched.end(),
                                       {Spot(place, place), Spot(std::minmax(place, front.cameFrom.at(place)))});
                }
                return;
            }
            for (const PlaceId neighbour : neighboursOf(next))
                reach(fronts[turn], next, neighbour, here.place());
        }
        // Of all that bars it, the GM is told of what lies toward the other end.
        const std::vector<Spot>& barred = fronts[turn].barred;
        const Spot& nearest = nearestTo(turn == 0                            ? spell.source
                                        : areJoined(here.from, spell.source) ? here.from
                                                                             : here.to,
                                        barred);
        spell.state = obstacleAt(nearest);
        spell.at = nearest.first == nearest.second ? nearest.first : hostileCampIn(m_spots.at(nearest))->nearestPlace;
        watched.insert(watched.end(), barred.begin(), barred.end());
    }

    const std::vector<PlaceId>& neighboursOf(PlaceId place) const {
        static const std::vector<PlaceId> none;
        const auto found = m_neighbours.constFind(place.value);
        return found == m_neighbours.cend() ? none : *found;
    }

    const Spot& nearestTo(PlaceId origin, const std::vector<Spot>& spots) const {
        std::map<PlaceId, const Spot*> byPlace;
        for (const Spot& spot : spots)
            byPlace.insert({{spot.first, &spot}, {spot.second, &spot}});
        std::set<PlaceId> seen{origin};
        std::deque<PlaceId> open{origin};
        for (; !byPlace.contains(open.front()); open.pop_front()) {
            for (const PlaceId neighbour : neighboursOf(open.front())) {
                if (seen.insert(neighbour).second)
                    open.push_back(neighbour);
            }
        }
        return *byPlace.at(open.front());
    }

    const ArmyPositions& m_positions;
    const Campaign& m_campaign;
    QHash<qint64, std::vector<PlaceId>> m_neighbours;
    QHash<qint64, PlaceId> m_networks; ///< the same for all the places that routes join
    std::map<Spot, SpotHistory> m_spots;
    std::set<Day> m_pactDays;
    // Of the order that is being judged
    Day m_day = 1;
    FactionId m_faction;
};

} // namespace

std::map<ArmyId, std::vector<SupplySpell>> supplySpellsOf(const ArmyPositions& positions) {
    const Campaign& campaign = positions.campaign();
    std::map<ArmyId, std::vector<SupplySpell>> all;
    std::optional<SupplyScout> scout;
    for (const SupplyOrder& any : campaign.table<SupplyOrder>())
        all[any.army];
    for (auto& [army, spells] : all) {
        std::vector<Day> absences;
        for (const Retirement* retirement : campaign.table<Retirement>().of(army))
            absences.insert(absences.end(), {retirement->day, retirement->ends.value_or(never)});
        const auto isInTheField = [&campaign, id = army](Day day) { return !isRetired(campaign, id, day); };
        const std::vector<const SupplyOrder*> orders = historyOf<SupplyOrder>(campaign, army);
        for (std::size_t at = 0; at < orders.size(); ++at) {
            const SupplyOrder& order = *orders[at];
            if (!order.place)
                continue;
            if (!order.getsThrough && !scout)
                scout.emplace(positions);
            const DaySpan inForce{order.day, at + 1 < orders.size() ? orders[at + 1]->day : never};
            for (const DaySpan& span : spansWhere(absences, inForce, isInTheField)) {
                for (Day day = span.begins; day < span.ends; day = spells.back().days.ends) {
                    SupplySpell spell =
                        order.getsThrough ? SupplySpell{span, order.place} : scout->judge(army, order.place, day);
                    spell.days.ends = std::min(spell.days.ends, span.ends);
                    if (day > span.begins && spells.back().isCut() == spell.isCut())
                        spells.back().days.ends = spell.days.ends;
                    else
                        spells.push_back(spell);
                }
            }
        }
    }
    return all;
}

QString troubleText(const Campaign& campaign, const SupplySpell& spell) {
    const Name place = campaign.nameOf(spell.at);
    switch (spell.state) {
    case SupplyState::Dry: return fill(Text::tr("%1 has too little to send"), campaign.nameOf(spell.source));
    case SupplyState::Besieged: return fill(Text::tr("cut by the siege of %1"), place);
    case SupplyState::Held: return fill(Text::tr("cut, as an enemy holds %1"), place);
    case SupplyState::Blockaded: return fill(Text::tr("cut by a hostile army near %1"), place);
    case SupplyState::Open: break;
    }
    return {};
}

PlaceId supplierOf(const Campaign& campaign, ArmyId army, Day day) {
    return valueOn<SupplyOrder>(campaign, army, day).first;
}

Status orderSupply(Campaign& campaign, const SupplyOrder& order) {
    if (!campaign.find(order.army) || (order.place && !campaign.find(order.place)))
        return noLongerThere();
    WL_TRY(validateDay(order.day));
    putDated(campaign, order);
    return {};
}

} // namespace warledger
