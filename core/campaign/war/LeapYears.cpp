#include "core/campaign/war/LeapYears.h"

#include "core/base/Text.h"

#include <QRegularExpression>

#include <numeric>
#include <span>

namespace warledger {
namespace {

/// Every so many years, counted from `first`, which is less than `every` and not negative.
struct YearSeries {
    qint64 every = 1;
    qint64 first = 0;
};

qint64 positiveRemainder(qint64 dividend, qint64 divisor) {
    return (dividend % divisor + divisor) % divisor;
}

/// The years that are in both, by the Chinese remainder theorem.
std::optional<YearSeries> yearsInBoth(const YearSeries& series, const LeapCycle& cycle) {
    qint64 divisor = series.every;
    qint64 factor = 1;
    for (qint64 rest = cycle.every, next = 0; rest != 0;) {
        factor = std::exchange(next, factor - divisor / rest * next);
        divisor = std::exchange(rest, divisor % rest);
    }
    const qint64 gap = cycle.year - series.first;
    if (gap % divisor != 0)
        return std::nullopt;
    const qint64 turns = cycle.every / divisor;
    return YearSeries{series.every * turns,
                      series.first + series.every * positiveRemainder(gap / divisor * factor, turns)};
}

/// The same as leapYearsBefore(), among the years of the series only.
qint64 leapYearsAmong(std::span<const LeapCycle> rule, const YearSeries& series, qint64 year) {
    if (rule.empty())
        return 0;
    const std::span<const LeapCycle> earlier = rule.first(rule.size() - 1);
    qint64 count = leapYearsAmong(earlier, series, year);
    if (const std::optional<YearSeries> overruled = yearsInBoth(series, rule.back())) {
        const qint64 since = year - overruled->first - 1;
        count -= leapYearsAmong(earlier, *overruled, year);
        count += rule.back().leaps ? (since - positiveRemainder(since, overruled->every)) / overruled->every : 0;
    }
    return count;
}

} // namespace

qint64 leapYearsBefore(const LeapRule& rule, qint64 year) {
    return leapYearsAmong(rule, {}, year);
}

Status validate(const LeapRule& rule) {
    constexpr std::size_t mostCycles = 6;
    constexpr int longestCycle = 100'000;
    constexpr qint64 longestPattern = 1'000'000'000;
    if (rule.size() > mostCycles)
        return fail(fill(Text::tr("A rule for leap years can have %1 parts at most."), mostCycles));
    qint64 pattern = 1;
    for (const LeapCycle& cycle : rule) {
        if (cycle.every < 1 || cycle.every > longestCycle || cycle.year < -longestCycle || cycle.year > longestCycle)
            return fail(fill(Text::tr("Leap years come every 1 to %1 years."), longestCycle));
        if (pattern = std::lcm(pattern, qint64{cycle.every}); pattern > longestPattern)
            return fail(fill(Text::tr("The leap years must repeat themselves within %1 years."), longestPattern));
    }
    return {};
}

QString leapText(const LeapRule& rule, bool areExceptions) {
    // These words are typed back in, so they are not translated.
    QStringList parts;
    for (const LeapCycle& cycle : rule) {
        const char* lead = !cycle.leaps ? "not " : areExceptions || !parts.isEmpty() ? "but " : "";
        parts << lead + fill(cycle.year == 0 ? "every %1" : "every %1 from %2", cycle.every, cycle.year);
    }
    return parts.join(", ");
}

Result<LeapRule> readLeapRule(const QString& text) {
    static const QRegularExpression part(
        R"(^(?:but |and |also )?(not |except )?(?:every )?(\d{1,7})(?:th|st|nd|rd)?(?: years?)?(?: from (-?\d{1,7}))?$)",
        QRegularExpression::CaseInsensitiveOption);
    LeapRule rule;
    for (const QString& piece : text.simplified().split(',', Qt::SkipEmptyParts)) {
        const auto match = part.match(piece.trimmed());
        if (!match.hasMatch())
            return fail(
                fill(Text::tr("Write leap years like “not every 100, but every 400” or “every 7 from 3”, not “%1”."),
                     piece.trimmed()));
        rule.push_back({match.captured(2).toInt(), match.captured(3).toInt(), match.capturedLength(1) == 0});
    }
    WL_TRY(validate(rule));
    return rule;
}

} // namespace warledger
