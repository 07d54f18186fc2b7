#pragma once

#include "core/base/Decimal.h"

#include <algorithm>

namespace warledger {

/// The share of its troops that a side or a unit has lost.
struct LostShare {
    int lost = 0;
    int recovered = 0;
    int start = 1;

    constexpr int forGood() const { return std::max(0, lost - recovered); }
    constexpr Count of(Count headcount) const { return divideRounded(headcount * forGood(), start); }
};

} // namespace warledger
