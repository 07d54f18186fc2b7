#pragma once

// The awaited rolls with their sums itemised, for the table.

#include "core/systems/tokens/State.h"

namespace warledger::tokens {

std::vector<Ask> asks(const State& state);
std::optional<Ask> askFor(const State& state, const RollKey& key);

} // namespace warledger::tokens
