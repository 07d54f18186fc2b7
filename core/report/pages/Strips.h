#pragma once

// A report is set as a column of strips, and a page may end only between two of them.

#include "core/report/Report.h"

#include <QHash>

#include <memory>

namespace warledger::pages {

/// Pages are measured in tenths of a printer's point, since fonts come in whole sizes.
constexpr double point = 10;

/// Returns the ink for paper: black on white, with a font of that many points.
Ink inkOf(double points);

/// A strip is a piece of a page that is never split: a line of text, a table's row, a figure or a row of cards.
struct Strip {
    double height = 0;
    std::function<void(QPainter&)> paint; ///< draws it at the origin
    double gap = 0;                       ///< the space above it, except at the top of a page
    bool keepWithNext = false;
    bool startsPage = false;
    bool cover = false;                  ///< its page has no number
    std::shared_ptr<const Strip> header; ///< repeated above it at the top of a page
    QList<int> anchors;                  ///< of the headings in it
    double give = 0;                     ///< how much height it may give up, to fit on this page
    double grow = 0;                     ///< how much it may add, to fill its page
    std::function<std::function<void(QPainter&)>(double height)> resized; ///< paints it at another height
    bool opensWithAnchor = false; ///< its first line is a heading that has an anchor

    void paintAt(QPainter& painter, QPointF place) const;
};
using Strips = std::vector<Strip>;

void append(Strips& strips, Strips more, double gap = 0);
/// Joins the strips into one, which takes its gap from the first and keepWithNext from the last.
Strip stacked(Strips strips);
/// Joins two strips side by side, with `right` starting at `x`.
Strip beside(Strip left, Strip right, double x);
/// Breaks the strips into pages or columns of that height, and returns one strip for each. There is always at least
/// one.
Strips brokenAt(double height, Strips strips);

/// The space that a block is set in.
struct Room {
    double width = 0;
    double height = 0;                                   ///< of a page's body
    double typeScale = 1;                                ///< below 1 for small print
    bool book = false;                                   ///< see Report::book
    std::shared_ptr<const QHash<int, int>> pageOfAnchor; ///< filled in before anything is painted
};
Strips stripsOf(const Block& block, const Room& room);
Strips tableStrips(const block::Table& table, const Room& room);
Strips cardStrips(const block::Cards& cards, const Room& room);
Strips coverStrips(const block::Cover& cover, const Room& room);
Strips contentsStrips(const block::Contents& contents, const Room& room);

} // namespace warledger::pages
