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
/// The same with other dice: one run of a forecast, for instance.
Status autoPlay(Battle& battle, Reach reach, quint64 seed);

/// Whether the roll is a PC's own, or is for a side that has a PC.
bool isPlayersRoll(const Battle& battle, const PendingRoll& ask);
/// Whether Reach::AllRolls would make it.
bool isAmongAllRolls(const Battle& battle, const PendingRoll& ask);

/// Takes the actions that a system's own play without a log stands for, so that they leave one.
class AutoPlayer {
public:
    using DieSource = std::function<action::Roll(const PendingRoll&)>;

    AutoPlayer(Battle& battle, DieSource dice) : m_battle(battle), m_dice(std::move(dice)) {}
    AutoPlayer(Battle& battle, quint64 seed);

    Battle& battle() const { return m_battle; }
    /// Rolls what is wanted, and what that leads to within the step.
    Status rollAll(const std::function<bool(const PendingRoll&)>& wanted);
    Status rollAwaited();
    Status advanceWhile(const std::function<bool()>& goesOn);

private:
    Battle& m_battle;
    DieSource m_dice;
};

} // namespace warledger
