#pragma once

#include "ui/workspace/SystemUi.h"

namespace warledger::tokens {

const SystemUi& systemUi();

// Its parts
SideRules* makeSideRules(Plan& plan, Side side);
const SystemScene& scene();

} // namespace warledger::tokens
