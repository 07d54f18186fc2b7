#pragma once

// What timelines with a column a round share.

#include "core/report/drawing/Sketch.h"
#include "core/report/drawing/Timeline.h"

#include <set>

namespace warledger::timeline {

/// Column 0 is the start, and each RoundView has the column of its number.
struct Grid {
    Grid(const BattleView& view, const Ink& ink, QSizeF size, double gutter, bool narrowStart);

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
/// What a wide column may be headed in place of its round's title, the longest first.
using LongerTitles = std::function<QStringList(const RoundView&)>;
void paintAxis(const Scene& scene, double top, double height, const LongerTitles& longerTitles = {});

/// A system's drawing, over the chance of winning and a key.
class RoundsPicture : public TimelinePicture {
public:
    /// The marks that the drawing uses, beside those of the moments.
    struct Key {
        QString failure; ///< what a broken shield means
        std::set<Symbol> used;
        void use(Symbol symbol, bool shown = true) {
            if (shown)
                used.insert(symbol);
        }
    };

    RoundsPicture(const BattleView& view, Ink ink, QSizeF size);
    /// For a drawing that is `body` high.
    static double fullHeight(const BattleView& view, const Ink& ink, double body);

    void paint(QPainter& painter, int selectedRound) const override;
    int roundAt(QPointF point) const override;
    QRectF areaOf(int round) const override;

protected:
    virtual Grid makeGrid() const = 0;
    virtual void paintBody(const Scene& scene, QRectF area) const = 0;
    virtual Key key() const = 0;
    double usualGutter() const;

    const BattleView& m_view;
    Ink m_ink;
    QSizeF m_size;
    QRectF m_body;

private:
    double m_keyHeight;
    double m_oddsHeight;
};

} // namespace warledger::timeline
