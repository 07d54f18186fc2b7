#pragma once

// The rule system whose rules are data: see docs/rule-sets.md. The language and its engine are in core/ruleset.

#include "core/battle/RuleSystem.h"
#include "core/systems/custom/State.h"

namespace warledger::custom {

const RuleSystem& ruleSystem();

// Its parts

std::unique_ptr<BattleState> makeState(const BattleSetup& setup);
State emptyStateOf(const BattleSetup& setup);
void foldInto(State& state, const Event& event);
/// Refuses forces for which a round would be too much work.
Status checkSize(const RuleSet& rules, const Forces& forces);
/// Gives each troop line its unit, at the same position.
void formUnits(Forces& forces, QStringList taken = {});
/// The step at that position, and its actions.
std::vector<RuleSentence> ruleOfStep(const RuleSet& rules, std::ptrdiff_t position);
std::vector<RuleSection> ruleBookOf(const RuleSet& rules);
const SystemView& systemView();
const SystemFile& systemFile();

} // namespace warledger::custom
