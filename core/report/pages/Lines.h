#pragma once

#include "core/report/pages/Strips.h"

namespace warledger::pages {

struct Type {
    double points = 9;
    bool bold = false;
    bool serif = false;
    QColor colour; ///< black, unless given
    Qt::AlignmentFlag align = Qt::AlignLeft;
    double leading = 1.3;
    bool italic = false;

    QFont font() const;
    double pitch() const { return points * point * leading; }
};

/// The room that a figure takes from the top right of a text.
struct Inset {
    double width = 0;
    double height = 0;
};

/// Wraps the text to a width, and returns one strip for each line. `lead` comes first, in bold. A page break never
/// leaves a single line on its own.
Strips linesOf(const QString& text, const Type& type, double width, const QString& lead = {}, Inset inset = {});
/// A table's or a figure's caption.
Strips captionOf(const QString& text, double width);

/// Draws the emblem in a square of that size.
Strip emblemStrip(const Emblem& emblem, double size);
/// Draws a horizontal line across the width.
Strip ruleOf(double width, double thickness, const QColor& colour);

} // namespace warledger::pages
