#pragma once

// The combat tracker on the player screen: a duel, or the heroes' own fight.

#include "ui/players/Canvas.h"
#include "ui/players/Scenes.h"

namespace warledger {

/// Whether the fighters take the place of the armies. They do in a duel, and while the table is busy with them.
bool showsFighters(const BattleView& view);
/// Paints the side's fighters in initiative order, under its banner.
void paintFighters(Canvas& canvas, const QRectF& box, const BattleView& view, Side side, const Transition& transition);
/// "Mira's turn, then Ogre 2". Empty unless the table keeps turns.
QString fightTurnText(const BattleView& view);

} // namespace warledger
