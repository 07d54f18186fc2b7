#pragma once

// These parts are shared by the timelines that have one column for each round.

#include "core/report/drawing/Sketch.h"
#include "core/report/drawing/Timeline.h"

#include <set>

namespace warledger::timeline {

/// The grid places the columns. Column 0 is the start of the battle, and each RoundView has the column of its number.
struct Grid {
    Grid(const BattleView& view, const Ink& ink, QSizeF size, double gutter, bool narrowStart);

    double left(int column) const;
    double width(int column) const;
    double centre(int column) const { return left(column) + width(column) / 2; }
    double right() const { return left(columns - 1) + width(columns - 1); }
    QRectF cell(int column, double top, double height) const { return {left(column), top, width(column), height}; }
    /// Returns n, such that a figure `needed` wide fits if only every nth column has one.
    int stride(double needed) const;

    int rounds;
    int columns;
    double gutter;
    double edge; ///< the picture's right edge; a battle under way stops short of it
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

/// Returns the symbol for a line of the log, or nothing if the line is too minor to be marked.
std::optional<Symbol> symbolOf(Happening what);
std::vector<const LogLine*> momentsOf(const RoundView& round, std::optional<Side> side = {});
/// Paints a round's notable moments. Where there is room each has a row with its words; otherwise they are one row of
/// symbols.
void paintMoments(const Scene& scene, const std::vector<const LogLine*>& moments, QRectF area, Qt::Alignment edge);
/// Gives the headings that a wide column may use in place of its round's title, the longest first.
using LongerTitles = std::function<QStringList(const RoundView&)>;
void paintAxis(const Scene& scene, double top, double height, const LongerTitles& longerTitles = {});

/// The marks that a drawing uses, beside those of the moments.
struct Key {
    QString failure; ///< what a broken shield means
    std::set<Symbol> used;

    void use(Symbol symbol, bool shown = true) {
        if (shown)
            used.insert(symbol);
    }
};

/// The part of a picture with a column a round that is a system's own.
struct Body {
    double fullHeight = 0;
    std::optional<double> gutter; ///< the room for names at the left, if not the usual
    bool narrowStart = false;
    std::function<void(const Scene&, QRectF area)> paint;
    Key key;
};

/// The room that a picture of this size has for its body.
QRectF bodyArea(const BattleView& view, const Ink& ink, QSizeF size);
/// The body, over the chance of winning and a key.
TimelinePicture roundsPicture(const BattleView& view, const Ink& ink, QSizeF size, Body body);

} // namespace warledger::timeline
