#pragma once

// The part of a battle's state that every rule system has, and how a rule reports what it decided.

#include "core/battle/Events.h"

namespace warledger {

struct Progress {
    int round = 0;
    Phase phase = Phase::Over;
    PerSide<Fate> fates{};        ///< good once there is an ending
    std::optional<Ending> ending; ///< set when the fighting is over
    std::vector<Modifier> modifiers;
    int arrived = 0; ///< how many of the set-up's arrivals

    bool operator==(const Progress&) const = default;
};

inline void apply(Progress& state, const event::PhaseBegan& began) {
    state.phase = began.phase;
}
inline void apply(Progress& state, const event::ModifierAdded& added) {
    state.modifiers.push_back(added.modifier);
}
inline void apply(Progress& state, const event::ModifierEnded& ended) {
    state.modifiers[static_cast<std::size_t>(ended.modifier)].ended = true;
}
inline void apply(Progress& state, const event::BattleEnded& ended) {
    state.fates = ended.fates;
    state.ending = ended.ending;
}

inline void apply(Progress& state, const event::ArrivalCame& came) {
    state.arrived = came.arrival + 1;
}

/// For a forecast: calls `join(arrival)` for those of the planned `arrivals` that are due, and have yet to come.
template <class Arrivals, class Join>
inline void welcome(Progress& state, const Arrivals& arrivals, Join&& join) {
    for (; state.arrived < std::ssize(arrivals); ++state.arrived) {
        const auto& arrival = arrivals[static_cast<std::size_t>(state.arrived)];
        if (arrival.round > state.round)
            return;
        if (arrival.round == state.round)
            join(arrival);
    }
}

/// Takes the place of the log in a forecast, and drops every event.
struct NoLog {
    template <class Fact>
    void push_back(const Fact& /*fact*/) {}
};
using EventLog = std::vector<Event>;

/// A NoLog for a battle that has no modifiers, as most have. With it, no roll looks for one.
struct PlainRun : NoLog {};
struct PlainTotal : Total {};
template <class Log>
using TotalIn = std::conditional_t<std::same_as<Log, PlainRun>, PlainTotal, Total>;

/// Applies an event and logs it. This is the only way in which a rule changes a battle.
template <class State, class Log, class Fact>
inline void record(State& state, Log& log, const Fact& fact) {
    apply(state, fact);
    log.push_back(fact);
}

/// The start of a state for a system in which heroes have nothing but their supplies, and no recovery is rolled.
struct PlainState : Progress {
    std::vector<HeroSupplies> heroes;
    bool operator==(const PlainState&) const = default;
};

inline void apply(PlainState& state, const event::RoundBegan& began) {
    state.round = began.round;
}

inline void apply(PlainState& state, const event::HeroJoined& joined) {
    state.heroes.push_back(joined.supplies);
}

inline void apply(PlainState& state, const event::HpChanged& changed) {
    state.heroes[changed.hero].hp = changed.hp;
}

inline void apply(PlainState& state, const event::PotionsChanged& changed) {
    state.heroes[changed.hero].potions = changed.potions;
}

template <class Log>
void endBattle(PlainState& state, Log& log, PerSide<Fate> fates, Ending ending) {
    record(state, log, event::BattleEnded{fates, ending});
    record(state, log, event::PhaseBegan{Phase::Over});
}

/// Whether the modifier applies now. One for a kind of unit applies only in a state whose units have kinds.
template <class State>
inline bool applies(const Modifier& modifier, const State& state, const Subject& subject) {
    if (!covers(modifier, subject, state.round))
        return false;
    if constexpr (requires { state.units[0].kind == modifier.kind; })
        return !modifier.kind || (subject.who < state.units.size() && state.units[subject.who].kind == modifier.kind);
    else
        return !modifier.kind;
}

template <class Sum, class State>
inline void addModifiers([[maybe_unused]] Sum& sum, [[maybe_unused]] const State& state,
                         [[maybe_unused]] const Subject& subject) {
    if constexpr (!std::same_as<Sum, PlainTotal>) {
        for (int position = 0; const Modifier& modifier : state.modifiers) {
            if (applies(modifier, state, subject))
                sum.add(Reason::Gm, modifier.value, position);
            ++position;
        }
    }
}

/// Ends the modifiers that were for this one roll.
template <class Log>
inline void useUpModifiers(Progress& state, Log& log, const Subject& subject) {
    int position = 0;
    for (const Modifier& modifier : state.modifiers) {
        if (modifier.once && covers(modifier, subject, state.round))
            record(state, log, event::ModifierEnded{position});
        ++position;
    }
}
inline void useUpModifiers(Progress& /*state*/, PlainRun& /*log*/, const Subject& /*subject*/) {}

/// What the dice must show to bring back a token or a hit die, under house rules that have recoveryRules().
template <class Rules>
constexpr int recoveryTarget(const Rules& rules, bool won, bool routed) {
    return routed ? rules.routedRecovers : won ? rules.winnerRecovers : rules.loserRecovers;
}

template <class Sum, class State>
inline Sum modifiersOf(const State& state, const Subject& subject) {
    Sum sum;
    addModifiers(sum, state, subject);
    return sum;
}

/// Whether that recovery die has been rolled. They are kept by position, as they may come in any order.
inline bool isRolled(const std::vector<int>& rolls, int nth) {
    return nth < std::ssize(rolls) && rolls[static_cast<std::size_t>(nth)] != 0;
}
inline void keepRoll(std::vector<int>& rolls, int nth, int roll) {
    while (nth >= std::ssize(rolls))
        rolls.push_back(0);
    rolls[static_cast<std::size_t>(nth)] = roll;
}

} // namespace warledger
