// The export of Fantasy-Calendar.com, and that of its first version, which donjon's calendars share.

#include "core/campaign/war/Sorting.h"
#include "core/exchange/world/ForeignYear.h"

#include <QRegularExpression>
#include <QTextDocumentFragment>

namespace warledger::worlds {
namespace {

/// The site stores "Sun's Dawn" as "Sun&#39;s Dawn". Anything that looks like a tag stays text.
QString unescapedName(const Node& node, const QString& usual = {}) {
    static const QRegularExpression entity(R"(&#?\w{1,8};)");
    const QString name = nameIn(node, usual);
    return name.contains(entity)
               ? tidyName(QTextDocumentFragment::fromHtml(QString(name).replace('<', "&lt;")).toPlainText(), usual)
               : name;
}

/// "400,!100,4": the longest interval that fits a year decides. "!" says no, and "+" ignores the offset.
LeapRule intervalsIn(const Node& owner) {
    static const QRegularExpression interval(R"(^([!+]{0,2})(\d{1,6})$)");
    const int offset = wholeIn(owner["offset"], -farthestForeignYear, farthestForeignYear, 0);
    LeapRule rule;
    for (const QString& piece : nameIn(owner["interval"], "1").remove(' ').split(',')) {
        const auto match = interval.match(piece);
        const int every = match.captured(2).toInt();
        if (every < 1)
            owner["interval"].refuse(Text::tr("an interval must be written like 4 or 400,!100,4."));
        rule.push_back({every, match.captured(1).contains('+') ? 0 : (offset % every + every) % every,
                        !match.captured(1).contains('!')});
    }
    std::ranges::reverse(rule);
    sortStably(rule, &LeapCycle::every);
    rule.erase(rule.begin(), std::ranges::find(rule, true, &LeapCycle::leaps));
    if (rule.empty())
        owner["interval"].refuse(Text::tr("this interval only says in which years it does not come."));
    return rule;
}

bool isEveryYear(const LeapRule& rule) {
    return rule.size() == 1 && rule.front().every == 1;
}

/// A leap day is numbered among its month's days, as on the site. One that stands outside the week becomes a festival
/// of its own if it ends the month, or begins it and has no number.
void addTimespan(ForeignYear& year, const Node& node, int span, const std::vector<Node>& leapDays) {
    const bool isFestival = node["type"].value() == "intercalary";
    YearPart month{unescapedName(node["name"]),
                   wholeIn(node["length"], 0, longestForeignMonth),
                   intervalsIn(node),
                   isFestival,
                   !isFestival,
                   false,
                   span};
    if (isEveryYear(month.years))
        month.years.clear();
    std::multimap<int, YearPart> extras; // by the day of the month that each follows
    std::vector<YearPart> after;
    for (const Node& leap : leapDays) {
        const bool isApart = isSet(leap["intercalary"]);
        const int follows = isApart ? wholeIn(leap["day"], 0, longestForeignMonth, 0) : month.days;
        YearPart day{unescapedName(leap["name"], Text::tr("Leap day")),
                     1,
                     intervalsIn(leap),
                     isApart,
                     month.inWeek && !isApart,
                     false,
                     span};
        if (!month.years.empty() && !isEveryYear(day.years))
            leap["interval"].refuse(
                fill(Text::tr("%1 does not come every year, and so cannot have leap years within it."), month.name));
        if (isEveryYear(day.years) && (leapDays.size() > 1 || !month.years.empty()))
            day.years = month.years;
        const auto hasOtherRule = [&](const auto& extra) {
            return !extra.second.years.empty() && !day.years.empty() && extra.second.years != day.years;
        };
        if (isApart && follows == 0 && isSet(leap["not_numbered"])) {
            year.parts.push_back(day);
        } else if (follows >= month.days && (isApart || std::ranges::any_of(extras, hasOtherRule))) {
            day.festival = true;
            after.push_back(day);
        } else {
            extras.emplace(follows, day);
        }
    }
    // The month's first part names it, and may have no days.
    int done = 0;
    const auto addDaysUntil = [&](int last) {
        YearPart part = month;
        part.days = last - std::exchange(done, last);
        year.parts.push_back(part);
        month.continues = true;
    };
    for (auto& [follows, day] : extras) {
        addDaysUntil(follows);
        day.continues = true;
        day.festival = isFestival;
        year.parts.push_back(day);
    }
    if (month.days > 0)
        addDaysUntil(month.days);
    year.parts.insert(year.parts.end(), after.begin(), after.end());
}

void listUnusedOfFantasyCalendar(World& world, const Node& root) {
    const QJsonValue data = root["static_data"].value();
    for (const auto& [part, words] :
         {std::pair(root["events"].value(), Text::tr("events")), std::pair(data["eras"], Text::tr("eras")),
          std::pair(data["moons"], Text::tr("moons")),
          std::pair(data["seasons"]["data"], Text::tr("seasons and weather")),
          std::pair(data["cycles"]["data"], Text::tr("cycles"))}) {
        if (!part.toArray().isEmpty())
            world.unused << fill("%1 (%2)", words, part.toArray().size());
    }
    if (data["clock"]["enabled"].toBool())
        world.unused << Text::tr("the clock");
    for (const QJsonValue era : data["eras"].toArray()) {
        if (era["settings"]["restart"].toBool() || era["settings"]["ends_year"].toBool()) {
            world.warnings << Text::tr("An era restarts or cuts short the years there. Here they run on, so check "
                                       "today's year and weekday in the calendar.");
            break;
        }
    }
}

} // namespace

World readFantasyCalendar(const Node& root) {
    World world{.source = Text::tr("a calendar from Fantasy-Calendar.com")};
    const Node data = root.required("static_data").required("year_data");
    const Node today = root.required("dynamic_data");
    const std::vector<Node> timespans = data.required("timespans").items();
    const std::vector<Node> leapDays = itemsIn(data["leap_days"]);
    if (timespans.empty() || std::ssize(timespans) > longestForeignMonth || std::ssize(leapDays) > longestForeignMonth)
        data.refuse(fill(Text::tr("a year needs a month, and can list %1 months and as many leap days at most."),
                         longestForeignMonth));
    const int last = static_cast<int>(timespans.size()) - 1;
    const bool hasYearZero = root["static_data"].value()["settings"]["year_zero_exists"].toBool();
    ForeignYear year{.weekRestarts = !isSet(data["overflow"]),
                     .firstYear = hasYearZero ? 0 : 1,
                     .year = wholeIn(today["year"], -farthestForeignYear, farthestForeignYear),
                     .span = wholeIn(today["timespan"], 0, last),
                     .day = wholeIn(today["day"], 1, 2 * longestForeignMonth)};
    year.firstWeekday = year.weekRestarts ? 0 : wholeIn(data["first_day"], 0, longestForeignMonth, 1) - 1;
    for (const Node& weekday : itemsIn(data["global_week"]))
        year.weekdays.push_back(unescapedName(weekday, toText(year.weekdays.size() + 1)));

    std::vector<std::vector<Node>> leapDaysBySpan(timespans.size());
    bool hasOwnWeeks = false;
    for (const Node& leap : leapDays) {
        leapDaysBySpan[static_cast<std::size_t>(wholeIn(leap["timespan"], 0, last))].push_back(leap);
        hasOwnWeeks = hasOwnWeeks || isSet(leap["adds_week_day"]);
    }
    for (std::size_t span = 0; span < timespans.size(); ++span) {
        addTimespan(year, timespans[span], static_cast<int>(span), leapDaysBySpan[span]);
        hasOwnWeeks = hasOwnWeeks || !timespans[span]["week"].value().toArray().isEmpty();
    }
    // Without a year 0, the year before 1 is called -1 but leaps as 0 would.
    if (!hasYearZero && year.year < 0) {
        year.firstYear = 0;
        for (YearPart& part : year.parts) {
            for (LeapCycle& cycle : part.years)
                cycle.year = (cycle.year + cycle.every - 1) % cycle.every;
        }
        world.warnings << Text::tr("There is a year 0 here, which that calendar does not have.");
    }
    setCalendar(world, year);
    if (hasOwnWeeks)
        world.unused << Text::tr("the weekdays that single months and leap days have of their own");
    listUnusedOfFantasyCalendar(world, root);
    return world;
}

World readFirstFantasyCalendar(const Node& root) {
    World world{.source = Text::tr("a calendar from donjon or the first Fantasy-Calendar.com")};
    ForeignYear year{.weekRestarts = !root["overflow"].isAbsent() && !isSet(root["overflow"]),
                     .year = wholeIn(root["year"], -farthestForeignYear, farthestForeignYear),
                     .span = wholeIn(root["month"], 1, longestForeignMonth, 1) - 1,
                     .day = wholeIn(root["day"], 1, longestForeignMonth, 1)};
    // donjon gives the weekday on which the present year begins.
    const bool isByName = root["month_len"].value().isObject();
    year.firstYear = isByName ? year.year : 1;
    year.firstWeekday = year.weekRestarts ? 0 : wholeIn(root["first_day"], 0, longestForeignMonth, 0);
    const std::vector<Node> names = root["months"].items();
    const std::vector<Node> lengths = isByName ? std::vector<Node>() : root["month_len"].items(names.size());
    const int leapEvery = wholeIn(root["year_leap"], 0, farthestForeignYear, 0);
    for (std::size_t at = 0; at < names.size(); ++at) {
        const Node length = isByName ? root["month_len"][names[at].toString()] : lengths[at];
        const int span = static_cast<int>(at);
        year.parts.push_back(
            {.name = unescapedName(names[at]), .days = wholeIn(length, 1, longestForeignMonth), .span = span});
        if (leapEvery > 0 && wholeIn(root["month_leap"], 0, longestForeignMonth, 0) == span + 1)
            year.parts.push_back({.years = {{leapEvery}}, .continues = true, .span = span});
    }
    for (const Node& weekday : itemsIn(root["weekdays"]))
        year.weekdays.push_back(unescapedName(weekday, toText(year.weekdays.size() + 1)));
    setCalendar(world, year);
    if (root["day"].isAbsent())
        world.warnings << Text::tr("The file gives only the year, so today is its first day.");
    world.unused << Text::tr("moons, notes, events and weather");
    return world;
}

} // namespace warledger::worlds
