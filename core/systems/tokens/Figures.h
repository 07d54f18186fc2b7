#pragma once

// The tables and sums of token battles. The numbers in the comments are the steps of docs/rules.md.

#include "core/base/Decimal.h"
#include "core/battle/Deeds.h"
#include "core/systems/tokens/State.h"

#include <algorithm>

namespace warledger::tokens {

inline constexpr TokenFigures publishedFigures;

/// The battle's dice and numbers. `Use` is a log or a sum: those of a plain run get the published ones as constants.
template <class Use>
inline const TokenFigures& figuresFor([[maybe_unused]] const State& state) {
    if constexpr (std::same_as<Use, PlainRun> || std::same_as<Use, PlainTotal>)
        return publishedFigures;
    else
        return *state.rules;
}

// 3 and 4. Engagement and hero attacks

constexpr bool sworeVengeance(const HeroState& hero) {
    return hero.now.deedEffect == DeedEffect::Vengeance;
}

constexpr bool hasClearShot(const HeroState& hero) {
    return hero.now.deedEffect == DeedEffect::ClearShot && !hero.now.shot;
}

template <class Sum>
inline Sum attackBonus(const State& state, HeroIx who) {
    const HeroState& hero = state.heroes[who];
    Sum sum;
    sum.add(Reason::AttackBonus, hero.attack);
    sum.add(TokenReason::Engagement, state.rules->attackModifier(hero.engagement));
    addModifiers(sum, state, {Modified::Attack, hero.side, who});
    return sum;
}

// 5. Duels

inline bool canDuel(const State& state, const HeroState& hero) {
    return hero.isStanding() && state.rules->level(hero.engagement).duelOn > 0 && !hero.now.fought;
}

template <class Sum>
inline Sum duelTarget(const State& state, HeroIx who) {
    const HeroState& hero = state.heroes[who];
    Sum sum;
    sum.add(TokenReason::Engagement, state.rules->level(hero.engagement).duelOn);
    addModifiers(sum, state, {TokenModified::DuelChance, hero.side, who});
    return sum;
}

// 2 and 7. Adjustments and battle rolls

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
    const TokenFigures& figures = figuresFor<Sum>(state);
    Sum sum;
    if (const std::optional<HeroIx>& who = commander(state, side)) {
        const HeroState& general = state.heroes[*who];
        sum.add(TokenReason::GeneralLevels, general.fighterLevel / figures.levelsPerPoint);
        sum.add(TokenReason::GeneralInt, general.intelligence);
        sum.add(TokenReason::GeneralWis, general.wisdom);
    }
    sum.add(TokenReason::HeroBonuses, own.now.heroBonuses);
    if (state.rules->heroBonusCap)
        sum.add(TokenReason::HeroBonusCap, std::min(0, *state.rules->heroBonusCap - own.now.heroBonuses));
    sum.add(TokenReason::TokenLead, figures.leadBonus * std::max(0, own.tokens - foe.tokens));
    sum.add(TokenReason::FoeObstacle, foe.obstacle ? -figures.obstaclePenalty : 0);
    sum.add(TokenReason::Magic, state.round <= own.magicRounds ? figures.magicBonus : 0);
    sum.add(TokenReason::Plans, own.now.plans);
    addModifiers(sum, state, {TokenModified::BattleRoll, side});
    return sum;
}

constexpr int tokensInflicted(int total, const TokenFigures& figures) {
    return std::max(0, total - figures.firstTokenAt + figures.pointsPerToken) / figures.pointsPerToken;
}

// 8. Morale

template <class Sum>
inline Sum moraleTarget(const State& state, Side side) {
    const SideState& own = state.sides[side];
    const TokenFigures& figures = figuresFor<Sum>(state);
    Sum sum;
    sum.add(Reason::BaseMorale, own.morale);
    if (const std::optional<HeroIx>& who = commander(state, side))
        sum.add(TokenReason::GeneralCha, state.heroes[*who].charisma);
    sum.add(TokenReason::Obstacle, own.obstacle ? figures.obstacleMorale : 0);
    sum.add(TokenReason::Homes, own.homes ? figures.homesMorale : 0);
    addModifiers(sum, state, {Modified::Morale, side});
    sum.add(TokenReason::RefusedDuels, -own.refusals * figures.refusalCost);
    sum.add(TokenReason::TokensLost,
            -figures.lossPenalty *
                (state.rules->moralePenalty == MoralePenalty::Round ? own.now.lost : own.tokensLost()));
    return sum;
}

constexpr Verdict verdictOf(int roll, int target, const TokenFigures& figures) {
    return roll <= target                          ? Verdict::Holds
           : roll - target < figures.routsOnMissBy ? Verdict::Withdraws
                                                   : Verdict::Routs;
}

// 9. Recovery

inline int recoveryTarget(const State& state, Side side) {
    const Fate fate = state.fates[side];
    const bool routed = fate == Fate::Routed || (fate == Fate::Destroyed && state.rules->destroyedCountsAsRouted);
    return warledger::recoveryTarget(*state.rules, winnerOf(state.fates) == side, routed);
}

} // namespace warledger::tokens
