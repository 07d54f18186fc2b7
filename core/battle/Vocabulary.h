#pragma once

// The words that the rule systems, the rosters and the reports share.

#include "core/base/Ids.h"
#include "core/base/OpenEnum.h"
#include "core/base/Reflection.h"

#include <array>
#include <limits>

namespace warledger {

template <class T>
using PerSide = std::array<T, 2>;
constexpr PerSide<Side> bothSides{FirstSide, SecondSide};
constexpr Side foeOf(Side side) {
    return static_cast<Side>(1 - side);
}

class RuleSystem;

/// Identifies a rule system, and leads to it: `setup.system->names`.
struct System : OpenEnum<System> {
    using OpenEnum::OpenEnum;
    using Meaning = struct SystemMeaning;
    /// The first in the registry.
    System();
    const RuleSystem* operator->() const;
};

struct SystemMeaning {
    System word;
    QString key;
    QString label; ///< "Token battle"
    const RuleSystem* rules = nullptr;
};

inline const RuleSystem* System::operator->() const {
    return meaningOf(*this).rules;
}

/// A step of a round. A system declares its own in their order, and all come before these two.
struct Phase : OpenEnum<Phase> {
    using OpenEnum::OpenEnum;
    using Meaning = struct PhaseMeaning;
    enum Shared : int {
        Recovery = std::numeric_limits<int>::max() - 1, ///< left out when it has no dice
        Over,
    };
    [[maybe_unused]] friend constexpr Phase* openEnumOf(Shared /*phase*/) { return nullptr; }
};

struct PhaseMeaning {
    enum Trait : quint8 {
        Pauses = 1,      ///< finishing a round stops here, for the GM
        HasTurns = 2,    ///< the sides take turns in it, and automatic play takes one at a time
        Retypable = 4,   ///< its rolls come in any order, so one can be typed again until the step ends
        NeedsHeroes = 8, ///< it is left out of a battle without heroes
        Rare = 16,       ///< most rounds skip it, so it is listed only once it is reached
        Lingers = 32,    ///< a recap stops even at its routine lines
    };

    Phase word;
    QString key;
    QString label;
    int traits = 0;
    QString cue; ///< what the player screen says as the step opens

    bool is(Trait trait) const { return (traits & trait) != 0; }
};

/// How near the front a hero stands, as a position among the house rules' levels. The published rules have three.
WL_ENUM(Engagement, Reserves, Engaged, Thick, Fourth, Fifth, Sixth);
void isNamedByRules(Engagement level);
WL_ENUM(UnitKind, Foot, Big, Archer, Flyer, Cavalry, Fast, Siege);
WL_ENUM(MissionStatus, Open, Won, Lost);

WL_ENUM(Fate, Held, Withdrew, Routed, Destroyed, Surrendered);
WL_ENUM(Ending, Destruction, Rout, Withdrawal, Nightfall, Surrender, Declared, Deadlock, Mission, Standoff);

/// A side wins if it alone held.
constexpr std::optional<Side> winnerOf(PerSide<Fate> fates) {
    if ((fates[FirstSide] == Fate::Held) == (fates[SecondSide] == Fate::Held))
        return std::nullopt;
    return fates[FirstSide] == Fate::Held ? FirstSide : SecondSide;
}

/// A caster's spell slots: element 0 is level 1.
using SpellSlots = std::array<int, 9>;

} // namespace warledger
