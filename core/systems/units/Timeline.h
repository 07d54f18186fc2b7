#pragma once

#include "core/systems/units/Lanes.h"

namespace warledger {

/// Lanes, or where those have no room, stacks of units.
std::unique_ptr<TimelinePicture> unitTimeline(const BattleView& view, const Ink& ink, QSizeF size);

} // namespace warledger
