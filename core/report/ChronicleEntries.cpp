#include "core/report/ChronicleEntries.h"

#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/report/MarchesTold.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger {
namespace {

struct DayOfWar {
    QStringList before; ///< its battles
    std::vector<const BattleSummary*> battles;
    std::map<BattleId, QStringList> sequels;
    std::vector<const DatedLine*> notes;
    QStringList after;
    std::vector<const WarEvent*> arrivals; ///< before its battles
    std::vector<const WarEvent*> departures;
};

std::map<Day, DayOfWar> daysOf(const CampaignView& campaign, DayRange range) {
    std::map<Day, DayOfWar> days;
    for (const BattleSummary& battle : campaign.battles) {
        if (range.holds(battle.day) && battle.status != BattleStatus::Planned)
            days[battle.day].battles.push_back(&battle);
    }
    for (const WarEvent& event : campaign.happenings) {
        // That the garrison of Greywatch is put at Greywatch is no news.
        const bool isAtNamesake =
            event.kind == WarEvent::Kind::Placing && campaign.find(event.army)->name.contains(event.goal);
        if (event.minor || isAtNamesake || !range.holds(event.day))
            continue;
        DayOfWar& day = days[event.day];
        using enum WarEvent::Kind;
        if (event.kind == March || event.kind == Halt || event.kind == Arrival || event.kind == Placing)
            (event.kind == March ? day.departures : day.arrivals).push_back(&event);
        else if (std::ranges::count(day.battles, event.battle, &BattleSummary::id) > 0)
            day.sequels[event.battle] << event.text;
        else
            (event.kind == Holder || event.kind == SiegeEnd || event.kind == Life || event.kind == Retirement
                 ? day.after
                 : day.before)
                << event.text;
    }
    for (const DatedLine& note : campaign.journal) {
        if (range.holds(note.day))
            days[note.day].notes.push_back(&note);
    }
    return days;
}

/// "13 to 24 Thaw 412"
QString briefRangeText(const Calendar& calendar, Day first, Day last) {
    QStringList from = calendar.format(first).split(' ');
    QStringList to = calendar.format(last).split(' ');
    for (; from.size() > 1 && to.size() > 1 && from.last() == to.last(); to.removeLast())
        from.removeLast();
    return first == last ? calendar.format(last) : fill(Text::tr("%1 to %2"), from.join(' '), calendar.format(last));
}

// The room on a page is reckoned in lines of one column.
constexpr qsizetype lettersInLine = 52;
constexpr qsizetype linesAtFullWidth = 58;
constexpr qsizetype linesInColumns = 128;

enum class Telling : quint8 { Whole, Brief, Result };

block::Panel panelOf(const ChronicleEntry& passage, const std::map<BattleId, Tale>& tales, Telling telling) {
    if (!passage.battle) {
        constexpr qsizetype longest = 600;
        const bool cut = telling != Telling::Whole && passage.text.size() > longest;
        return {.parts = {block::Paragraph{cut ? passage.text.left(longest).section(' ', 0, -2) + " …" : passage.text,
                                           passage.lead}}};
    }
    const BattleSummary& battle = *passage.battle;
    const auto tale = tales.find(battle.id);
    QStringList paragraphs = tale == tales.end() ? QStringList() : tale->second.paragraphs;

    if (paragraphs.isEmpty() || telling == Telling::Result)
        return {.parts = {block::Paragraph{fill(Text::tr("%1 fought %2. %3."), battle.sides[FirstSide].name,
                                                battle.sides[SecondSide].name, battle.result),
                                           dotted({battle.date, battle.name}) + '.'}}};
    // The GM's own words are given whole or not at all, as half of them might make no sense.
    if (telling == Telling::Brief && !tale->second.rewritten)
        paragraphs = QStringList{tale->second.brief};
    block::Panel panel{dotted({battle.name, battle.date})};
    for (const QString& paragraph : std::as_const(paragraphs))
        panel.parts.emplace_back(block::Paragraph{paragraph});
    return panel;
}

qsizetype linesIn(const block::Panel& panel) {
    qsizetype lines = panel.title.isEmpty() ? 0 : 2 + panel.title.size() / lettersInLine;
    for (const auto& part : panel.parts) {
        const auto& paragraph = std::get<block::Paragraph>(part);
        lines += (paragraph.lead.size() + paragraph.text.size() + lettersInLine / 2) / lettersInLine + 1 +
                 paragraph.text.count('\n');
    }
    return lines;
}

} // namespace

std::vector<ChronicleEntry> chronicleEntriesOf(const CampaignView& campaign, DayRange range) {
    std::vector<ChronicleEntry> thread;
    // Marches are saved up, and told together before the next thing that the armies do.
    std::vector<const WarEvent*> marches;
    const auto tellMarches = [&](Day when, const std::vector<const BattleSummary*>& battles) {
        std::vector<ArmyId> fighting;
        for (const BattleSummary* battle : battles) {
            for (const BattleSummary::Party& side : battle->sides)
                std::ranges::copy(side.armies, std::back_inserter(fighting));
        }
        if (!marches.empty())
            thread.push_back({when, nullptr,
                              briefRangeText(campaign.calendar, marches.front()->day, marches.back()->day) + '.',
                              marchesText(campaign, marches, fighting)});
        marches.clear();
    };
    for (auto& [number, day] : daysOf(campaign, range)) {
        const Day when = number;
        const QString date = campaign.calendar.format(when);
        const auto add = [&](const QStringList& sentences) {
            if (!sentences.isEmpty())
                thread.push_back({when, nullptr, date + '.', sentences.join(' ')});
        };
        if (day.battles.empty())
            day.before << std::exchange(day.after, {});
        std::ranges::copy(day.arrivals, std::back_inserter(marches));
        if (!day.before.isEmpty() || !day.battles.empty() || (!day.notes.empty() && !day.arrivals.empty()))
            tellMarches(when, day.battles);
        std::ranges::copy(day.departures, std::back_inserter(marches));
        add(day.before);
        for (const BattleSummary* battle : day.battles) {
            thread.push_back({when, battle});
            add(day.sequels[battle->id] + (battle == day.battles.back() ? day.after : QStringList()));
        }
        for (const DatedLine* note : day.notes)
            thread.push_back({when, nullptr,
                              dotted({date, note->title, note->secret ? Text::tr("secret") : QString()}) + '.',
                              note->text});
    }
    if (!marches.empty())
        tellMarches(std::max(marches.back()->day, thread.empty() ? always : thread.back().day), {});
    return thread;
}

QString rangeText(const CampaignView& campaign, DayRange range) {
    const Day last = range.to.value_or(std::max(campaign.today, range.from.value_or(campaign.today)));
    const Day first = range.from.value_or(std::min(campaign.first, last));
    const Calendar& calendar = campaign.calendar;
    return first == last ? calendar.format(first)
                         : fill(Text::tr("%1 to %2"), calendar.format(first), calendar.format(last));
}

DayRange latelyIn(const CampaignView& campaign) {
    int found = 0;
    for (auto battle = campaign.battles.rbegin(); battle != campaign.battles.rend(); ++battle) {
        if (battle->decided && battle->day <= campaign.today && ++found == 2)
            return {battle->day, campaign.today};
    }
    return {std::min(campaign.first, campaign.today), campaign.today};
}

Report previously(const CampaignView& campaign, DayRange range, const std::map<BattleId, Tale>& tales) {
    const std::vector<ChronicleEntry> thread = chronicleEntriesOf(campaign, range);
    std::vector<block::Panel> panels;
    qsizetype lines = 0;
    for (const Telling telling : {Telling::Whole, Telling::Brief, Telling::Result}) {
        panels.clear();
        lines = 0;
        for (const ChronicleEntry& passage : thread)
            lines += linesIn(panels.emplace_back(panelOf(passage, tales, telling)));
        if (lines <= linesInColumns)
            break;
    }
    const bool roomy = lines <= linesAtFullWidth;
    auto kept = panels.begin();
    for (; lines > linesInColumns; ++kept)
        lines -= linesIn(*kept);
    const qint64 dropped = kept - panels.begin();
    panels.erase(panels.begin(), kept);

    const QString title = Text::tr("Previously, in the war…");
    const QString cut = dropped == 0 ? QString()
                                     : counted(dropped, Text::tr("1 earlier entry is in the chronicle"),
                                               Text::tr("%1 earlier entries are in the chronicle"));
    Report report{Text::tr("Previously"),
                  editionName(campaign.audience),
                  {block::Heading{2, title, dotted({campaign.title, rangeText(campaign, range), cut})}}};
    if (thread.empty())
        report.blocks.emplace_back(block::Paragraph{Text::tr("Nothing is recorded of those days.")});
    if (!roomy) {
        report.blocks.emplace_back(block::Columns{std::move(panels)});
        return report;
    }
    for (const block::Panel& panel : panels) {
        if (!panel.title.isEmpty())
            report.blocks.emplace_back(block::Heading{3, panel.title});
        for (const auto& part : panel.parts) {
            block::Paragraph paragraph = std::get<block::Paragraph>(part);
            paragraph.voice = block::Voice::Tale;
            report.blocks.emplace_back(std::move(paragraph));
        }
    }
    return report;
}

} // namespace warledger
