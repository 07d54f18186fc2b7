#pragma once

// The awaited rolls with their sums itemised, for the table.

#include "core/systems/tokens/State.h"

namespace warledger::tokens {

std::vector<PendingRoll> asks(const State& state);
std::optional<PendingRoll> askFor(const State& state, const RollKey& key);

} // namespace warledger::tokens
