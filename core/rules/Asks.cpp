#include "core/rules/Asks.h"

#include "core/rules/tokens/Rules.h"
#include "core/rules/units/Rules.h"

namespace warledger {
namespace {

Itemised byRule(int value) {
    Itemised sum;
    sum.add(Reason::Rule, value);
    return sum;
}

Ask describe(const tokens::State& state, const RollKey& key, Dice dice) {
    const Side side = key.isByHero() ? state.heroes[key.hero()].side : key.side();
    Ask ask{.key = key, .side = side, .dice = dice};
    switch (key.kind) {
    case RollKind::Attack: ask.bonus = tokens::attackBonus<Itemised>(state, key.hero()); break;
    case RollKind::Damage: ask.bonus = modifiersOf<Itemised>(state, {Modified::Damage, side, key.hero()}); break;
    case RollKind::DuelChance:
        ask.test = Test::AtMost;
        ask.target = tokens::duelTarget<Itemised>(state, key.hero());
        ask.optional = true;
        break;
    case RollKind::BattleRoll: ask.bonus = tokens::battleBonus<Itemised>(state, side); break;
    case RollKind::Morale:
        ask.test = Test::AtMost;
        ask.target = tokens::moraleTarget<Itemised>(state, side);
        break;
    case RollKind::Recovery:
        ask.bonus = modifiersOf<Itemised>(state, {Modified::Recovery, side});
        ask.test = Test::AtLeast;
        ask.target = byRule(tokens::recoveryTarget(state, side));
        break;
    default: ask.optional = true; break;
    }
    return ask;
}

Ask describe(const units::State& state, const RollKey& key, Dice dice) {
    if (key.kind == RollKind::Initiative)
        return {key, key.side(), dice, modifiersOf<Itemised>(state, {Modified::Initiative, key.side()})};
    if (key.kind == RollKind::UnitAttack)
        return units::attackAsk(state, key.unit(), state.target);
    if (key.kind != RollKind::UnitRecovery)
        return units::checkAsk(state, key);
    const units::UnitState& unit = state.units[key.unit()];
    return {key,           unit.side,
            dice,          modifiersOf<Itemised>(state, {Modified::Recovery, unit.side, key.unit()}),
            Test::AtLeast, byRule(units::recoveryTarget(state, unit))};
}

} // namespace

std::vector<Ask> tokens::asks(const State& state) {
    std::vector<Ask> all;
    const auto add = [&](const RollKey& key, Dice dice) { all.push_back(describe(state, key, dice)); };
    forEachAwaited(state, add);
    forEachOptional(state, add);
    return all;
}

std::optional<Ask> tokens::askFor(const State& state, const RollKey& key) {
    std::optional<Ask> found;
    const auto match = [&](const RollKey& awaited, Dice dice) {
        if (awaited == key)
            found = describe(state, key, dice);
    };
    forEachAwaited(state, match);
    forEachOptional(state, match);
    return found;
}

std::vector<Ask> units::asks(const State& state) {
    std::vector<Ask> all;
    forEachAwaited(state, [&](const RollKey& key, Dice dice) { all.push_back(describe(state, key, dice)); });
    return all;
}

std::optional<Ask> units::askFor(const State& state, const RollKey& key) {
    // Recovery can have thousands of dice, too many to list for each one entered.
    if (state.phase == Phase::Recovery) {
        const bool awaited = key.kind == RollKind::UnitRecovery && key.round == 0 && key.who >= 0 && key.nth >= 0 &&
                             key.who < std::ssize(state.units) && awaitsRecovery(state, key.unit(), key.nth);
        return awaited ? std::optional(describe(state, key, d6)) : std::nullopt;
    }
    for (const Ask& ask : asks(state)) {
        if (ask.key == key)
            return ask;
    }
    return std::nullopt;
}

Ask units::attackAsk(const State& state, UnitIx unit, UnitIx target) {
    return {{RollKind::UnitAttack, state.round, unit.value},
            state.units[unit].side,
            d20,
            attackBonus<Itemised>(state, unit),
            Test::AtLeast,
            armourClass<Itemised>(state, target)};
}

Ask units::checkAsk(const State& state, const RollKey& key) {
    const UnitState& unit = state.units[key.unit()];
    Ask ask{.key = key,
            .side = unit.side,
            .dice = twoD6,
            .test = Test::AtMost,
            .target = moraleTarget<Itemised>(state, key.unit())};
    ask.bonus.add(Reason::Hits, unit.hits);
    return ask;
}

} // namespace warledger
