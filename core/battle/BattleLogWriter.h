#pragma once

#include "core/battle/RuleSystem.h"

namespace warledger {

/// Adds to a battle's log. BattleLogWriter.cpp turns actions into entries, and Retyping.cpp replaces the open step's
/// rolls.
class BattleLogWriter {
public:
    /// Without `reworksRolls`, a modifier leaves the rolls before it as they were.
    explicit BattleLogWriter(Battle& battle, bool reworksRolls = true)
        : m_battle(battle), m_reworksRolls(reworksRolls) {}

    Status act(const Action& action);

private:
    Status enter(const Action& action, std::optional<PendingRoll> pending = {});
    const Entry& append(Entry entry);
    Status enterRoll(const action::Roll& roll);
    Status reinforce(action::Reinforce arrival);

    std::vector<Entry> openEntries() const;
    bool usesUpASidesModifier(const Event& event) const;
    bool isRetypable() const { return meaningOf(m_battle.phase()).is(PhaseMeaning::Retypable); }
    Status mayTakeBack(const RollKey& key) const;
    Status takeBack(const RollKey& key);
    Status retype(const action::Roll& roll);
    Status enterChoice(const Action& action, const RollKey& key);
    std::optional<PendingRoll> pendingAgain(const RollKey& key) const;
    Status enterBeneathRolls(const Action& action);

    Battle& m_battle;

    bool m_reworksRolls;
};

} // namespace warledger
