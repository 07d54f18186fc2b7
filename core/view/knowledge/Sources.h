#pragma once

#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Spans.h"
#include "core/view/knowledge/Observations.h"
#include <set>

namespace warledger {

class Viewpoint;

/// Before every date that a campaign can have.
constexpr Day beforeAll = always - 1;

/// Where one reader's knowledge comes from. A reader is a pool of factions, or a commander.
struct Sources {
    std::map<ArmyId, std::vector<DaySpan>> eyes;      ///< they have what these armies saw and heard on those days
    std::map<PlaceId, std::vector<DaySpan>> lookouts; ///< and what came to these places
    std::map<ArmyId, Day> inside;                     ///< they know these armies from within, up to that day
    std::map<HeroId, Day> heroes;                     ///< and whatever these heroes had been told by then
};

/// One for each reader of the edition.
///
/// A pool of factions has its own armies and places, and knows from within the armies that it has spies in.
/// A commander has their own army. They also have all that anybody had who was with them, or with a friendly army that
/// stood with theirs, or who sent them news, up to the day of the parting or the letter. That goes on from hand to
/// hand.
std::vector<Sources> sourcesOf(const Viewpoint& viewpoint, Observations& observations);

/// The spans of days up to `until` in which the army belonged to a faction that passes the test, or such a faction held
/// the place. `Row` is Allegiance or Holding.
template <class Row, class Owner, class Test>
std::vector<DaySpan> daysWithFaction(const Campaign& campaign, Owner owner, Day until, const Test& test) {
    std::vector<Day> changes;
    for (const Row* row : campaign.table<Row>().of(owner))
        changes.push_back(row->day);
    return spansWhere(changes, {always, until + 1}, [&](Day day) { return test(valueOn<Row>(campaign, owner, day)); });
}

} // namespace warledger
