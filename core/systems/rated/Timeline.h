#pragma once

#include "core/report/drawing/Timeline.h"

namespace warledger::rated {

/// The two totals on one scale, built up term by term; or with too little room for that, each as one bar.
std::unique_ptr<TimelinePicture> totalsPicture(const BattleView& view, const Ink& ink, QSizeF size);
double totalsHeight(const BattleView& view, const Ink& ink);

} // namespace warledger::rated
