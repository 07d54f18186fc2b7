// A campaign file may come from anyone. This checks the shape of a stored log, so that folding and showing it stay
// in bounds. It never asks whether the rules would have decided the same: the past stands as it was played.

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Referee.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/StateOf.h"

namespace warledger {
namespace {

constexpr int lastRound = limits::rounds + 1;

template <class Family>
bool positionsAreBelow(const SystemValue<Family>& value, std::size_t heroes, std::size_t units) {
    const Kind* kind = value.kind();
    if (!kind)
        return false;
    const Extent extent = kind->extent(value.data());
    return extent.heroes <= heroes && extent.units <= units && extent.sides <= bothSides.size();
}

bool isKnown(const RollKey& key, const Forces& forces) {
    const std::size_t count = key.isByHero() ? forces.heroes.size() : key.isByUnit() ? forces.units.size() : 2;
    return isWithin(key.who, 0, static_cast<int>(count) - 1) && key.nth >= 0 && isWithin(key.round, 0, lastRound);
}

class LogChecker {
public:
    explicit LogChecker(const BattleSetup& setup)
        : m_setup(setup), m_forces(setup.forces), m_state(setup.system->emptyState(setup)) {}

    bool isSound(const Entry& entry) {
        if (entry.action.is<action::Begin>() != (m_entries++ == 0) || m_entries > 2 * limits::logEntries)
            return false;
        if (!isWithin(entry.round, 1, lastRound) || !isOwn(entry.phase) || !isSound(entry.action))
            return false;
        const auto* roll = entry.action.as<action::Roll>();
        if ((roll != nullptr) != entry.awaited.has_value() || (roll && !isSound(*entry.awaited, roll->key)))
            return false;
        // What can be taken back must not be what later entries stand on.
        const bool isRevocable = entry.action.is<action::Roll, action::TakeBack>() ||
                                 m_setup.system->traitsOf(entry.action, m_setup, entry.round).replaces;
        const auto before = std::tuple(heroes(), units(), progress().modifiers.size());
        for (const Event& event : entry.events) {
            if (!positionsAreBelow(event, heroes(), units()) || !admits(event) || !m_state->apply(event))
                return false;
        }
        if (isRevocable && before != std::tuple(heroes(), units(), progress().modifiers.size()))
            return false;
        return heroes() == m_forces.heroes.size() && units() == m_forces.units.size() && progress().round >= 1 &&
               (progress().phase >= Phase::Recovery) == progress().ending.has_value() && m_state->isSound();
    }

private:
    const Progress& progress() const { return m_state->progress(); }
    std::size_t heroes() const { return m_state->rosterSizes().first; }
    std::size_t units() const { return m_state->rosterSizes().second; }
    bool isModifier(int position) const {
        return isWithin(position, 0, static_cast<int>(progress().modifiers.size()) - 1);
    }
    bool isOwn(Phase phase) const {
        return phase >= Phase::Recovery ||
               std::ranges::count(m_setup.system->words.phases, phase, &PhaseMeaning::word) > 0;
    }

    bool isSound(const Action& action) {
        if (!checkPositions(action, m_forces))
            return false;
        if (const auto* arrival = action.as<action::Reinforce>()) {
            appendForces(m_forces, arrival->forces);
            return ++m_arrivals <= limits::troops + limits::heroes && validate(m_forces);
        }
        if (const auto* ended = action.as<action::EndModifier>())
            return isModifier(ended->modifier);
        return !action.is<action::TakeBack>() || ++m_takeBacks <= takeBackLimit;
    }

    bool isSound(const PendingRoll& pending, const RollKey& key) const {
        const auto labelled = [&](const Term& term) { return !term.modifier || isModifier(*term.modifier); };
        return pending.key == key && isWithin(pending.dice.count, 1, 100) &&
               isWithin(pending.dice.sides, 1, limits::heroes) && std::ranges::all_of(pending.bonus.terms, labelled) &&
               std::ranges::all_of(pending.target.terms, labelled);
    }

    bool admits(const Event& event) const {
        bool isGood = false;
        return event.visit(SharedEvents(), [&](const auto& fact) { isGood = this->isSound(fact); })
                   ? isGood
                   : m_state->admits(event, m_forces);
    }
    static bool isSound(const event::HpChanged& changed) { return isWithin(changed.hp, 0, limits::hp); }
    static bool isSound(const event::PotionsChanged& changed) { return isWithin(changed.potions, 0, limits::supplies); }
    static bool isSound(const event::ArrivalCame& came) { return isWithin(came.arrival, 0, 2 * limits::rounds); }
    bool isSound(const event::PhaseBegan& began) const { return isOwn(began.phase); }
    bool isSound(const event::RoundBegan& began) const {
        return began.round == progress().round + 1 && began.round <= lastRound;
    }
    bool isSound(const event::BattleEnded& /*ended*/) const { return !progress().ending; }
    bool isSound(const event::HeroJoined& joined) const {
        return heroes() < m_forces.heroes.size() && joined.side == m_forces.heroes[heroes()].side &&
               validate(joined.stats) && validate(joined.supplies, joined.stats);
    }
    bool isSound(const event::ModifierAdded& added) const {
        return std::ssize(progress().modifiers) < limits::modifiers &&
               std::abs(added.modifier.value) <= limits::modifier;
    }
    bool isSound(const event::ModifierEnded& ended) const { return isModifier(ended.modifier); }

    const BattleSetup& m_setup;
    Forces m_forces;
    AnyState m_state;
    int m_entries = 0;
    int m_arrivals = 0;
    int m_takeBacks = 0;
};

} // namespace

Status checkPositions(const Action& action, const Forces& forces) {
    if (const auto* arrival = action.as<action::Reinforce>())
        return validate(arrival->forces);
    const auto* roll = action.as<action::Roll>();
    const auto* taken = action.as<action::TakeBack>();
    if (!positionsAreBelow(action, forces.heroes.size(), forces.units.size()) ||
        (roll && !isKnown(roll->key, forces)) || (taken && !isKnown(taken->key, forces)))
        return fail(Text::tr("There is no such hero, unit or roll in this battle."));
    if (action.kind()->extent(action.data()).longestText > limits::notesLength)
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
