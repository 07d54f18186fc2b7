#pragma once

#include "core/battle/BattleState.h"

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

/// The part of BattleState that is the same for every plain `State`: a Progress with `rules` and `heroes`, which
/// overloads of apply() fold the shared events and `OwnEvents` into.
template <class Self, class State, class OwnEvents>
class StateOf : public BattleState {
public:
    explicit StateOf(State state) : m_state(std::move(state)) {}
    const State& plain() const { return m_state; }

    std::unique_ptr<BattleState> clone() const override { return std::make_unique<Self>(m_state); }
    bool equals(const BattleState& other) const override {
        const auto* same = dynamic_cast<const Self*>(&other);
        return same && same->m_state == m_state;
    }
    const Progress& progress() const override { return m_state; }
    std::size_t heroCount() const override { return m_state.heroes.size(); }
    bool apply(const Event& event) override {
        bool applied = false;
        const auto fold = [&](const auto& fact) { applied = applyIfKnown(m_state, fact); };
        return (event.visit(OwnEvents(), fold) || event.visit(SharedEvents(), fold)) && applied;
    }

protected:
    void forgetModifiers(const Unknowns& unknowns) {
        for (Modifier& one : m_state.modifiers)
            one.ended = one.ended || unknowns.plans[one.side] || (one.hero && unknowns.heroes[*one.hero]);
    }
    State m_state;
};

constexpr bool isWithin(int value, int least, int most) {
    return value >= least && value <= most;
}

} // namespace warledger
