#pragma once

// Finding the days on which something is so, by looking only at the days on which it can change.

#include "core/campaign/war/Balance.h"

#include <functional>

namespace warledger {

/// The longest spans within `range` in which `holds(day)` is true. Its answer may change only on the days in `changes`,
/// which may be in any order.
std::vector<DaySpan> spansWhere(std::vector<Day> changes, DaySpan range, const std::function<bool(Day)>& holds);

/// When an army has any soldiers.
class MannedDays {
public:
    MannedDays(const Campaign& campaign, ArmyId army);

    bool contains(Day day) const;
    /// The days on which it gains its first soldier or loses its last.
    const std::vector<Day>& changes() const { return m_changes; }

private:
    std::vector<Day> m_changes; ///< in order
};

/// The days on which any truce or alliance begins or ends.
std::vector<Day> pactDaysOf(const Campaign& campaign);
/// The days on which the army joins a faction.
std::vector<Day> allegianceDaysOf(const Campaign& campaign, ArmyId army);

} // namespace warledger
