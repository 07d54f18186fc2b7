#pragma once

#include "core/battle/Actions.h"
#include "core/systems/tokens/Words.h"

namespace warledger::action {

/// Changes a hero's level of engagement. It is allowed until they have rolled this round's attack.
struct Engage {
    HeroIx hero;
    Engagement level = Engagement::Engaged;
    WL_FIELDS(Engage, hero, level)
};
/// Gives a side its bonus for good plans, at any time until this round's losses are taken.
struct AwardPlans {
    Side side = FirstSide;
    int plans = 0;
    WL_FIELDS(AwardPlans, side, plans)
};
/// Chooses a hero's deed, by its row, in place of rolling for it. A second choice replaces the first.
struct ChooseDeed {
    HeroIx hero;
    int deed = 1;
    WL_FIELDS(ChooseDeed, hero, deed)
};
/// A hero whose deed is the clear shot takes it, in the attack or the duel step.
struct ShootGeneral {
    HeroIx hero;
    int damage = 0;
    WL_FIELDS(ShootGeneral, hero, damage)
};
/// Opens a duel, or changes the foe in the open one; the battle then waits for SettleDuel. Without a roll for the
/// chance it is vengeance or the GM's. `overrule` needs only two standing enemies.
struct MeetFoe {
    HeroIx hero;
    HeroIx foe;
    bool overrule = false;
    WL_FIELDS(MeetFoe, hero, foe, overrule)
};
struct SettleDuel {
    DuelResult result = DuelResult::Passed;
    std::array<int, 2> hp{}; ///< the hero's and the foe's after a fight; for an untracked hero, 0 or 1 for standing
    WL_FIELDS(SettleDuel, result, hp)
};
/// Heals a hero, once in each calm. A potion is taken from the hero's own.
struct Heal {
    HeroIx hero;
    int hp = 0;
    Remedy remedy = Remedy::Spell;
    WL_FIELDS(Heal, hero, hp, remedy)
};
struct SetTokens {
    Side side = FirstSide;
    int tokens = 0;
    WL_FIELDS(SetTokens, side, tokens)
};

} // namespace warledger::action

namespace warledger::tokens {

using OwnActions = TypeList<action::Engage, action::AwardPlans, action::ChooseDeed, action::ShootGeneral,
                            action::MeetFoe, action::SettleDuel, action::Heal, action::SetTokens>;

} // namespace warledger::tokens
