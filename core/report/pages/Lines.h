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

    QFont font() const;
    double pitch() const { return points * point * leading; }
};

/// Text wrapped to a width, a strip a line. `lead` comes first, in bold. No line is left alone on a page.
Strips linesOf(const QString& text, const Type& type, double width, const QString& lead = {});

/// In a square of that size.
Strip emblemStrip(const Emblem& emblem, double size);
/// A rule across the width.
Strip ruleOf(double width, double thickness, const QColor& colour);

} // namespace warledger::pages
