#pragma once

#include "core/battle/RuleSystem.h"

namespace warledger::rated {

const RuleSystem& ruleSystem();

// Its parts, each in the file of its name.
const Mustering& mustering();
const Conduct& conduct();
const RuleText& ruleText();
const SystemOdds& odds();
const SystemFile& battleFile();
const SystemView& view();
const SystemPaper& paper();
const SystemAftermath& aftermath();

} // namespace warledger::rated
