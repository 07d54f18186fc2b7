#pragma once

#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Spans.h"

namespace warledger {

class Viewpoint;

/// Before every date that a campaign can have.
constexpr Day beforeAll = always - 1;

struct LastSeen {
    Day day = beforeAll;
    PlaceId place;            ///< the last place that the army is known to have been at, or none
    Day placeDay = beforeAll; ///< when that was
};

/// On which days an audience has learnt how one army stands.
struct Sight {
    /// The last day on which the army was theirs, or had a spy of theirs in it. They know its whole past up to then.
    Day insideUntil = beforeAll;
    std::vector<DaySpan> days; ///< in order and apart. They include all up to `insideUntil`.
    LastSeen last;

    /// The first of those days from `day` on, and the last of them up to `day`.
    std::optional<Day> firstFrom(Day day) const;
    std::optional<Day> lastBy(Day day) const;
};

/// The armies that the audience has had, spied on or seen. An army is seen in a battle that is not hidden, where one
/// of theirs stands, at a place that they hold, in a sighting that they were told of, and every day on an open map.
std::map<ArmyId, Sight> sightsFrom(const Viewpoint& viewpoint, const ArmyPositions& positions);
/// Whether the sighting is one that the audience has been given by now.
bool wasTold(const Viewpoint& viewpoint, const Sighting& sighting);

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
