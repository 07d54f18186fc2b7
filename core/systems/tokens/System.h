#pragma once

#include "core/battle/RuleSystem.h"
#include "core/systems/tokens/Actions.h"
#include "core/systems/tokens/State.h"

namespace warledger::tokens {

const RuleSystem& ruleSystem();

// What the system's files share

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup);
void openBattle(State& state, EventLog& log, const BattleSetup& setup, PerSide<int> dealt);
/// See BattleState::act().
Status referee(const Battle& battle, State& state, EventLog& log, const Action& action);
std::vector<RuleSection> ruleSections(const TokenRules& rules);
std::vector<RuleField> houseRuleFields();
const SystemFile& battleFile();
const SystemView& systemView();

} // namespace warledger::tokens
