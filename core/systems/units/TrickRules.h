#pragma once

// What abilities, surprise and siege engines do. Rules.h calls these, and has the rules that they call in turn.

#include "core/systems/units/Figures.h"
#include "core/systems/units/Fold.h"

namespace warledger::units {

/// The figure that a modifier of this effect changes.
constexpr Modified modifiedBy(AbilityEffect effect) {
    if (effect == AbilityEffect::Armour)
        return UnitModified::Armour;
    return effect == AbilityEffect::Morale ? Modified::Morale : Modified::Attack;
}

template <class Log>
inline void affect(State& state, Log& log, const Power& power, UnitIx target) {
    const UnitState& unit = state.units[target];
    const auto become = [&](UnitCondition condition) {
        record(state, log, event::ConditionChanged{target, condition});
    };
    switch (power.effect) {
    case AbilityEffect::Hits: return takeHits(state, log, target, power.amount);
    case AbilityEffect::Restore: {
        const int healed = std::min(unit.hits, power.amount);
        return record(state, log, event::HitsChanged{target, -healed, unit.hits - healed});
    }
    case AbilityEffect::Disarray: return become(UnitCondition::Disarray);
    case AbilityEffect::Rally: return become(UnitCondition::Steady);
    case AbilityEffect::Remove: return become(UnitCondition::Routed);
    default: break;
    }
    Modifier modifier{.what = modifiedBy(power.effect), .side = unit.side, .unit = target, .value = power.amount};
    if (power.rounds != Power::unlimited)
        modifier.lastRound = power.lastRoundFrom(state.round);
    record(state, log, event::ModifierAdded{modifier});
}

/// `ability` is a position among the unit's own, and each target must suit it.
template <class Log>
WL_SELDOM void useAbility(State& state, Log& log, UnitIx who, int ability, std::vector<UnitIx> targets) {
    const Power power = powersOf(state, who)[static_cast<std::size_t>(ability)];
    const event::AbilityUsed used{who, ability, std::move(targets),
                                  power.timing == AbilityTiming::Action && !power.isFree};
    record(state, log, used);
    for (const UnitIx target : used.targets)
        affect(state, log, power, target);
}

/// Opens a round that may be a surprise round. From the second on, each round's abilities then take effect.
template <class Log>
WL_SELDOM void openRoundWithTricks(State& state, Log& log) {
    const std::optional<Side> surprised = surprisedSide(state);
    if (surprised)
        record(state, log, event::Surprised{*surprised});
    record(state, log, event::PhaseBegan{surprised ? UnitPhase::Turns : UnitPhase::Initiative});
    if (state.round == 1)
        return;
    for (std::size_t position = 0; position < state.powers.size(); ++position) {
        const Power& power = state.powers[position];
        const UnitState& owner = state.units[power.owner];
        if (power.timing != AbilityTiming::EachRound || !owner.isOnField())
            continue;
        if (std::vector<UnitIx> targets = targetsFor(state, power); !targets.empty())
            useAbility(state, log, power.owner, static_cast<int>(position - owner.firstPower), std::move(targets));
    }
    if (!state.checking)
        endIfDecided(state, log);
}

template <class Sum>
inline Sum wallArmourClass(const State& state) {
    Sum sum;
    sum.add(UnitReason::ArmourClass, state.rules.wallAc);
    return sum;
}

template <class Log>
WL_SELDOM void rollAtWall(State& state, Log& log, UnitIx who, int roll) {
    const Side side = state.units[who].side;
    const bool hit = roll >= attackNeeds(attackBonus<Total>(state, who, std::nullopt).total, state.rules.wallAc,
                                         state.rules.attackDice);
    record(state, log, event::WallStruck{who, hit});
    useUpModifiers(state, log, {Modified::Attack, side, who});
    if (hit)
        record(state, log, event::WallChanged{foeOf(side), std::max(0, state.sides[foeOf(side)].wall - 1)});
}

/// For a forecast: has the active unit use an action or batter a wall, if automatic play would.
template <class Log>
WL_SELDOM bool playTrick(State& state, Log& log) {
    const UnitIx who = state.active;
    if (const std::optional<int> action = automaticAction(state, who)) {
        useAbility(state, log, who, *action,
                   targetsFor(state, powersOf(state, who)[static_cast<std::size_t>(*action)]));
        moveOn(state, log);
        return true;
    }
    const bool batters = wouldBatter(state, who);
    if (batters)
        record(state, log, event::WallTargeted{who});
    return batters;
}

} // namespace warledger::units
