#include "ui/setup/CommandHints.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"

namespace warledger {

QStringList sidesWithoutCommand(const BattleSetup& setup) {
    QStringList lines;
    for (const Side side : bothSides) {
        const auto couldCommand = [side](const BattleHero& hero) {
            return hero.side == side && hero.supplies.hp > 0 && !hero.arrives;
        };
        if (!setup.sides[side].general && std::ranges::any_of(setup.forces.heroes, couldCommand))
            lines << fill(Text::tr("%1: none of its heroes is in command. Choose one as %2 below, for their bonuses."),
                          setup.sides[side].name, setup.system->names.leader);
    }
    return lines;
}

QString npcsOnlyHint(const BattleSetup& setup) {
    if (setup.forces.heroes.empty() || setup.forces.sideOfPcs())
        return {};
    return Text::tr("No hero here is marked as a PC, so all will fight as NPCs. Tick PC for each player's character.");
}

} // namespace warledger
