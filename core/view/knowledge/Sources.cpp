#include "core/view/knowledge/Sources.h"

#include "core/campaign/Heroes.h"
#include "core/campaign/war/Lives.h"
#include "core/view/knowledge/Viewpoint.h"

namespace warledger {

namespace {

/// True if that is later than the day which the key had.
template <class Key>
bool raise(std::map<Key, Day>& days, Key key, Day day) {
    Day& known = days.try_emplace(key, beforeAll).first->second;
    return std::exchange(known, std::max(known, day)) < day;
}

void addSpies(const Viewpoint& viewpoint, const std::set<FactionId>& pool, Sources& sources) {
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
                raise(sources.inside, hero.army, day);
        }
    }
}

Sources sourcesOfPool(const Viewpoint& viewpoint, const std::set<FactionId>& pool) {
    const Campaign& truth = viewpoint.truth();
    const auto isOurs = [&pool](FactionId faction) { return pool.contains(faction); };
    Sources sources;
    for (const Army& army : truth.armies()) {
        std::vector<DaySpan> days = daysWithFaction<Allegiance>(truth, army.id, viewpoint.day(), isOurs);
        if (!days.empty() && !viewpoint.hides(army.id)) {
            sources.inside[army.id] = days.back().ends - 1;
            sources.eyes[army.id] = std::move(days);
        }
    }
    for (const Place& place : truth.places()) {
        // Those who lose a place see who takes it.
        for (const DaySpan held : daysWithFaction<Holding>(truth, place.id, viewpoint.day(), isOurs)) {
            if (!viewpoint.hides(place.id))
                sources.lookouts[place.id].push_back({held.begins, std::min(held.ends, viewpoint.day()) + 1});
        }
    }
    addSpies(viewpoint, pool, sources);
    return sources;
}

/// The last day of the span on which the two armies were of one faction, or `beforeAll`.
Day lastDayAsComrades(const ArmyPositions& positions, ArmyId one, ArmyId other, DaySpan days) {
    if (positions.areComrades(one, other, days.ends - 1))
        return days.ends - 1;
    Day last = beforeAll;
    for (const ArmyId army : {one, other}) {
        for (const Allegiance* change : positions.campaign().table<Allegiance>().of(army)) {
            if (days.begins < change->day && change->day < days.ends &&
                positions.areComrades(one, other, change->day - 1))
                last = std::max(last, change->day - 1);
        }
    }
    return last;
}

/// Goes back in time from the commander, the latest day first, so that each army and hero is visited once.
Sources sourcesOfCommander(const Viewpoint& viewpoint, Observations& observations) {
    Sources sources;
    std::priority_queue<std::tuple<Day, ArmyId, HeroId>> open;
    const auto reachHero = [&](HeroId hero, Day day) {
        if (raise(sources.heroes, hero, day))
            open.emplace(day, ArmyId(), hero);
    };
    const auto reachArmy = [&](ArmyId army, Day day) {
        if (day != beforeAll && !viewpoint.hides(army) && raise(sources.inside, army, day))
            open.emplace(day, army, HeroId());
    };
    reachHero(viewpoint.edition().commander, viewpoint.day());
    while (!open.empty()) {
        const auto [day, army, hero] = open.top();
        open.pop();
        if (day < (army ? sources.inside.at(army) : sources.heroes.at(hero)))
            continue;
        for (const Observations::Posting& posting :
             army ? observations.postingsIn(army) : observations.postingsOf(hero)) {
            const Day last = std::min(day, posting.days.ends - 1);
            if (posting.days.begins <= day && hero)
                reachArmy(posting.army, last);
            else if (posting.days.begins <= day && !posting.undercover)
                reachHero(posting.hero, last);
        }
        if (hero) {
            for (const Letter* letter : observations.newsFor(hero)) {
                if (letter->arrives <= day)
                    reachHero(letter->sender, letter->day);
            }
            continue;
        }
        for (const Observations::Presence& met : observations.companyOf(army)) {
            if (const DaySpan days = overlapOf(met.days, {always, day + 1}); days.begins < days.ends)
                reachArmy(met.army, lastDayAsComrades(observations.positions(), army, met.army, days));
        }
    }
    for (const auto& [army, day] : sources.inside)
        sources.eyes[army] = {{always, day + 1}};
    return sources;
}

} // namespace

std::vector<Sources> sourcesOf(const Viewpoint& viewpoint, Observations& observations) {
    if (viewpoint.edition().commander)
        return {sourcesOfCommander(viewpoint, observations)};
    std::vector<Sources> all;
    for (const std::set<FactionId>& pool : viewpoint.pools())
        all.push_back(sourcesOfPool(viewpoint, pool));
    return all;
}

} // namespace warledger
