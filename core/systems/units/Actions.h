#pragma once

#include "core/battle/Actions.h"
#include "core/systems/units/Words.h"

namespace warledger::action {

/// Starts a unit's turn. One in disarray then waits for its rally roll, and any other for Aim or Pass.
struct Activate {
    UnitIx unit;
    WL_FIELDS(Activate, unit)
};
/// Picks the active unit's target. `overrule` allows any enemy on the field, and ignores melee lock.
struct Aim {
    UnitIx target;
    bool overrule = false;
    bool flank = false;
    WL_FIELDS(Aim, target, overrule, flank)
};
/// The active unit, a siege engine, attacks the foe's wall in place of a unit.
struct Batter {
    WL_FIELDS(Batter, )
};
/// The GM's word on how many more hits the side's wall can take. At 0 it is breached.
struct SetWall {
    Side side = FirstSide;
    int left = 0;
    WL_FIELDS(SetWall, side, left)
};
/// The active unit uses the action of that name. With no targets, it takes those of automatic play.
struct UseAbility {
    QString name;
    std::vector<UnitIx> targets;
    bool overrule = false; ///< ignores its uses and its recharge
    WL_FIELDS(UseAbility, name, targets, overrule)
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
/// A hero who is standing takes command of their side.
struct Appoint {
    HeroIx hero;
    WL_FIELDS(Appoint, hero)
};

/// A hero who is standing takes the lead of a unit of their side, and gives up any other. With no hero, nobody leads
/// it.
struct Lead {
    UnitIx unit;
    std::optional<HeroIx> hero;
    WL_FIELDS(Lead, unit, hero)
};

/// Sets a unit's hits and condition. It is allowed between turns.
struct SetUnit {
    UnitIx unit;
    int hits = 0;
    UnitCondition condition = UnitCondition::Steady;
    WL_FIELDS(SetUnit, unit, hits, condition)
};
/// Says how the mission stands. With `endBattle`, the mission's side wins or loses by it.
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

namespace warledger::units {

using OwnActions = TypeList<action::Activate, action::Aim, action::Pass, action::Cast, action::SetCommander,
                            action::SetUnit, action::MarkMission, action::FightOn, action::Appoint, action::Lead,
                            action::Batter, action::SetWall, action::UseAbility>;

} // namespace warledger::units
