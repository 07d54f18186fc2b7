#include "core/systems/units/Asks.h"

#include "core/systems/units/Rules.h"

namespace warledger::units {
namespace {

PendingRoll describe(const State& state, const RollKey& key, Dice dice) {
    if (key.kind == UnitRoll::Initiative)
        return {key, key.side(), dice, modifiersOf<Itemised>(state, {UnitModified::Initiative, key.side()})};
    if (key.kind == UnitRoll::Attack)
        return attackAsk(state, key.unit(), state.target);
    if (key.kind == UnitRoll::ArmyMorale)
        return {key, key.side(), dice, {}, Test::AtMost, armyMoraleTarget<Itemised>(state, key.side())};
    if (key.kind != UnitRoll::Recovery)
        return checkAsk(state, key);
    const UnitState& unit = state.units[key.unit()];
    return {key,           unit.side,
            dice,          modifiersOf<Itemised>(state, {Modified::Recovery, unit.side, key.unit()}),
            Test::AtLeast, byRule(recoveryTarget(state, unit))};
}

} // namespace

std::vector<PendingRoll> asks(const State& state) {
    std::vector<PendingRoll> all;
    forEachAwaited(state, [&](const RollKey& key, Dice dice) { all.push_back(describe(state, key, dice)); });
    return all;
}

std::optional<PendingRoll> askFor(const State& state, const RollKey& key) {
    // Recovery can have thousands of dice, too many to list for each one entered.
    if (state.phase == Phase::Recovery) {
        const bool awaited = key.kind == UnitRoll::Recovery && key.round == 0 && key.who >= 0 && key.nth >= 0 &&
                             key.who < std::ssize(state.units) && awaitsRecovery(state, key.unit(), key.nth);
        return awaited ? std::optional(describe(state, key, d6)) : std::nullopt;
    }
    for (const PendingRoll& ask : asks(state)) {
        if (ask.key == key)
            return ask;
    }
    return std::nullopt;
}

PendingRoll attackAsk(const State& state, UnitIx unit, UnitIx target) {
    return {{UnitRoll::Attack, state.round, unit.value}, state.units[unit].side, d20,
            attackBonus<Itemised>(state, unit),          Test::AtLeast,          armourClass<Itemised>(state, target)};
}

PendingRoll checkAsk(const State& state, const RollKey& key) {
    const UnitState& unit = state.units[key.unit()];
    PendingRoll ask{.key = key,
                    .side = unit.side,
                    .dice = twoD6,
                    .test = Test::AtMost,
                    .target = moraleTarget<Itemised>(state, key.unit())};
    ask.bonus.add(UnitReason::Hits, unit.hits);
    return ask;
}

} // namespace warledger::units
