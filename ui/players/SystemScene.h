#pragma once

// The default picture of a side on the player screen, and what the systems' own pictures share.

#include "ui/players/Canvas.h"
#include "ui/players/Scenes.h"

namespace warledger {

/// Paints a side's half of the field for a system that has no picture of its own.
void paintUsualSide(Canvas& canvas, QRectF box, const BattleView& view, Side side, bool compact);

/// The side's heroes in a line, those in command first.
QString heroesText(const BattleView& view, Side side);
/// The side's losses in words: as the aftermath has them, or until then as the dice say.
QString lossesOf(const SideView& side);
/// The track as tokens, over its words.
void paintTrack(Canvas& canvas, QRectF box, const StrengthTrack& track, const QColor& colour);
void paintToken(QPainter& painter, QPointF centre, double radius, const QColor& colour);
void paintLostToken(QPainter& painter, QPointF centre, double radius);

} // namespace warledger
