#pragma once

#include "core/report/drawing/RollScale.h"

namespace warledger {

/// The sums of 2d6 that hold, withdraw and rout, in those three colours. Without a target they all look alike.
RollScale moraleScale(std::optional<int> roll, std::optional<int> target, const std::array<QColor, 3>& colours);

} // namespace warledger
