#pragma once

#include "core/battle/Events.h"
#include "core/systems/tokens/Words.h"

namespace warledger::event {

struct TokenSideFormed {
    Side side = FirstSide;
    int tokens = 0;
    int morale = 7;
    bool obstacle = false;
    bool homes = false;
    int magicRounds = 0;
    std::optional<HeroIx> general;
    std::optional<HeroIx> deputy;
    WL_FIELDS(TokenSideFormed, side, tokens, morale, obstacle, homes, magicRounds, general, deputy)
};
/// A side's tokens changed, by reinforcements or the GM's word.
struct TokensChanged {
    Side side = FirstSide;
    int change = 0;
    int tokens = 0;
    int startTokens = 0;
    WL_FIELDS(TokensChanged, side, change, tokens, startTokens)
};
struct EngagementChosen {
    HeroIx hero;
    Engagement level = Engagement::Engaged;
    WL_FIELDS(EngagementChosen, hero, level)
};
struct PlansAwarded {
    Side side = FirstSide;
    int plans = 0;
    WL_FIELDS(PlansAwarded, side, plans)
};
struct HeroAttacked {
    HeroIx hero;
    int total = 0;
    int bonus = 0; ///< to the side's battle roll
    int damageDice = 0;
    WL_FIELDS(HeroAttacked, hero, total, bonus, damageDice)
};
/// A hero took damage. At 0 hp the hero is down.
struct HeroHurt {
    HeroIx hero;
    int damage = 0;
    int hp = 0;
    WL_FIELDS(HeroHurt, hero, damage, hp)
};
struct DeedDone {
    HeroIx hero;
    int bonus = 1; ///< the table's column
    int deed = 1;  ///< its row, from 1
    WL_FIELDS(DeedDone, hero, bonus, deed)
};
struct ShotTaken {
    HeroIx hero;
    HeroIx general;
    int damage = 0;
    WL_FIELDS(ShotTaken, hero, general, damage)
};
struct DuelChanceRolled {
    HeroIx hero;
    bool success = false;
    WL_FIELDS(DuelChanceRolled, hero, success)
};
struct FoeMet {
    HeroIx hero;
    HeroIx foe;
    WL_FIELDS(FoeMet, hero, foe)
};
/// `hp` are the hero's and the foe's afterwards, whatever the result.
struct DuelSettled {
    HeroIx hero;
    HeroIx foe;
    DuelResult result = DuelResult::Passed;
    std::array<int, 2> hp{};
    WL_FIELDS(DuelSettled, hero, foe, result, hp)
};
struct HeroHealed {
    HeroIx hero;
    Remedy remedy = Remedy::Spell;
    int regained = 0;
    int hp = 0;
    WL_FIELDS(HeroHealed, hero, remedy, regained, hp)
};
struct SideRolled {
    Side side = FirstSide;
    int total = 0;
    int inflicts = 0; ///< before the limit of what the foe has left
    std::optional<HeroIx> commander;
    WL_FIELDS(SideRolled, side, total, inflicts, commander)
};
struct TokensLost {
    PerSide<int> lost{};
    PerSide<int> tokens{}; ///< left
    PerSide<bool> mustCheck{};
    WL_FIELDS(TokensLost, lost, tokens, mustCheck)
};
struct MoraleChecked {
    Side side = FirstSide;
    int roll = 0;
    int target = 0;
    Verdict verdict = Verdict::Holds;
    WL_FIELDS(MoraleChecked, side, roll, target, verdict)
};
/// The side leaves its obstacle, and `lastRound` is fought as it retreats.
struct WithdrawalBegan {
    Side side = FirstSide;
    int lastRound = 0;
    bool ordered = false;
    WL_FIELDS(WithdrawalBegan, side, lastRound, ordered)
};
struct TokenRecoveryRolled {
    Side side = FirstSide;
    int nth = 0;
    int roll = 0;
    bool recovered = false;
    WL_FIELDS(TokenRecoveryRolled, side, nth, roll, recovered)
};

} // namespace warledger::event

namespace warledger::tokens {

using OwnEvents =
    TypeList<event::TokenSideFormed, event::TokensChanged, event::EngagementChosen, event::PlansAwarded,
             event::HeroAttacked, event::HeroHurt, event::DeedDone, event::ShotTaken, event::DuelChanceRolled,
             event::FoeMet, event::DuelSettled, event::HeroHealed, event::SideRolled, event::TokensLost,
             event::MoraleChecked, event::WithdrawalBegan, event::TokenRecoveryRolled>;

} // namespace warledger::tokens
