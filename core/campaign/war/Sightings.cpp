#include "core/campaign/war/Sightings.h"

#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Balance.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"

namespace warledger {
namespace {

/// The days on which an army is at the place where it stands, that of marching off included.
DaySpan daysOfStay(const Track& track, const Stretch& stay) {
    const bool marchesOff = &stay != &track.back() && std::next(&stay)->moving;
    return {stay.begins, stay.ends + (marchesOff ? 1 : 0)};
}

} // namespace

std::set<ArmyId> playersArmies(const Campaign& campaign) {
    QStringList sides;
    for (const Hero& hero : campaign.heroes()) {
        if (const Army* army =
                hero.stats.pc ? campaign.find(heroOn(campaign, hero.id, campaign.today()).army) : nullptr)
            sides << factionNameOf(*army).trimmed();
    }
    for (const Faction& faction : campaign.table<Faction>()) {
        if (faction.players)
            sides << faction.name.trimmed();
    }
    std::set<ArmyId> own;
    for (const Army& army : campaign.armies()) {
        if (sides.contains(factionNameOf(army).trimmed(), Qt::CaseInsensitive))
            own.insert(army.id);
    }
    return own;
}

std::set<FactionId> playersFactions(const Campaign& campaign) {
    std::set<FactionId> own;
    for (const ArmyId army : playersArmies(campaign))
        own.insert(factionOf(campaign, army));
    for (const Faction& faction : campaign.table<Faction>()) {
        if (faction.players)
            own.insert(faction.id);
    }
    own.erase(FactionId());
    return own;
}

std::map<ArmyId, LastSeen> lastSeenBy(const ArmyPositions& positions, const std::set<ArmyId>& own,
                                      const std::set<FactionId>& factions, Day day) {
    const Campaign& campaign = positions.campaign();
    std::multimap<PlaceId, DaySpan> watches;
    for (const ArmyId army : own) {
        for (const Stretch& stay : positions.trackOf(army)) {
            if (stay.start.place() && !stay.moving && stay.begins <= day)
                watches.emplace(stay.start.place(), daysOfStay(positions.trackOf(army), stay));
        }
    }
    for (const Holding& holding : campaign.table<Holding>()) {
        if (!factions.contains(holding.faction))
            continue;
        Day ends = never;
        for (const Holding* next : campaign.table<Holding>().of(holding.place))
            ends = next->day > holding.day ? std::min(ends, next->day + 1) : ends;
        watches.emplace(holding.place, DaySpan{holding.day, ends});
    }

    std::map<ArmyId, LastSeen> seen;
    const auto see = [&](ArmyId army, PlaceId place, Day when) {
        if (place && when <= day && !own.contains(army) && (!seen.contains(army) || seen[army].day <= when))
            seen[army] = {place, when};
    };
    for (const BattleRecord& battle : campaign.battles()) {
        for (const RecordSide& side : battle.sides) {
            for (const ArmyId army : side.armies)
                see(army, battle.status == BattleStatus::Planned ? PlaceId() : battle.place, battle.day);
        }
    }
    for (const auto& [army, track] : positions.tracks()) {
        for (const Stretch& stay : track) {
            const DaySpan there = daysOfStay(track, stay);
            for (auto [watch, end] = watches.equal_range(stay.moving ? PlaceId() : stay.start.place()); watch != end;
                 ++watch) {
                const Day last = std::min({there.ends - 1, watch->second.ends - 1, day});
                if (last >= std::max(there.begins, watch->second.begins))
                    see(army, watch->first, last);
            }
        }
    }
    for (const Sighting& sighting : campaign.table<Sighting>())
        see(sighting.army, sighting.place, sighting.day);
    return seen;
}

} // namespace warledger
