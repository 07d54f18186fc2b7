#include "ui/systems/units/UnitText.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"

namespace warledger {

QString statisticsText(const Creature& creature, const BattleSetup& setup, bool descending) {
    const int base = setup.houseRules.units.armourBase;
    const QString fighting = descending ? fill(Text::tr("AC %1 · THAC0 %2"), flipArmourScale(creature.ac, base),
                                               flipArmourScale(creature.attack, base))
                                        : fill(Text::tr("AC %1 · %2"), creature.ac, signedText(creature.attack));
    return fighting + " · " + (creature.mindless ? Text::tr("mindless") : fill(Text::tr("ML %1"), creature.morale));
}

QString hitDiceText(const units::UnitState& unit) {
    const QString left = fill(Text::tr("%1 of %2 HD"), unit.hdLeft(), unit.startHd);
    if (unit.hits == 0)
        return left;
    return left + ", " + (unit.hits == 1 ? Text::tr("1 hit") : fill(Text::tr("%1 hits"), unit.hits));
}

bool rosterHides(const Campaign& campaign, const BattleTroop& troop) {
    const Troop* line = campaign.find(troop.origin);
    return line && (line->hidden || campaign.find(line->army)->hidden);
}

bool rosterHides(const Campaign& campaign, const Forces& forces, UnitIx unit) {
    return std::ranges::any_of(forces.units[unit].shares, [&](const UnitShare& share) {
        return rosterHides(campaign, forces.troops[share.troop]);
    });
}

QStringList modifierNotes(const Battle& battle, UnitIx unit) {
    QStringList notes;
    const Side side = battle.forces().units[unit].side;
    const std::vector<Modifier>& modifiers = battle.progress().modifiers;
    for (qsizetype position = 0; position < std::ssize(modifiers); ++position) {
        const Modifier& modifier = modifiers[position];
        if (modifier.what == Modified::Initiative || !covers(modifier, {modifier.what, side, unit}, battle.round()))
            continue;
        const QString note =
            fill("%1: %2 %3", battle.modifierLabels()[position], label(modifier.what), signedText(modifier.value));
        notes << (modifier.lastRound ? fill(Text::tr("%1, to round %2"), note, *modifier.lastRound) : note);
    }
    return notes;
}

} // namespace warledger
