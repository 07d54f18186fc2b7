#pragma once

// What a battle under a rule set asks of the table now.

#include "core/systems/custom/State.h"

namespace warledger::custom {

/// A machine on a copy of the state, brought up to where the battle waits. It logs nothing.
class Trial : public ruleset::Watcher {
public:
    explicit Trial(const State& state);
    /// Gives the turn to somebody who may go first as well. If that fails, the trial is spoilt.
    bool giveTurnTo(int member);
    int actor() const { return machine.memberIn(m_state.waiting()->who); }
    int faceOf(const RollKey& key) override;

    Machine machine;

protected:
    const State& m_state;
    std::vector<EnteredDie> m_dice;
};

/// Who is waited for, and then those who could as well go first: at most a few dozen.
std::vector<int> membersAsked(const State& state);
/// The roll of each of those, while the battle waits for a roll.
std::vector<ruleset::Throw> throwsAsked(const State& state);
PendingRoll pendingOf(const State& state, const ruleset::Throw& thrown, const ruleset::Throw::Part& part);
double sumOf(const std::vector<ruleset::Throw::Term>& terms);

struct ChoiceAsked {
    int member = 0;
    std::vector<Machine::Option> options;
    std::optional<Machine::Option> usual;
    std::optional<int> actionsLeft;
};
/// While the battle waits for a choice: that of `member` if it may go first, or else that of whoever is waited for.
ChoiceAsked choiceAsked(const State& state, std::optional<int> member = {});

struct AnswerAsked {
    int member = 0;
    int least = 0;
    int most = 0;
    int usual = 0;
};
AnswerAsked answerAsked(const State& state);

/// Whether a roll or a choice is awaited of somebody who is no PC, and no unit or side that has one.
bool awaitsNpc(const Battle& battle);
/// Makes their choices and rolls, until a player is wanted or the step is done.
Status playNpcs(Battle& battle);

/// "d8 8+3, d6 2", or for dice that are yet to be thrown, "d8, d6".
QString diceText(const ruleset::Throw& thrown);
std::vector<RollTerm> termsOf(const std::vector<ruleset::Throw::Term>& terms);
/// " + 2 support − 1 wounds"
QString addendsText(const std::vector<RollTerm>& terms, const QStringList& modifierLabels);
/// "4", "AC 16", "16 AC + 2 guard = 18"
QString neededTermsText(const std::vector<RollTerm>& terms, const QStringList& modifierLabels);

} // namespace warledger::custom
