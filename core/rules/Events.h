#pragma once

// What happened in a battle, as plain facts. A battle's state is a fold over these that applies no rule,
// so a later fix to the rules never changes the past.

#include "core/battle/Statistics.h"
#include "core/rules/Modifier.h"

#include <variant>

namespace warledger::event {

// Both systems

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
/// By the GM's word, a shot at the general, or a commander's fall. At 0 the hero is down.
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
/// Used up or lifted. One that runs out of rounds needs no event.
struct ModifierEnded {
    int modifier = 0;
    WL_FIELDS(ModifierEnded, modifier)
};
/// The fighting is over, though recovery may still be to roll.
struct BattleEnded {
    PerSide<Fate> fates{};
    Ending ending = Ending::Declared;
    WL_FIELDS(BattleEnded, fates, ending)
};

// Token battles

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
/// By reinforcements or the GM's word.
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
    int bonus = 0;      ///< to the side's battle roll
    int damageDice = 0; ///< d6s
    WL_FIELDS(HeroAttacked, hero, total, bonus, damageDice)
};
/// At 0 hp the hero is down.
struct HeroHurt {
    HeroIx hero;
    int damage = 0;
    int hp = 0;
    WL_FIELDS(HeroHurt, hero, damage, hp)
};
struct DeedDone {
    HeroIx hero;
    int bonus = 1; ///< the table's column
    int deed = 1;  ///< its row, 1 to 6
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

// Unit battles

struct CommanderAppointed {
    Side side = FirstSide;
    std::optional<HeroIx> hero;
    int charisma = 0;
    WL_FIELDS(CommanderAppointed, side, hero, charisma)
};
struct CommanderChanged {
    Side side = FirstSide;
    CommanderStatus status = CommanderStatus::OnField;
    WL_FIELDS(CommanderChanged, side, status)
};
struct UnitJoined {
    Side side = FirstSide;
    Creature creature;
    int startHd = 1;
    WL_FIELDS(UnitJoined, side, creature, startHd)
};
struct InitiativeRolled {
    Side side = FirstSide;
    int total = 0;
    WL_FIELDS(InitiativeRolled, side, total)
};
struct InitiativeTied {
    WL_FIELDS(InitiativeTied, )
};
struct InitiativeWon {
    Side side = FirstSide;
    WL_FIELDS(InitiativeWon, side)
};
/// It is now this side's turn to pick a unit.
struct TurnPassed {
    Side to = FirstSide;
    WL_FIELDS(TurnPassed, to)
};
struct UnitActivated {
    UnitIx unit;
    WL_FIELDS(UnitActivated, unit)
};
struct UnitPassed {
    UnitIx unit;
    bool hadTarget = false;
    WL_FIELDS(UnitPassed, unit, hadTarget)
};
struct TargetChosen {
    UnitIx unit;
    UnitIx target;
    bool mustBreakOff = false;
    WL_FIELDS(TargetChosen, unit, target, mustBreakOff)
};
/// `target` is the one that the unit now attacks.
struct BreakOffTried {
    UnitIx unit;
    bool passed = false;
    UnitIx target;
    WL_FIELDS(BreakOffTried, unit, passed, target)
};
struct RallyTried {
    UnitIx unit;
    bool passed = false;
    WL_FIELDS(RallyTried, unit, passed)
};
struct UnitAttacked {
    UnitIx unit;
    UnitIx target;
    bool hit = false;
    bool locks = false; ///< the target is now held in melee
    WL_FIELDS(UnitAttacked, unit, target, hit, locks)
};
/// `change` is negative where HD are restored, and `hits` is the new sum.
struct HitsChanged {
    UnitIx unit;
    int change = 0;
    int hits = 0;
    WL_FIELDS(HitsChanged, unit, change, hits)
};
struct CheckCalled {
    UnitIx unit;
    WL_FIELDS(CheckCalled, unit)
};
struct UnitChecked {
    UnitIx unit;
    bool passed = false;
    WL_FIELDS(UnitChecked, unit, passed)
};
struct ConditionChanged {
    UnitIx unit;
    UnitCondition condition = UnitCondition::Steady;
    WL_FIELDS(ConditionChanged, unit, condition)
};
struct SlotsSpent {
    HeroIx caster;
    SpellSlots spent{};
    WL_FIELDS(SlotsSpent, caster, spent)
};
struct MissionMarked {
    MissionStatus status = MissionStatus::Open;
    WL_FIELDS(MissionMarked, status)
};
struct UnitRecoveryRolled {
    UnitIx unit;
    int nth = 0;
    int roll = 0;
    bool recovered = false;
    WL_FIELDS(UnitRecoveryRolled, unit, nth, roll, recovered)
};

} // namespace warledger::event

namespace warledger {

using Event =
    std::variant<event::RoundBegan, event::PhaseBegan, event::HeroJoined, event::HpChanged, event::PotionsChanged,
                 event::ModifierAdded, event::ModifierEnded, event::BattleEnded, event::TokenSideFormed,
                 event::TokensChanged, event::EngagementChosen, event::PlansAwarded, event::HeroAttacked,
                 event::HeroHurt, event::DeedDone, event::ShotTaken, event::DuelChanceRolled, event::FoeMet,
                 event::DuelSettled, event::HeroHealed, event::SideRolled, event::TokensLost, event::MoraleChecked,
                 event::WithdrawalBegan, event::TokenRecoveryRolled, event::CommanderAppointed, event::CommanderChanged,
                 event::UnitJoined, event::InitiativeRolled, event::InitiativeTied, event::InitiativeWon,
                 event::TurnPassed, event::UnitActivated, event::UnitPassed, event::TargetChosen, event::BreakOffTried,
                 event::RallyTried, event::UnitAttacked, event::HitsChanged, event::CheckCalled, event::UnitChecked,
                 event::ConditionChanged, event::SlotsSpent, event::MissionMarked, event::UnitRecoveryRolled>;

} // namespace warledger
