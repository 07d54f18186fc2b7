#pragma once

// What the table can tell a battle. The struct and member names are keys of the battle file's "actions".

#include "core/battle/Setup.h"
#include "core/rules/Modifier.h"

#include <variant>

namespace warledger::action {

// Both systems

/// Opens the log. Only Battle::begin() makes it.
struct Begin {
    WL_FIELDS(Begin, )
};
/// Answers an Ask with what the dice showed. In a token battle's open step, and in recovery, it may replace
/// a roll already entered.
struct Roll {
    RollKey key;
    int value = 0;
    bool byApp = false;
    WL_FIELDS(Roll, key, value, byApp)
};
/// Clears a roll that could be replaced, with the damage and deed that followed from it.
struct TakeBack {
    RollKey key;
    WL_FIELDS(TakeBack, key)
};
/// Ends the step. At a deadlock it ends the battle as a draw, unless somebody has found a target since.
struct Proceed {
    WL_FIELDS(Proceed, )
};
/// Rolls of a token battle's open step that it covers are worked out again.
struct AddModifier {
    QString label;
    Modified what = Modified::BattleRoll;
    Side side = FirstSide; ///< taken from the hero or unit where there is one
    std::optional<HeroIx> hero;
    std::optional<UnitIx> unit;
    int value = 0;
    std::optional<int> rounds; ///< this one included; none for the rest of the battle
    bool once = false;
    WL_FIELDS(AddModifier, label, what, side, hero, unit, value, rounds, once)
};
struct EndModifier {
    int modifier = 0; ///< its position in Battle::modifiers()
    WL_FIELDS(EndModifier, modifier)
};
/// 0 puts a hero down, tracked or not.
struct SetHp {
    HeroIx hero;
    int hp = 0;
    WL_FIELDS(SetHp, hero, hp)
};
struct SetPotions {
    HeroIx hero;
    int potions = 0;
    WL_FIELDS(SetPotions, hero, potions)
};
/// New troops, heroes or both. Units' shares count from the first of these troops. In a unit battle, troops
/// without units are formed into stacks at the battle's scale.
struct Reinforce {
    Forces forces;
    WL_FIELDS(Reinforce, forces)
};
struct Surrender {
    Side side = FirstSide;
    WL_FIELDS(Surrender, side)
};
struct Declare {
    PerSide<Fate> fates{};
    QString reason;
    WL_FIELDS(Declare, fates, reason)
};
/// A line of the GM's own for the log and the report.
struct Note {
    QString text;
    bool secret = false;
    WL_FIELDS(Note, text, secret)
};

// Token battles

/// Until the hero has rolled this round's attack.
struct Engage {
    HeroIx hero;
    Engagement level = Engagement::Engaged;
    WL_FIELDS(Engage, hero, level)
};
/// 0 to 2, at any time until this round's losses are taken.
struct AwardPlans {
    Side side = FirstSide;
    int plans = 0;
    WL_FIELDS(AwardPlans, side, plans)
};
/// 1 to 6, in place of rolling for it. A second choice replaces the first.
struct ChooseDeed {
    HeroIx hero;
    int deed = 1;
    WL_FIELDS(ChooseDeed, hero, deed)
};
/// In the attack or duel step, for a hero whose deed is the clear shot.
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
/// In the calm, once a hero. A potion is taken from the hero's own.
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
/// Ordered before this round's losses, this round is the retreat; ordered in the morale step, the next one is.
struct Withdraw {
    Side side = FirstSide;
    WL_FIELDS(Withdraw, side)
};

// Unit battles

/// Starts a unit's turn. One in disarray then waits for its rally roll, and any other for Aim or Pass.
struct Activate {
    UnitIx unit;
    WL_FIELDS(Activate, unit)
};
/// `overrule` allows any enemy on the field, and ignores melee lock.
struct Aim {
    UnitIx target;
    bool overrule = false;
    WL_FIELDS(Aim, target, overrule)
};
struct Pass {
    WL_FIELDS(Pass, )
};
WL_ENUM(SpellEffect, Hits, Restore, Disarray, Rally, Remove, Modifier);
/// A spell, or with no caster a creature's special ability. Cast between turns or before initiative.
struct Cast {
    QString name;
    std::optional<HeroIx> caster;
    int level = 1;
    UnitIx target;
    SpellEffect effect = SpellEffect::Hits;
    int amount = 1; ///< hits, HD or the modifier's value
    Modified what = Modified::Attack;
    std::optional<int> rounds;
    bool overrule = false; ///< skips the caster's checks, and spends what slots there are
    WL_FIELDS(Cast, name, caster, level, target, effect, amount, what, rounds, overrule)
};
struct SetCommander {
    Side side = FirstSide;
    CommanderStatus status = CommanderStatus::OnField;
    WL_FIELDS(SetCommander, side, status)
};
/// Between turns.
struct SetUnit {
    UnitIx unit;
    int hits = 0;
    UnitCondition condition = UnitCondition::Steady;
    WL_FIELDS(SetUnit, unit, hits, condition)
};
/// Keeps a unit from the players from now on, or reveals it. It changes no rule.
struct HideUnit {
    UnitIx unit;
    bool hidden = true;
    WL_FIELDS(HideUnit, unit, hidden)
};
/// With `endBattle`, the mission's side wins or loses by it.
struct MarkMission {
    MissionStatus status = MissionStatus::Won;
    bool endBattle = false;
    WL_FIELDS(MarkMission, status, endBattle)
};
/// Goes on to another round in spite of a deadlock.
struct FightOn {
    WL_FIELDS(FightOn, )
};

} // namespace warledger::action

namespace warledger {

using Action =
    std::variant<action::Begin, action::Roll, action::TakeBack, action::Proceed, action::AddModifier,
                 action::EndModifier, action::SetHp, action::SetPotions, action::Reinforce, action::Surrender,
                 action::Declare, action::Note, action::Engage, action::AwardPlans, action::ChooseDeed,
                 action::ShootGeneral, action::MeetFoe, action::SettleDuel, action::Heal, action::SetTokens,
                 action::Withdraw, action::Activate, action::Aim, action::Pass, action::Cast, action::SetCommander,
                 action::SetUnit, action::MarkMission, action::FightOn, action::HideUnit>;

} // namespace warledger
