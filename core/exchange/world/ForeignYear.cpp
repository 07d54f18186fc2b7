#include "core/exchange/world/ForeignYear.h"

#include "core/campaign/war/LeapYears.h"

namespace warledger::worlds {
namespace {

void requireGood(const Status& status) {
    if (!status)
        throw Error{status.error()};
}

/// Its days in the years from `first` up to, but without, `last`.
qint64 daysOfPart(const YearPart& part, qint64 first, qint64 last) {
    return part.days *
           (part.years.empty() ? last - first : leapYearsBefore(part.years, last) - leapYearsBefore(part.years, first));
}

/// Returns the number of the month, from 1, that each part is in.
std::vector<int> makeMonths(const ForeignYear& year, Calendar& calendar) {
    std::vector<int> numbers;
    UniqueNames names;
    for (const YearPart& part : year.parts) {
        requireGood(validate(part.years));
        if (!part.continues || calendar.months.empty()) {
            const bool hasLetter = std::ranges::any_of(part.name, [](QChar c) { return c.isLetter(); });
            calendar.months.push_back(
                {names.take(hasLetter ? part.name
                                      : fillExactly(Text::tr("Month %1"),
                                                    part.name.isEmpty() ? toText(part.span + 1) : part.name)),
                 0, part.festival});
        }
        Month& month = calendar.months.back();
        if (!part.years.empty() && month.leapDays > 0 && month.ownLeapYears != part.years)
            throw Error{fill(
                Text::tr(
                    "%1 has leap days in its midst that come in different years. A month can follow only one rule."),
                month.name)};
        (part.years.empty() ? month.days : month.leapDays) += part.days;
        if (!part.years.empty())
            month.ownLeapYears = part.years;
        numbers.push_back(static_cast<int>(calendar.months.size()));
    }
    return numbers;
}

/// The first rule for leap years becomes the calendar's, and only months that differ keep their own.
void shareLeapYears(Calendar& calendar) {
    const auto first = std::ranges::find_if(calendar.months, [](const Month& month) { return month.leapDays > 0; });
    if (first == calendar.months.end())
        return;
    const LeapRule rule = first->ownLeapYears;
    calendar.leapEvery = rule.front().every;
    calendar.leapYear = rule.front().year;
    calendar.leapExceptions.assign(rule.begin() + 1, rule.end());
    for (Month& month : calendar.months) {
        if (month.ownLeapYears == rule)
            month.ownLeapYears.clear();
    }
}

} // namespace

void setCalendar(World& world, const ForeignYear& year) {
    Calendar calendar{
        .kind = CalendarKind::Custom, .era = year.era, .weekdays = year.weekdays, .weekRestarts = year.weekRestarts};
    const std::vector<int> months = makeMonths(year, calendar);
    shareLeapYears(calendar);

    std::optional<Date> today;
    qint64 weekday = year.firstWeekday;
    int left = year.day;
    int dayOfMonth = 0;
    for (std::size_t at = 0; at < year.parts.size(); ++at) {
        const YearPart& part = year.parts[at];
        if (part.inWeek && !year.weekRestarts)
            weekday += daysOfPart(part, year.firstYear, year.year);
        if (today)
            continue;
        const auto days = static_cast<int>(daysOfPart(part, year.year, year.year + 1));
        dayOfMonth = part.continues ? dayOfMonth : 0;
        const bool isToday = part.span == year.span && left <= days;
        if (isToday)
            today = Date{year.year, months[at], dayOfMonth + left};
        if (part.inWeek && (!year.weekRestarts || part.span == year.span))
            weekday += isToday ? left - 1 : days;
        left -= part.span == year.span ? days : 0;
        dayOfMonth += days;
    }
    if (!today)
        throw Error{fill(Text::tr("Today is given as day %1 of month %2, and the year %3 has no such day."), year.day,
                         year.span + 1, year.year)};
    calendar.start = *today;
    calendar.festivalsOutsideWeek =
        std::ranges::any_of(year.parts, [](const YearPart& part) { return part.festival && !part.inWeek; });
    requireGood(validate(calendar));

    calendar.setWeekday(
        1, year.weekday.value_or(static_cast<int>(weekday % std::max<qint64>(1, std::ssize(year.weekdays)))));
    if (year.weekRestarts && calendar.isFestival(1) && calendar.festivalsOutsideWeek)
        calendar.weekShift = year.firstWeekday;
    for (std::size_t at = 0; at < year.parts.size() && !year.weekdays.empty(); ++at) {
        const Month& month = calendar.months[static_cast<std::size_t>(months[at] - 1)];
        const YearPart& part = year.parts[at];
        if (part.inWeek != (month.festival && calendar.festivalsOutsideWeek))
            continue;
        world.warnings << fill(part.inWeek ? Text::tr("%1 has no weekday here, like the other festivals.")
                                           : Text::tr("%1 has a weekday here, like any other day."),
                               part.name) +
                              (year.weekRestarts ? QString()
                                                 : ' ' + Text::tr("So weekdays will differ once it has passed."));
    }
    world.calendar = std::move(calendar);
}

} // namespace warledger::worlds
