#pragma once

// The course of a rated battle. Callers ask only for what the state allows; Referee.cpp holds the table to that.

#include "core/systems/rated/Fold.h"

namespace warledger::rated {

/// All that the side adds to its d100, but for its rating's surplus.
Itemised bonusOf(const State& state, Side side);
qint64 wholeBonusOf(const State& state, Side side);
/// For a roll that is not awaited, as it would be asked.
PendingRoll askOf(const State& state, Side side);

/// What a difference of the two totals, the first side's less the second's, comes to. It is not 0.
event::MarginRead readMargin(qint64 difference);
/// With the tactics, the siege, mercy and the GM's figures as the state has them.
event::LossesCounted countLosses(const State& state, const event::MarginRead& verdict);
PerSide<Fate> fatesAfter(const State& state, const event::MarginRead& verdict, PerSide<int> shares);

void rateBoth(State& state, EventLog& log, const BattleSetup& setup, const Forces& forces);
void meet(State& state, EventLog& log, PerSide<Tactic> tactics);
void answer(State& state, EventLog& log, const RollKey& key, int roll);
/// Ends a step that waits for nothing more.
void proceed(State& state, EventLog& log);
void endBattle(State& state, EventLog& log, PerSide<Fate> fates, Ending ending);

} // namespace warledger::rated
