#pragma once

// The words that the rule systems, the rosters and the reports share.

#include "core/base/Ids.h"
#include "core/base/OpenEnum.h"
#include "core/base/Reflection.h"

#include <array>

namespace warledger {

template <class T>
using PerSide = std::array<T, 2>;
constexpr PerSide<Side> bothSides{FirstSide, SecondSide};
constexpr Side foeOf(Side side) {
    return static_cast<Side>(1 - side);
}

struct RuleSystem;

/// Names a rule system, and leads to it: `setup.system->book`. The default is the first in the registry.
struct System : OpenEnum {
    using OpenEnum::OpenEnum;
    using Meaning = struct SystemMeaning;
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

/// A step of a round. A system numbers its own in their order, and all come before these two.
struct Phase : OpenEnum {
    using OpenEnum::OpenEnum;
    using Meaning = struct PhaseMeaning;
    static const Phase Recovery; ///< left out when it has no dice
    static const Phase Over;
};
inline constexpr Phase Phase::Recovery{254};
inline constexpr Phase Phase::Over{255};
struct PhaseMeaning {
    Phase word;
    QString key;
    QString label;
    bool pauses = false; ///< finishing a round stops here, for the GM
};

/// How near the front a hero stands.
WL_ENUM(Engagement, Reserves, Engaged, Thick);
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
