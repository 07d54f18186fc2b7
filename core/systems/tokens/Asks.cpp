#include "core/systems/tokens/Asks.h"

#include "core/systems/tokens/Rules.h"

namespace warledger::tokens {
namespace {

PendingRoll describe(const State& state, const RollKey& key, Dice dice) {
    const Side side = key.isByHero() ? state.heroes[key.hero()].side : key.side();
    PendingRoll ask{.key = key, .side = side, .dice = dice};
    switch (key.kind) {
    case TokenRoll::Attack: ask.bonus = attackBonus<Itemised>(state, key.hero()); break;
    case TokenRoll::Damage: ask.bonus = modifiersOf<Itemised>(state, {TokenModified::Damage, side, key.hero()}); break;
    case TokenRoll::DuelChance:
        ask.test = Test::AtMost;
        ask.target = duelTarget<Itemised>(state, key.hero());
        ask.optional = true;
        break;
    case TokenRoll::BattleRoll: ask.bonus = battleBonus<Itemised>(state, side); break;
    case TokenRoll::Morale:
        ask.test = Test::AtMost;
        ask.target = moraleTarget<Itemised>(state, side);
        break;
    case TokenRoll::Recovery:
        ask.bonus = modifiersOf<Itemised>(state, {Modified::Recovery, side});
        ask.test = Test::AtLeast;
        ask.target = byRule(recoveryTarget(state, side));
        break;
    default: ask.optional = true; break;
    }
    return ask;
}

} // namespace

std::vector<PendingRoll> asks(const State& state) {
    std::vector<PendingRoll> all;
    const auto add = [&](const RollKey& key, Dice dice) { all.push_back(describe(state, key, dice)); };
    forEachAwaited(state, add);
    forEachOptional(state, add);
    return all;
}

std::optional<PendingRoll> askFor(const State& state, const RollKey& key) {
    std::optional<PendingRoll> found;
    const auto match = [&](const RollKey& awaited, Dice dice) {
        if (awaited == key)
            found = describe(state, key, dice);
    };
    forEachAwaited(state, match);
    forEachOptional(state, match);
    return found;
}

} // namespace warledger::tokens
