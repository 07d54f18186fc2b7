#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/report/Contents.h"
#include "core/report/SystemPaper.h"

namespace warledger {

using namespace block;

block::Table formOf(std::vector<Column> columns, int rounds, double share) {
    for (int round = 1; round <= rounds; ++round)
        columns.push_back({share < 0.08 ? toText(round) : fill(Text::tr("Round %1"), round), true, share});
    return {.columns = std::move(columns), .form = true};
}

Report unitCards(const BattleView& view) {
    const Cards cards{view.system->paper.cards(view)};
    const QString title = fill(Text::tr("Cards for %1"), view.name);
    const QString detail =
        cards.cards.empty() ? Text::tr("No unit is known.") : Text::tr("Cut along the dashed lines.");
    return {title, editionName(view.audience), {Heading{2, title, detail}, cards}};
}

Report worksheet(const BattleView& view) {
    const QString title = fill(Text::tr("Worksheet for %1"), view.name);
    Report report{
        title, editionName(view.audience), {Heading{2, title, battleDetail(view.system, view.date, view.place)}}};
    std::ranges::move(view.system->paper.worksheet(view), std::back_inserter(report.blocks));
    // On the back of the sheet, so that nothing has to be looked up.
    report.blocks.emplace_back(PageBreak{});
    std::ranges::move(rulesReference(view.system, view.houseRules, view.audience).blocks,
                      std::back_inserter(report.blocks));
    return report;
}

} // namespace warledger
