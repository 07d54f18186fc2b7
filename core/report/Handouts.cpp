#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/report/Contents.h"
#include "core/view/SystemView.h"
#include "core/view/Words.h"

namespace warledger {

using namespace block;

void addForm(PrintedParts& parts, const block::Table& rows, const BattleView& view, double share, int leastRounds,
             int mostRounds) {
    constexpr int mostSheets = 3;
    const int wanted = view.system->hasRounds ? std::max(view.likelyRounds, leastRounds) : 1;
    const int across = std::min(wanted, mostRounds);
    for (int sheet = 0; sheet < mostSheets && sheet * across < wanted; ++sheet) {
        block::Table form = rows;
        form.form = true;
        for (int round = sheet * across + 1; round <= (sheet + 1) * across; ++round)
            form.columns.push_back(
                {share / across < 0.09 ? toText(round) : fill(Text::tr("Round %1"), round), true, share / across});
        parts.laterSheets.resize(std::max<std::size_t>(parts.laterSheets.size(), sheet));
        (sheet == 0 ? parts.worksheet : parts.laterSheets[sheet - 1]).emplace_back(std::move(form));
    }
}

PrintedParts SystemView::print(const BattleView& view) const {
    const QString& pieces = view.system->names.pieces;
    PrintedParts parts{forcesPair(view)};
    block::Table form{{{Text::tr("Step")}}};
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
    parts.worksheet = {parts.forces, Heading{3, Text::tr("Round by round")}};
    addForm(parts, form, view, 0.66, 5, 8);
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
    Report report{title,
                  editionName(view.audience),
                  {Heading{2, title,
                           dotted({view.system->nameOfRules(view.houseRules),
                                   battleDetail(view.system, view.date, view.place)})}}};
    PrintedParts parts = view.system->view->print(view);
    std::ranges::move(parts.worksheet, std::back_inserter(report.blocks));
    // On the back of the sheet, so that nothing has to be looked up.
    report.blocks.emplace_back(PageBreak{});
    std::ranges::move(rulesReference(view.system, view.houseRules, view.audience).blocks,
                      std::back_inserter(report.blocks));
    for (std::vector<Block>& sheet : parts.laterSheets) {
        report.blocks.insert(report.blocks.end(), {PageBreak{}, Heading{2, fill(Text::tr("%1, continued"), title)}});
        std::ranges::move(sheet, std::back_inserter(report.blocks));
    }
    return report;
}

} // namespace warledger
