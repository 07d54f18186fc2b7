#pragma once

#include "core/battle/Sum.h"

namespace warledger {

/// A modifier from the GM or a spell. Its label is kept by the Battle, at the same position.
struct Modifier {
    Modified what;
    Side side = FirstSide;
    std::optional<HeroIx> hero; ///< with neither hero nor unit, it covers the whole side
    std::optional<UnitIx> unit;
    int value = 0;
    std::optional<int> lastRound;
    bool once = false; ///< it ends with the first roll that it covers
    bool ended = false;
    std::optional<UnitKind> kind; ///< if set, it covers only the side's units of this kind
    WL_FIELDS(Modifier, what, side, hero, unit, value, lastRound, once, ended, kind)

    constexpr bool isInForce(int round) const { return !ended && round <= lastRound.value_or(round); }
};

/// Says which figure of whose is being worked out, to find the modifiers on it. `who` is a hero or a unit.
struct Subject {
    Modified what;
    Side side;
    std::size_t who = 0;
};

constexpr bool covers(const Modifier& modifier, const Subject& subject, int round) {
    return modifier.what == subject.what && modifier.side == subject.side && modifier.isInForce(round) &&
           (!modifier.hero || modifier.hero->value == subject.who) &&
           (!modifier.unit || modifier.unit->value == subject.who);
}

} // namespace warledger
