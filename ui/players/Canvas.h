#pragma once

#include "core/report/drawing/Ink.h"

#include <QRectF>
#include <QStringList>

#include <vector>

class QPainter;

namespace warledger {

/// The player screen is dark in both themes, as it hangs in a dim room or goes through a projector.
namespace stage {
constexpr QColor night{0x14, 0x12, 0x11};
constexpr QColor panel{0x22, 0x1e, 0x1b, 0xc8};
constexpr QColor bright{0xf6, 0xef, 0xe2};
constexpr QColor muted{0xb5, 0xab, 0x9c};
constexpr QColor gold{0xf0, 0xbe, 0x55};
constexpr QColor blood{0xff, 0x77, 0x66};
constexpr QColor green{0x8f, 0xd6, 0x8a};
constexpr double margin = 48;
constexpr double gap = 24;
constexpr double hosts = 52; ///< what the ranks along the foot take of the area
} // namespace stage

struct StageFont {
    double size = 36;
    QColor colour = stage::bright;
    bool bold = false;
    Qt::Alignment alignment = Qt::AlignLeft;
    bool serif = false; ///< for names and story, and not for figures
};

/// A surface of at least 1600 by 1080 units, scaled to its window, so that one layout serves every display.
class Canvas {
public:
    Canvas(QPainter& painter, QSizeF window, const QFont& font);

    QPainter& painter() const { return m_painter; }
    /// Inside the margins.
    QRectF area() const { return m_area; }
    QRectF window() const { return m_window; }
    Ink ink(int size) const;
    /// An army's colour, light enough for the dark.
    QColor legible(const QColor& colour) const { return ink(1).legible(colour); }

    /// One line, in the middle of the box's height. To fit, it shrinks or takes a second line. Only then is it cut.
    void line(const QRectF& box, const QString& text, const StageFont& lettering);
    /// The same, wrapped.
    void paragraph(const QRectF& box, const QString& text, const StageFont& lettering);
    /// Paragraphs of any length, as large as lets them all fit.
    void prose(const QRectF& box, const QStringList& paragraphs, const StageFont& lettering);
    void plate(const QRectF& box, const QColor& fill, const QColor& edge = {}, double edgeWidth = 4);
    /// The page's heading, with a remark at the right. Returns the area under it.
    QRectF heading(const QString& title, const QString& remark, const QColor& remarkColour = stage::gold);

    /// Records words that a drawing paints by itself.
    void mention(const QString& text) { m_words.append(text); }
    /// Everything written so far, whole.
    const QStringList& words() const { return m_words; }
    /// Those that could not be written whole.
    const QStringList& cutWords() const { return m_cutWords; }

private:
    QFont fontOf(const StageFont& lettering, double size) const;

    QPainter& m_painter;
    QFont m_font;
    QRectF m_window;
    QRectF m_area;
    QStringList m_words;
    QStringList m_cutWords;
};

/// Cuts a strip off a box, with a gap after it, and returns the strip.
QRectF cutTop(QRectF& box, double height, double gap = 0);
QRectF cutBottom(QRectF& box, double height, double gap = 0);
QRectF cutLeft(QRectF& box, double width, double gap = 0);
QRectF cutRight(QRectF& box, double width, double gap = 0);
QRectF inset(const QRectF& box, double across, double down);

/// Equal cells, row by row, in whichever number of columns makes them largest for their shape.
std::vector<QRectF> tile(const QRectF& box, std::size_t count, QSizeF largest, double gap);

} // namespace warledger
