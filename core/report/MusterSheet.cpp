#include "core/report/Contents.h"

#include "core/base/Text.h"
#include "core/report/ArmyPages.h"
#include "core/report/SituationReport.h"
#include "core/view/Words.h"
#include <span>

namespace warledger {

using namespace block;

namespace {

block::Table datedTable(std::span<const DatedLine> lines, const QString& title, const QString& text) {
    block::Table table{{{Text::tr("Date"), false, 0.2}, {title, false, 0.27}, {text, false, 0.53}}};
    for (const DatedLine& line : lines)
        table.rows.push_back({{line.date, line.title, line.text}});
    return table;
}

/// The latest few, with a row that says how many more there are.
block::Table latestOf(const std::vector<DatedLine>& lines, std::size_t most, bool fromEnd, const QString& title,
                      const QString& text) {
    const std::span all(lines);
    const std::size_t shown = std::min(most, lines.size());
    block::Table table = datedTable(fromEnd ? all.last(shown) : all.first(shown), title, text);
    if (shown < lines.size())
        table.rows.insert(fromEnd ? table.rows.begin() : table.rows.end(),
                          {{{}, fill(fromEnd ? Text::tr("%1 earlier") : Text::tr("%1 later"), lines.size() - shown)}});
    return table;
}

} // namespace

Report musterSheet(const CampaignView& campaign, const ArmyView& army) {
    Report report{fill(Text::tr("Muster of %1"), army.name), editionName(campaign.audience)};
    std::vector<Block>& blocks = report.blocks;
    std::size_t rows = 0;
    const auto section = [&](const QString& title, const block::Table& table) {
        if (table.rows.empty())
            return;
        blocks.emplace_back(Heading{3, title});
        blocks.emplace_back(table);
        rows += table.rows.size() + 3;
    };
    blocks.emplace_back(Heading{
        1, army.name,
        dotted({fill(Text::tr("Muster of %1"), campaign.calendar.format(campaign.today)), armyDetail(campaign, army)}),
        emblems({army.emblem})});
    if (!army.notes.isEmpty())
        blocks.emplace_back(Paragraph{army.notes, Text::tr("GM's notes:"), Voice::Aside});
    rows += static_cast<std::size_t>((army.notes.size() + 99) / 100 + army.notes.count('\n'));
    if (const ArmySituation* now = campaign.situation.find(army.id); now && now->food) {
        blocks.emplace_back(Paragraph{reserveText(now->food) + '.', Text::tr("Food:")});
        rows += 2;
    }
    if (army.roster.empty())
        blocks.emplace_back(Paragraph{Text::tr("No troops are on its roster.")});
    section(Text::tr("Troops"), rosterTable(campaign, army, true));

    block::Table heroes{{{Text::tr("Hero")},
                         {Text::tr("Attack"), true},
                         {Text::tr("Potions"), true},
                         {Text::tr("Condition")},
                         {Text::tr("Abilities")},
                         {Text::tr("Career")}}};
    for (const CareerView& hero : campaign.heroes) {
        if (hero.army == army.id)
            heroes.rows.push_back(
                {{hero.name, hero.stats ? signedText(hero.stats->attack) : QString(),
                  hero.supplies && hero.supplies->potions > 0 ? toText(hero.supplies->potions) : QString(),
                  hero.condition, hero.stats ? commandText(*hero.stats) : QString(), hero.summary},
                 RowStyle::Plain,
                 hero.portrait});
    }
    section(Text::tr("Heroes"), trimmed(heroes));
    rows += heroes.rows.size() / 2;

    // The rest has what room the roster leaves on the page.
    constexpr std::size_t pageRows = 43;
    constexpr std::size_t chartRows = 12;
    const auto room = [&] { return pageRows - std::min(pageRows, rows + 4); };
    if (room() > 0)
        section(Text::tr("Due back"),
                latestOf(army.returns, std::min<std::size_t>(room(), 6), false, Text::tr("Troops"), Text::tr("How")));
    if (room() > 0)
        section(Text::tr("Battle honours"),
                latestOf(army.honours, std::min<std::size_t>(room(), 8), true, Text::tr("Battle"), Text::tr("Result")));
    if (room() >= chartRows && army.history.size() > 1 && army.history.front().day < campaign.today) {
        CampaignView own{.calendar = campaign.calendar,
                         .first = army.history.front().day,
                         .today = campaign.today,
                         .last = campaign.today,
                         .armies = {army}};
        std::ranges::copy_if(campaign.battles, std::back_inserter(own.battles), [&](const BattleSummary& battle) {
            return battle.decided && battle.day >= own.first && battle.day <= own.last &&
                   std::ranges::any_of(battle.sides, [&](const BattleSummary::Party& side) {
                       return std::ranges::count(side.armies, army.id) > 0;
                   });
        });
        report.picture = chartFigure(own, 19);
        blocks.emplace_back(Heading{3, Text::tr("Over time")});
        blocks.emplace_back(*report.picture);
    }
    return report;
}

} // namespace warledger
