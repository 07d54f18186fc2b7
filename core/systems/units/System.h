#pragma once

#include "core/battle/RuleSystem.h"
#include "core/systems/units/Actions.h"
#include "core/systems/units/State.h"

namespace warledger::units {

const RuleSystem& ruleSystem();

// What the system's files share

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup);
void openBattle(State& state, EventLog& log, const BattleSetup& setup);
/// See BattleState::act().
Status referee(const Battle& battle, State& state, EventLog& log, const Action& action);
// These two rolls as they would be asked for now, whoever's turn it is.
/// With no target, the attack is on the wall.
PendingRoll pendingAttack(const State& state, UnitIx unit, std::optional<UnitIx> target);
PendingRoll pendingCheck(const State& state, const RollKey& key);
std::vector<RuleSection> ruleSections(const UnitRules& rules);
std::vector<RuleField> houseRuleFields();
const SystemFile& battleFile();
const SystemView& systemView();

} // namespace warledger::units
