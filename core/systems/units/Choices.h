#pragma once

// What can be chosen now, with the numbers and the reasons, so that no widget works out a rule.

#include "core/battle/Battle.h"
#include "core/systems/units/Actions.h"
#include "core/systems/units/Figures.h"

namespace warledger {

/// The battle's state, or null if it is under another system.
const units::State* unitState(const Battle& battle);

/// The units that could take the turn now.
std::vector<UnitIx> readyUnits(const Battle& battle);

struct TargetOption {
    UnitIx target;
    bool legal = false;
    QString whyNot;
    QString briefWhyNot;                 ///< in three words or so
    PendingRoll attack;                  ///< the number needed, legal or not
    std::optional<PendingRoll> breakOff; ///< the check that melee lock asks for first
};
/// Lists every enemy on the field as a target, legal or not, in roster order.
std::vector<TargetOption> targetOptions(const Battle& battle, UnitIx unit);
/// The target that automatic play would pick for the unit.
std::optional<UnitIx> automaticTarget(const Battle& battle, UnitIx unit);
/// The unit's rally roll as it would be asked now; see PendingRoll::isHopeless().
PendingRoll pendingRally(const Battle& battle, UnitIx unit);
/// How many slots a spell on this unit costs.
int spellCost(const Battle& battle, UnitIx target);
/// The unit that a caster of this side most likely means: a friend for what helps, and otherwise a foe. `aimedAt` is
/// kept where it is on the right side and the effect can do something for it.
std::optional<UnitIx> likelyTarget(const Battle& battle, Side caster, action::SpellEffect effect, int amount,
                                   std::optional<UnitIx> aimedAt);

/// The side that can attack nobody on the field, though its foe can attack it.
std::optional<Side> helplessSide(const Battle& battle);

/// Plays this unit's turn automatically, as one step of undo.
Status autoPlayUnit(Battle& battle, UnitIx unit);
/// Plays `side`'s turns, and rolls its initiative, until the other side must act or the round ends. It leaves
/// the units that PCs lead to their players.
Status autoPlaySide(Battle& battle, Side side);

} // namespace warledger
