#pragma once

#include "core/report/drawing/RollScale.h"
#include "core/report/drawing/TimelineStacks.h"

namespace warledger {

std::unique_ptr<TimelinePicture> tokenTimeline(const BattleView& view, const Ink& ink, QSizeF size);

/// The sums of 2d6 that hold, withdraw and rout, in those three colours. Without a target they all look alike.
RollScale moraleScale(std::optional<int> roll, std::optional<int> target, const std::array<QColor, 3>& colours);

} // namespace warledger
