#pragma once

// The tables and sums of token battles. The numbers in the comments are the steps of docs/rules.md.

#include "core/base/Decimal.h"
#include "core/battle/Deeds.h"
#include "core/systems/tokens/State.h"

#include <algorithm>

namespace warledger::tokens {

// 1. Tokens

constexpr int fullTokens = 10;

constexpr int tokensFor(Decimal strength, Decimal stronger) {
    return static_cast<int>(std::max<qint64>(1, divideRounded(fullTokens * strength.scaled(), stronger.scaled())));
}

// 3. Engagement

constexpr int attackModifier(Engagement level) {
    return std::array{-5, 0, 5}[static_cast<std::size_t>(level)];
}
constexpr int extraDamageDice(Engagement level) {
    return std::array{-2, 0, 1}[static_cast<std::size_t>(level)];
}
/// A d6 at or under this gives a duel.
constexpr int duelChance(Engagement level) {
    return std::array{0, 2, 4}[static_cast<std::size_t>(level)];
}

// 4. Hero attacks

constexpr int plusOneFrom = 11;
constexpr int plusTwoFrom = 16;
constexpr int unhurtFrom = 21;

constexpr int heroBonus(int total) {
    return int{total >= plusOneFrom} + int{total >= plusTwoFrom};
}

constexpr int damageDice(int total, Engagement level, const TokenRules& rules) {
    if (!rules.thickAlwaysHurts && total >= unhurtFrom)
        return 0;
    return std::max(0, 3 - heroBonus(total) - int{total >= unhurtFrom} + extraDamageDice(level));
}

constexpr bool sworeVengeance(const HeroState& hero) {
    return Deed{hero.now.bonus, hero.now.deed} == vengeance;
}
constexpr bool hasClearShot(const HeroState& hero) {
    return Deed{hero.now.bonus, hero.now.deed} == clearShot && !hero.now.shot;
}

template <class Sum>
inline Sum attackBonus(const State& state, HeroIx who) {
    const HeroState& hero = state.heroes[who];
    Sum sum;
    sum.add(Reason::AttackBonus, hero.attack);
    sum.add(TokenReason::Engagement, attackModifier(hero.engagement));
    addModifiers(sum, state, {Modified::Attack, hero.side, who});
    return sum;
}

// 5. Duels

constexpr bool canDuel(const HeroState& hero) {
    return hero.isStanding() && hero.engagement != Engagement::Reserves && !hero.now.fought;
}

template <class Sum>
inline Sum duelTarget(const State& state, HeroIx who) {
    const HeroState& hero = state.heroes[who];
    Sum sum;
    sum.add(TokenReason::Engagement, duelChance(hero.engagement));
    addModifiers(sum, state, {TokenModified::DuelChance, hero.side, who});
    return sum;
}

// 2 and 7. Adjustments and battle rolls

constexpr int mostPlans = 2;

inline const std::optional<HeroIx>& commander(const State& state, Side side) {
    static constexpr std::optional<HeroIx> nobody;
    const SideState& own = state.sides[side];
    const auto stands = [&](const std::optional<HeroIx>& who) { return who && state.heroes[*who].isStanding(); };
    return stands(own.general) ? own.general : stands(own.deputy) ? own.deputy : nobody;
}

template <class Sum>
inline Sum battleBonus(const State& state, Side side) {
    const SideState& own = state.sides[side];
    const SideState& foe = state.sides[foeOf(side)];
    Sum sum;
    if (const std::optional<HeroIx>& who = commander(state, side)) {
        const HeroState& general = state.heroes[*who];
        sum.add(TokenReason::GeneralLevels, general.fighterLevel / 2);
        sum.add(TokenReason::GeneralInt, general.intelligence);
        sum.add(TokenReason::GeneralWis, general.wisdom);
    }
    sum.add(TokenReason::HeroBonuses, own.now.heroBonuses);
    if (state.rules.heroBonusCap)
        sum.add(TokenReason::HeroBonusCap, std::min(0, *state.rules.heroBonusCap - own.now.heroBonuses));
    sum.add(TokenReason::TokenLead, std::max(0, own.tokens - foe.tokens));
    sum.add(TokenReason::FoeObstacle, foe.obstacle ? -1 : 0);
    sum.add(TokenReason::Magic, state.round <= own.magicRounds ? 2 : 0);
    sum.add(TokenReason::Plans, own.now.plans);
    addModifiers(sum, state, {TokenModified::BattleRoll, side});
    return sum;
}

constexpr int pointsPerToken = 5;

constexpr int tokensInflicted(int total) {
    return std::max(0, total - 1) / pointsPerToken;
}

// 8. Morale

template <class Sum>
inline Sum moraleTarget(const State& state, Side side) {
    const SideState& own = state.sides[side];
    Sum sum;
    sum.add(Reason::BaseMorale, own.morale);
    if (const std::optional<HeroIx>& who = commander(state, side))
        sum.add(TokenReason::GeneralCha, state.heroes[*who].charisma);
    sum.add(TokenReason::Obstacle, own.obstacle ? 2 : 0);
    sum.add(TokenReason::Homes, own.homes ? 2 : 0);
    addModifiers(sum, state, {Modified::Morale, side});
    sum.add(TokenReason::RefusedDuels, -own.refusals);
    sum.add(TokenReason::TokensLost,
            -(state.rules.moralePenalty == MoralePenalty::Round ? own.now.lost : own.tokensLost()));
    return sum;
}

constexpr int routsOnMissBy = 5;

constexpr Verdict verdictOf(int roll, int target) {
    return roll <= target ? Verdict::Holds : roll - target < routsOnMissBy ? Verdict::Withdraws : Verdict::Routs;
}

// 9. Recovery

inline int recoveryTarget(const State& state, Side side) {
    const Fate fate = state.fates[side];
    const bool routed = fate == Fate::Routed || (fate == Fate::Destroyed && state.rules.destroyedCountsAsRouted);
    return warledger::recoveryTarget(winnerOf(state.fates) == side, routed);
}

} // namespace warledger::tokens
