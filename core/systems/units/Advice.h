#pragma once

#include "core/forecast/Advice.h"

namespace warledger {

struct TargetAdvice {
    UnitIx target;
    Shift win; ///< against the target of automatic play
};
/// The unit's legal targets, the most helpful first. Those within the margin of automatic play's target follow it.
std::vector<TargetAdvice> adviseTargets(const Battle& battle, UnitIx unit, const RunOptions& options);

} // namespace warledger
