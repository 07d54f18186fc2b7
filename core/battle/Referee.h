#pragma once

// Between the table and the rules: a referee refuses an action with the reason, or has the rules carry it out.
// It changes nothing unless it succeeds. The window never needs this header.

#include "core/battle/Battle.h"

namespace warledger {

void openBattle(tokens::State& state, EventLog& log, const BattleSetup& setup, PerSide<int> dealt);
void openBattle(units::State& state, EventLog& log, const BattleSetup& setup);

/// `state` is the battle's own. The action's positions are known to be good, and a Roll to be awaited and possible.
Status referee(const Battle& battle, tokens::State& state, EventLog& log, const Action& action);
Status referee(const Battle& battle, units::State& state, EventLog& log, const Action& action);

/// Battle::act(), except that a modifier leaves the rolls before it as they were: for replaying a record.
Status actInPlace(Battle& battle, const Action& action);

// What both referees check in the same way

/// "The battle still waits for Jon's attack (d20)."
Status nothingAwaited(const Battle& battle);
Status notEnded(const Battle& battle);
Status figureWithin(const QString& figure, int value, int least, int most);
Status checkHp(const Battle& battle, HeroIx hero, int hp);
Result<Modifier> modifierFrom(const Battle& battle, const action::AddModifier& added);
Status wrongSystem(const Battle& battle);

/// Whether the action names only heroes, units and rolls that these forces have, and holds no overlong text.
Status checkPositions(const Action& action, const Forces& forces);
/// Whether stored steps can be folded and shown safely.
Status checkLog(const BattleSetup& setup, const Battle::Steps& steps);

/// False, with no change, for the other system's event.
bool applyEvent(Battle::State& state, const Event& event);

/// `more` after `forces`, with its units' shares moved along.
void appendForces(Forces& forces, const Forces& more);
/// Adds one stack a troop line, named apart from `taken`.
void addUnitsFor(Forces& forces, int scale, QStringList taken, const PerSide<BattleSide>& sides);

/// A wrong die is corrected while its step is open, so a take-back never reaches far and there are never many.
constexpr int takeBackLimit = 10'000;

} // namespace warledger
