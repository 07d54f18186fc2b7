#pragma once

// The strokes that all drawings share. They keep to what PDF and SVG render alike: no clipping and no patterns.

#include "core/report/drawing/Ink.h"

#include <QPainter>
#include <QStringList>

namespace warledger {

enum class Symbol : quint8 {
    Flag,
    Swords,
    Cross,
    Plus,
    Star,
    Target,
    Shield,
    BrokenShield,
    Back,
    Flight,
    Rise,
    Out,
    Dot,
    Won,
    Drawn,
    Lost
};

struct Lettering {
    QColor colour; ///< the ink's text colour, unless given
    double scale = 1;
    bool bold = false;
};

/// The text with curly quotes and apostrophes. Feet and inches, as in 5'10", stay straight.
QString curled(QString text);
QFont fontOf(const Ink& ink, const Lettering& lettering);
double widthOf(const Ink& ink, const QString& text, const Lettering& lettering = {});

/// A Sketch draws text and symbols with one painter and one ink. It leaves the painter's state as it found it.
class Sketch {
public:
    Sketch(QPainter& painter, const Ink& ink);
    ~Sketch();
    Q_DISABLE_COPY_MOVE(Sketch)

    QPainter& painter() const { return m_painter; }

    /// Draws one line of text, centred vertically. Text that is too wide is shrunk somewhat, and then cut short.
    void text(QRectF area, const QString& text, Qt::Alignment align, const Lettering& lettering = {}) const;
    /// Draws left-aligned text on as many lines as the area has room for.
    void wrapped(QRectF area, const QString& text, const Lettering& lettering = {}) const;
    /// Returns the first of the wordings that fits the width uncut, or an empty string.
    QString fitting(const QStringList& wordings, double width, const Lettering& lettering = {}) const;
    /// Draws a symbol, and beside it the first wording that fits, in the middle of the area.
    void caption(QRectF area, Symbol symbol, const QColor& colour, const QStringList& wordings,
                 const Lettering& lettering) const;
    /// Draws a legend: the symbols and their meanings in a row.
    void key(QRectF area, const std::vector<std::pair<Symbol, QString>>& entries) const;

    void symbol(Symbol symbol, QPointF centre, double size, const QColor& colour) const;
    void die(QRectF area, int face, const QColor& colour, bool filled) const;
    void box(QRectF area, const QColor& fill, const QColor& outline = {}, double radius = 0) const;
    void hatch(QRectF area, const QColor& colour) const;
    void line(QPointF from, QPointF to, const QColor& colour, double weight = 1,
              Qt::PenStyle style = Qt::SolidLine) const;
    /// Returns a pen whose width is `weight` hairlines. A hairline grows with the font size.
    QPen pen(const QColor& colour, double weight = 1, Qt::PenStyle style = Qt::SolidLine) const;

private:
    QPainter& m_painter;
    const Ink& m_ink;
};

} // namespace warledger
