#pragma once

#include "core/report/drawing/Ink.h"
#include "core/view/BattleView.h"

#include <QRectF>

class QPainter;

namespace warledger {

/// One system's way of drawing a battle: see Timeline.
class TimelinePicture {
public:
    virtual ~TimelinePicture() = default;
    virtual void paint(QPainter& painter, int selectedRound) const = 0;
    virtual int roundAt(QPointF point) const = 0;
    virtual QRectF areaOf(int round) const = 0;
};

/// A battle round by round, under any system. It shows more as it is given more room, and never needs colour.
/// It refers to the view, which must outlive it.
class Timeline {
public:
    Timeline(const BattleView& view, const Ink& ink, QSizeF size);

    /// Returns the height that the timeline needs to show all its detail.
    static double fullHeight(const BattleView& view, const Ink& ink);

    /// Paints the timeline at the painter's origin, without filling the background.
    void paint(QPainter& painter, int selectedRound = 0) const;
    /// The number of the RoundView under the point, or 0.
    int roundAt(QPointF point) const;
    /// Returns the rectangle of that round's column.
    QRectF areaOf(int round) const;

private:
    std::unique_ptr<TimelinePicture> m_picture; ///< null for a view without rounds
};

} // namespace warledger
