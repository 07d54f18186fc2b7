#pragma once

#include "core/battle/Battle.h"

namespace warledger {

/// An advantage, and how to take it away.
struct Advantage {
    QString what; ///< "The obstacle", or a hero's name
    std::function<void(BattleSetup&)> remove;
};
/// A hero who is down does nothing, and leaves the others their places, and so their dice.
Advantage heroAdvantage(const BattleSetup& setup, HeroIx hero);

/// What a forecast needs to know of a system, beside BattleState::playRuns().
class SystemOdds {
public:
    virtual ~SystemOdds() = default;

    /// What a forecast takes for granted, in a sentence or two.
    virtual QString assumptions(const Battle& battle) const = 0;
    /// Those that the side does not have are passed over.
    virtual std::vector<Advantage> advantages(const BattleSetup& setup, Side side) const = 0;
    /// "The odds move a token at a time"
    virtual QString stairText() const = 0;
    /// Whether heroes can fall in automatic play.
    virtual bool heroesFall() const { return false; }
    /// Whether the side has something to defend, which makes it the one that a GM thinks of first.
    virtual bool defends(const BattleSide& /*side*/) const { return false; }
    /// Whether a roll that the rules called for could have moved the odds much.
    virtual bool couldTurn(const Entry& /*entry*/) const { return true; }
    /// The same for one of its own actions that takes no die and overrules nothing: a spell, or a duel.
    virtual bool couldTurnByChoice(const Action& /*action*/) const { return false; }
};

} // namespace warledger
