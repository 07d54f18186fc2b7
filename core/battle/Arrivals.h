#pragma once

// Reinforcements that are planned for a round. A plan keeps them among its forces, with a mark on each line and hero,
// so that they follow the rosters like the rest. A battle keeps them apart, and brings them in by itself.

#include "core/battle/Battle.h"

namespace warledger {

constexpr int earliestArrival = 2;

bool hasLateComers(const BattleSetup& setup);
/// Moves whoever arrives late from `forces` to `arrivals`. It takes any set-up that passes validateDraft().
BattleSetup withArrivalsApart(BattleSetup setup);
/// Moves the arrivals back among the forces, for a battle that is planned again.
void rejoinArrivals(BattleSetup& setup);
Status validateArrivals(const BattleSetup& setup);

/// The planned reinforcements of the rounds after this one.
std::vector<Arrival> stillToCome(const Battle& battle);
/// The battle's forces and those still to come, so that nobody is sent for twice.
Forces withThoseToCome(const Battle& battle);
/// "Round 3, Dale: 20 Knights, Brand"
QString describe(const BattleSetup& setup, const Arrival& arrival);

/// Has `act` take the action and then, in the same step, the arrivals of a round that it begins.
Status actWithArrivals(Battle& battle, const Action& action, const std::function<Status(const Action&)>& act);

} // namespace warledger
