#pragma once

// The timeline with a lane a unit.

#include "core/report/drawing/TimelineParts.h"
#include "core/systems/units/View.h"

namespace warledger::timeline {

/// The marks of a unit's round, in the order of events. Hits are marked only where its HD are not known.
std::vector<Symbol> marksOf(const UnitRoundView& now);

double lanesHeight(const BattleView& view, const Ink& ink);
double leastLanesHeight(const BattleView& view, const Ink& ink);
double lanesGutter(const BattleView& view, const Ink& ink, QSizeF size);
void paintLanes(const Scene& scene, QRectF area);

} // namespace warledger::timeline
