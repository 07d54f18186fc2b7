#pragma once

#include "core/battle/Battle.h"

// Flattening lets the compiler drop the events that no log keeps, and the switches on kinds that it can see.
#ifdef __GNUC__
#define WL_FLATTEN [[gnu::flatten]]
#else
#define WL_FLATTEN
#endif

namespace warledger {

/// Calls the `apply()` of the state's own namespace, if it has one for this event.
template <class State, class Fact>
bool applyIfKnown(State& state, const Fact& fact) {
    constexpr bool isKnown = requires { apply(state, fact); };
    if constexpr (isKnown)
        apply(state, fact);
    return isKnown;
}

/// Supplies the part of BattleState that is the same for every system. `State` is a Progress with `heroes`, and
/// overloads of apply() fold the shared events and `OwnEvents` into it. An event from a file is admitted unless `Self`
/// has a static isInBounds() for it that says otherwise.
template <class Self, class State, class OwnEvents>
class StateOf : public BattleState {
public:
    explicit StateOf(State state = {}) : m_state(std::move(state)) {}

    /// The battle must be of this system.
    static const State& of(const Battle& battle) { return static_cast<const StateOf&>(*battle.state()).m_state; }

    std::unique_ptr<BattleState> clone() const override { return std::make_unique<Self>(m_state); }
    bool equals(const BattleState& other) const override {
        const auto* same = dynamic_cast<const Self*>(&other);
        return same && same->m_state == m_state;
    }
    const Progress& progress() const override { return m_state; }
    std::pair<std::size_t, std::size_t> rosterSizes() const override {
        if constexpr (requires { m_state.units; })
            return {m_state.heroes.size(), m_state.units.size()};
        else
            return {m_state.heroes.size(), 0};
    }
    /// A system overrides this unless its state is a PlainState, or its heroes use nothing up.
    HeroSupplies suppliesOf([[maybe_unused]] HeroIx hero, const HeroSupplies& joined) const override {
        if constexpr (std::derived_from<State, PlainState>)
            return m_state.heroes[hero];
        else
            return joined;
    }
    bool apply(const Event& event) override {
        bool applied = false;
        const auto fold = [&](const auto& fact) { applied = applyIfKnown(m_state, fact); };
        return (event.visit(OwnEvents(), fold) || event.visit(SharedEvents(), fold)) && applied;
    }
    bool admits(const Event& event, const Forces& /*forces*/) const override {
        bool isGood = true;
        return event.visit(OwnEvents(), [&](const auto& fact) { isGood = isAdmitted(fact); }) && isGood;
    }
    void forget(const Battle& /*battle*/, const Unknowns& unknowns) override {
        for (Modifier& one : m_state.modifiers)
            one.ended = one.ended || unknowns.plans[one.side] || (one.hero && unknowns.heroes[*one.hero]);
    }

protected:
    State m_state;

private:
    template <class Fact>
    static bool isAdmitted([[maybe_unused]] const Fact& fact) {
        if constexpr (requires { Self::isInBounds(fact); })
            return Self::isInBounds(fact);
        else
            return true;
    }
};

constexpr bool isWithin(int value, int least, int most) {
    return value >= least && value <= most;
}

} // namespace warledger
