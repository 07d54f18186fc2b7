#pragma once

#include "core/systems/rated/Words.h"
#include "ui/workspace/SystemUi.h"

namespace warledger::rated {

const SystemUi& systemUi();

// Its parts
SideRules* makeSideRules(Plan& plan, Side side);
BattlePanel* makePanel(BattleSession& session, QWidget* parent);

} // namespace warledger::rated
