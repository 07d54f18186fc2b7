#pragma once

#include "core/battle/Events.h"
#include "core/systems/units/Words.h"

namespace warledger::event {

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
struct LeaderAppointed {
    UnitIx unit;
    std::optional<HeroIx> hero;
    int charisma = 0;
    WL_FIELDS(LeaderAppointed, unit, hero, charisma)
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
/// The side has lost so much that it may break off.
struct ArmyCheckCalled {
    Side side = FirstSide;
    WL_FIELDS(ArmyCheckCalled, side)
};
struct ArmyChecked {
    Side side = FirstSide;
    bool passed = false;
    WL_FIELDS(ArmyChecked, side, passed)
};
struct SlotsSpent {
    HeroIx caster;
    SpellSlots spent{};
    WL_FIELDS(SlotsSpent, caster, spent)
};
/// An action was used, or an ability of each round took effect. What it did to each target follows.
struct AbilityUsed {
    UnitIx unit;
    int ability = 0; ///< its position among the unit's
    std::vector<UnitIx> targets;
    bool endsTurn = false;
    WL_FIELDS(AbilityUsed, unit, ability, targets, endsTurn)
};
/// The side's units lose their turns this round.
struct Surprised {
    Side side = FirstSide;
    WL_FIELDS(Surprised, side)
};
/// The attack that has just been aimed comes from the flank.
struct Flanked {
    WL_FIELDS(Flanked, )
};
struct WallTargeted {
    UnitIx unit;
    WL_FIELDS(WallTargeted, unit)
};
struct WallStruck {
    UnitIx unit;
    bool hit = false;
    WL_FIELDS(WallStruck, unit, hit)
};
/// The side's wall can take `left` more hits. At 0 it is breached.
struct WallChanged {
    Side side = FirstSide;
    int left = 0;
    WL_FIELDS(WallChanged, side, left)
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

namespace warledger::units {

using OwnEvents =
    TypeList<event::CommanderAppointed, event::CommanderChanged, event::UnitJoined, event::InitiativeRolled,
             event::InitiativeTied, event::InitiativeWon, event::TurnPassed, event::UnitActivated, event::UnitPassed,
             event::TargetChosen, event::BreakOffTried, event::RallyTried, event::UnitAttacked, event::HitsChanged,
             event::CheckCalled, event::UnitChecked, event::ConditionChanged, event::SlotsSpent, event::MissionMarked,
             event::UnitRecoveryRolled, event::ArmyCheckCalled, event::ArmyChecked, event::LeaderAppointed,
             event::AbilityUsed, event::Surprised, event::Flanked, event::WallTargeted, event::WallStruck,
             event::WallChanged>;

} // namespace warledger::units
