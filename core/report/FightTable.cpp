#include "core/report/FightTable.h"

#include "core/base/Text.h"
#include "core/report/Contents.h"

namespace warledger {

std::vector<Block> fightTable(const BattleView& view) {
    block::Table table{{{Text::tr("Who")}, {Text::tr("AC"), true}, {Text::tr("Hp left"), true}, {Text::tr("Outcome")}}};
    for (const Side side : bothSides) {
        if (std::ranges::count(view.fight.fought, side, &FighterView::side) > 0)
            table.rows.push_back({{view.sides[side].name}, block::RowStyle::Band});
        for (const FighterView& fighter : view.fight.fought) {
            if (fighter.side != side)
                continue;
            const QString outcome = !fighter.felledBy.isEmpty() ? fill(Text::tr("Felled by %1"), fighter.felledBy)
                                    : fighter.down              ? Text::tr("Down")
                                    : fighter.wounded           ? Text::tr("Wounded")
                                                                : Text::tr("Standing");
            table.rows.push_back(
                {{fighter.name, fighter.ac ? armourText(*fighter.ac, view.houseRules, view.descendingAc) : QString(),
                  fighter.hp && fighter.maxHp ? fill(Text::tr("%1 of %2"), *fighter.hp, *fighter.maxHp) : QString(),
                  outcome}});
        }
    }
    return table.rows.empty() ? std::vector<Block>() : std::vector<Block>{trimmed(table)};
}

} // namespace warledger
