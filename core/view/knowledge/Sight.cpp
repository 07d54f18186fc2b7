#include "core/view/knowledge/Sight.h"

#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/view/knowledge/Viewpoint.h"

namespace warledger {

namespace {

struct Glimpse {
    DaySpan days;
    PlaceId place; ///< or none
};

/// What one pool of factions has of one army.
struct Watch {
    Day insideUntil = beforeAll;
    std::vector<Glimpse> glimpses;
};
using Watches = std::map<ArmyId, Watch>;

void addGlimpse(std::vector<Glimpse>& glimpses, DaySpan one, DaySpan other, PlaceId place) {
    if (const DaySpan both{std::max(one.begins, other.begins), std::min(one.ends, other.ends)}; both.begins < both.ends)
        glimpses.push_back({both, place});
}

/// Where the army has stood. The day on which it marches off counts.
std::vector<Glimpse> staysOf(const Track& track) {
    std::vector<Glimpse> stays;
    for (const Stretch& stay : track) {
        const Stretch* next = &stay == &track.back() ? nullptr : std::next(&stay);
        const bool marchesOff = next && next->moving && next->begins == stay.ends;
        if (!stay.moving && stay.start.place())
            stays.push_back({{stay.begins, stay.ends + (marchesOff ? 1 : 0)}, stay.start.place()});
    }
    return stays;
}

void addSpies(const Viewpoint& viewpoint, const std::set<FactionId>& pool, Watches& watches) {
    const Campaign& truth = viewpoint.truth();
    std::set<HeroId> spies;
    for (const Hero& hero : truth.heroes())
        spies.insert(pool.contains(hero.undercoverFor) ? hero.id : HeroId());
    for (const HeroPast& past : truth.table<HeroPast>())
        spies.insert(pool.contains(past.undercoverFor) ? past.hero : HeroId());
    spies.erase(HeroId());
    for (const HeroId spy : spies) {
        // The last day of spying is today, or the eve of some change in the spy's life.
        std::set<Day> days{viewpoint.day()};
        for (const LifeEvent& event : lifeOf(truth, spy))
            days.insert(std::min(viewpoint.day(), event.day - 1));
        for (const Day day : days) {
            const Hero hero = heroOn(truth, spy, day);
            if (hero.army && pool.contains(hero.undercoverFor) && !hero.retired && hero.joined.value_or(day) <= day &&
                conditionOf(truth, spy, day).status == HeroStatus::Active)
                watches[hero.army].insideUntil = std::max(watches[hero.army].insideUntil, day);
        }
    }
}

Watches watchesOf(const Viewpoint& viewpoint, const std::set<FactionId>& pool, const ArmyPositions& positions) {
    const Campaign& truth = viewpoint.truth();
    const auto isOurs = [&pool](FactionId faction) { return pool.contains(faction); };
    Watches watches;
    std::map<PlaceId, std::vector<Glimpse>> lookouts;
    for (const Army& army : truth.armies()) {
        if (viewpoint.hides(army.id))
            continue;
        for (const DaySpan ours : daysWithFaction<Allegiance>(truth, army.id, viewpoint.day(), isOurs)) {
            watches[army.id].insideUntil = ours.ends - 1;
            for (const Glimpse& stay : staysOf(positions.trackOf(army.id)))
                addGlimpse(lookouts[stay.place], stay.days, ours, stay.place);
        }
    }
    for (const Place& place : truth.places()) {
        if (viewpoint.hides(place.id))
            continue;
        // Those who lose a place see who takes it.
        for (const DaySpan held : daysWithFaction<Holding>(truth, place.id, viewpoint.day(), isOurs))
            addGlimpse(lookouts[place.id], {held.begins, held.ends + 1}, {always, viewpoint.day() + 1}, place.id);
    }
    addSpies(viewpoint, pool, watches);

    for (const auto& [army, track] : positions.tracks()) {
        if (watches[army].insideUntil == viewpoint.day())
            continue;
        for (const Glimpse& stay : staysOf(track)) {
            for (const Glimpse& lookout : lookouts[stay.place])
                addGlimpse(watches[army].glimpses, stay.days, lookout.days, stay.place);
        }
    }
    return watches;
}

/// What both pools have of an army.
Watch inCommon(const Watch& one, const Watch& other) {
    Watch both{std::min(one.insideUntil, other.insideUntil)};
    for (const Glimpse& glimpse : other.glimpses)
        addGlimpse(both.glimpses, glimpse.days, {always, one.insideUntil + 1}, glimpse.place);
    for (const Glimpse& glimpse : one.glimpses) {
        addGlimpse(both.glimpses, glimpse.days, {always, other.insideUntil + 1}, glimpse.place);
        for (const Glimpse& second : other.glimpses) {
            if (second.place == glimpse.place)
                addGlimpse(both.glimpses, glimpse.days, second.days, glimpse.place);
        }
    }
    return both;
}

/// Of several glimpses on one day, the one that was added last says where the army is.
Sight sightFrom(const Viewpoint& viewpoint, std::vector<Glimpse> glimpses, Day insideUntil) {
    Sight sight{insideUntil};
    for (const auto& [days, place] : glimpses) {
        sight.last.day = std::max(sight.last.day, days.ends - 1);
        if (place && !viewpoint.hides(place) && days.ends - 1 >= sight.last.placeDay)
            sight.last = {sight.last.day, place, days.ends - 1};
    }
    std::ranges::sort(glimpses, {}, [](const Glimpse& glimpse) { return glimpse.days.begins; });
    for (const Glimpse& glimpse : glimpses) {
        if (!sight.days.empty() && glimpse.days.begins <= sight.days.back().ends)
            sight.days.back().ends = std::max(sight.days.back().ends, glimpse.days.ends);
        else
            sight.days.push_back(glimpse.days);
    }
    return sight;
}

} // namespace

std::optional<Day> Sight::firstFrom(Day day) const {
    const auto span = std::ranges::upper_bound(days, day, {}, &DaySpan::ends);
    return span == days.end() ? std::nullopt : std::optional(std::max(day, span->begins));
}

std::optional<Day> Sight::lastBy(Day day) const {
    const auto after = std::ranges::upper_bound(days, day, {}, &DaySpan::begins);
    return after == days.begin() ? std::nullopt : std::optional(std::min(day, std::prev(after)->ends - 1));
}

bool wasTold(const Viewpoint& viewpoint, const Sighting& sighting) {
    return sighting.day <= viewpoint.day() && !viewpoint.hides(sighting.army) && !viewpoint.hides(sighting.place) &&
           (sighting.toldTo ? viewpoint.owns(sighting.toldTo) : viewpoint.isForPlayers());
}

std::map<ArmyId, Sight> sightsFrom(const Viewpoint& viewpoint, const ArmyPositions& positions) {
    const Campaign& truth = viewpoint.truth();
    const Day today = viewpoint.day();
    Watches watches = watchesOf(viewpoint, *viewpoint.pools().begin(), positions);
    for (auto pool = std::next(viewpoint.pools().begin()); pool != viewpoint.pools().end(); ++pool) {
        Watches others = watchesOf(viewpoint, *pool, positions);
        for (auto& [army, watch] : watches)
            watch = inCommon(watch, others[army]);
    }

    std::map<ArmyId, std::vector<Glimpse>> seen;
    for (const BattleRecord* battle : battlesInOrder(truth)) {
        if (!viewpoint.hearsOf(*battle))
            continue;
        for (const RecordSide& side : battle->sides) {
            for (const ArmyId army : side.armies)
                seen[army].push_back({{battle->day, battle->day + 1}, battle->place});
        }
    }
    std::map<ArmyId, Sight> sights;
    for (const Army& army : truth.armies()) {
        std::vector<Glimpse>& glimpses = seen[army.id];
        const Day mustered = musterDayOf(truth, army.id).value_or(always);
        const Watch& watch = watches[army.id];
        const Day inside = mustered <= watch.insideUntil ? watch.insideUntil : beforeAll;
        glimpses.insert(glimpses.end(), watch.glimpses.begin(), watch.glimpses.end());
        if (inside != beforeAll)
            glimpses.push_back({{always, inside + 1}, positions.positionOn(army.id, inside).nearest()});
        if (truth.settings().war.openMap && mustered <= today)
            glimpses.push_back({{always, today + 1}});
        for (const Sighting* sighting : truth.table<Sighting>().of(army.id)) {
            if (wasTold(viewpoint, *sighting))
                glimpses.push_back({{sighting->day, sighting->day + 1}, sighting->place});
        }
        if (!glimpses.empty() && !viewpoint.hides(army.id))
            sights[army.id] = sightFrom(viewpoint, std::move(glimpses), inside);
    }
    return sights;
}

} // namespace warledger
