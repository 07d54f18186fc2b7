#pragma once

// The course of a rated battle, and its exact odds.

#include "core/forecast/TurningPoints.h"
#include "core/systems/rated/State.h"

#include <map>

namespace warledger::rated {

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup);
/// The battle must be a rated one.
const State& stateOf(const Battle& battle);

/// The side's roll as it would be asked for now. Its bonus leaves out the rating's surplus.
PendingRoll pendingRollOf(const State& state, Side side);
qint64 wholeBonusOf(const State& state, Side side);
/// What the side added to its die, or would add now.
Itemised standingBonus(const Battle& battle, Side side);
Status mayPick(const Battle& battle, Side side, Tactic tactic);
/// The battle as it would stand after these tactics.
State withTactics(State state, PerSide<Tactic> tactics);

void answer(State& state, EventLog& log, const RollKey& key, int roll);
/// Ends a step that waits for nothing more.
void proceed(State& state, EventLog& log);
/// Reads the table at the first side's total less the second's, which is not 0.
event::MarginRead readMargin(const RatedRules& rules, qint64 difference);
/// Applies the tactics, the siege, mercy and the GM's figures to the table's losses.
event::LossesCounted countLosses(const State& state, const event::MarginRead& verdict);
PerSide<Fate> fatesAfter(const State& state, const event::MarginRead& verdict, PerSide<int> shares);

/// One way in which the battle can end, and in how many equally likely cases.
struct Case {
    qint64 weight = 0;
    PerSide<Fate> fates{};
    PerSide<int> shares{};
};
/// Lists every way in which the battle can end, with no tactics and no mercy beyond those already chosen.
std::vector<Case> casesOf(const State& state);

Chances chancesOf(const State& state);
/// The chance of each share of its troops that the side can lose.
std::map<int, double> lossChances(const State& state, Side side);
/// The share of its troops that the side loses on average, from 0 to 1.
double meanLoss(const State& state, Side side);
} // namespace warledger::rated
