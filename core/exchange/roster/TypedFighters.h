#pragma once

// What a GM types into the combat tracker.

#include "core/battle/Tracker.h"
#include "core/exchange/roster/TypedLine.h"

namespace warledger {

struct TypedFighters {
    action::JoinFight joining;
    QString summary; ///< what was understood: "4 × Ogre · AC 14 · 18 hp"
};

/// Reads the names of heroes in the battle, or foes as on a roster: "4 ogres", "Warlord AC 17 hp 40 commander",
/// "2 wolves ally", "assassin hidden". Without hp, a foe has 4.5 for each HD, if its HD are known.
Result<TypedFighters> readTypedFighters(const QString& text, const Battle& battle, const Catalogue& catalogue,
                                        TypedArmour armour = {});
/// Reads "-7", "+4", or "12" for the new hp.
Result<action::ChangeHp> readTypedHp(const QString& text, const Battle& battle, FighterIx fighter);
/// Reads "stunned 2", "prone", or "-prone" and "prone 0" to end one.
Result<action::MarkCondition> readTypedCondition(const QString& text, const Fighter& fighter);

} // namespace warledger
