#pragma once

// Units in a few words, for cards and forms.

#include "core/campaign/Campaign.h"
#include "core/systems/units/Choices.h"

namespace warledger {

/// "AC 13 · +1 · ML 7", or with `descending` "AC 6 · THAC0 18 · ML 7".
QString statisticsText(const Creature& creature, const BattleSetup& setup, bool descending);
/// "3 of 5 HD, 2 hits"
QString hitDiceText(const units::UnitState& unit);
/// The modifiers in force on this unit alone or on its whole side: "Bless: Attack +1, to round 4".
QStringList modifierNotes(const Battle& battle, UnitIx unit);

} // namespace warledger
