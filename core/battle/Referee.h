#pragma once

// Between the table and the rules: a referee refuses an action with the reason, or has the rules carry it out.
// It changes nothing unless it succeeds. The window never needs this header.

#include "core/battle/Battle.h"

namespace warledger {

/// Battle::act(), except that a modifier leaves the rolls before it as they were: for replaying a record.
Status actInPlace(Battle& battle, const Action& action);

// What all referees check in the same way

/// Refuses while a roll that the step needs is still missing, and names that roll.
Status nothingAwaited(const Battle& battle);
Status notEnded(const Battle& battle);
Status checkHp(const Battle& battle, HeroIx hero, int hp);
Result<Modifier> modifierFrom(const Battle& battle, const action::AddModifier& added);
Status wrongSystem(const Battle& battle);

/// Whether the action names only heroes, units and rolls that these forces have, and holds no overlong text.
Status checkPositions(const Action& action, const Forces& forces);
/// Whether stored steps can be folded and shown safely.
Status checkLog(const BattleSetup& setup, const Battle::Steps& steps);

/// Adds `more` after `forces`, and renumbers the troop lines that its units draw on.
void appendForces(Forces& forces, const Forces& more);

/// Limits how many take-backs a log has and how far back one reaches. Honest play never comes near it.
constexpr int takeBackLimit = 10'000;

} // namespace warledger
