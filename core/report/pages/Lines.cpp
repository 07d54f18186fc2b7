#include "core/report/pages/Lines.h"
#include "core/report/Typography.h"
#include "core/report/drawing/Emblems.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>

namespace warledger::pages {

QFont Type::font() const {
    // The book face has smaller letters than others of its size.
    QFont result = inkOf(serif ? points * 1.13 : points).font;
    if (serif) {
        result.setFamilies(bookFamilies());
        result.setStyleHint(QFont::Serif);
    }
    result.setBold(bold);
    result.setItalic(italic);
    return result;
}

Strips linesOf(const QString& text, const Type& type, double width, const QString& lead, Inset inset) {
    QString whole = lead.isEmpty() ? text : lead + ' ' + text;
    if (whole.isEmpty())
        return {};
    whole.replace('\t', ' ').replace('\r', ' ').replace('\n', QChar::LineSeparator);
    const QFont plain = type.font();
    QFont strong = plain;
    strong.setBold(true);
    const QColor colour = type.colour.isValid() ? type.colour : inkOf(type.points).text;

    QTextLayout layout(whole, plain);
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(wrapping);
    const int leadLength = lead.isEmpty() ? 0 : static_cast<int>(lead.size()) + 1;
    if (leadLength > 0) {
        QTextCharFormat format;
        format.setFontWeight(QFont::Bold);
        layout.setFormats({{0, leadLength, format}});
    }
    Strips strips;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(type.pitch() * static_cast<double>(strips.size()) < inset.height ? width - inset.width
                                                                                           : width);
        const QString words = whole.mid(line.textStart(), line.textLength()).remove(QChar::LineSeparator);
        const QString first = words.left(std::max(0, leadLength - line.textStart()));
        const double slack = width - line.naturalTextWidth();
        const QPointF start(type.align == Qt::AlignLeft    ? 0
                            : type.align == Qt::AlignRight ? slack
                                                           : slack / 2,
                            type.points * point);
        strips.push_back({type.pitch(), [=, rest = words.mid(first.size())](QPainter& painter) {
                              painter.setPen(colour);
                              QPointF place = start;
                              if (!first.isEmpty()) {
                                  painter.setFont(strong);
                                  painter.drawText(place, first);
                                  place.rx() += QFontMetricsF(strong).horizontalAdvance(first);
                              }
                              painter.setFont(plain);
                              painter.drawText(place, rest);
                          }});
    }
    layout.endLayout();
    if (strips.size() > 1)
        strips.front().keepWithNext = strips[strips.size() - 2].keepWithNext = true;
    return strips;
}

Strips captionOf(const QString& text, double width) {
    return linesOf(text, {.points = 8, .serif = true, .colour = inkOf(8).muted, .italic = true}, width);
}

Strip emblemStrip(const Emblem& emblem, double size) {
    return {size, [=](QPainter& painter) { paintEmblem(painter, {0, 0, size, size}, emblem, inkOf(9).muted); }};
}

Strip ruleOf(double width, double thickness, const QColor& colour) {
    return {thickness, [=](QPainter& painter) { painter.fillRect(QRectF(0, 0, width, thickness), colour); }};
}

} // namespace warledger::pages
