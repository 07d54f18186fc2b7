#pragma once

// What happened in a battle, as plain facts. A battle's state is a fold over these that applies no rule,
// so a later fix to the rules never changes the past.

#include "core/base/SystemValue.h"
#include "core/battle/Modifier.h"
#include "core/battle/Statistics.h"

namespace warledger::event {

struct Family;
template <class Own>
Family* familyOf(const Own& own);

struct RoundBegan {
    int round = 1;
    WL_FIELDS(RoundBegan, round)
};
struct PhaseBegan {
    Phase phase = Phase::Over;
    WL_FIELDS(PhaseBegan, phase)
};
struct HeroJoined {
    Side side = FirstSide;
    HeroStats stats;
    HeroSupplies supplies;
    Engagement engagement = Engagement::Engaged;
    WL_FIELDS(HeroJoined, side, stats, supplies, engagement)
};
/// A hero's hp changed, by the GM's word, a shot at the general or a commander's fall. At 0 the hero is down.
struct HpChanged {
    HeroIx hero;
    int before = 0;
    int hp = 0;
    WL_FIELDS(HpChanged, hero, before, hp)
};
struct PotionsChanged {
    HeroIx hero;
    int potions = 0;
    WL_FIELDS(PotionsChanged, hero, potions)
};
struct ModifierAdded {
    Modifier modifier;
    WL_FIELDS(ModifierAdded, modifier)
};
/// A modifier was used up or lifted. One that runs out of rounds needs no event.
struct ModifierEnded {
    int modifier = 0;
    WL_FIELDS(ModifierEnded, modifier)
};
/// The set-up's planned reinforcements at this position have come.
struct ArrivalCame {
    int arrival = 0;
    WL_FIELDS(ArrivalCame, arrival)
};
/// The fighting is over, though recovery may still be to roll.
struct BattleEnded {
    PerSide<Fate> fates{};
    Ending ending = Ending::Declared;
    WL_FIELDS(BattleEnded, fates, ending)
};

} // namespace warledger::event

namespace warledger {

/// Holds any one event: one of those above, or one that a rule system has added.
using Event = SystemValue<event::Family*>;
using SharedEvents =
    TypeList<event::RoundBegan, event::PhaseBegan, event::HeroJoined, event::HpChanged, event::PotionsChanged,
             event::ModifierAdded, event::ModifierEnded, event::BattleEnded, event::ArrivalCame>;

} // namespace warledger
