#pragma once

#include "core/systems/custom/View.h"
#include "ui/workspace/SystemUi.h"

class QPainter;

namespace warledger::custom {

const SystemUi& systemUi();

// Its parts

SideRules* makeSideValues(Plan& plan, Side side);
SetupOptions* makeRuleSetPicker(Plan& plan);
/// A column for each of the values that the rule set gives a troop line or a hero.
std::vector<ForcesColumn<BattleTroop>> troopColumnsOf(const std::shared_ptr<const RuleSet>& rules);
std::vector<ForcesColumn<BattleHero>> heroColumnsOf(const std::shared_ptr<const RuleSet>& rules);
void paintField(Canvas& canvas, QRectF box, const BattleView& view, Side side, const Transition& transition);

/// Paints a bar from the box's left: as a die that shows what is left, as pips, or where they are too many, as a strip.
void paintBar(QPainter& painter, QRectF box, const CardView::Bar& bar, const QColor& colour, const QColor& ink);
/// How wide that is, for its height.
double widthOfBar(const CardView::Bar& bar, double height);

} // namespace warledger::custom
