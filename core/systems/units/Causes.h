#pragma once

// What the odds may weigh in a unit battle. See RuleSystem for each of these.

#include "core/battle/RuleSystem.h"

namespace warledger::units {

std::vector<Advantage> advantagesOf(const BattleSetup& setup, Side side);
std::vector<SetupChange> causesOf(const BattleSetup& setup, Side favourite);
std::vector<SetupChange> remediesOf(const BattleSetup& setup);

} // namespace warledger::units
