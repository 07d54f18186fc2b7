#pragma once

#include "core/battle/Battle.h"

namespace warledger {

/// How much the app plays for the table.
enum class Reach : quint8 {
    NpcRolls, ///< this step's rolls, but for PCs' own and for the sides that have a PC
    AllRolls, ///< this step's rolls; it does not end the step
    Turn,     ///< the turn in hand or the next, where a step has turns; else its rolls
    Round,    ///< to the start of the next round, a deadlock, or the end of the fighting; in recovery, to the end
    Battle,   ///< to the end, recovery included
};

/// Rolls the app's dice and makes the choices of automatic play, as one step of undo. With nothing to do it changes
/// nothing.
Status autoPlay(Battle& battle, Reach reach);
/// Plays automatically with the dice of another seed: one run of a forecast, for instance.
Status autoPlay(Battle& battle, Reach reach, quint64 seed);

bool isLedByPc(const Battle& battle, UnitIx unit);
/// Whether the roll is a PC's own, is for a unit that a PC leads, or is for a side whose PCs lead no units.
bool isPlayersRoll(const Battle& battle, const PendingRoll& pending);
/// Whether "Roll the rest", which is Reach::AllRolls, would make this roll.
bool isAmongAllRolls(const Battle& battle, const PendingRoll& pending);

/// Plays a battle automatically through its ordinary actions, so that it ends as a forecast's run would, but with a
/// log.
class AutoPlayer {
public:
    using DieSource = std::function<action::Roll(const PendingRoll&)>;

    AutoPlayer(Battle& battle, DieSource dice) : m_battle(battle), m_dice(std::move(dice)) {}
    AutoPlayer(Battle& battle, quint64 seed);

    Battle& battle() const { return m_battle; }
    /// Rolls what is wanted, and what that leads to within the step.
    Status rollAll(const std::function<bool(const PendingRoll&)>& wanted);
    Status rollAwaited();
    /// Plays the turn in hand where the step has turns, and otherwise makes the step's rolls.
    Status takeTurn();
    /// Plays on, a step or a turn at a time, for as long as `goesOn` says so.
    Status advanceWhile(const std::function<bool()>& goesOn);

private:
    Battle& m_battle;
    DieSource m_dice;
};

} // namespace warledger
