#pragma once

// The awaited rolls with their sums itemised, for the table.

#include "core/systems/units/State.h"

namespace warledger::units {

std::vector<PendingRoll> asks(const State& state);
std::optional<PendingRoll> askFor(const State& state, const RollKey& key);

// As they would be asked now, whoever's turn it is.
PendingRoll attackAsk(const State& state, UnitIx unit, UnitIx target);
PendingRoll checkAsk(const State& state, const RollKey& key);

} // namespace warledger::units
