#pragma once

// Stacks from headcounts, for any set-up that passes validateDraft().

#include "core/battle/Setup.h"
#include "core/systems/units/Words.h"

#include <QStringList>

namespace warledger {

/// The lowest whole number that keeps every line's stack at 10 HD or under.
int defaultScale(const Forces& forces);
int scaleOf(const BattleSetup& setup);

/// One stack of these individuals, with the statistics of the first share's line.
BattleUnit makeUnit(const Forces& forces, const QString& name, std::vector<UnitShare> shares, int scale);
/// "40 ÷ (20 a unit × scale 1) × 1 HD = 2 HD"
QString stackWorking(const BattleSetup& setup, UnitIx unit);

/// Replaces the units with one stack a troop line that has anybody in it.
void formUnits(BattleSetup& setup);
/// Sets the scale and works out each stack again, keeping the GM's splits and merges.
void rescaleUnits(BattleSetup& setup, std::optional<int> scale);
/// Changes a line's headcount, and its share in each stack in proportion.
void resizeStacks(BattleSetup& setup, TroopIx troop, Count count);
/// Replaces the troop lines. The stacks of a line that stays keep their splits, merges, names and secrecy, and take its
/// new count and statistics.
void carryStacks(BattleSetup& setup, std::vector<BattleTroop> troops);
/// Adds one stack a troop line, named apart from `taken`.
void addUnitsFor(Forces& forces, int scale, QStringList taken, const PerSide<BattleSide>& sides);
Status splitUnit(BattleSetup& setup, UnitIx unit, int parts);
/// The two must be of one side and have the same statistics.
Status mergeUnits(BattleSetup& setup, UnitIx kept, UnitIx absorbed);

/// Units with nobody to attack, riders that foot can never reach, and lines that the 1 HD minimum flatters.
QStringList unitWarnings(const BattleSetup& setup);

} // namespace warledger
