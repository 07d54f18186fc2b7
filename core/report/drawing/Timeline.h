#pragma once

#include "core/report/drawing/Ink.h"
#include "core/view/BattleView.h"

#include <QRectF>

class QPainter;

namespace warledger {

/// A battle's drawing, laid out for one size.
struct TimelinePicture {
    double fullHeight = 0;      ///< at which everything shows, whatever the size
    std::vector<QRectF> rounds; ///< the area of each of BattleView::rounds that has one
    std::function<void(QPainter&, int selectedRound)> paint;
    QStringList names;    ///< those that it writes, beside the sides' own
    bool scrolls = false; ///< it is better scrolled at its full height than squeezed into less
};

/// Each side's total on one scale, built up term by term; or with too little room for that, each as one bar.
TimelinePicture contestPicture(const BattleView& view, const ContestView& contest, const Ink& ink, QSizeF size);

/// The sides' tracks round by round, as stacks of those pieces.
TimelinePicture tracksPicture(const BattleView& view, const QString& pieces, const Ink& ink, QSizeF size);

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

    const TimelinePicture& picture() const { return m_picture; }

private:
    TimelinePicture m_picture; ///< empty for a view without rounds
};

} // namespace warledger
