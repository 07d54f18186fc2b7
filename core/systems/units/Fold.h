#pragma once

// How each event changes a unit battle's state. Nothing here decides anything.

#include "core/systems/units/Tricks.h"

namespace warledger::units {

/// Adds the unit to its side's counts, or with -1 takes it out of them.
inline void count(State& state, const UnitState& unit, int sign) {
    SideState& side = state.sides[unit.side];
    const int change = unit.isOnField() ? sign : 0;
    side.onField[static_cast<std::size_t>(unit.kind)] += change;
    side.standing += change;
    side.ready += unit.acted ? 0 : change;
}

inline void apply(State& state, const event::RoundBegan& began) {
    state.round = began.round;
    state.manner = Manner::Plain;
    state.initiativeTies = 0;
    state.stage = TurnStage::ChooseUnit;
    for (SideState& side : state.sides) {
        side.initiative.reset();
        side.ready = side.standing;
        side.mustCheck = side.breaksOff = false;
    }
    for (UnitState& unit : state.units) {
        unit.acted = false;
        unit.attacker.reset();
        unit.checks = 0;
    }
    if (!state.auras.empty())
        gatherAuras(state);
}
inline void apply(State& state, const event::PhaseBegan& began) {
    state.phase = began.phase;
    state.stage = TurnStage::ChooseUnit;
    state.checking.reset();
    state.checksDue.clear();
}
inline void apply(State& state, const event::HeroJoined& joined) {
    state.heroes.push_back({.side = joined.side, .casterLevel = joined.stats.casterLevel, .supplies = joined.supplies});
}
inline void apply(State& state, const event::HpChanged& changed) {
    state.heroes[changed.hero].supplies.hp = changed.hp;
}
inline void apply(State& state, const event::PotionsChanged& changed) {
    state.heroes[changed.hero].supplies.potions = changed.potions;
}
inline void apply(State& state, const event::CommanderAppointed& appointed) {
    state.sides[appointed.side].commander = appointed.hero;
    state.sides[appointed.side].charisma = appointed.charisma;
    state.sides[appointed.side].commanderStatus = CommanderStatus::OnField;
}
inline void apply(State& state, const event::CommanderChanged& changed) {
    state.sides[changed.side].commanderStatus = changed.status;
}
inline void apply(State& state, const event::UnitJoined& joined) {
    const Creature& creature = joined.creature;
    state.units.push_back({.side = joined.side,
                           .kind = creature.kind,
                           .mindless = creature.mindless,
                           .ranged = creature.ranged,
                           .firstPower = static_cast<quint16>(state.powers.size()),
                           .ac = creature.ac,
                           .attack = creature.attack,
                           .morale = creature.morale,
                           .startHd = joined.startHd});
    count(state, state.units.back(), 1);
    if (!creature.abilities.empty())
        addPowers(state, creature.abilities);
}
inline void apply(State& state, const event::LeaderAppointed& appointed) {
    state.units[appointed.unit].leader = appointed.hero;
    state.units[appointed.unit].leaderCha = appointed.charisma;
}
inline void apply(State& state, const event::InitiativeRolled& rolled) {
    state.sides[rolled.side].initiative = rolled.total;
}
inline void apply(State& state, const event::InitiativeTied& /*tied*/) {
    ++state.initiativeTies;
    for (SideState& side : state.sides)
        side.initiative.reset();
}
inline void apply(State& state, const event::InitiativeWon& won) {
    state.turn = won.side;
}
inline void apply(State& state, const event::TurnPassed& passed) {
    state.turn = passed.to;
    state.manner = Manner::Plain;
    state.stage = TurnStage::ChooseUnit;
}
inline void apply(State& state, const event::UnitActivated& activated) {
    UnitState& unit = state.units[activated.unit];
    state.sides[unit.side].ready -= unit.isOnField() && !unit.acted ? 1 : 0;
    unit.acted = true;
    state.active = activated.unit;
    state.stage = unit.condition == UnitCondition::Disarray ? TurnStage::Rally : TurnStage::ChooseTarget;
}
inline void apply(State& state, const event::UnitPassed& /*passed*/) {
    state.stage = TurnStage::Done;
}
inline void apply(State& state, const event::TargetChosen& chosen) {
    state.target = chosen.target;
    state.stage = chosen.mustBreakOff ? TurnStage::BreakOff : TurnStage::Attack;
}
inline void apply(State& state, const event::BreakOffTried& tried) {
    state.target = tried.target;
    if (!tried.passed)
        state.manner = Manner::Plain;
    state.stage = TurnStage::Attack;
}
inline void apply(State& state, const event::RallyTried& /*tried*/) {
    state.stage = TurnStage::Done;
}
inline void apply(State& state, const event::UnitAttacked& attack) {
    state.stage = TurnStage::Done;
    if (attack.locks)
        state.units[attack.target].attacker = attack.unit;
    if (const UnitState& attacker = state.units[attack.unit]; state.hasTricks && !attacker.ranged) {
        UnitState& target = state.units[attack.target];
        target.alsoReaches |= static_cast<KindBits>(target.strikesBackAt & bitOf(attacker.kind));
    }
}
inline void apply(State& state, const event::HitsChanged& changed) {
    state.units[changed.unit].hits = changed.hits;
}
inline void apply(State& state, const event::CheckCalled& called) {
    if (!state.checking)
        state.checking = called.unit;
    else
        queueCheck(state, called.unit);
}
inline void apply(State& state, const event::UnitChecked& checked) {
    state.checking.reset();
    ++state.units[checked.unit].checks;
    if (!state.checksDue.empty())
        callNextCheck(state);
}
inline void apply(State& state, const event::ConditionChanged& changed) {
    UnitState& unit = state.units[changed.unit];
    count(state, unit, -1);
    unit.condition = changed.condition;
    count(state, unit, 1);
    if (state.hasTricks)
        followCondition(state, changed.unit);
}
inline void apply(State& state, const event::AbilityUsed& used) {
    Power& power = state.powers[state.units[used.unit].firstPower + static_cast<std::size_t>(used.ability)];
    if (power.timing != AbilityTiming::Action)
        return;
    if (power.usesLeft != Power::unlimited)
        power.usesLeft = std::max(0, power.usesLeft - 1);
    power.readyIn = state.round + power.recharge;
    power.lastRound = power.lastRoundFrom(state.round);
    if (used.endsTurn) {
        state.stage = TurnStage::Done;
        state.manner = Manner::Ability;
    }
}
inline void apply(State& state, const event::Surprised& surprised) {
    for (UnitState& unit : state.units)
        unit.acted = unit.acted || unit.side == surprised.side;
    state.sides[surprised.side].ready = 0;
    state.turn = foeOf(surprised.side);
}
inline void apply(State& state, const event::Flanked& /*flanked*/) {
    state.hasTricks = true;
    state.manner = Manner::Flank;
}
inline void apply(State& state, const event::WallTargeted& targeted) {
    state.manner = Manner::AtWall;
    state.target = targeted.unit;
    state.stage = TurnStage::Attack;
}
inline void apply(State& state, const event::WallStruck& /*struck*/) {
    state.stage = TurnStage::Done;
}
inline void apply(State& state, const event::WallChanged& changed) {
    state.hasTricks = true;
    state.sides[changed.side].wall = changed.left;
}
inline void apply(State& state, const event::ArmyCheckCalled& called) {
    state.sides[called.side].mustCheck = true;
}

inline void apply(State& state, const event::ArmyChecked& checked) {
    state.sides[checked.side].mustCheck = false;
    state.sides[checked.side].breaksOff = !checked.passed;
}

inline void apply(State& state, const event::SlotsSpent& spell) {
    HeroState& caster = state.heroes[spell.caster];
    caster.lastCastRound = state.round;
    for (std::size_t level = 0; level < spell.spent.size(); ++level)
        caster.supplies.spellSlots[level] = std::max(0, caster.supplies.spellSlots[level] - spell.spent[level]);
}
inline void apply(State& state, const event::MissionMarked& marked) {
    state.mission = marked.status;
}
inline void apply(State& state, const event::UnitRecoveryRolled& rolled) {
    state.recoveryRolls.resize(state.units.size());
    keepRoll(state.recoveryRolls[rolled.unit], rolled.nth, rolled.roll);
    state.units[rolled.unit].recovered += rolled.recovered ? 1 : 0;
}

} // namespace warledger::units
