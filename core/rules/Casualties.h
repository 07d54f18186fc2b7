#pragma once

// The share of its troops that a side or a unit has lost.

#include "core/rules/tokens/State.h"
#include "core/rules/units/State.h"

namespace warledger {

struct LostShare {
    int lost = 0;
    int recovered = 0;
    int start = 1;

    constexpr int forGood() const { return std::max(0, lost - recovered); }
    constexpr Count of(Count headcount) const { return divideRounded(headcount * forGood(), start); }
};

inline LostShare lostShare(const tokens::SideState& side) {
    return {side.tokensLost(), side.recovered, side.startTokens};
}

constexpr LostShare lostShare(const units::UnitState& unit) {
    return {unit.hdLost(), unit.recovered, unit.startHd};
}

} // namespace warledger
