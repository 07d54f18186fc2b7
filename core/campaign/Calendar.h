#pragma once

#include "core/base/Reflection.h"
#include "core/base/Result.h"

#include <vector>

namespace warledger {

/// A date in the world. Day 1 is the campaign's first, whatever the calendar calls it, so a change of calendar keeps
/// every interval.
using Day = int;
constexpr Day earliestDay = -500'000;
constexpr Day latestDay = 500'000;

WL_ENUM(CalendarKind, DayCount, Ordinary, Custom);

/// Every so many years, counted from one of them, is a leap year or is none.
struct LeapCycle {
    int every = 4;
    int year = 0;
    bool leaps = true;
    WL_FIELDS(LeapCycle, every, year, leaps)
};
/// A later cycle overrules the earlier ones, as in "every 4, not every 100, but every 400".
using LeapRule = std::vector<LeapCycle>;

struct Month {
    QString name;
    int days = 30;
    bool festival = false; ///< stands between the months; one of a single day is written by its name alone
    int leapDays = 0;      ///< that a leap year adds. With these it may have no days of its own
    LeapRule ownLeapYears; ///< where they are not the calendar's
    WL_FIELDS(Month, name, days, festival, leapDays, ownLeapYears)
};

struct Date {
    int year = 1;
    int month = 1; ///< from 1; festivals count
    int day = 1;
    WL_FIELDS(Date, year, month, day)
};

/// How days are written. The functions need a calendar that passes validate().
struct Calendar {
    CalendarKind kind = CalendarKind::DayCount;
    Date start;                ///< the date of day 1
    std::vector<Month> months; ///< of a custom year, in order
    QString era;               ///< written after the year
    // Of a custom year
    int leapEvery = 0; ///< years from one leap year to the next; 0 for none
    int leapYear = 0;  ///< any one of them
    std::vector<QString> weekdays;
    int weekShift = 0;                 ///< see setWeekday()
    bool festivalsOutsideWeek = false; ///< they have no weekday, and the week waits for them
    LeapRule leapExceptions;           ///< these overrule leapEvery
    bool weekRestarts = false;         ///< every month begins on the same weekday
    WL_FIELDS(Calendar, kind, start, months, era, leapEvery, leapYear, weekdays, weekShift, festivalsOutsideWeek,
              leapExceptions, weekRestarts)

    /// "Day 12", "3 March 1250", "Midwinter 412 AR".
    QString format(Day day) const;
    /// With the weekday first, where the day has one.
    QString formatLong(Day day) const;
    /// Without the year, for an axis.
    QString formatShort(Day day) const;
    /// Reads what format() writes, in any case, with the month before or after the day and cut short if that leaves no
    /// doubt. A missing year is that of `near`. "day 12" is understood in every calendar, and "+3" or "-3" counts
    /// from `near`.
    Result<Day> parse(const QString& text, Day near = 1) const;

    Date dateOf(Day day) const;
    Result<Day> dayOf(const Date& date) const;
    QStringList monthNames() const;
    /// Of a month of a custom calendar, counted from 1. It may be 0.
    int daysIn(int month, int year) const;

    QStringList weekdayNames() const;
    /// A position in weekdayNames(), or none for a day outside the week.
    std::optional<int> weekdayOf(Day day) const;
    /// Turns a custom week so that the day, or the first after it that is in the week, is that weekday.
    void setWeekday(Day day, int weekday);

    /// Festivals are no months here. A plain count of days has 12 of 30 days.
    int monthsInYear() const;
    int longestYear() const;
    /// The same day of the month, or the month's last if it is shorter. A festival comes round only after whole years,
    /// and is otherwise taken for the end of the month before it. It may be past latestDay.
    qint64 monthsLater(Day day, int count) const;
    /// False if that month or festival has no days in that year, so that monthsLater() gives the day before it.
    bool hasMonthLater(Day day, int count) const;
    bool isFestival(Day day) const;
};

Status validate(const Calendar& calendar);
Status validateDay(qint64 day);

} // namespace warledger
