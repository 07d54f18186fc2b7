#pragma once

// The words that both rule systems, the rosters and the reports share.

#include "core/base/Ids.h"
#include "core/base/Reflection.h"

#include <array>

namespace warledger {

template <class T>
using PerSide = std::array<T, 2>;
constexpr PerSide<Side> bothSides{FirstSide, SecondSide};
constexpr Side foeOf(Side side) {
    return static_cast<Side>(1 - side);
}

WL_ENUM(System, Tokens, Units);

// Token battles go from Engage to Morale each round, and leave out the heroes' steps when there are no heroes.
// Unit battles go from Initiative to Turns, and stop at Deadlock when nobody has a target. Recovery is left out
// when it has no dice.
WL_ENUM(Phase, Engage, Attack, Duels, Calm, BattleRoll, Morale, Initiative, Turns, Deadlock, Recovery, Over);

WL_ENUM(Engagement, Reserves, Engaged, Thick);
WL_ENUM(DuelResult, Passed, Refused, Fought);
WL_ENUM(Remedy, Spell, Potion);
WL_ENUM(Verdict, Holds, Withdraws, Routs);

WL_ENUM(UnitKind, Foot, Big, Archer, Flyer, Cavalry, Fast, Siege);
WL_ENUM(UnitCondition, Steady, Disarray, Routed, Wiped);
WL_ENUM(CommanderStatus, OnField, Fallen, Left);
WL_ENUM(MissionStatus, Open, Won, Lost);

WL_ENUM(Fate, Held, Withdrew, Routed, Destroyed, Surrendered);
WL_ENUM(Ending, Destruction, Rout, Withdrawal, Nightfall, Surrender, Declared, Deadlock, Mission);

/// A side wins if it alone held.
constexpr std::optional<Side> winnerOf(PerSide<Fate> fates) {
    if ((fates[FirstSide] == Fate::Held) == (fates[SecondSide] == Fate::Held))
        return std::nullopt;
    return fates[FirstSide] == Fate::Held ? FirstSide : SecondSide;
}

/// A caster's spell slots: element 0 is level 1.
using SpellSlots = std::array<int, 9>;

} // namespace warledger
