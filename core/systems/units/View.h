#pragma once

#include "core/systems/units/Words.h"
#include "core/view/BattleView.h"

namespace warledger {

/// A unit at the end of one round, or as it stands in the present one.
struct UnitRoundView {
    bool present = false; ///< false before it arrived
    bool arrived = false; ///< it came in this round, as a reinforcement
    std::optional<int> hd;

    UnitCondition condition = UnitCondition::Steady;
    enum class Mark : quint8 { Hit, Held, Shaken, Rallied, Routed, Wiped };
    std::vector<Mark> marks; ///< in the order of events
};

struct UnitView {
    UnitIx index;
    Name name;
    UnitKind kind = UnitKind::Foot;
    UnitCondition condition = UnitCondition::Steady;
    Headcount count;
    Headcount lost;
    Headcount left;
    int hits = 0;
    int recovered = 0;
    bool acted = false;
    bool active = false;   ///< it is taking its turn
    bool targeted = false; ///< by the active unit
    QString leader;        ///< the hero who leads it, if any
    std::optional<Creature> creature;
    std::optional<int> startHd;
    std::optional<int> hd;
    std::vector<UnitRoundView> rounds; ///< element 0 is round 1
};

/// A unit battle's BattleView::detail.
using UnitViews = PerSide<std::vector<UnitView>>;
inline const UnitViews& unitViews(const BattleView& view) {
    return std::any_cast<const UnitViews&>(view.detail);
}

} // namespace warledger
