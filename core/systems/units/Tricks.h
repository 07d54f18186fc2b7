#pragma once

// What abilities, the ground and a flank add to a unit's sums, and whom an ability is used on.

#include "core/systems/units/State.h"

#include <span>

namespace warledger::units {

// Abilities

/// In the order of the creature's abilities.
std::span<const Power> powersOf(const State& state, UnitIx who);
/// Gives the unit that has just joined its abilities.
void addPowers(State& state, const Abilities& abilities);
/// Works the auras out again, after a round has begun or a unit that has one has come or gone.
void gatherAuras(State& state);
Auras aurasOn(const State& state, const UnitState& unit, AbilityEffect figure);
/// The sum of the unit's own standing modifiers to that figure. `foe` is the other unit in an attack.
int standingBonus(const State& state, UnitIx who, AbilityEffect figure, std::optional<UnitIx> foe);

/// Whether the ability may be used on that unit, and would do something to it.
bool suits(const State& state, const Power& power, UnitIx target);
/// The targets of automatic play, with `first` ahead of them if it suits.
std::vector<UnitIx> targetsFor(const State& state, const Power& power, std::optional<UnitIx> first = {});
/// The position among the active unit's abilities of the action that automatic play would use now.
std::optional<int> automaticAction(const State& state, UnitIx who);
/// Whether one of the unit's abilities can still harm a foe, or bring a friend back into the fight.
bool keepsBattleGoing(const State& state, UnitIx who, bool couldAct);

// Morale checks that wait behind the one in hand

/// A unit checks once, however many abilities have hit it.
void queueCheck(State& state, UnitIx who);
void callNextCheck(State& state);
/// A unit that leaves the field takes its auras with it, and no longer checks.
void followCondition(State& state, UnitIx who);

// The ground

/// Flyers go over a wall, and siege engines shoot over it.
constexpr bool isHinderedByWalls(UnitKind attacker) {
    return attacker != UnitKind::Flyer && attacker != UnitKind::Siege;
}
inline bool isBehindWall(const State& state, const UnitState& unit) {
    return state.sides[unit.side].wall > 0 && unit.kind != UnitKind::Flyer;
}
/// The side that has no turns in this round.
inline std::optional<Side> surprisedSide(const State& state) {
    const bool isFirst = state.sides[SecondSide].surprises;
    if (state.round > state.rules.surpriseRounds || state.sides[FirstSide].surprises == isFirst)
        return std::nullopt;
    return isFirst ? FirstSide : SecondSide;
}
bool mayBatter(const State& state, UnitIx who);
/// Automatic play batters a wall for as long as it hinders some unit of the engine's side.
bool wouldBatter(const State& state, UnitIx who);

// The sums

template <class Sum>
inline void addAbilities(Sum& sum, const State& state, UnitIx who, AbilityEffect figure, std::optional<UnitIx> foe) {
    const Auras auras = aurasOn(state, state.units[who], figure);
    sum.add(UnitReason::OwnAbility, standingBonus(state, who, figure, foe));
    sum.add(UnitReason::FriendsAbility, auras.ofFriends);
    sum.add(UnitReason::FoesAbility, auras.ofFoes);
}

/// With no target, the attack is on a wall.
template <class Sum>
WL_SELDOM void addAttackTricks(Sum& sum, const State& state, UnitIx who, std::optional<UnitIx> target) {
    const UnitState& unit = state.units[who];
    addAbilities(sum, state, who, AbilityEffect::Attack, target);
    if (state.isNight && unit.ranged && !unit.seesInTheDark)
        sum.add(UnitReason::Night, state.rules.nightRanged);
    if (state.sides[unit.side].hasHighGround && target && unit.kind != UnitKind::Flyer &&
        state.units[*target].kind != UnitKind::Flyer)
        sum.add(UnitReason::HighGround, state.rules.highGroundAttack);
    if (state.manner == Manner::Flank && state.stage != TurnStage::Done && state.active == who &&
        state.target == target)
        sum.add(UnitReason::Flank, state.rules.flankAttack);
}

template <class Sum>
WL_SELDOM void addArmourTricks(Sum& sum, const State& state, UnitIx who, UnitIx attacker) {
    addAbilities(sum, state, who, AbilityEffect::Armour, attacker);
    if (isBehindWall(state, state.units[who]) && isHinderedByWalls(state.units[attacker].kind))
        sum.add(UnitReason::Walls, state.rules.wallArmour);
}

template <class Sum>
WL_SELDOM void addMoraleTricks(Sum& sum, const State& state, UnitIx who) {
    const UnitState& unit = state.units[who];
    addAbilities(sum, state, who, AbilityEffect::Morale, std::nullopt);
    if (isBehindWall(state, unit))
        sum.add(UnitReason::Walls, state.rules.wallMorale);
    if (state.isNight && !unit.seesInTheDark)
        sum.add(UnitReason::Night, state.rules.nightMorale);
}

} // namespace warledger::units
