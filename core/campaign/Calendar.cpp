#include "core/campaign/Calendar.h"

#include "core/base/Text.h"
#include "core/battle/Setup.h"
#include "core/campaign/war/LeapYears.h"

#include <QDate>
#include <QLocale>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace warledger {
namespace {

constexpr int mostMonths = 100;
constexpr int longestMonth = 1'000;
constexpr int farthestYear = 100'000;

qint64 floorDivide(qint64 dividend, qint64 divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

LeapRule leapRuleOf(const Calendar& calendar) {
    LeapRule rule = calendar.leapExceptions;
    if (calendar.leapEvery != 0)
        rule.insert(rule.begin(), {calendar.leapEvery, calendar.leapYear});
    return rule;
}

/// The leap days that the month has had before that year, from a fixed point.
qint64 leapDaysBefore(const Calendar& calendar, const Month& month, qint64 year) {
    if (month.leapDays == 0)
        return 0;
    return month.leapDays *
           leapYearsBefore(month.ownLeapYears.empty() ? leapRuleOf(calendar) : month.ownLeapYears, year);
}

int lengthOf(const Calendar& calendar, const Month& month, int year) {
    return month.days +
           static_cast<int>(leapDaysBefore(calendar, month, year + 1) - leapDaysBefore(calendar, month, year));
}

/// The days of a custom calendar before the month of that position, from a fixed point. Without `festivals`, it leaves
/// those out.
qint64 daysBefore(const Calendar& calendar, int year, int position, bool festivals = true) {
    qint64 days = 0;
    for (int at = 0; at < std::ssize(calendar.months); ++at) {
        const Month& month = calendar.months[at];
        const qint64 years = year + (at < position ? 1 : 0);
        if (festivals || !month.festival)
            days += years * month.days + leapDaysBefore(calendar, month, years);
    }
    return days;
}

qint64 weekdayCount(const Calendar& calendar, const Date& date) {
    if (calendar.weekRestarts)
        return date.day - 1;
    const bool isOutside = calendar.festivalsOutsideWeek && calendar.months[date.month - 1].festival;
    return daysBefore(calendar, date.year, date.month - 1, !calendar.festivalsOutsideWeek) +
           (isOutside ? 0 : date.day - 1);
}

int remainderOf(qint64 dividend, qint64 divisor) {
    return static_cast<int>(dividend - floorDivide(dividend, divisor) * divisor);
}

Status validateWeek(const Calendar& calendar) {
    constexpr int mostWeekdays = 100;
    if (calendar.weekdays.size() > mostWeekdays)
        return fail(fill(Text::tr("A week can have %1 days at most."), mostWeekdays));
    for (const QString& name : calendar.weekdays) {
        if (!validateName(name))
            return fail(Text::tr("Each weekday needs a short name."));
    }
    return {};
}

/// Counts days from a fixed point of the calendar's own.
Result<qint64> ordinalOf(const Calendar& calendar, const Date& date) {
    const QStringList names = calendar.monthNames();
    if (date.month < 1 || date.month > names.size())
        return fail(fill(Text::tr("The year has no month %1."), date.month));
    if (calendar.kind == CalendarKind::Ordinary && date.year == 0)
        return fail(Text::tr("The ordinary calendar has no year 0."));
    const int length = calendar.kind == CalendarKind::Ordinary
                           ? QDate(date.year, date.month, 1).daysInMonth()
                           : lengthOf(calendar, calendar.months[date.month - 1], date.year);
    if (length == 0)
        return fail(fill(Text::tr("There is no %1 in %2, which is no leap year."), names[date.month - 1], date.year));
    if (date.day < 1 || date.day > length)
        return fail(fill(Text::tr("%1 has no day %2: its last is %3."), names[date.month - 1], date.day, length));
    if (calendar.kind == CalendarKind::Ordinary)
        return QDate(date.year, date.month, date.day).toJulianDay();
    return daysBefore(calendar, date.year, date.month - 1) + date.day - 1;
}

bool isFestivalDay(const Calendar& calendar, int month) {
    return calendar.kind == CalendarKind::Custom && calendar.months[month - 1].festival &&
           calendar.months[month - 1].days + calendar.months[month - 1].leapDays == 1;
}

/// The date so many months on in a custom calendar. Its day may be past the end of its month.
Date dateMonthsLater(const Calendar& calendar, const Date& from, int count) {
    const std::vector<Month>& months = calendar.months;
    const int monthsInYear = calendar.monthsInYear();
    Date date{from.year + count / monthsInYear, from.month, from.day};
    if (count % monthsInYear > 0 && months[from.month - 1].festival)
        date.day = longestMonth;
    for (int left = count % monthsInYear; left > 0; left -= months[date.month - 1].festival ? 0 : 1) {
        date.year += date.month == std::ssize(months) ? 1 : 0;
        date.month = date.month % static_cast<int>(months.size()) + 1;
    }
    return date;
}

Result<Day> checkedDay(qint64 day) {
    WL_TRY(validateDay(day));
    return static_cast<Day>(day);
}

/// Takes the longest month's name that stands in `text` out of it. 0 if there is none.
int takeMonth(const QStringList& names, QString& text) {
    int month = 0;
    QRegularExpressionMatch best;
    for (int index = 0; index < names.size(); ++index) {
        const QRegularExpression name("(?<![\\p{L}\\d])" + QRegularExpression::escape(names[index].simplified()) +
                                          "(?![\\p{L}\\d])",
                                      QRegularExpression::CaseInsensitiveOption);
        if (const auto match = name.match(text); match.capturedLength() > best.capturedLength()) {
            best = match;
            month = index + 1;
        }
    }
    if (month != 0)
        text.replace(best.capturedStart(), best.capturedLength(), ' ');
    return month;
}

/// The same for a word that begins the name of one month only.
int takeShortMonth(const QStringList& names, QString& text) {
    static const QRegularExpression word("(?<![\\p{L}\\d])(?!of\\b)\\p{L}+\\.?");
    const auto match = word.match(text);
    const QString begun = match.captured().remove('.');
    const auto begins = [&](const QString& name) { return name.startsWith(begun, Qt::CaseInsensitive); };
    if (begun.isEmpty() || std::ranges::count_if(names, begins) != 1)
        return 0;
    text.replace(match.capturedStart(), match.capturedLength(), ' ');
    return static_cast<int>(std::ranges::find_if(names, begins) - names.begin()) + 1;
}

std::optional<Date> dateIn(const Calendar& calendar, int month, const QString& numbers, int usualYear) {
    static const QRegularExpression yearAlone(R"(^[\s,]*(-?\d{1,7})?\s*$)");
    static const QRegularExpression dayAndYear(R"(^\s*(\d{1,7})(?:st|nd|rd|th)?(?:\s+of)?(?:[\s,]+(-?\d{1,7}))?\s*$)");
    const auto year = [&](const QString& digits) { return digits.isEmpty() ? usualYear : digits.toInt(); };
    if (const auto match = yearAlone.match(numbers); match.hasMatch() && isFestivalDay(calendar, month))
        return Date{year(match.captured(1)), month, 1};
    if (const auto match = dayAndYear.match(numbers); match.hasMatch())
        return Date{year(match.captured(2)), month, match.captured(1).toInt()};
    return std::nullopt;
}

} // namespace

QStringList Calendar::monthNames() const {
    QStringList names;
    if (kind == CalendarKind::Ordinary) {
        for (int month = 1; month <= 12; ++month)
            names << QLocale::c().monthName(month);
    } else if (kind == CalendarKind::Custom) {
        for (const Month& month : months)
            names << month.name;
    }
    return names;
}

int Calendar::daysIn(int month, int year) const {
    return lengthOf(*this, months[month - 1], year);
}

Date Calendar::dateOf(Day day) const {
    if (kind == CalendarKind::DayCount)
        return {1, 1, day};
    if (kind == CalendarKind::Ordinary) {
        const QDate date = QDate(start.year, start.month, start.day).addDays(day - 1);
        return {date.year(), date.month(), date.day()};
    }
    const qint64 ordinal = daysBefore(*this, start.year, start.month - 1) + start.day - 1 + day - 1;
    // No year is shorter than one without leap days, or longer than one with them all.
    int shortestYear = 0;
    for (const Month& month : months)
        shortestYear += month.days;
    const auto [fewest, most] = std::minmax({(day - 1) / shortestYear, (day - 1) / longestYear()});
    Date date{start.year + fewest - 1, 1, 1};
    for (int last = start.year + most + 1; date.year < last;) {
        const int middle = date.year + (last - date.year + 1) / 2;
        if (daysBefore(*this, middle, 0) <= ordinal)
            date.year = middle;
        else
            last = middle - 1;
    }
    auto left = static_cast<int>(ordinal - daysBefore(*this, date.year, 0));
    for (; left >= lengthOf(*this, months[date.month - 1], date.year); ++date.month)
        left -= lengthOf(*this, months[date.month - 1], date.year);
    date.day = left + 1;
    return date;
}

Result<Day> Calendar::dayOf(const Date& date) const {
    if (kind == CalendarKind::DayCount)
        return checkedDay(date.day);
    const Result<qint64> wanted = ordinalOf(*this, date);
    const Result<qint64> first = ordinalOf(*this, start);
    WL_TRY(wanted);
    WL_TRY(first);
    return checkedDay(*wanted - *first + 1);
}

QString Calendar::formatShort(Day day) const {
    if (kind == CalendarKind::DayCount)
        return fill(Text::tr("Day %1"), day);
    const Date date = dateOf(day);
    const QString month =
        kind == CalendarKind::Ordinary ? QLocale::c().monthName(date.month) : months[date.month - 1].name;
    return isFestivalDay(*this, date.month) ? month : QString::number(date.day) + ' ' + month;
}

QString Calendar::format(Day day) const {
    if (kind == CalendarKind::DayCount)
        return formatShort(day);
    return (formatShort(day) + ' ' + QString::number(dateOf(day).year) + ' ' + era).trimmed();
}

QString Calendar::formatLong(Day day) const {
    const std::optional<int> weekday = weekdayOf(day);
    return weekday ? weekdayNames()[*weekday] + ", " + format(day) : format(day);
}

QStringList Calendar::weekdayNames() const {
    QStringList names;
    for (int weekday = 1; kind == CalendarKind::Ordinary && weekday <= 7; ++weekday)
        names << QLocale::c().dayName(weekday);
    return kind == CalendarKind::Custom ? QStringList(weekdays.begin(), weekdays.end()) : names;
}

std::optional<int> Calendar::weekdayOf(Day day) const {
    const Date date = dateOf(day);
    if (kind == CalendarKind::Ordinary)
        return QDate(date.year, date.month, date.day).dayOfWeek() - 1;
    if (kind == CalendarKind::DayCount || weekdays.empty() || (festivalsOutsideWeek && months[date.month - 1].festival))
        return std::nullopt;
    return remainderOf(weekdayCount(*this, date) + weekShift, std::ssize(weekdays));
}

void Calendar::setWeekday(Day day, int weekday) {
    if (kind == CalendarKind::Custom && !weekdays.empty())
        weekShift = remainderOf(weekday - weekdayCount(*this, dateOf(day)), std::ssize(weekdays));
}

int Calendar::monthsInYear() const {
    return kind == CalendarKind::Custom
               ? std::max(1, static_cast<int>(std::ranges::count(months, false, &Month::festival)))
               : 12;
}

int Calendar::longestYear() const {
    int days = 0;
    for (const Month& month : months)
        days += month.days + month.leapDays;
    return kind == CalendarKind::Custom ? days : 366;
}

qint64 Calendar::monthsLater(Day day, int count) const {
    if (kind == CalendarKind::DayCount)
        return day + qint64{30} * count;
    const Date from = dateOf(day);
    if (kind == CalendarKind::Ordinary) {
        const QDate date(from.year, from.month, from.day);
        return day + date.daysTo(date.addMonths(count));
    }
    const Date date = dateMonthsLater(*this, from, count);
    return day + daysBefore(*this, date.year, date.month - 1) +
           std::min(date.day, lengthOf(*this, months[date.month - 1], date.year)) -
           daysBefore(*this, from.year, from.month - 1) - from.day;
}

bool Calendar::hasMonthLater(Day day, int count) const {
    if (kind != CalendarKind::Custom)
        return true;
    const Date date = dateMonthsLater(*this, dateOf(day), count);
    return lengthOf(*this, months[date.month - 1], date.year) > 0;
}

bool Calendar::isFestival(Day day) const {
    return kind == CalendarKind::Custom && months[dateOf(day).month - 1].festival;
}

Result<Day> Calendar::parse(const QString& text, Day near) const {
    static const QRegularExpression relative(R"(^([+-]) ?(\d{1,9})(?: days?)?$)");
    static const QRegularExpression counted(R"(^(day ?)?(-?\d{1,9})$)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression numeric(R"(^(-?\d{1,7})-(\d{1,3})-(\d{1,4})$)");
    QString rest = text.simplified();
    if (const auto match = relative.match(rest); match.hasMatch())
        return checkedDay(near + (match.captured(1) + match.captured(2)).toLongLong());
    if (const auto match = counted.match(rest);
        match.hasMatch() && (kind == CalendarKind::DayCount || match.capturedLength(1) > 0))
        return checkedDay(match.captured(2).toLongLong());
    if (kind != CalendarKind::DayCount) {
        if (const auto match = numeric.match(rest); match.hasMatch())
            return dayOf({match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt()});
        if (const QString suffix = ' ' + era.simplified(); rest.endsWith(suffix, Qt::CaseInsensitive))
            rest.chop(suffix.size());
        for (const QString& weekday : weekdayNames()) {
            if (const QString prefix = weekday + ','; rest.startsWith(prefix, Qt::CaseInsensitive))
                rest.remove(0, prefix.size());
        }
        const QStringList names = monthNames();
        int month = takeMonth(names, rest);
        if (month == 0)
            month = takeShortMonth(names, rest);
        if (const auto date = month == 0 ? std::nullopt : dateIn(*this, month, rest, dateOf(near).year))
            return dayOf(*date);
    }
    return fail(fill(Text::tr("Write the date like \"%1\", or +3 for three days later."), format(near)));
}

Status validateDay(qint64 day) {
    if (day < earliestDay || day > latestDay)
        return fail(fill(Text::tr("A date must lie within %1 days of the campaign's first."), latestDay));
    return {};
}

Status validate(const Calendar& calendar) {
    if (calendar.months.size() > mostMonths)
        return fail(fill(Text::tr("A year can have %1 months and festivals at most."), mostMonths));
    if (!calendar.era.isEmpty() && !validateName(calendar.era))
        return fail(Text::tr("The era must be a short name, such as AR."));
    WL_TRY(validateWeek(calendar));
    WL_TRY(validate(LeapRule{{calendar.leapEvery == 0 ? 1 : calendar.leapEvery, calendar.leapYear}}));
    WL_TRY(validate(leapRuleOf(calendar)));
    if (calendar.kind == CalendarKind::DayCount)
        return {};
    if (calendar.kind == CalendarKind::Custom) {
        if (calendar.months.empty())
            return fail(Text::tr("A year needs at least one month."));
        QSet<QString> seen;
        for (const Month& month : calendar.months) {
            if (!validateName(month.name) || std::ranges::none_of(month.name, [](QChar c) { return c.isLetter(); }))
                return fail(Text::tr("Each month and festival needs a short name with a letter in it."));
            const QString key = month.name.simplified().toCaseFolded();
            if (seen.contains(key))
                return fail(fill(Text::tr("Two months are called %1."), month.name));
            seen.insert(key);
            if (month.days < 0 || month.leapDays < 0 || month.days + month.leapDays < 1 ||
                month.days + month.leapDays > longestMonth)
                return fail(fill(Text::tr("%1 must have from 1 to %2 days."), month.name, longestMonth));
            WL_TRY(validate(month.ownLeapYears));
            if (month.leapDays > 0 && calendar.leapEvery == 0 && month.ownLeapYears.empty())
                return fail(fill(Text::tr("%1 has a leap day, so say how often leap years come."), month.name));
        }
        if (std::ranges::all_of(calendar.months, [](const Month& month) { return month.days == 0; }))
            return fail(Text::tr("A year needs at least one month."));
    }
    if (calendar.start.year < -farthestYear || calendar.start.year > farthestYear)
        return fail(fill(Text::tr("The year must be from −%1 to %1."), farthestYear));
    WL_TRY(ordinalOf(calendar, calendar.start));
    return {};
}

} // namespace warledger
