#pragma once

// A year as another tool has it, and the Calendar that comes nearest to it.

#include "core/exchange/world/WorldReaders.h"

namespace warledger::worlds {

constexpr int farthestForeignYear = 100'000;
constexpr int longestForeignMonth = 1'000;

/// Days in a row that come in the same years, and that all have a weekday or all have none.
struct YearPart {
    QString name;
    int days = 1;
    LeapRule years; ///< empty for every year
    bool festival = false;
    bool inWeek = true;
    bool continues = false; ///< the month of the part before it
    int span = 0;           ///< which of the tool's own months it belongs to
};

struct ForeignYear {
    std::vector<YearPart> parts;
    std::vector<QString> weekdays;
    QString era;
    bool weekRestarts = false;
    int firstYear = 0;    ///< whose first day is `firstWeekday`
    int firstWeekday = 0; ///< where the week restarts, that of each month's first day
    // Today
    int year = 1;
    int span = 0;
    int day = 1;                ///< from 1
    std::optional<int> weekday; ///< where the tool does not count it from `firstYear`
};

/// Sets the world's calendar, and warns of what it cannot hold.
void setCalendar(World& world, const ForeignYear& year);

} // namespace warledger::worlds
