#pragma once

#include "core/dice/Dice.h"
#include "core/report/drawing/Ink.h"

#include <QRectF>

#include <functional>
#include <vector>

class QPainter;

namespace warledger {

/// A roll scale shows every sum of some dice in a row, grouped by outcome, and marks the sum that was rolled.
struct RollScale {
    struct Band {
        QString meaning;
        QColor colour; ///< the ink's muted one, unless given
    };
    struct Run {
        int first = 0;
        int last = 0;
        Band band;
    };
    std::vector<Run> runs;
    std::optional<int> roll;

    static RollScale of(Dice dice, std::optional<int> roll, const std::function<Band(int)>& bandOf);
    /// "2 to 8 holds, 9 to 12 withdraws"
    QString description() const;
    /// Paints the scale. The meanings are written under the sums if the area is high enough. In a narrow area, only the
    /// rolled sum is numbered.
    void paint(QPainter& painter, const Ink& ink, QRectF area) const;
};

} // namespace warledger
