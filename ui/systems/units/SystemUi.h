#pragma once

#include "core/systems/units/Words.h"
#include "ui/workspace/SystemUi.h"

namespace warledger::units {

const SystemUi& systemUi();

// Its parts
SideRules* makeSideRules(Plan& plan, Side side);
SetupOptions* makeSetupOptions(Plan& plan);
void paintUnits(Canvas& canvas, QRectF box, const BattleView& view, Side which, const Transition& transition);

} // namespace warledger::units
