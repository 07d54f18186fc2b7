#pragma once

#include "core/campaign/Campaign.h"

namespace warledger {

// When an army enters the war, leaves it and comes back.

/// The first day on which the army has soldiers, a place or an order. Nothing for one that has none of these.
std::optional<Day> musterDayOf(const Campaign& campaign, ArmyId army);
/// The date for a fact about the army that the GM types in on that day: `always`, if the army is no older than that.
Day dateOfChange(const Campaign& campaign, ArmyId army, Day day);

/// The retirement that keeps the army out of the war on that day, or null.
const Retirement* retirementOn(const Campaign& campaign, ArmyId army, Day day);
bool isRetired(const Campaign& campaign, ArmyId army, Day day);
/// The same for today.
bool isRetired(const Campaign& campaign, ArmyId army);
/// Whether the army has a retirement with no return, past or still to come.
bool retiresForGood(const Campaign& campaign, ArmyId army);

/// The army leaves the war on that day. This replaces its retirements and returns from then on.
Status retireArmy(Campaign& campaign, ArmyId army, Day day, ArmyId mergedInto = {});
/// The army comes back on that day, where it left. A return on the day of the retirement takes the retirement back.
Status returnArmy(Campaign& campaign, ArmyId army, Day day);

} // namespace warledger
