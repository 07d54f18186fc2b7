#pragma once

// Exact odds. Only the difference of the two dice matters, so 199 cases stand for the 10,000 pairs.

#include "core/battle/BattleState.h"
#include "core/forecast/TurningPoints.h"
#include "core/systems/rated/State.h"

#include <map>

namespace warledger::rated {

/// One way in which the battle can end, and in how many equally likely cases.
struct Case {
    qint64 weight = 0;
    PerSide<Fate> fates{};
    PerSide<int> shares{};
};
/// With no tactics and no mercy beyond those already chosen.
std::vector<Case> casesOf(const State& state);

Chances chancesOf(const State& state);
/// The chance of each share of its troops that the side can lose.
std::map<int, double> lossChances(const State& state, Side side);
/// From 0 to 1.
double meanLoss(const State& state, Side side);
/// The battle as it would stand after these tactics.
State withTactics(State state, PerSide<Tactic> tactics);

} // namespace warledger::rated
