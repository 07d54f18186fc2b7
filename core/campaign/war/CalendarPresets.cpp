#include "core/campaign/war/CalendarPresets.h"

#include "core/base/Text.h"
#include "core/campaign/war/LeapYears.h"

#include <QRegularExpression>

namespace warledger {
namespace {

struct PresetText {
    const char* name;
    const char* months;
    const char* weekdays;
    const char* era;
    int year;
    int leapEvery;
};

constexpr std::array presetTexts{
    PresetText{QT_TRANSLATE_NOOP("Text", "The Calendar of Harptos (Forgotten Realms)"),
               "Hammer, Midwinter 1, Alturiak, Ches, Tarsakh, Greengrass 1, Mirtul, Kythorn, Flamerule, Midsummer 1, "
               "Shieldmeet 0+1, Eleasis, Eleint, Highharvestide 1, Marpenoth, Uktar, Feast of the Moon 1, Nightal",
               "", "DR", 1492, 4},
    PresetText{
        QT_TRANSLATE_NOOP("Text", "The Common Year (Greyhawk)"),
        "Needfest 7, Fireseek 28, Readying 28, Coldeven 28, Growfest 7, Planting 28, Flocktime 28, Wealsun 28, "
        "Richfest 7, Reaping 28, Goodmonth 28, Harvester 28, Brewfest 7, Patchwall 28, Ready'reat 28, Sunsebb 28",
        "Starday Sunday Moonday Godsday Waterday Earthday Freeday", "CY", 576, 0},
    PresetText{QT_TRANSLATE_NOOP("Text", "The Galifar calendar (Eberron)"),
               "Zarantyr 28, Olarune 28, Therendor 28, Eyre 28, Dravago 28, Nymm 28, Lharvion 28, Barrakas 28, "
               "Rhaan 28, Sypheros 28, Aryth 28, Vult 28",
               "Sul Mol Zol Wir Zor Far Sar", "YK", 998, 0},
    PresetText{QT_TRANSLATE_NOOP("Text", "Absalom Reckoning (Golarion)"),
               "Abadius 31, Calistril 28+1, Pharast 31, Gozran 30, Desnus 31, Sarenith 30, Erastus 31, Arodus 31, "
               "Rova 30, Lamashan 31, Neth 30, Kuthona 31",
               "Moonday Toilday Wealday Oathday Fireday Starday Sunday", "AR", 4724, 4},
    PresetText{QT_TRANSLATE_NOOP("Text", "The Julian calendar"),
               "January 31, February 28+1, March 31, April 30, May 31, June 30, July 31, August 31, September 30, "
               "October 31, November 30, December 31",
               "Sunday Monday Tuesday Wednesday Thursday Friday Saturday", "", 1066, 4}};

} // namespace

const std::vector<CalendarPreset>& calendarPresets() {
    static const std::vector<CalendarPreset> presets = [] {
        std::vector<CalendarPreset> made;
        for (const PresetText& text : presetTexts) {
            Calendar calendar{.kind = CalendarKind::Custom,
                              .start = {text.year, 1, 1},
                              .months = readMonths(text.months).value(),
                              .era = text.era,
                              .leapEvery = text.leapEvery};
            for (Month& month : calendar.months)
                month.festival = month.days <= 7;
            for (const QString& weekday : QString(text.weekdays).split(' ', Qt::SkipEmptyParts))
                calendar.weekdays.push_back(weekday);
            calendar.setWeekday(1, 0);
            made.push_back({Text::tr(text.name), std::move(calendar)});
        }
        return made;
    }();
    return presets;
}

QString lengthText(const Month& month) {
    return month.leapDays == 0 ? toText(month.days)
                               : fill("%1+%2 %3", month.days, month.leapDays, leapText(month.ownLeapYears)).trimmed();
}

Status readLength(const QString& text, Month& month) {
    static const QRegularExpression length(R"(^(\d{1,6})(?: ?\+ ?(\d{1,6})(?: (every .*))?)?$)");
    const auto match = length.match(text.simplified());
    if (!match.hasMatch())
        return fail(fill(Text::tr("Type the days as 30, or as 28+1 with a leap day, not “%1”."), text.simplified()));
    const Result<LeapRule> years = readLeapRule(match.captured(3));
    WL_TRY(years);
    month.ownLeapYears = *years;
    month.days = match.captured(1).toInt();
    month.leapDays = match.captured(2).toInt();
    return {};
}

Result<std::vector<Month>> readMonths(const QString& text) {
    constexpr qsizetype longestList = 100'000;
    if (text.size() > longestList)
        return fail(Text::tr("That is too long for a list of months."));
    // A comma parts two months, unless a length follows it.
    static const QRegularExpression between(
        R"([\r\n]+|[,;](?![ \t]*\d+(?: ?\+ ?\d+)?(?: days?)?[ \t]*(?:[,;\r\n]|$)))");
    static const QRegularExpression marker(R"(^(?:[-*•] ?|\d{1,3}[.):,;]? (?=\D)))");
    static const QRegularExpression withDays(
        R"(^(.+?)(?:[,;:=]| [-–—])? ?(?<=[ ,;:=])\(?(\d{1,6}(?: ?\+ ?\d{1,6})?)(?: days?)?\)?\.?$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression heading(R"(^(?:(?:#|no\.?|months?|names?|days|length)\W*)+$)",
                                            QRegularExpression::CaseInsensitiveOption);
    std::vector<Month> months;
    for (const QString& part : text.split(between)) {
        Month month{part.simplified()};
        if (month.name.isEmpty() || month.name.contains(heading))
            continue;
        month.name.remove(marker);
        if (const auto match = withDays.match(month.name); match.hasMatch()) {
            month.name = match.captured(1);
            WL_TRY(readLength(match.captured(2), month));
            month.festival = month.days + month.leapDays == 1;
        }
        months.push_back(std::move(month));
    }
    if (months.empty())
        return fail(Text::tr("There are no months in that. List them as “Thaw 30”, one to a line."));
    return months;
}

} // namespace warledger
