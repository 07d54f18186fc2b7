#pragma once

// The timeline with a lane a unit.

#include "core/report/drawing/TimelineParts.h"

namespace warledger::timeline {

double lanesHeight(const BattleView& view, const Ink& ink);
double leastLanesHeight(const BattleView& view, const Ink& ink);
double lanesGutter(const BattleView& view, const Ink& ink, QSizeF size);
void paintLanes(const Scene& scene, QRectF area);

} // namespace warledger::timeline
