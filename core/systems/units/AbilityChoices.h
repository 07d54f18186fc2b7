#pragma once

// A unit's abilities as the table sees them: which can be used now, on whom, and why not.

#include "core/battle/Battle.h"
#include "core/systems/units/Actions.h"

namespace warledger {

struct ActionOption {
    int position = 0; ///< among the unit's abilities
    Ability ability;
    std::vector<UnitIx> targets; ///< none if nobody suits it
    QString state;               ///< "2 left", "ready in round 4", or nothing
    bool isReady = true;
};
/// The unit's actions. Each has `aimedAt` for its first target, if that suits it.
std::vector<ActionOption> actionOptions(const Battle& battle, UnitIx unit, std::optional<UnitIx> aimedAt = {});
/// The action that `use` names, with its targets, or why the unit cannot use it so.
Result<ActionOption> checkedUse(const Battle& battle, UnitIx unit, const action::UseAbility& use);

/// What automatic play does next on a steady unit's turn: an action, battering a wall, an attack or a pass.
Action automaticChoice(const Battle& battle, UnitIx unit);

/// The unit's abilities, less those that can do nothing more in this battle: night sight by day, a charge that is over.
Abilities abilitiesInPlay(const Battle& battle, UnitIx unit);
/// Each of the unit's abilities in its short form, with what is left of it.
QStringList abilityNotes(const Battle& battle, UnitIx unit);

/// The spell as the hero would cast it on that unit, and a cast as the hero would remember it.
action::Cast castOf(const Ability& spell, HeroIx caster, UnitIx target);
Ability spellOf(const action::Cast& cast);
/// The spells that the hero came with, and those cast so far in this battle.
Abilities knownSpells(const Battle& battle, HeroIx hero);

} // namespace warledger
