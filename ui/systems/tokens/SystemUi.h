#pragma once

#include "core/systems/tokens/Words.h"
#include "ui/workspace/SystemUi.h"

namespace warledger::tokens {

const SystemUi& systemUi();

// Its parts
SideRules* makeSideRules(Plan& plan, Side side);
void paintSide(Canvas& canvas, QRectF box, const BattleView& view, Side side, const Transition& transition,
               bool compact);
void paintEngagement(Canvas& canvas, QRectF box, const BattleView& view);

} // namespace warledger::tokens
