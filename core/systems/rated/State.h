#pragma once

#include "core/battle/Progress.h"
#include "core/systems/rated/Events.h"

namespace warledger::rated {

struct SideState {
    Rating rating;
    std::vector<Exploit> exploits;
    Itemised exploitBonus;
    std::optional<Tactic> tactic;
    Clash clash;
    std::optional<int> roll;
    qint64 total = 0;             ///< good with a roll
    std::optional<int> overruled; ///< the GM's percentage
    int share = 0;                ///< of its troops lost, out of wholeShare
    Fatigue fatigue = Fatigue::None;

    bool operator==(const SideState&) const = default;
};

/// A rated battle at one moment.
struct State : Progress {
    PerSide<SideState> sides;
    std::vector<HeroSupplies> heroes;
    int ties = 0;
    std::optional<event::MarginRead> verdict;
    bool mercy = false;

    bool operator==(const State&) const = default;
};

/// A force that has routed counts as seriously fatigued, even by the GM's word.
inline Fatigue fatigueOf(const State& state, Side side) {
    return state.ending && state.fates[side] == Fate::Routed ? Fatigue::Serious : state.sides[side].fatigue;
}

} // namespace warledger::rated
