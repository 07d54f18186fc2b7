#pragma once

#include "core/battle/Battle.h"

namespace warledger {

/// How much the app plays for the table.
enum class Reach : quint8 {
    NpcRolls, ///< this step's rolls, but for PCs' own and for the sides that have a PC
    AllRolls, ///< this step's rolls, PCs' chances of a duel included; it does not end the step
    Turn,     ///< unit battles: the turn in hand, or the next unit's
    Round,    ///< to the start of the next round, a deadlock, or the end of the fighting; in recovery, to the end
    Battle,   ///< to the end, recovery included
};

/// Rolls the app's dice and makes the choices of automatic play, as one step of undo. With nothing to do it changes
/// nothing. Duels that have not been settled are passed.
Status autoPlay(Battle& battle, Reach reach);
/// The same with other dice: one run of a forecast, for instance.
Status autoPlay(Battle& battle, Reach reach, quint64 seed);

/// Unit battles: plays this unit's turn.
Status autoPlayUnit(Battle& battle, UnitIx unit);
/// Unit battles: plays `side`'s turns, and rolls its initiative, until the other side must act or the round ends.
Status autoPlaySide(Battle& battle, Side side);

} // namespace warledger
