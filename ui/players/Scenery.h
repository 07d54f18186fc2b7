#pragma once

// What makes the player screen a place: a sky, hills, and the hosts drawn up on them.

#include "core/view/BattleView.h"
#include "ui/players/Canvas.h"

namespace warledger {

/// Over the whole window, lit from the left and the right by these colours, and dark enough to read on.
void paintSky(Canvas& canvas, const QColor& left, const QColor& right);
/// Along the foot of the window: each side's ranks, which thin as it loses, and give ground to the other.
void paintHosts(Canvas& canvas, const BattleView& view);
/// A soldier of that side who faces the other, in a square.
void paintWarrior(QPainter& painter, const QRectF& box, Side side, const QColor& body, const QColor& line);
/// A swallow-tailed flag that flies from the side's edge of the box.
void paintPennant(Canvas& canvas, const QRectF& box, Side side, const QColor& colour, const QColor& edge);
/// A line with a lozenge in its middle.
void paintFlourish(Canvas& canvas, QPointF centre, double width);

} // namespace warledger
