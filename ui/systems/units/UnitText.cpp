#include "ui/systems/units/UnitText.h"

#include "core/base/Text.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Wording.h"

namespace warledger {

QString statisticsText(const Creature& creature, const BattleSetup& setup, bool descending) {
    const int base = armourBase(setup.houseRules);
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

QStringList modifierNotes(const Battle& battle, UnitIx unit) {
    QStringList notes;
    const Side side = battle.forces().units[unit].side;
    const std::vector<Modifier>& modifiers = battle.progress().modifiers;
    for (qsizetype position = 0; position < std::ssize(modifiers); ++position) {
        const Modifier& modifier = modifiers[position];
        if (modifier.what == UnitModified::Initiative ||
            !applies(modifier, *unitState(battle), {modifier.what, side, unit}))
            continue;
        const QString note =
            fill("%1: %2 %3", battle.modifierLabels()[position], label(modifier.what), signedText(modifier.value));
        notes << (modifier.lastRound ? fill(Text::tr("%1, to round %2"), note, *modifier.lastRound) : note);
    }
    return notes;
}

} // namespace warledger
