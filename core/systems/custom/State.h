#pragma once

#include "core/battle/Battle.h"
#include "core/systems/custom/Facts.h"

namespace warledger::custom {

using ruleset::Machine;
using ruleset::RuleSet;
using ruleset::Wait;

struct State : PlainState {
    std::shared_ptr<const RuleSet> rules;
    std::shared_ptr<const std::vector<Arrival>> arrivals;
    ruleset::Field field;
    int wait = -1; ///< in RuleSet::waits; none as a round begins, and at the end
    std::vector<EnteredDie> dice;

    const Wait* waiting() const { return wait < 0 ? nullptr : &rules->waits[static_cast<std::size_t>(wait)]; }
    /// The instruction from which the battle goes on, if it does.
    int resumesAt() const { return wait < 0 ? rules->roundStart : waiting()->start; }
    Party partyOf(int member) const;
    /// The first side, for a party that names nobody.
    int memberOf(const Party& party) const;
    bool operator==(const State& other) const;
};

const State& stateOf(const Battle& battle);

// The fold, which decides nothing.
void apply(State& state, const event::HeroJoined& joined);
void apply(State& state, const event::UnitMustered& mustered);
void apply(State& state, const event::FieldChanged& changed);
inline void apply(State& /*state*/, const event::RollMade& /*made*/) {}
inline void apply(State& /*state*/, const event::LineSaid& /*said*/) {}
inline void apply(State& /*state*/, const event::ActionTaken& /*taken*/) {}
inline void apply(State& /*state*/, const event::AnswerGiven& /*given*/) {}

/// The battle's own text, or the shortest preset's while it has none.
QString ruleSetText(const HouseRules& rules);
/// That text compiled. One that has mistakes, which no valid set-up has, gives the shortest preset.
std::shared_ptr<const RuleSet> ruleSetOf(const HouseRules& rules);

/// What the side has left by the rule set's own measure, or without one, in units on the field.
StrengthTrack standingOf(Machine& machine, const RuleSet& rules, Side side);
StrengthTrack unitsStanding(const ruleset::Field& field, Side side, const std::function<bool(UnitIx)>& counts);
/// Plays a forecast's runs: see BattleState::playRuns().
void playRunsFrom(const State& state, const Forces& forces, const Batch& batch, RunEnds& ends);
/// The nearest that an `int` of a battle can be.
int wholeOf(double number);

} // namespace warledger::custom
