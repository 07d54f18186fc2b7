#include "core/campaign/war/Meetings.h"

#include "core/base/Text.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Sieges.h"
#include "core/campaign/war/Sorting.h"
#include "core/campaign/war/Spans.h"

#include <cmath>
#include <set>

namespace warledger {
namespace {

constexpr double hair = 1e-9;

struct Visit {
    ArmyId army;
    const Stretch* stretch;
    std::array<qint64, 4> order; ///< the two ends of its road, or its place twice; its first day; its number
};

/// How far along the road from its lower-numbered end.
double wayAlong(const Stretch& stretch, double time) {
    const Position position = stretch.at(time);
    if (position.place())
        return position.place() == std::min(stretch.start.from, stretch.start.to) ? 0 : 1;
    return position.from < position.to ? position.share : 1 - position.share;
}

bool hasSameEnds(const Position& one, const Position& other) {
    return std::minmax(one.from, one.to) == std::minmax(other.from, other.to);
}

bool shareASpot(const Position& one, const Position& other) {
    return !one.place() && !other.place() && one.point && other.point && isOneSpot(*one.point, *other.point);
}

/// Whether two armies that are as far between the same two places are on the same way between them.
bool areOnOneWay(const Campaign& campaign, const Position& one, const Position& two) {
    if (!one.point || !two.point || isOneSpot(*one.point, *two.point))
        return true;
    // A march keeps to the straight line that a road was, although the road has been given bends since.
    const Route* road = routeBetween(campaign, one.from, one.to);
    const Path path = road && !road->bends.empty() && !kindOf(campaign, *road).water ? pathOf(campaign, *road) : Path();
    const auto isOnRoad = [&](QPointF point) {
        return nearestOn(path, point, {1, 1}).distance < sameSpot ||
               nearestOn({path.front(), path.back()}, point, {1, 1}).distance < sameSpot;
    };
    return !path.empty() && isOnRoad(*one.point) && isOnRoad(*two.point);
}

/// Off the map, only their orders tell that one army is on the water and the other on the road beside it.
bool areOnLandAndWater(const Campaign& campaign, const Stretch& one, const Stretch& two) {
    if (!one.moving || !two.moving || one.order->byWater == two.order->byWater || !one.path().empty())
        return false;
    const Stretch& afloat = one.order->byWater ? one : two;
    const auto legs = RouteNetwork(campaign).wayBetween(positionOf(campaign, afloat.start.from), afloat.start.to,
                                                        {paceOf(campaign, afloat.order->army), true});
    return legs && legs->size() == 1 && std::ranges::any_of(legs->front().routes, [&](const Route* route) {
               return kindOf(campaign, *route).water;
           });
}

class MeetingFinder {
public:
    MeetingFinder(const ArmyPositions& positions, Day first, Day last)
        : m_positions(positions), m_campaign(positions.campaign()), m_first(first), m_last(last),
          m_pactDays(pactDaysOf(m_campaign)) {
        for (const BattleRecord& battle : m_campaign.battles())
            settle(battle.day, battle.sides[FirstSide].armies, battle.sides[SecondSide].armies);
        for (const Allegiance& allegiance : m_campaign.table<Allegiance>()) {
            if (allegiance.day != always)
                m_turncoats.insert(allegiance.army);
        }
        for (const Dismissal& dismissal : m_campaign.table<Dismissal>())
            settle(dismissal.day, dismissal.armies[FirstSide], dismissal.armies[SecondSide]);
    }

    std::vector<Meeting> run() {
        std::vector<Visit> visits;
        for (const auto& [army, track] : m_positions.tracks()) {
            for (const Stretch& stretch : track) {
                const auto [low, high] = std::minmax(stretch.start.from.value, stretch.start.to.value);
                if (stretch.start.from && stretch.begins <= m_last && stretch.ends >= m_first)
                    visits.push_back({army, &stretch, {low, high, stretch.begins, std::ssize(visits)}});
            }
        }
        std::ranges::sort(visits, {}, &Visit::order);
        std::vector<Visit> present;
        for (const Visit& comer : visits) {
            std::erase_if(present, [&](const Visit& other) {
                return other.order[0] != comer.order[0] || other.order[1] != comer.order[1] ||
                       other.stretch->ends < comer.stretch->begins;
            });
            for (const Visit& other : present) {
                if (areAlwaysComrades(comer.army, other.army))
                    continue;
                if (comer.stretch->moving || other.stretch->moving)
                    cross(comer, other);
                else
                    stand(comer, other);
            }
            present.push_back(comer);
        }
        addCrossings(visits);
        std::vector<Meeting> meetings;
        for (auto& [day, meeting] : m_found)
            meetings.push_back(std::move(meeting));
        return meetings;
    }

private:
    /// The meetings of armies that are not between the same two places.
    void addCrossings(const std::vector<Visit>& visits) {
        const Day since = m_campaign.settings().war.crossingsFrom.value_or(always);
        std::vector<std::pair<double, const Visit*>> roadside;
        for (const Visit& visit : visits) {
            if (const Position& where = visit.stretch->start; !visit.stretch->moving && !where.place() && where.point)
                roadside.emplace_back(where.point->x(), &visit);
        }
        std::ranges::sort(roadside);
        for (auto left = roadside.begin(); left != roadside.end(); ++left) {
            for (auto right = left + 1; right != roadside.end() && right->first - left->first < 4 * sameSpot; ++right) {
                const auto [other, comer] =
                    std::minmax(left->second, right->second, [](const Visit* a, const Visit* b) {
                        return std::pair(a->stretch->begins, a->army) < std::pair(b->stretch->begins, b->army);
                    });
                if (comer->army != other->army && comer->stretch->begins >= since &&
                    shareASpot(comer->stretch->start, other->stretch->start))
                    stand(*comer, *other);
            }
        }
        for (const auto& [day, where, armies, halts] : crossingsOf(m_positions, std::max(m_first, since), m_last)) {
            const auto [one, other] = armies;
            if (!haveMet(one, other, day) && haveSoldiers(one, other, day) && !isSettled(one, other, {day, day + 1}))
                add({day, where, {{{one}, {other}}}, {{one, halts[FirstSide]}, {other, halts[SecondSide]}}});
        }
    }

    bool haveMet(ArmyId one, ArmyId other, Day day) const {
        const auto [first, last] = m_found.equal_range(day);
        return std::any_of(first, last, [&](const auto& found) {
            const auto has = [&](Side side, ArmyId army) {
                return std::ranges::count(found.second.armies[side], army) > 0;
            };
            return (has(FirstSide, one) && has(SecondSide, other)) || (has(FirstSide, other) && has(SecondSide, one));
        });
    }

    /// An army that only passes through may reach more places on the same day.
    void noteHalt(Meeting& meeting, const Visit& visit) const {
        if (visit.stretch->ends != meeting.day || visit.stretch == &m_positions.trackOf(visit.army).back())
            return;
        if (const Stretch& next = *std::next(visit.stretch); next.moving && next.arrives == meeting.day)
            meeting.halts[visit.army] = {1, next.finish.to};
    }

    /// An army that marches off is still there on that day. One that is put elsewhere, or retired, is not.
    Day lastDayOf(const Visit& visit) const {
        const Track& track = m_positions.trackOf(visit.army);
        const bool marchesOff = visit.stretch != &track.back() && std::next(visit.stretch)->moving &&
                                std::next(visit.stretch)->begins == visit.stretch->ends;
        return visit.stretch->ends - (marchesOff ? 0 : 1);
    }

    /// Two armies that stand together meet each time that they become able to fight, as when a truce ends or one of
    /// them changes sides.
    void stand(const Visit& comer, const Visit& other) {
        const Position& where = comer.stretch->start;
        const DaySpan together{comer.stretch->begins, std::min(lastDayOf(comer), lastDayOf(other)) + 1};
        const Day parting = std::min(comer.stretch->ends, other.stretch->ends);
        if (!where.place() && !shareASpot(where, other.stretch->start) &&
            (std::abs(wayAlong(*comer.stretch, together.begins) - wayAlong(*other.stretch, together.begins)) >
                 1000 * hair ||
             !areOnOneWay(m_campaign, where, other.stretch->start)))
            return;
        std::vector<Day> changes = m_pactDays;
        for (const ArmyId army : {comer.army, other.army}) {
            std::ranges::copy(mannedDaysOf(army).changes(), std::back_inserter(changes));
            std::ranges::copy(allegianceDaysOf(m_campaign, army), std::back_inserter(changes));
        }
        for (const Siege* siege : m_campaign.table<Siege>().of(where.place()))
            changes.insert(changes.end(), {siege->day, siege->ends.value_or(never)});
        const auto areHostile = [&](Day day) { return m_positions.areHostile(comer.army, other.army, day); };
        for (const DaySpan hostile : spansWhere(changes, together, areHostile)) {
            if (isSettled(comer.army, other.army, hostile))
                continue;
            const auto canFight = [&](Day day) {
                return haveSoldiers(comer.army, other.army, day) &&
                       !isBesieged(comer.army, where.place(), hostile.begins, day) &&
                       !isBesieged(other.army, where.place(), hostile.begins, day);
            };
            for (const DaySpan open : spansWhere(changes, hostile, canFight)) {
                // One that marches off is met only by an army that arrives on that very day.
                const Day now = std::max(open.begins, m_first);
                if (now >= open.ends || now > m_last || (now >= parting && now != together.begins))
                    continue;
                Meeting meeting{open.begins, where, {{{comer.army}, {other.army}}}};
                noteHalt(meeting, comer);
                noteHalt(meeting, other);
                add(std::move(meeting));
            }
        }
    }

    /// Whether the army is shut in the place on that day, or has been overcome there by a siege that ended since
    /// `since`.
    bool isBesieged(ArmyId army, PlaceId place, Day since, Day day) const {
        return std::ranges::any_of(m_campaign.table<Siege>().of(place), [&](const Siege* siege) {
            const bool hasFallen =
                siege->ends && *siege->outcome <= SiegeEnd::Surrender && since <= *siege->ends && *siege->ends <= day;
            return (siege->covers(day) || hasFallen) &&
                   m_positions.isInside(army, *siege, hasFallen ? *siege->ends : day);
        });
    }

    void cross(const Visit& comer, const Visit& other) {
        const Stretch& one = *comer.stretch;
        const Stretch& two = *other.stretch;
        const double begins = one.begins;
        const double ends = std::min(one.ends, two.ends);
        const double gapBefore = wayAlong(one, begins) - wayAlong(two, begins);
        const double gapAfter = wayAlong(one, ends) - wayAlong(two, ends);
        if (std::abs(gapBefore) < 1000 * hair || gapBefore * gapAfter > hair * hair)
            return;
        const double time = begins + (ends - begins) * gapBefore / (gapBefore - gapAfter);
        const auto day = static_cast<Day>(std::ceil(time - hair));
        const double way = wayAlong(one, time);
        if (way > hair && way < 1 - hair && day >= m_first && day <= m_last &&
            m_positions.areHostile(comer.army, other.army, day) && haveSoldiers(comer.army, other.army, day) &&
            !isSettled(comer.army, other.army, {day, day + 1}) && areOnOneWay(m_campaign, one.at(time), two.at(time)) &&
            !areOnLandAndWater(m_campaign, one, two)) {
            const HaltPoint halt{std::max(0.0, day - time)};
            add({day, one.at(time), {{{comer.army}, {other.army}}}, {{comer.army, halt}, {other.army, halt}}});
        }
    }

    void settle(Day day, const std::vector<ArmyId>& first, const std::vector<ArmyId>& second) {
        for (const std::vector<ArmyId>* side : {&first, &second}) {
            for (const ArmyId army : *side) {
                m_settled[army].emplace(day, &first);
                m_settled[army].emplace(day, &second);
            }
        }
    }

    /// Whether the two are in one battle, or in one dismissed meeting, in those days.
    bool isSettled(ArmyId one, ArmyId other, DaySpan days) const {
        const auto own = m_settled.find(one);
        return own != m_settled.end() &&
               std::any_of(own->second.lower_bound(days.begins), own->second.lower_bound(days.ends),
                           [&](const auto& side) { return std::ranges::count(*side.second, other) > 0; });
    }

    /// Whether the two are comrades on every day.
    bool areAlwaysComrades(ArmyId one, ArmyId other) const {
        return !m_turncoats.contains(one) && !m_turncoats.contains(other) &&
               m_positions.areComrades(one, other, always);
    }

    const MannedDays& mannedDaysOf(ArmyId army) { return m_manned.try_emplace(army, m_campaign, army).first->second; }

    bool haveSoldiers(ArmyId one, ArmyId other, Day day) {
        return mannedDaysOf(one).contains(day) && mannedDaysOf(other).contains(day);
    }

    /// Adds the two armies to a meeting of their comrades on the same day and spot, if there is one.
    void add(Meeting pair) {
        const ArmyId one = pair.armies[FirstSide].front();
        const ArmyId other = pair.armies[SecondSide].front();
        const Day now = std::max(pair.day, m_first);

        for (auto [found, end] = m_found.equal_range(now); found != end; ++found) {
            Meeting& known = found->second;
            const double share = known.where.from == pair.where.from ? pair.where.share : 1 - pair.where.share;
            const bool isThere = hasSameEnds(known.where, pair.where) &&
                                 (pair.where.place() || std::abs(known.where.share - share) < 1000 * hair);
            if (!(isThere || shareASpot(known.where, pair.where)) || (known.day < m_first) != (pair.day < m_first))
                continue;
            for (const Side side : bothSides) {
                if (!m_positions.areComrades(known.armies[side].front(), one, now) ||
                    !m_positions.areComrades(known.armies[foeOf(side)].front(), other, now))
                    continue;
                for (const auto& [joins, army] : {std::pair(side, one), std::pair(foeOf(side), other)}) {
                    if (std::ranges::count(known.armies[joins], army) == 0)
                        known.armies[joins].push_back(army);
                }
                known.halts.merge(pair.halts);
                return;
            }
        }
        m_found.emplace(now, std::move(pair));
    }

    const ArmyPositions& m_positions;
    const Campaign& m_campaign;
    Day m_first;
    Day m_last;
    std::vector<Day> m_pactDays;
    std::set<ArmyId> m_turncoats;
    /// For each army, both sides of each battle and dismissed meeting that it is in.
    std::map<ArmyId, std::multimap<Day, const std::vector<ArmyId>*>> m_settled;
    std::map<ArmyId, MannedDays> m_manned; ///< of those asked for
    std::multimap<Day, Meeting> m_found;
};

QString armyNames(const Campaign& campaign, const std::vector<ArmyId>& armies) {
    QStringList names;
    for (const ArmyId army : armies)
        names << campaign.nameOf(army);
    return joinedInOrder(names, ", ");
}

bool areTogether(const Position& one, const Position& other) {
    return one && (hasSameEnds(one, other) || shareASpot(one, other));
}

template <class Rank>
std::vector<ArmyId> otherArmiesBy(const Campaign& campaign, ArmyId army, const Rank& rank) {
    std::vector<ArmyId> others;
    for (const Army& other : campaign.armies()) {
        if (other.id != army && !isRetired(campaign, other.id))
            others.push_back(other.id);
    }
    std::ranges::reverse(others);
    sortStably(others, rank);
    std::ranges::reverse(others);
    return others;
}

} // namespace

std::vector<Meeting> meetingsOf(const ArmyPositions& positions, Day first, Day last) {
    return positions.tracks().size() < 2 ? std::vector<Meeting>() : MeetingFinder(positions, first, last).run();
}

QString describe(const Campaign& campaign, const Meeting& meeting) {
    return fill(Text::tr("Meeting %1: %2 against %3"), describe(campaign, meeting.where),
                armyNames(campaign, meeting.armies[FirstSide]), armyNames(campaign, meeting.armies[SecondSide]));
}

Status dismissMeeting(Campaign& campaign, const Meeting& meeting) {
    // An open meeting may have gained armies since its day, and all of them are there today.
    campaign.put(Dismissal{{}, std::max(meeting.day, campaign.today()), meeting.armies});
    return {};
}

QString describe(const Campaign& campaign, const Dismissal& dismissal) {
    return fill(Text::tr("No battle between %1 and %2"), armyNames(campaign, dismissal.armies[FirstSide]),
                armyNames(campaign, dismissal.armies[SecondSide]));
}

Status haltFor(Campaign& campaign, const Meeting& meeting) {
    const ArmyPositions positions(campaign);
    for (const std::vector<ArmyId>& side : meeting.armies) {
        for (const ArmyId army : side) {
            const HaltPoint halt = meeting.halts.contains(army) ? meeting.halts.at(army) : HaltPoint();
            const MarchOrder* order = positions.marchOn(army, halt.early > 0 ? meeting.day - 1 : meeting.day);
            if (order && order->day < meeting.day)
                WL_TRY(haltMarch(campaign, army, meeting.day, halt.early, halt.shortOf));
        }
    }
    return {};
}

bool areBoundTogether(const ArmyPositions& positions, ArmyId one, ArmyId other, Day day) {
    const auto goalOf = [&](ArmyId who) {
        const MarchOrder* order = positions.marchOn(who, day);
        return order ? order->stops.back().place : positions.positionOn(who, day).place();
    };
    return areTogether(positions.positionOn(one, day), positions.positionOn(other, day)) ||
           (goalOf(one) && goalOf(one) == goalOf(other));
}

std::vector<ArmyId> likelyFoes(const ArmyPositions& positions, ArmyId army, Day day) {
    return otherArmiesBy(positions.campaign(), army, [&](ArmyId other) {
        return std::tuple(positions.areHostile(army, other, day),
                          areTogether(positions.positionOn(army, day), positions.positionOn(other, day)),
                          areBoundTogether(positions, army, other, day));
    });
}

std::vector<ArmyId> likelyPartners(const ArmyPositions& positions, ArmyId army, Day day) {
    return otherArmiesBy(positions.campaign(), army, [&](ArmyId other) {
        return std::pair(positions.areComrades(army, other, day),
                         areTogether(positions.positionOn(army, day), positions.positionOn(other, day)));
    });
}

PlaceId likelyRefuge(const ArmyPositions& positions, ArmyId army, Day day) {
    const Campaign& campaign = positions.campaign();
    const Position start = positions.positionOn(army, day);
    const PlaceId here = start.place();
    const FactionId own = positions.factionOf(army, day);
    const auto isSafe = [&](PlaceId place) {
        return place != here && holderOf(campaign, place, day) == own && !siegeAt(campaign, place, day);
    };
    if (const PlaceId byRoad = RouteNetwork(campaign).nearestTo(start, travelOf(positions, army, day), isSafe))
        return byRoad;
    PlaceId best;
    double nearest = RouteNetwork::noLimit;
    for (const Place& place : campaign.places()) {
        const double distance =
            distanceBetween(campaign, start, positionOf(campaign, place.id)).value_or(RouteNetwork::noLimit);
        if ((!best || distance < nearest) && isSafe(place.id)) {
            best = place.id;
            nearest = distance;
        }
    }
    if (nearest < RouteNetwork::noLimit)
        return best;
    for (const Stretch& stretch : positions.trackOf(army)) {
        if (const PlaceId place = stretch.start.place(); place && place != here && stretch.begins <= day)
            best = place;
    }
    return best;
}

} // namespace warledger
