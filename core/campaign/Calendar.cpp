#include "core/campaign/Calendar.h"

#include "core/base/Text.h"
#include "core/battle/Setup.h"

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

int daysBefore(const std::vector<Month>& months, std::size_t month) {
    int days = 0;
    for (std::size_t earlier = 0; earlier < month; ++earlier)
        days += months[earlier].days;
    return days;
}

/// Counts days from a fixed point of the calendar's own.
Result<qint64> ordinalOf(const Calendar& calendar, const Date& date) {
    const QStringList names = calendar.monthNames();
    if (date.month < 1 || date.month > names.size())
        return fail(fill(Text::tr("The year has no month %1."), date.month));
    if (calendar.kind == CalendarKind::Ordinary && date.year == 0)
        return fail(Text::tr("The ordinary calendar has no year 0."));
    const int length = calendar.kind == CalendarKind::Ordinary ? QDate(date.year, date.month, 1).daysInMonth()
                                                               : calendar.months[date.month - 1].days;
    if (date.day < 1 || date.day > length)
        return fail(fill(Text::tr("%1 has no day %2: its last is %3."), names[date.month - 1], date.day, length));
    if (calendar.kind == CalendarKind::Ordinary)
        return QDate(date.year, date.month, date.day).toJulianDay();
    return qint64{date.year} * daysBefore(calendar.months, calendar.months.size()) +
           daysBefore(calendar.months, date.month - 1) + date.day - 1;
}

bool isFestivalDay(const Calendar& calendar, int month) {
    return calendar.kind == CalendarKind::Custom && calendar.months[month - 1].festival &&
           calendar.months[month - 1].days == 1;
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

Date Calendar::dateOf(Day day) const {
    if (kind == CalendarKind::DayCount)
        return {1, 1, day};
    if (kind == CalendarKind::Ordinary) {
        const QDate date = QDate(start.year, start.month, start.day).addDays(day - 1);
        return {date.year(), date.month(), date.day()};
    }
    const int yearLength = daysBefore(months, months.size());
    const int offset = daysBefore(months, start.month - 1) + start.day - 1 + day - 1;
    int left = (offset % yearLength + yearLength) % yearLength;
    Date date{start.year + (offset - left) / yearLength, 1, 1};
    for (; left >= months[date.month - 1].days; ++date.month)
        left -= months[date.month - 1].days;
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
            if (month.days < 1 || month.days > longestMonth)
                return fail(fill(Text::tr("%1 must have from 1 to %2 days."), month.name, longestMonth));
        }
    }
    if (calendar.start.year < -farthestYear || calendar.start.year > farthestYear)
        return fail(fill(Text::tr("The year must be from −%1 to %1."), farthestYear));
    WL_TRY(ordinalOf(calendar, calendar.start));
    return {};
}

} // namespace warledger
