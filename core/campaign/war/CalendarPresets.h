#pragma once

#include "core/campaign/Calendar.h"

namespace warledger {

/// A calendar in common use: its names and lengths only. It starts on the first day of a usual year of play.
struct CalendarPreset {
    QString name;
    Calendar calendar;
};
const std::vector<CalendarPreset>& calendarPresets();

/// Months as people list them: one to a line or with commas between, as "Thaw 30", "1. Thaw (30 days)", "Thaw: 30" or
/// cells from a spreadsheet. "28+1" has a leap day. One without a length has 30 days, and one of a day is a festival.
Result<std::vector<Month>> readMonths(const QString& text);
/// "30", "28+1" with leap days, or "28+1 every 3" with leap years of its own.
QString lengthText(const Month& month);
Status readLength(const QString& text, Month& month);

} // namespace warledger
