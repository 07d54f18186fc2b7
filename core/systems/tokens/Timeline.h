#pragma once

#include "core/report/drawing/RollScale.h"
#include "core/systems/tokens/Tables.h"

namespace warledger {

/// The morale rolls that hold, withdraw and rout, in those three colours. Without a target they all look alike.
RollScale moraleScale(const TokenRules& rules, std::optional<int> roll, std::optional<int> target,
                      const std::array<QColor, 3>& colours);

} // namespace warledger
