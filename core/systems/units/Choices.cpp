#include "core/systems/units/Choices.h"

#include "core/base/Text.h"
#include "core/systems/units/Rules.h"
#include "core/systems/units/System.h"

namespace warledger {
std::vector<UnitIx> readyUnits(const Battle& battle) {
    std::vector<UnitIx> ready;
    const units::State* state = unitState(battle);
    if (battle.phase() != UnitPhase::Turns || state->stage != units::TurnStage::ChooseUnit || state->checking)
        return ready;
    for (UnitIx each; each < state->units.size(); ++each) {
        if (state->units[each].side == state->turn && units::isReady(state->units[each]))
            ready.push_back(each);
    }
    return ready;
}

std::vector<TargetOption> targetOptions(const Battle& battle, UnitIx who) {
    const units::State& state = *unitState(battle);
    const units::UnitState& unit = state.units[who];
    const units::Kinds reach = units::reach(state, unit);
    const std::optional<UnitIx> holder = units::lockedBy(state, unit);
    std::vector<TargetOption> options;
    for (UnitIx each; each < state.units.size(); ++each) {
        const units::UnitState& other = state.units[each];
        if (other.side == unit.side || !other.isOnField())
            continue;
        TargetOption option{
            .target = each, .legal = reach.has(other.kind), .attack = units::pendingAttack(state, who, each)};
        if (!option.legal)
            std::tie(option.whyNot, option.briefWhyNot) =
                units::whyNotText(unit.kind, other.kind, reach.bits(), state.rules);
        else if (holder && *holder != each)
            option.breakOff = units::pendingCheck(state, {UnitRoll::BreakOff, state.round, who.value});
        options.push_back(std::move(option));
    }
    return options;
}

std::optional<UnitIx> automaticTarget(const Battle& battle, UnitIx unit) {
    return units::pickTarget(*unitState(battle), unit);
}

PendingRoll pendingRally(const Battle& battle, UnitIx unit) {
    return units::pendingCheck(*unitState(battle), {UnitRoll::Rally, battle.round(), unit.value});
}

int spellCost(const Battle& battle, UnitIx target) {
    return units::spellCost(unitState(battle)->units[target]);
}

std::optional<UnitIx> likelyTarget(const Battle& battle, Side caster, action::SpellEffect effect, int amount,
                                   std::optional<UnitIx> aimedAt) {
    using enum action::SpellEffect;
    const std::vector<units::UnitState>& all = unitState(battle)->units;
    const bool helps = effect == Restore || effect == Rally || (effect == Modifier && amount >= 0);
    std::optional<UnitIx> best;
    std::tuple<bool, bool, int> bestClaim;
    for (UnitIx each; each < all.size(); ++each) {
        const units::UnitState& unit = all[each];
        if (!unit.isOnField() || (unit.side == caster) != helps)
            continue;
        const bool inDisarray = unit.condition == UnitCondition::Disarray;
        const bool suits = effect == Restore ? unit.hits > 0
                           : effect == Rally ? inDisarray
                                             : effect != Disarray || (!unit.mindless && !inDisarray);
        const std::tuple claim(suits, each == aimedAt, effect == Restore ? unit.hits : 0);
        if (!best || claim > bestClaim) {
            best = each;
            bestClaim = claim;
        }
    }
    return best;
}

std::optional<Side> helplessSide(const Battle& battle) {
    const units::State& state = *unitState(battle);
    PerSide<bool> canAttack{};
    for (const units::UnitState& unit : state.units)
        canAttack[unit.side] = canAttack[unit.side] || (unit.isOnField() && !units::reach(state, unit).isEmpty());
    for (const units::Power& power : state.powers) {
        const units::UnitState& unit = state.units[power.owner];
        if (isHarm(power.effect) && unit.isOnField() && power.usesLeft > 0 && !units::targetsFor(state, power).empty())
            canAttack[unit.side] = true;
    }
    if (state.ending || state.awaitsHelp() || canAttack[FirstSide] == canAttack[SecondSide])
        return std::nullopt;
    return canAttack[FirstSide] ? SecondSide : FirstSide;
}

} // namespace warledger
