#pragma once

// Stacks from headcounts, for any set-up that passes validateDraft().

#include "core/systems/units/Scale.h"
#include "core/systems/units/Targets.h"

#include <QStringList>

namespace warledger {

// A line is cut into as many equal stacks as stacksWanted() says, and again whenever that changes, until the GM splits,
// merges or types over one of them.

/// Replaces the units with those of each troop line that has anybody in it.
void formUnits(BattleSetup& setup);
/// Sets the scale, or with no figure leaves it to the rules, and works out each stack again.
void rescaleUnits(BattleSetup& setup, Sizing sizing, std::optional<int> figure);
/// Replaces the troop lines. The stacks of a line that stays keep their splits, merges, names and secrecy, and take its
/// new count and statistics.
void carryStacks(BattleSetup& setup, std::vector<BattleTroop> troops);
/// Gives units to forces that have none, named apart from `taken`.
void addUnitsFor(Forces& forces, Scale scale, QStringList taken, const PerSide<BattleSide>& sides);
Status splitUnit(BattleSetup& setup, UnitIx unit, int parts);
/// Joins two stacks, which must be of one side and have the same statistics.
Status mergeUnits(BattleSetup& setup, UnitIx kept, UnitIx absorbed);

/// Whether the one could ever attack the other, or harm it with an ability.
bool couldHarm(const Creature& attacker, const Creature& target, const units::TargetTiers& tiers);
/// Units with nobody to attack, riders that foot can never reach, and lines that the 1 HD minimum makes much stronger.
QStringList unitWarnings(const BattleSetup& setup);

} // namespace warledger
