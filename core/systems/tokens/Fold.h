#pragma once

// How each event changes a token battle's state. Nothing here decides anything.

#include "core/systems/tokens/State.h"

namespace warledger::tokens {

inline void apply(State& state, const event::RoundBegan& began) {
    state.round = began.round;
    for (HeroState& hero : state.heroes)
        hero.now = {};
    for (SideState& side : state.sides)
        side.now = {};
}
inline void apply(State& state, const event::PhaseBegan& began) {
    state.phase = began.phase;
    state.meeting.reset();
}
inline void apply(State& state, const event::HeroJoined& joined) {
    const HeroStats& stats = joined.stats;
    state.heroes.push_back({.side = joined.side,
                            .engagement = state.rules->nearest(joined.engagement),
                            .tracked = stats.tracked,
                            .pc = stats.pc,
                            .attack = stats.attack,
                            .hp = joined.supplies.hp,
                            .maxHp = stats.maxHp,
                            .potions = joined.supplies.potions,
                            .fighterLevel = stats.fighterLevel,
                            .intelligence = stats.intelligence,
                            .wisdom = stats.wisdom,
                            .charisma = stats.charisma});
}
inline void apply(State& state, const event::HpChanged& changed) {
    state.heroes[changed.hero].hp = changed.hp;
}
inline void apply(State& state, const event::PotionsChanged& changed) {
    state.heroes[changed.hero].potions = changed.potions;
}
inline void apply(State& state, const event::TokenSideFormed& formed) {
    state.sides[formed.side] = {.startTokens = formed.tokens,
                                .tokens = formed.tokens,
                                .morale = formed.morale,
                                .magicRounds = formed.magicRounds,
                                .obstacle = formed.obstacle,
                                .homes = formed.homes,
                                .general = formed.general,
                                .deputy = formed.deputy};
}
inline void apply(State& state, const event::TokensChanged& changed) {
    state.sides[changed.side].tokens = changed.tokens;
    state.sides[changed.side].startTokens = changed.startTokens;
}
inline void apply(State& state, const event::EngagementChosen& chosen) {
    state.heroes[chosen.hero].engagement = state.rules->nearest(chosen.level);
}
inline void apply(State& state, const event::PlansAwarded& awarded) {
    state.sides[awarded.side].now.plans = awarded.plans;
}
inline void apply(State& state, const event::HeroAttacked& attack) {
    HeroState& hero = state.heroes[attack.hero];
    hero.now.attacked = true;
    hero.now.total = attack.total;
    hero.now.bonus = attack.bonus;
    hero.now.damageDice = attack.damageDice;
    state.sides[hero.side].now.heroBonuses += attack.bonus;
}
inline void apply(State& state, const event::HeroHurt& hurt) {
    state.heroes[hurt.hero].now.damaged = true;
    state.heroes[hurt.hero].hp = hurt.hp;
}
inline void apply(State& state, const event::DeedDone& done) {
    state.heroes[done.hero].now.deed = done.deed;
    state.heroes[done.hero].now.deedEffect = state.rules->deedRow(done.bonus, done.deed).effect;
}
inline void apply(State& state, const event::ShotTaken& shot) {
    state.heroes[shot.hero].now.shot = true;
}
inline void apply(State& state, const event::DuelChanceRolled& chance) {
    state.heroes[chance.hero].now.duel = chance.success ? DuelStage::HasChance : DuelStage::NoChance;
}
inline void apply(State& state, const event::FoeMet& met) {
    state.meeting = met;
}
inline void apply(State& state, const event::DuelSettled& duel) {
    HeroState& hero = state.heroes[duel.hero];
    HeroState& foe = state.heroes[duel.foe];
    state.meeting.reset();
    hero.now.duel = DuelStage::Done;
    hero.hp = duel.hp[0];
    foe.hp = duel.hp[1];
    if (duel.result == DuelResult::Fought)
        hero.now.fought = foe.now.fought = true;
    if (duel.result == DuelResult::Refused && !foe.refused) {
        foe.refused = true;
        ++state.sides[foe.side].refusals;
    }
}
inline void apply(State& state, const event::HeroHealed& healed) {
    state.heroes[healed.hero].now.healed = true;
    state.heroes[healed.hero].hp = healed.hp;
}
inline void apply(State& state, const event::SideRolled& rolled) {
    SideRound& now = state.sides[rolled.side].now;
    now.rolled = true;
    now.total = rolled.total;
    now.inflicts = rolled.inflicts;
}
inline void apply(State& state, const event::TokensLost& losses) {
    for (const Side side : bothSides) {
        state.sides[side].tokens = losses.tokens[side];
        state.sides[side].now.lost = losses.lost[side];
        state.sides[side].now.mustCheck = losses.mustCheck[side];
    }
}
inline void apply(State& state, const event::MoraleChecked& check) {
    state.sides[check.side].now.checked = true;
    state.sides[check.side].now.verdict = check.verdict;
}
inline void apply(State& state, const event::WithdrawalBegan& began) {
    state.sides[began.side].lastRound = began.lastRound;
    state.sides[began.side].obstacle = false;
}
inline void apply(State& state, const event::TokenRecoveryRolled& rolled) {
    keepRoll(state.sides[rolled.side].recoveryRolls, rolled.nth, rolled.roll);
    state.sides[rolled.side].recovered += rolled.recovered ? 1 : 0;
}

} // namespace warledger::tokens
