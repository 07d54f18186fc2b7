#pragma once

// Edits to a set-up under any system. The functions take any set-up that passes validateDraft().

#include "core/battle/Setup.h"

#include <QStringList>

namespace warledger {

/// Changes the rule system. The forces and every system's options are kept.
void changeSystem(BattleSetup& setup, System system);
/// Changes a line's headcount, and with it whatever the system has formed of the line.
void setTroopCount(BattleSetup& setup, TroopIx troop, Count count);
std::vector<BattleTroop> withCount(std::vector<BattleTroop> troops, TroopIx troop, Count count);
/// Replaces the troop lines. What the system has formed of a line that stays is kept, with its new count and
/// statistics.
void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops);
/// For a unit that is about to be dissolved: if it is hidden, so from now on are the lines that fill it.
void passSecrecyToLines(Forces& forces, const BattleUnit& unit);
/// Keeps a unit from the players, or reveals it together with the lines that fill it.
void setUnitHidden(Forces& forces, UnitIx unit, bool hidden);

/// Gives a post to a hero or to nobody. Giving one hero both posts swaps them.
void appoint(BattleSide& side, std::optional<HeroIx> BattleSide::* post, std::optional<HeroIx> hero);
/// Gives the unit to the hero of that name, who gives up any other, or to nobody.
void setLeader(Forces& forces, UnitIx unit, const std::optional<QString>& hero);
/// Removes the hero from the set-up and from any command, and renumbers the leaders after them.
void removeHero(BattleSetup& setup, HeroIx hero);

/// Returns `wanted`, or "wanted 2" and so on where that name is taken.
QString unusedName(const QString& wanted, const QStringList& taken);

/// Writes a number to at most two decimal places, such as "7.14", for the working of a sum.
QString twoPlaces(double value);

} // namespace warledger
