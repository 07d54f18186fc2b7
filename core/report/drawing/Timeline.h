#pragma once

#include "core/report/drawing/Ink.h"
#include "core/view/BattleView.h"

#include <QRectF>

class QPainter;

namespace warledger {

/// A battle round by round, under either system. It shows more as it is given more room, and never needs colour.
/// It refers to the view, which must outlive it.
class Timeline {
public:
    Timeline(const BattleView& view, Ink ink, QSizeF size);

    /// The height at which everything shows.
    static double fullHeight(const BattleView& view, const Ink& ink);

    /// From the painter's origin, leaving the background as it is.
    void paint(QPainter& painter, int selectedRound = 0) const;
    /// The number of the RoundView under the point, or 0.
    int roundAt(QPointF point) const;
    /// The column of a round.
    QRectF areaOf(int round) const;

private:
    const BattleView& m_view;
    Ink m_ink;
    QSizeF m_size;
};

} // namespace warledger
