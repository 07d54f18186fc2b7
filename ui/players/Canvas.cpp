#include "ui/players/Canvas.h"

#include "core/base/Cut.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace warledger {

Canvas::Canvas(QPainter& painter, QSizeF window, const QFont& font) : m_painter(painter), m_font(font) {
    const double scale = std::max(std::min(window.width() / 1600, window.height() / 1080), 0.01);
    painter.fillRect(QRectF({}, window), stage::night);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
    painter.scale(scale, scale);
    painter.setLayoutDirection(Qt::LeftToRight); // even for a sentence that opens with an Arabic name
    m_window = QRectF({}, window / scale);
    m_area = inset(m_window, stage::margin, 0.7 * stage::margin);
    m_font.setHintingPreference(QFont::PreferNoHinting);
}

Ink Canvas::ink(int size) const {
    return Ink::screen(stage::night, stage::bright, stage::gold, m_font, size);
}

QFont Canvas::fontOf(const StageFont& lettering, double size) const {
    QFont font = m_font;
    font.setPixelSize(std::max(qRound(size), 1));
    font.setBold(lettering.bold);
    if (lettering.serif) {
        font.setFamilies({"Georgia", "Noto Serif", "DejaVu Serif"});
        font.setStyleHint(QFont::Serif);
    }
    return font;
}

void Canvas::line(const QRectF& box, const QString& text, const StageFont& lettering) {
    if (text.isEmpty())
        return;
    mention(text);
    constexpr double smallestLetters = 16;
    const QString flat = text.simplified();
    const double size = std::min(lettering.size, box.height() * 0.85);
    const double width = QFontMetricsF(fontOf(lettering, size)).horizontalAdvance(flat);
    const double fit = 0.96 * box.width() / std::max(width, 1.0);
    const int alignment = (lettering.alignment | Qt::AlignVCenter).toInt() | Qt::TextDontClip;
    m_painter.setPen(lettering.colour);
    // Two lines, where they can be larger than one.
    for (double wrapped = std::min(0.7 * size, 0.46 * box.height()); wrapped > std::max(size * fit, smallestLetters);
         wrapped *= 0.94) {
        const QFont font = fontOf(lettering, wrapped);
        const QRectF needed = QFontMetricsF(font).boundingRect(box, alignment | Qt::TextWordWrap, flat);
        if (needed.width() <= box.width() && needed.height() < 2.5 * QFontMetricsF(font).height()) {
            m_painter.setFont(font);
            return m_painter.drawText(box, alignment | Qt::TextWordWrap, flat);
        }
    }
    const QFont font = fontOf(lettering, std::floor(std::min(size, std::max(size * fit, smallestLetters))));
    const QString shown = QFontMetricsF(font).elidedText(flat, Qt::ElideMiddle, box.width());
    if (shown != flat)
        m_cutWords << text;
    m_painter.setFont(font);
    m_painter.drawText(box, alignment, shown);
}

void Canvas::paragraph(const QRectF& box, const QString& text, const StageFont& lettering) {
    if (text.isEmpty())
        return;
    mention(text);
    constexpr qsizetype longest = 400;
    const QString brief = text.size() > longest ? cutTo(text, longest).simplified() + "…" : text.simplified();
    const int flags = (lettering.alignment | Qt::AlignVCenter).toInt() | Qt::TextWordWrap;
    double size = lettering.size;
    const auto overflows = [&] {
        const QRectF needed = QFontMetricsF(fontOf(lettering, size)).boundingRect(box, flags, brief);
        return needed.height() > box.height() || needed.width() > box.width();
    };
    while (size > 0.45 * lettering.size && overflows())
        size *= 0.92;
    m_painter.setFont(fontOf(lettering, size));
    m_painter.setPen(lettering.colour);
    m_painter.drawText(box, flags, brief);
}

void Canvas::prose(const QRectF& box, const QStringList& paragraphs, const StageFont& lettering) {
    constexpr double smallest = 16;
    constexpr qsizetype longest = 8'000; // more than fits at the smallest size
    mention(paragraphs.join('\n'));
    const QStringList shown = cutTo(paragraphs.join('\n'), longest).split('\n');
    const int flags = lettering.alignment.toInt() | Qt::TextWordWrap;
    double size = lettering.size;
    const auto heightOf = [&](const QString& text) {
        return QFontMetricsF(fontOf(lettering, size)).boundingRect(box, flags, text).height() + size * 0.55;
    };
    const auto whole = [&] {
        double height = -size * 0.55;
        for (const QString& text : shown)
            height += heightOf(text);
        return height;
    };
    while (size > smallest && whole() > box.height())
        size *= 0.95;
    m_painter.setFont(fontOf(lettering, size));
    m_painter.setPen(lettering.colour);
    QRectF rest = inset(box, 0, std::max(0.0, box.height() - whole()) / 2).adjusted(0, 0, 0, size / 2);
    for (qsizetype at = 0; at < shown.size() && rest.height() > 0; ++at) {
        m_painter.drawText(rest, flags, shown[at]);
        cutTop(rest, heightOf(shown[at]));
    }
}

void Canvas::plate(const QRectF& box, const QColor& fill, const QColor& edge, double edgeWidth) {
    const double radius = std::min(14.0, std::min(box.width(), box.height()) / 2);
    m_painter.setPen(edge.isValid() ? QPen(edge, edgeWidth) : QPen(Qt::NoPen));
    m_painter.setBrush(fill);
    m_painter.drawRoundedRect(box, radius, radius);
}

QRectF Canvas::heading(const QString& title, const QString& remark, const QColor& remarkColour) {
    QRectF rest = m_area;
    QRectF top = cutTop(rest, 64, 16);
    line(cutRight(top, top.width() * 0.45, stage::gap), remark, {44, remarkColour, true, Qt::AlignRight, true});
    line(top, title, {54, stage::bright, true, Qt::AlignLeft, true});
    return rest;
}

QRectF cutTop(QRectF& box, double height, double gap) {
    const QRectF strip(box.left(), box.top(), box.width(), height);
    box.setTop(strip.bottom() + gap);
    return strip;
}

QRectF cutBottom(QRectF& box, double height, double gap) {
    const QRectF strip(box.left(), box.bottom() - height, box.width(), height);
    box.setBottom(strip.top() - gap);
    return strip;
}

QRectF cutLeft(QRectF& box, double width, double gap) {
    const QRectF strip(box.left(), box.top(), width, box.height());
    box.setLeft(strip.right() + gap);
    return strip;
}

QRectF cutRight(QRectF& box, double width, double gap) {
    const QRectF strip(box.right() - width, box.top(), width, box.height());
    box.setRight(strip.left() - gap);
    return strip;
}

QRectF inset(const QRectF& box, double across, double down) {
    return box.adjusted(across, down, -across, -down);
}

std::vector<QRectF> tile(const QRectF& box, std::size_t count, QSizeF largest, double gap) {
    std::size_t columns = 1;
    QSizeF cell;
    double best = 0;
    for (std::size_t tried = 1; tried <= count; ++tried) {
        const std::size_t rows = (count + tried - 1) / tried;
        const QSizeF room((box.width() + gap) / static_cast<double>(tried),
                          (box.height() + gap) / static_cast<double>(rows));
        const double fit =
            std::min({room.width() / (largest.width() + gap), room.height() / (largest.height() + gap), 1.0});
        if (fit > best) {
            best = fit;
            columns = tried;
            cell = {room.width(), std::min(room.height(), largest.height() + gap)};
        }
    }
    const double space = std::min(gap, cell.height() / 5);
    std::vector<QRectF> cells;
    for (std::size_t at = 0; at < count; ++at) {
        const std::size_t row = at / columns;
        cells.emplace_back(box.left() + cell.width() * static_cast<double>(at % columns),
                           box.top() + cell.height() * static_cast<double>(row), cell.width() - gap,
                           cell.height() - space);
    }
    return cells;
}

} // namespace warledger
