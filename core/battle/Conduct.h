#pragma once

#include "core/battle/Battle.h"

namespace warledger {

class AutoPlayer;
class ServiceRecord;

/// What the GM's modifiers can apply to, and who can have one alone.
struct Modifiable {
    Modified what;
    Roller alone = Roller::Side;
};

/// How a system's battles are run at the table, beside the rules in its BattleState.
class Conduct {
public:
    virtual ~Conduct() = default;

    /// Before anything has happened.
    virtual std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) const = 0;
    /// In the order in which they are offered.
    virtual std::vector<Modifiable> modifiable() const = 0;
    /// Whether one of its own actions is the GM's word against the rules or beside them.
    virtual bool isOverruling(const Action& /*action*/) const { return false; }
    /// Whether one of its own actions, read from a file, can be shown safely.
    virtual bool admits(const Action& /*action*/) const { return true; }
    /// Carries over the names and marks in one of its own actions, which a state has no room for.
    virtual void annotate(const Action& /*action*/, Forces& /*forces*/) const {}
    /// The label of the modifier at that position, which the set-up or one of its own actions gave.
    virtual QString modifierLabel(const BattleSetup& /*setup*/, const Action& /*action*/,
                                  std::size_t /*position*/) const {
        return {};
    }
    /// Notes what the entry adds to the heroes' careers.
    virtual void credit(const Entry& /*entry*/, ServiceRecord& /*record*/) const {}

    // Automatic play

    /// One step, or one turn where the step has several.
    virtual Status advance(AutoPlayer& player) const;
    /// Reach::Turn.
    virtual Status takeTurn(AutoPlayer& player) const;
    /// Whether "Roll the rest" includes this roll, which could be left out.
    virtual bool isWorthRolling(const Battle& /*battle*/, const PendingRoll& /*ask*/) const { return false; }

    // Typing a die again while its step is open

    /// Whether that step's rolls come in any order, so that one can be replaced.
    virtual bool mayRetype(Phase phase) const { return phase == Phase::Recovery; }
    /// The roll that one of its own actions is a choice in place of.
    virtual std::optional<RollKey> rollReplacedBy(const Action& /*action*/, int /*round*/) const { return {}; }
    /// Whether `later` is rolled because of `key`, and goes when that does.
    virtual bool followsFrom(const RollKey& /*later*/, const RollKey& /*key*/) const { return false; }
    /// Whether an entry that followed from a roll still fits, now that the roll has been entered again.
    virtual bool stillFits(const Battle& /*battle*/, const Entry& /*sequel*/, const PendingRoll& /*now*/) const {
        return false;
    }
    /// Whether something entered later builds on the roll, so that it cannot be replaced.
    virtual bool buildsOn(const Event& /*later*/, const RollKey& /*key*/) const { return false; }
    /// Whether the action, like a modifier, changes the sums of the open step's rolls.
    virtual bool changesOpenRolls(const Action& /*action*/) const { return false; }

    // Mending a past die

    /// Whether a choice still means what it did, in a battle that has gone otherwise since. The referee is asked as
    /// well.
    virtual bool stillMeans(const Battle& /*now*/, const Entry& /*choice*/) const { return true; }
};

} // namespace warledger
