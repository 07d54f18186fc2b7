#pragma once

// The GM's own named boxes in set-up. As a battle opens they become ordinary modifiers, so no system knows of them.

#include "core/battle/Modifier.h"

namespace warledger {

using CircumstanceId = Id<struct CircumstanceTag>;

/// The side that has a circumstance, its foe, or both.
WL_ENUM(Affected, Own, Foe, Both);

struct CircumstanceEffect {
    System system; ///< it does nothing under any other
    Modified what;
    int value = 1;
    Affected whom = Affected::Own;
    std::optional<UnitKind> kind; ///< only units of this kind
    std::optional<int> rounds;    ///< from the first; none for the whole battle
    WL_FIELDS(CircumstanceEffect, system, what, value, whom, kind, rounds)
};

/// A battle's own copy of a circumstance that one of its sides has.
struct BattleCircumstance {
    QString name;
    Side side = FirstSide;
    std::vector<CircumstanceEffect> effects;
    CircumstanceId origin; ///< the campaign's, if any
    WL_FIELDS(BattleCircumstance, name, side, effects, origin)
};

} // namespace warledger
