#pragma once

#include "ui/workspace/SystemUi.h"

namespace warledger::units {

const SystemUi& systemUi();

// Its parts
SideRules* makeSideRules(Plan& plan, Side side);
SetupOptions* makeSetupOptions(Plan& plan);
const SystemScene& scene();

} // namespace warledger::units
