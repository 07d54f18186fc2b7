#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/report/Contents.h"
#include "core/view/SystemView.h"
#include "core/view/Words.h"

namespace warledger {

using namespace block;

block::Table formOf(std::vector<Column> columns, int rounds, double share) {
    for (int round = 1; round <= rounds; ++round)
        columns.push_back({share < 0.08 ? toText(round) : fill(Text::tr("Round %1"), round), true, share});
    return {.columns = std::move(columns), .form = true};
}

PrintedParts SystemView::print(const BattleView& view) const {
    const QString& pieces = view.system->names.pieces;
    PrintedParts parts{forcesPair(view)};
    block::Table form = formOf({{Text::tr("Step")}}, view.system->hasRounds ? 5 : 1, 0.125);
    for (const SideView& side : view.sides) {
        parts.cards.push_back({.title = side.name,
                               .subtitle = capitalised(listed(side.circumstances)),
                               .colour = side.colour,
                               .figures = {{Text::tr("Soldiers"), side.troops.empty() ? "?" : side.headcount.text()}},
                               .text = capitalised(dotted(side.facts)),
                               .boxesLabel = pieces,
                               .boxes = side.track.empty() ? 0 : side.track.back().start,
                               .emblems = emblems({side.emblem})});
        form.rows.push_back({{side.name}, RowStyle::Band});
        for (const RollMeaning& roll : view.system->words.rolls) {
            if (roll.step && roll.word.roller != Roller::Hero)
                form.rows.push_back({{roll.label}});
            for (std::size_t hero = 0; roll.step && roll.word.roller == Roller::Hero && hero < side.heroes.size();
                 ++hero)
                form.rows.push_back({{fill("%1: %2", side.heroes[hero].name, roll.label.toLower())}});
        }
        form.rows.push_back({{fill(Text::tr("%1 left"), pieces)}});
    }
    parts.worksheet = {parts.forces, Heading{3, Text::tr("Round by round")}, form};
    return parts;
}

Report unitCards(const BattleView& view) {
    const Cards cards{view.system->view->print(view).cards};
    const QString title = fill(Text::tr("Cards for %1"), view.name);
    const QString detail =
        cards.cards.empty() ? Text::tr("No unit is known.") : Text::tr("Cut along the dashed lines.");
    return {title, editionName(view.audience), {Heading{2, title, detail}, cards}};
}

Report worksheet(const BattleView& view) {
    const QString title = fill(Text::tr("Worksheet for %1"), view.name);
    Report report{
        title, editionName(view.audience), {Heading{2, title, battleDetail(view.system, view.date, view.place)}}};
    std::ranges::move(view.system->view->print(view).worksheet, std::back_inserter(report.blocks));
    // On the back of the sheet, so that nothing has to be looked up.
    report.blocks.emplace_back(PageBreak{});
    std::ranges::move(rulesReference(view.system, view.houseRules, view.audience).blocks,
                      std::back_inserter(report.blocks));
    return report;
}

} // namespace warledger
