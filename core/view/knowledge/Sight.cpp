#include "core/view/knowledge/Sight.h"

#include "core/campaign/Ledger.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/view/knowledge/Viewpoint.h"

namespace warledger {

namespace {

struct Glimpse {
    /// Of two that end on one day, the later kind says where the army is.
    enum Kind : quint8 { OpenMap, Scouted, Battle, Met, Within, Told };
    DaySpan days;
    Kind kind = Met;
    PlaceId place; ///< or none
    ArmyId scouts;
    const Sighting* sighting = nullptr;

    bool isClose() const { return kind != Scouted && (!sighting || (!sighting->toldToHero && !sighting->strength)); }
};

/// What one reader has of one army.
struct Watch {
    Day insideUntil = beforeAll;
    std::vector<Glimpse> glimpses;

    void add(Glimpse glimpse, DaySpan within) {
        glimpse.days = overlapOf(glimpse.days, within);
        if (glimpse.days.begins < glimpse.days.ends)
            glimpses.push_back(glimpse);
    }
};
using Watches = std::unordered_map<qint64, Watch>; // by ArmyId

Watches watchesOf(const Viewpoint& viewpoint, const Sources& sources, Observations& observations) {
    Watches watches;
    for (const auto& [army, day] : sources.inside)
        watches[army.value].insideUntil = day;
    const auto add = [&](const std::vector<Observations::Presence>& seen, const std::vector<DaySpan>& spans,
                         ArmyId scouts) {
        for (const Observations::Presence& one : seen) {
            Watch& watch = watches[one.army.value];
            for (const DaySpan span : spans)
                watch.add({one.days, scouts ? Glimpse::Scouted : Glimpse::Met, one.place, scouts},
                          overlapOf(span, {watch.insideUntil + 1, never}));
        }
    };
    for (const auto& [army, spans] : sources.eyes) {
        add(observations.companyOf(army), spans, {});
        add(observations.scoutedBy(army), spans, army);
    }
    for (const auto& [place, spans] : sources.lookouts)
        add(observations.staysAt(place), spans, {});
    // An army at a secret place cannot be seen from afar.
    for (auto& [army, watch] : watches) {
        std::erase_if(watch.glimpses, [&, who = ArmyId{army}](const Glimpse& glimpse) {
            return glimpse.kind == Glimpse::Scouted && viewpoint.hidesAnyPlace() &&
                   viewpoint.hides(observations.positions().positionOn(who, glimpse.days.ends - 1).place());
        });
    }
    return watches;
}

/// What both readers have of an army.
Watch inCommon(const Watch& one, const Watch& other) {
    Watch both{std::min(one.insideUntil, other.insideUntil)};
    for (const Glimpse& glimpse : other.glimpses)
        both.add(glimpse, {always, one.insideUntil + 1});
    for (const Glimpse& glimpse : one.glimpses) {
        both.add(glimpse, {always, other.insideUntil + 1});
        for (const Glimpse& second : other.glimpses)
            both.add(glimpse.isClose() ? second : glimpse, overlapOf(glimpse.days, second.days));
    }
    return both;
}

Headcount roughStrengthOf(const Viewpoint& viewpoint, ArmyId army, Day day) {
    Count count = 0;
    for (const Troop* troop : viewpoint.truth().troops().of(army))
        count += viewpoint.hides(*troop) ? 0 : countOn(viewpoint.truth(), troop->id, day);
    return Headcount::of(count, true);
}

Seen seenIn(const Glimpse& glimpse, const Viewpoint& viewpoint, const ArmyPositions& positions, ArmyId army) {
    const Day day = glimpse.days.ends - 1;
    Seen seen{.day = day, .since = glimpse.days.begins, .scouts = glimpse.scouts};
    const bool isPlaced = glimpse.kind == Glimpse::Battle || glimpse.kind == Glimpse::Told || glimpse.place;
    const Position where = isPlaced ? positionOf(viewpoint.truth(), glimpse.place) : positions.positionOn(army, day);
    if (!viewpoint.hides(where.from) && !viewpoint.hides(where.to))
        seen.where = where;
    if (const Position before = isPlaced || !seen.where.point ? Position() : positions.positionOn(army, day - 1);
        before.point && before.point != where.point && positions.marchOn(army, day - 1) && !where.place())
        seen.heading = *where.point - *before.point;
    if (!glimpse.isClose())
        seen.strength = glimpse.sighting && glimpse.sighting->strength
                            ? Headcount::of(*glimpse.sighting->strength, true)
                            : roughStrengthOf(viewpoint, army, day);
    return seen;
}

void addSpan(KnownDays& known, DaySpan days) {
    if (!known.spans.empty() && days.begins <= known.spans.back().ends)
        known.spans.back().ends = std::max(known.spans.back().ends, days.ends);
    else
        known.spans.push_back(days);
}

Sight sightFrom(const Viewpoint& viewpoint, const ArmyPositions& positions, ArmyId army, Watch watch) {
    Sight sight{watch.insideUntil};
    std::vector<Glimpse>& glimpses = watch.glimpses;
    sortStably(glimpses, [](const Glimpse& one) { return one.days.begins; });
    for (const Glimpse& glimpse : glimpses) {
        addSpan(sight.noticed, glimpse.days);
        if (glimpse.isClose())
            addSpan(sight.close, glimpse.days);
    }
    constexpr std::size_t mostKept = 3;
    sortStably(glimpses, [](const Glimpse& one) { return std::pair(one.days.ends, one.kind); });
    for (auto glimpse = glimpses.rbegin();
         glimpse != glimpses.rend() && (sight.latest.size() < mostKept || !sight.placed.where); ++glimpse) {
        const bool isApart = sight.latest.empty() || glimpse->days.ends <= sight.latest.front().since;
        if (!isApart && sight.placed.where)
            continue;
        const Seen seen = seenIn(*glimpse, viewpoint, positions, army);
        if (seen.where && !sight.placed.where)
            sight.placed = seen;
        if (isApart && sight.latest.size() < mostKept)
            sight.latest.insert(sight.latest.begin(), seen);
    }
    return sight;
}

} // namespace

std::optional<Day> KnownDays::firstFrom(Day day) const {
    const auto span = std::ranges::upper_bound(spans, day, {}, &DaySpan::ends);
    return span == spans.end() ? std::nullopt : std::optional(std::max(day, span->begins));
}

std::optional<Day> KnownDays::lastBy(Day day) const {
    const auto after = std::ranges::upper_bound(spans, day, {}, &DaySpan::begins);
    return after == spans.begin() ? std::nullopt : std::optional(std::min(day, std::prev(after)->ends - 1));
}

bool wasTold(const Viewpoint& viewpoint, const std::vector<Sources>& sources, const Sighting& sighting) {
    if (sighting.day > viewpoint.day() || viewpoint.hides(sighting.army) || viewpoint.hides(sighting.place))
        return false;
    if (!sighting.toldToHero)
        return sighting.toldTo ? viewpoint.owns(sighting.toldTo) : viewpoint.isForPlayers();
    if (const auto hearer = sources.front().heroes.find(sighting.toldToHero); hearer != sources.front().heroes.end())
        return sighting.day <= hearer->second;
    return !viewpoint.edition().commander &&
           viewpoint.owns(heroOn(viewpoint.truth(), sighting.toldToHero, sighting.day).army, sighting.day);
}

std::map<ArmyId, Sight> sightsFrom(const Viewpoint& viewpoint, const std::vector<Sources>& sources,
                                   Observations& observations, const std::vector<const BattleRecord*>& heardOf) {
    const Campaign& truth = viewpoint.truth();
    const DaySpan soFar{always, viewpoint.day() + 1};
    Watches watches = watchesOf(viewpoint, sources.front(), observations);
    for (auto reader = sources.begin() + 1; reader != sources.end(); ++reader) {
        Watches others = watchesOf(viewpoint, *reader, observations);
        for (auto& [army, watch] : watches)
            watch = inCommon(watch, others[army]);
    }
    for (const BattleRecord* battle : heardOf) {
        for (const RecordSide& side : battle->sides) {
            for (const ArmyId army : side.armies)
                watches[army.value].add({soFar, Glimpse::Battle, battle->place}, {battle->day, battle->day + 1});
        }
    }
    std::map<ArmyId, Sight> sights;
    for (const Army& army : truth.armies()) {
        Watch& watch = watches[army.id.value];
        const bool isOpen = truth.settings().war.openMap;
        const Day mustered =
            watch.insideUntil == beforeAll && !isOpen ? always : musterDayOf(truth, army.id).value_or(always);
        watch.insideUntil = mustered <= watch.insideUntil ? watch.insideUntil : beforeAll;
        watch.add({soFar, Glimpse::Within}, {always, watch.insideUntil + 1});
        if (isOpen && mustered <= viewpoint.day())
            watch.add({soFar, Glimpse::OpenMap}, soFar);
        for (const Sighting* sighting : truth.table<Sighting>().of(army.id)) {
            if (wasTold(viewpoint, sources, *sighting))
                watch.add({soFar, Glimpse::Told, sighting->place, {}, sighting}, {sighting->day, sighting->day + 1});
        }
        if (!watch.glimpses.empty() && !viewpoint.hides(army.id))
            sights[army.id] = sightFrom(viewpoint, observations.positions(), army.id, std::move(watch));
    }
    return sights;
}

} // namespace warledger
