#pragma once

#include "core/campaign/war/ArmyPositions.h"

namespace warledger {

// Commanders, and the letters that they send each other.

/// The GM's rules, or else the defaults.
PostRules postRulesOf(const Campaign& campaign);
/// The players' commanders, in the order of their ids.
std::vector<HeroId> commandersOf(const Campaign& campaign);
/// Makes these heroes the players' commanders, and no others.
void setCommanders(Campaign& campaign, const std::vector<HeroId>& heroes);

/// With the hero's army, or where the hero is held. Nowhere for one with neither.
Position positionOfHero(const ArmyPositions& positions, HeroId hero, Day day);

struct CourierRide {
    Day arrives = 1;
    QString working; ///< "96 miles at 48 a day, to Otter Ford"
};
/// The first day on which a courier who leaves the sender on `day` can be where the recipient will then be.
Result<CourierRide> proposeRide(const ArmyPositions& positions, HeroId sender, HeroId recipient, Day day);

/// Stores a new or a changed letter. If it orders a march and reaches its recipient, their army sets out on its
/// arrival.
Result<LetterId> putLetter(Campaign& campaign, Letter letter);
/// The march that it ordered goes with it.
Status removeLetter(Campaign& campaign, LetterId letter);
/// "A letter from Leif reaches Jon", "… is lost on its way to Jon", "… falls into the hands of Hrolf".
QString describeArrival(const Campaign& campaign, const Letter& letter);

struct Courier {
    const Letter* letter = nullptr;
    QPointF point;
    QPointF goal;
};
/// Those who are on the road at the end of that day and can be drawn on the map, each on a straight line.
std::vector<Courier> couriersOn(const ArmyPositions& positions, Day day);

} // namespace warledger
