#pragma once

// How each event changes a rated battle's state. Nothing here decides anything.

#include "core/systems/rated/State.h"

namespace warledger::rated {

inline void apply(State& state, const event::RoundBegan& began) {
    state.round = began.round;
}
inline void apply(State& state, const event::HeroJoined& joined) {
    state.heroes.push_back(joined.supplies);
}
inline void apply(State& state, const event::HpChanged& changed) {
    state.heroes[changed.hero].hp = changed.hp;
}
inline void apply(State& state, const event::PotionsChanged& changed) {
    state.heroes[changed.hero].potions = changed.potions;
}
inline void apply(State& state, const event::ForceRated& rated) {
    state.sides[rated.side].rating = rated.rating;
    state.sides[rated.side].fatigue = rated.rating.fatigue;
}
inline void apply(State& state, const event::ExploitsDone& done) {
    state.sides[done.side].exploits = done.exploits;
    state.sides[done.side].exploitBonus = done.bonus;
}
inline void apply(State& state, const event::TacticsMet& met) {
    for (const Side side : bothSides) {
        state.sides[side].tactic = met.tactics[side];
        state.sides[side].clash = met.clashes ? (*met.clashes)[side] : Clash();
    }
}
inline void apply(State& state, const event::HundredRolled& rolled) {
    state.sides[rolled.side].roll = rolled.roll;
    state.sides[rolled.side].total = rolled.total;
}
inline void apply(State& state, const event::TotalsTied& /*tied*/) {
    ++state.ties;
    for (SideState& side : state.sides) {
        side.roll.reset();
        side.total = 0;
    }
}
inline void apply(State& state, const event::MarginRead& read) {
    state.verdict = read;
}
inline void apply(State& state, const event::MercyShown& mercy) {
    state.mercy = mercy.shown;
}
inline void apply(State& state, const event::LossesOverruled& overruled) {
    state.sides[overruled.side].overruled = overruled.percent;
}
inline void apply(State& state, const event::LossesCounted& losses) {
    for (const Side side : bothSides) {
        state.sides[side].share = losses.shares[side];
        state.sides[side].fatigue = losses.fatigue[side];
    }
}

} // namespace warledger::rated
