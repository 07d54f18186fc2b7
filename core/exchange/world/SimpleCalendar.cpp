// The presets and exports of Simple Calendar, a module for Foundry.

#include "core/exchange/world/ForeignYear.h"

namespace warledger::worlds {
namespace {

LeapRule leapRuleIn(const Node& node) {
    const std::size_t rule =
        node.isAbsent() || node["rule"].isAbsent() ? 0 : node["rule"].toChoice({"none", "gregorian", "custom"});
    if (rule == 1)
        return {{4}, {100, 0, false}, {400}};
    const int every = rule == 2 ? wholeIn(node["customMod"], 0, farthestForeignYear) : 0;
    return every > 0 ? LeapRule{{every}} : LeapRule();
}

void addSimpleMonth(ForeignYear& year, const Node& node, int span, const LeapRule& leapYears) {
    const bool isFestival = isSet(node["intercalary"]);
    const int usual = wholeIn(node["numberOfDays"], 0, longestForeignMonth);
    const int inLeapYear =
        leapYears.empty() ? usual : wholeIn(node["numberOfLeapYearDays"], 0, longestForeignMonth, usual);
    if (usual == 0 && inLeapYear == 0)
        return;
    YearPart part{nameIn(node["name"]),
                  std::min(usual, inLeapYear),
                  {},
                  isFestival,
                  !isFestival || isSet(node["intercalaryInclude"]),
                  false,
                  span};
    year.parts.push_back(part);
    if (usual == inLeapYear)
        return;
    part.days = std::abs(inLeapYear - usual);
    part.continues = true;
    part.years = leapYears;
    // A month that is shorter in a leap year has its extra days in all the other years.
    if (inLeapYear < usual) {
        for (LeapCycle& cycle : part.years)
            cycle.leaps = !cycle.leaps;
        part.years.insert(part.years.begin(), LeapCycle{1});
    }
    year.parts.push_back(part);
}

/// Any month may be told on which weekday to begin.
void readStartingWeekdays(World& world, ForeignYear& year, const std::vector<Node>& months) {
    std::set<int> starts;
    const auto startOf = [](const Node& month) { return wholeIn(month["startingWeekday"], 0, longestForeignMonth, 0); };
    for (const Node& month : months) {
        if (!isSet(month["intercalary"]))
            starts.insert(startOf(month));
    }
    if (starts.size() == 1 && !starts.contains(0)) {
        year.weekRestarts = true;
        year.firstWeekday = *starts.begin() - 1;
    } else if (starts.size() > 1) {
        if (const int start = startOf(months[static_cast<std::size_t>(year.span)]); start > 0)
            year.weekday = start - 1 + year.day - 1;
        world.warnings << Text::tr("Some months begin on a fixed weekday there. Here the week runs on from today.");
    }
}

} // namespace

World readSimpleCalendar(const Node& root) {
    World world{.source = Text::tr("a calendar from Simple Calendar")};
    const std::vector<Node> all =
        root["calendar"].value().isObject() ? std::vector{root["calendar"]} : itemsIn(root["calendars"]);
    // Version 1 had one calendar, other names for its parts, and counted months and days as they are written.
    const bool isFirstVersion = all.empty();
    const Node calendar = isFirstVersion ? root : all.front();
    const auto part = [&](const char* key, const char* firstKey) { return calendar[isFirstVersion ? firstKey : key]; };
    const Node counting = calendar.required(isFirstVersion ? "yearSettings" : "year");
    const std::vector<Node> months = part("months", "monthSettings").items();
    if (months.empty() || std::ssize(months) > longestForeignMonth)
        part("months", "monthSettings").refuse(fill(Text::tr("this must list 1 to %1 months."), longestForeignMonth));

    ForeignYear year{.era = nameIn(counting["postfix"], nameIn(counting["prefix"])),
                     .firstYear = wholeIn(counting["yearZero"], -farthestForeignYear, farthestForeignYear, 0),
                     .firstWeekday = wholeIn(counting["firstWeekday"], 0, longestForeignMonth, 0)};
    const Node today = calendar["currentDate"];
    if (today.value().toObject().isEmpty()) {
        year.year = wholeIn(counting["numericRepresentation"], -farthestForeignYear, farthestForeignYear);
        world.warnings << Text::tr("The file gives only the year, so today is its first day.");
    } else {
        year.year = wholeIn(today["year"], -farthestForeignYear, farthestForeignYear);
        year.span = isFirstVersion ? 0 : wholeIn(today["month"], 0, static_cast<int>(months.size()) - 1);
        year.day = isFirstVersion ? 0 : wholeIn(today["day"], 0, longestForeignMonth) + 1;
    }
    const LeapRule leapYears = leapRuleIn(part("leapYear", "leapYearSettings"));
    bool hasOffsets = false;
    for (int span = 0; const Node& month : months) {
        const int offset = wholeIn(month["numericRepresentationOffset"], -farthestForeignYear, farthestForeignYear, 0);
        if (year.day == 0 && month["numericRepresentation"].value() == today["month"].value()) {
            year.span = span;
            year.day = wholeIn(today["day"], offset + 1, offset + longestForeignMonth) - offset;
        }
        hasOffsets = hasOffsets || offset != 0;
        addSimpleMonth(year, month, span++, leapYears);
    }
    if (year.day == 0)
        today["month"].refuse(Text::tr("no month has this number."));

    if (counting["showWeekdayHeadings"].value() == false) {
        world.unused << Text::tr("the weekdays, which that calendar does not show");
    } else {
        for (const Node& weekday : itemsIn(part("weekdays", "weekdaySettings")))
            year.weekdays.push_back(nameIn(weekday["name"], toText(year.weekdays.size() + 1)));
        readStartingWeekdays(world, year, months);
    }
    setCalendar(world, year);

    if (hasOffsets)
        world.warnings << Text::tr("The days of some months are not numbered from 1 there. Here they are.");
    for (const auto& [list, words] : {std::pair(root["notes"].value(), Text::tr("notes")),
                                      std::pair(part("moons", "moonSettings").value(), Text::tr("moons")),
                                      std::pair(part("seasons", "seasonSettings").value(), Text::tr("seasons")),
                                      std::pair(counting["yearNames"].value(), Text::tr("the names of years"))}) {
        if (!list.toArray().isEmpty() || !list.toObject().isEmpty())
            world.unused << words;
    }
    world.unused << Text::tr("the time of day");
    if (all.size() > 1)
        world.unused << fill(Text::tr("the other calendars in the file (%1)"), all.size() - 1);
    return world;
}

} // namespace warledger::worlds
