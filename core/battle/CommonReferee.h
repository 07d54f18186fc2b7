#pragma once

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Progress.h"
#include "core/battle/Referee.h"

namespace warledger {

template <class State>
void heroesJoin(State& state, EventLog& log, const Forces& forces) {
    for (const BattleHero& hero : forces.heroes)
        record(state, log, event::HeroJoined{hero.side, hero.stats, hero.supplies, hero.engagement});
}

/// Carries out the shared actions, by calling answer(), proceed() and endBattle() of the state's own namespace. A
/// system's referee derives from it, to add its own actions and to replace any of these.
template <class State>
class CommonReferee {
public:
    CommonReferee(const Battle& battle, State& state, EventLog& log) : m_battle(battle), m_state(state), m_log(log) {}

    template <class Other>
    Status operator()(const Other& /*action*/) const {
        return wrongSystem(m_battle);
    }

    Status operator()(const action::Roll& roll) const {
        answer(m_state, m_log, roll.key, roll.value);
        return {};
    }

    Status operator()(const action::Proceed& /*proceed*/) const {
        if (m_state.phase == Phase::Over)
            return fail(Text::tr("The battle is over."));
        WL_TRY(nothingAwaited(m_battle));
        proceed(m_state, m_log);
        return {};
    }

    Status operator()(const action::SetHp& set) const {
        WL_TRY(checkHp(m_battle, set.hero, set.hp));
        return happen(event::HpChanged{set.hero, m_battle.suppliesOf(set.hero).hp, set.hp});
    }

    Status operator()(const action::Reinforce& arrival) const {
        heroesJoin(m_state, m_log, arrival.forces);
        if (arrival.planned)
            record(m_state, m_log, event::ArrivalCame{*arrival.planned});
        return {};
    }

    /// The side leaves at once, with no more casualties.
    Status operator()(const action::Withdraw& order) const {
        PerSide<Fate> fates{Fate::Held, Fate::Held};
        fates[order.side] = Fate::Withdrew;
        return end(fates, Ending::Withdrawal);
    }

    Status operator()(const action::HideUnit& /*hide*/) const { return {}; }

    Status operator()(const action::Note& note) const {
        return note.text.trimmed().isEmpty() ? fail(Text::tr("The note is empty.")) : Status();
    }

    Status operator()(const action::AddModifier& added) const {
        const Result<Modifier> modifier = modifierFrom(m_battle, added);
        WL_TRY(modifier);
        return happen(event::ModifierAdded{*modifier});
    }

    Status operator()(const action::EndModifier& ended) const {
        if (ended.modifier < 0 || ended.modifier >= std::ssize(m_state.modifiers) ||
            !m_state.modifiers[static_cast<std::size_t>(ended.modifier)].isInForce(m_state.round))
            return fail(Text::tr("There is no such modifier in force."));
        return happen(event::ModifierEnded{ended.modifier});
    }

    Status operator()(const action::SetPotions& set) const {
        WL_TRY(figureWithin(Text::tr("Potions"), set.potions, 0, limits::supplies));
        return happen(event::PotionsChanged{set.hero, set.potions});
    }

    Status operator()(const action::Surrender& surrender) const {
        PerSide<Fate> fates{Fate::Held, Fate::Held};
        fates[surrender.side] = Fate::Surrendered;
        return end(fates, Ending::Surrender);
    }

    Status operator()(const action::Declare& declared) const { return end(declared.fates, Ending::Declared); }

protected:
    template <class Fact>
    Status happen(const Fact& fact) const {
        record(m_state, m_log, fact);
        return {};
    }

    void noteIfPlanned(const action::Reinforce& arrival) const {
        if (arrival.planned)
            record(m_state, m_log, event::ArrivalCame{*arrival.planned});
    }

    Status end(PerSide<Fate> fates, Ending ending) const {
        WL_TRY(notEnded(m_battle));
        endBattle(m_state, m_log, fates, ending);
        return {};
    }

    Name nameOf(HeroIx hero) const { return m_battle.nameOf(hero); }
    Name nameOf(UnitIx unit) const { return m_battle.nameOf(unit); }
    Name nameOf(Side side) const { return m_battle.nameOf(side); }

    const Battle& m_battle;
    State& m_state;
    EventLog& m_log;
};

/// Hands the action to the referee's overload for it.
template <class OwnActions, class Referee>
Status refer(const Action& action, const Referee& referee) {
    Status status;
    const auto judge = [&](const auto& said) { status = referee(said); };
    return action.visit(OwnActions(), judge) || action.visit(SharedActions(), judge) ? status : referee(action);
}

} // namespace warledger
