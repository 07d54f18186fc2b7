#pragma once

#include "core/battle/Ability.h"

#include <limits>

// Keeps a rule that most battles never meet out of the forecast's inner loop.
#ifdef __GNUC__
#define WL_SELDOM [[gnu::noinline]]
#else
#define WL_SELDOM
#endif

namespace warledger::units {

/// A set of kinds of unit, a bit for each.
using KindBits = quint8;
constexpr KindBits bitOf(UnitKind kind) {
    return static_cast<KindBits>(1U << static_cast<unsigned>(kind));
}

/// One unit's ability as the rules use it: without its name, and with what is left of it.
struct Power {
    static constexpr int unlimited = std::numeric_limits<int>::max();

    UnitIx owner;
    AbilityTiming timing = AbilityTiming::Action;
    AbilityEffect effect = AbilityEffect::Hits;
    AbilityTarget on = AbilityTarget::Self;
    KindBits kinds = 0; ///< none for any kind
    bool isFree = false;
    int amount = 0;
    int targets = 1;
    int rounds = unlimited;
    int recharge = 1;
    int usesLeft = unlimited;
    int readyIn = 0;   ///< the first round in which it can be used again
    int lastRound = 0; ///< of its modifier

    constexpr bool worksOn(UnitKind kind) const { return kinds == 0 || (kinds & bitOf(kind)) != 0; }
    constexpr bool isReady(int round) const { return usesLeft > 0 && readyIn <= round; }
    /// A standing modifier on all of a side.
    constexpr bool isAura() const { return timing == AbilityTiming::Standing && on != AbilityTarget::Self; }
    constexpr int lastRoundFrom(int first) const { return rounds == unlimited ? unlimited : first + rounds - 1; }
    bool operator==(const Power&) const = default;
};

/// What the auras on the field do to one figure of one kind of unit: the strongest from its friends, and from its foes.
struct Auras {
    int ofFriends = 0;
    int ofFoes = 0;
    bool operator==(const Auras&) const = default;
};

} // namespace warledger::units
