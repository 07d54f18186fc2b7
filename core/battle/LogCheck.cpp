// A campaign file may come from anyone. This checks the shape of a stored log, so that folding and showing it stay
// in bounds. It never asks whether the rules would have decided the same: the past stands as it was played.

#include "core/base/Codec.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Referee.h"

namespace warledger {
namespace {

constexpr bool isWithin(int value, int least, int most) {
    return value >= least && value <= most;
}

constexpr int lastRound = limits::rounds + 1;

template <class Value>
bool positionsAreBelow(const Value& value, std::size_t heroes, std::size_t units) {
    bool good = true;
    codec::forEachLeaf(value, [&]<class Leaf>(const Leaf& leaf) {
        if constexpr (std::is_same_v<Leaf, HeroIx>)
            good = good && leaf < heroes;
        else if constexpr (std::is_same_v<Leaf, UnitIx>)
            good = good && leaf < units;
        else if constexpr (std::is_same_v<Leaf, Side>)
            good = good && leaf <= SecondSide;
    });
    return good;
}

bool isKnown(const RollKey& key, const Forces& forces) {
    const std::size_t count = key.isByHero() ? forces.heroes.size() : key.isByUnit() ? forces.units.size() : 2;
    return isWithin(key.who, 0, static_cast<int>(count) - 1) && key.nth >= 0 && isWithin(key.round, 0, lastRound);
}

bool belongsTo(Phase phase, System system) {
    return phase >= Phase::Recovery || (phase <= Phase::Morale) == (system == System::Tokens);
}

class LogChecker {
public:
    explicit LogChecker(const BattleSetup& setup) : m_system(setup.system), m_forces(setup.forces) {
        if (m_system == System::Units)
            m_state = units::State();
    }

    bool isSound(const Entry& entry) {
        if (std::holds_alternative<action::Begin>(entry.action) != (m_entries++ == 0) ||
            m_entries > 2 * limits::logEntries)
            return false;
        if (!isWithin(entry.round, 1, lastRound) || !belongsTo(entry.phase, m_system) || !isSound(entry.action))
            return false;
        const auto* roll = std::get_if<action::Roll>(&entry.action);
        if ((roll != nullptr) != entry.ask.has_value() || (roll && !isSound(*entry.ask, roll->key)))
            return false;
        // What can be taken back must not be what later entries stand on.
        const bool isRevocable = roll || std::holds_alternative<action::ChooseDeed>(entry.action) ||
                                 std::holds_alternative<action::TakeBack>(entry.action);
        const auto before = std::tuple(heroes(), units(), progress().modifiers.size());
        for (const Event& event : entry.events) {
            if (!positionsAreBelow(event, heroes(), units()) ||
                !std::visit([&](const auto& fact) { return isSound(fact); }, event) || !applyEvent(m_state, event))
                return false;
        }
        if (isRevocable && before != std::tuple(heroes(), units(), progress().modifiers.size()))
            return false;
        return heroes() == m_forces.heroes.size() && units() == m_forces.units.size() && progress().round >= 1 &&
               (progress().phase >= Phase::Recovery) == progress().ending.has_value() && hasTokens();
    }

private:
    const Progress& progress() const {
        return std::visit([](const Progress& state) -> const Progress& { return state; }, m_state);
    }
    std::size_t heroes() const {
        return std::visit([](const auto& state) { return state.heroes.size(); }, m_state);
    }
    std::size_t units() const { return m_system == System::Units ? std::get<units::State>(m_state).units.size() : 0; }
    bool isModifier(int position) const {
        return isWithin(position, 0, static_cast<int>(progress().modifiers.size()) - 1);
    }

    bool hasTokens() const {
        const auto* state = std::get_if<tokens::State>(&m_state);
        return !state || std::ranges::all_of(state->sides, [](const tokens::SideState& side) {
            return isWithin(side.startTokens, 1, limits::tokens) && isWithin(side.tokens, 0, side.startTokens);
        });
    }

    bool isSound(const Action& action) {
        if (!checkPositions(action, m_forces))
            return false;
        if (const auto* arrival = std::get_if<action::Reinforce>(&action)) {
            appendForces(m_forces, arrival->forces);
            return ++m_arrivals <= limits::troops + limits::heroes && validate(m_forces);
        }
        if (const auto* ended = std::get_if<action::EndModifier>(&action))
            return isModifier(ended->modifier);
        if (const auto* deed = std::get_if<action::ChooseDeed>(&action))
            return isWithin(deed->deed, 1, 6);
        return !std::holds_alternative<action::TakeBack>(action) || ++m_takeBacks <= takeBackLimit;
    }

    bool isSound(const Ask& ask, const RollKey& key) const {
        const auto labelled = [&](const Term& term) { return !term.modifier || isModifier(*term.modifier); };
        return ask.key == key && isWithin(ask.dice.count, 1, 100) && isWithin(ask.dice.sides, 1, limits::heroes) &&
               std::ranges::all_of(ask.bonus.terms, labelled) && std::ranges::all_of(ask.target.terms, labelled);
    }

    template <class Fact>
    static bool isSound(const Fact& fact) {
        if constexpr (requires { int{fact.hp}; })
            return isWithin(fact.hp, 0, limits::hp);
        return true;
    }
    bool isSound(const event::RoundBegan& began) const {
        return began.round == progress().round + 1 && began.round <= lastRound;
    }
    bool isSound(const event::PhaseBegan& began) const { return belongsTo(began.phase, m_system); }
    bool isSound(const event::BattleEnded& /*ended*/) const { return !progress().ending; }
    bool isSound(const event::HeroJoined& joined) const {
        return heroes() < m_forces.heroes.size() && joined.side == m_forces.heroes[heroes()].side &&
               validate(joined.stats) && validate(joined.supplies, joined.stats);
    }
    bool isSound(const event::UnitJoined& joined) const {
        return units() < m_forces.units.size() && joined.side == m_forces.units[units()].side &&
               joined.creature == m_forces.units[units()].creature && isWithin(joined.startHd, 1, limits::stackHitDice);
    }
    bool isSound(const event::ModifierAdded& added) const {
        return std::ssize(progress().modifiers) < limits::modifiers &&
               std::abs(added.modifier.value) <= limits::modifier;
    }
    bool isSound(const event::ModifierEnded& ended) const { return isModifier(ended.modifier); }
    static bool isSound(const event::HeroAttacked& attack) {
        return isWithin(attack.bonus, 0, 2) && isWithin(attack.damageDice, 0, 20);
    }
    static bool isSound(const event::DeedDone& done) { return isWithin(done.bonus, 1, 2) && isWithin(done.deed, 1, 6); }
    static bool isSound(const event::DuelSettled& duel) { return duel.hp[0] >= 0 && duel.hp[1] >= 0; }
    static bool isSound(const event::SideRolled& rolled) { return rolled.inflicts >= 0; }
    static bool isSound(const event::TokensLost& losses) {
        return std::ranges::all_of(losses.lost, [](int lost) { return isWithin(lost, 0, limits::tokens); });
    }
    static bool isSound(const event::HitsChanged& changed) { return changed.hits >= 0; }
    static bool isSound(const event::SlotsSpent& spell) { return std::ranges::min(spell.spent) >= 0; }
    static bool isSound(const event::TokenRecoveryRolled& rolled) {
        return isWithin(rolled.nth, 0, limits::tokens) && rolled.roll >= 1;
    }
    static bool isSound(const event::UnitRecoveryRolled& rolled) {
        return isWithin(rolled.nth, 0, limits::stackHitDice) && rolled.roll >= 1;
    }

    System m_system;
    Forces m_forces;
    Battle::State m_state;
    int m_entries = 0;
    int m_arrivals = 0;
    int m_takeBacks = 0;
};

} // namespace

Status checkPositions(const Action& action, const Forces& forces) {
    if (const auto* arrival = std::get_if<action::Reinforce>(&action))
        return validate(arrival->forces);
    const auto* roll = std::get_if<action::Roll>(&action);
    const auto* taken = std::get_if<action::TakeBack>(&action);
    if (!positionsAreBelow(action, forces.heroes.size(), forces.units.size()) ||
        (roll && !isKnown(roll->key, forces)) || (taken && !isKnown(taken->key, forces)))
        return fail(Text::tr("There is no such hero, unit or roll in this battle."));
    qsizetype longest = 0;
    codec::forEachLeaf(
        action, Overloaded{[&](const QString& text) { longest = std::max(longest, text.size()); }, [](const auto&) {}});
    if (longest > limits::notesLength)
        return fail(fill(Text::tr("A text can have at most %1 characters."), limits::notesLength));
    return {};
}

Status checkLog(const BattleSetup& setup, const Battle::Steps& steps) {
    LogChecker checker(setup);
    for (std::size_t position = 0; position < steps.size(); ++position) {
        const Step* step = steps[position].get();
        if (!step || step->entries.empty() ||
            !std::ranges::all_of(step->entries, [&](const Entry& entry) { return checker.isSound(entry); }))
            return fail(fill(Text::tr("The battle's log is damaged at step %1."), position + 1));
    }
    return {};
}

} // namespace warledger
