#pragma once

// What the two forms of the timeline share.

#include "core/report/drawing/Sketch.h"
#include "core/view/BattleView.h"

namespace warledger::timeline {

/// Column 0 is the start, and each RoundView has the column of its number.
struct Grid {
    Grid(const BattleView& view, const Ink& ink, QSizeF size, double gutter);

    double left(int column) const;
    double width(int column) const;
    double centre(int column) const { return left(column) + width(column) / 2; }
    double right() const { return left(columns - 1) + width(columns - 1); }
    QRectF cell(int column, double top, double height) const { return {left(column), top, width(column), height}; }
    /// Narrow columns have figures only on every so many.
    int stride(double needed) const;

    int rounds;
    int columns;
    double gutter;
    double edge; ///< of the picture, which a battle that goes on has not reached
    double start;
    double round;
    double aftermath;
};

struct Scene {
    const BattleView& view;
    const Ink& ink;
    const Sketch& sketch;
    const Grid& grid;

    QColor colour(Side side) const { return ink.legible(view.sides[side].colour); }
};

/// The mark for a line of the log, if it is worth one.
std::optional<Symbol> symbolOf(Happening what);
std::vector<const LogLine*> momentsOf(const RoundView& round, std::optional<Side> side = {});
/// With their words, one to a row, where there is room; and otherwise as a row of marks.
void paintMoments(const Scene& scene, const std::vector<const LogLine*>& moments, QRectF area, Qt::Alignment edge);
void paintAxis(const Scene& scene, double top, double height);

/// Both sides as stacks that face each other across the axis: of tokens, or of units where lanes have no room.
double stacksHeight(const BattleView& view, const Ink& ink);
void paintStacks(const Scene& scene, QRectF area);

/// A lane a unit.
double lanesHeight(const BattleView& view, const Ink& ink);
double leastLanesHeight(const BattleView& view, const Ink& ink);
double lanesGutter(const BattleView& view, const Ink& ink, QSizeF size);
void paintLanes(const Scene& scene, QRectF area);

} // namespace warledger::timeline
