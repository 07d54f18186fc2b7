#include "core/report/drawing/Sketch.h"

#include <QFontMetricsF>
#include <QPainterPath>
#include <QTextLayout>

#include <QRegularExpression>
#include <cmath>
#include <numbers>

namespace warledger {

namespace {

double luminance(const QColor& colour) {
    const auto linear = [](float channel) { return std::pow(static_cast<double>(channel), 2.2); };
    return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
}

double contrast(const QColor& a, const QColor& b) {
    const double first = luminance(a) + 0.05;
    const double second = luminance(b) + 0.05;
    return std::max(first, second) / std::min(first, second);
}

QColor mixed(const QColor& base, const QColor& other, double share) {
    const auto mix = [share](int from, int to) { return qRound(from + (to - from) * share); };
    return {mix(base.red(), other.red()), mix(base.green(), other.green()), mix(base.blue(), other.blue())};
}

/// In a square from −1 to 1.
struct Shape {
    QPainterPath filled;
    QPainterPath stroked;
};

QPainterPath through(const QList<QPointF>& points, bool closed = false) {
    QPainterPath path;
    path.addPolygon(QPolygonF(points));
    if (closed)
        path.closeSubpath();
    return path;
}

QPainterPath strokes(const QList<QList<QPointF>>& lines) {
    QPainterPath path;
    for (const QList<QPointF>& line : lines)
        path.addPath(through(line));
    return path;
}

QPainterPath circle(double radius) {
    QPainterPath path;
    path.addEllipse(QPointF(), radius, radius);
    return path;
}

QPainterPath shield() {
    QPainterPath path({-0.75, -0.85});
    path.lineTo(0.75, -0.85);
    path.cubicTo(0.8, 0.2, 0.5, 0.65, 0, 0.95);
    path.cubicTo(-0.5, 0.65, -0.8, 0.2, -0.75, -0.85);
    return path;
}

QPainterPath star() {
    QList<QPointF> points;
    for (int point = 0; point < 10; ++point) {
        const double angle = point * std::numbers::pi / 5;
        points << QPointF(std::sin(angle), -std::cos(angle)) * (point % 2 == 0 ? 1.05 : 0.45);
    }
    return through(points, true);
}

Shape shapeOf(Symbol symbol) {
    switch (symbol) {
    case Symbol::Flag:
        return {through({{-0.6, -0.95}, {0.95, -0.4}, {-0.6, 0.15}}, true), through({{-0.6, -0.9}, {-0.6, 0.9}})};
    case Symbol::Swords:
        return {{},
                strokes({{{-0.85, 0.85}, {0.85, -0.85}},
                         {{0.85, 0.85}, {-0.85, -0.85}},
                         {{-0.8, 0.2}, {-0.2, 0.8}},
                         {{0.8, 0.2}, {0.2, 0.8}}})};
    case Symbol::Cross: return {{}, strokes({{{0, -0.9}, {0, 0.9}}, {{-0.55, -0.35}, {0.55, -0.35}}})};
    case Symbol::Plus: {
        QPainterPath path = strokes({{{0, -0.45}, {0, 0.45}}, {{-0.45, 0}, {0.45, 0}}});
        path.addPath(circle(0.9));
        return {{}, path};
    }
    case Symbol::Star: return {star(), {}};
    case Symbol::Target: return {circle(0.38), circle(0.85)};
    case Symbol::Shield: return {shield(), {}};
    case Symbol::BrokenShield: {
        QPainterPath path = shield();
        path.addPath(through({{0.15, -0.85}, {-0.15, -0.25}, {0.2, 0.1}, {0, 0.9}}));
        return {{}, path};
    }
    case Symbol::Back: return {{}, strokes({{{0.85, 0}, {-0.8, 0}}, {{-0.15, -0.65}, {-0.8, 0}, {-0.15, 0.65}}})};
    case Symbol::Flight:
        return {{}, strokes({{{-0.1, -0.7}, {-0.8, 0}, {-0.1, 0.7}}, {{0.75, -0.7}, {0.05, 0}, {0.75, 0.7}}})};
    case Symbol::Rise: return {{}, strokes({{{0, 0.85}, {0, -0.8}}, {{-0.65, -0.15}, {0, -0.8}, {0.65, -0.15}}})};
    case Symbol::Out: return {{}, strokes({{{-0.7, -0.7}, {0.7, 0.7}}, {{0.7, -0.7}, {-0.7, 0.7}}})};
    case Symbol::Dot: return {circle(0.42), {}};
    case Symbol::Won: return {through({{0, -1}, {1, 0.75}, {-1, 0.75}}, true), {}};
    case Symbol::Drawn: return {{}, through({{-0.62, -0.62}, {0.62, -0.62}, {0.62, 0.62}, {-0.62, 0.62}}, true)};
    case Symbol::Lost: return {{}, through({{0, 0.9}, {0.85, -0.6}, {-0.85, -0.6}}, true)};
    }
    return {};
}

} // namespace

Ink Ink::screen(const QColor& background, const QColor& text, const QColor& accent, QFont font, int pixelSize) {
    font.setPixelSize(std::max(1, pixelSize));
    Ink ink{background, text, mixed(background, text, 0.7), mixed(background, text, 0.2), accent, {}, font};
    ink.bad = ink.legible(QColor(0xb0, 0x2a, 0x20));
    return ink;
}

Ink Ink::paper(int pixelSize) {
    QFont font;
    // Unhinted type is as wide on a printer as in the preview.
    font.setHintingPreference(QFont::PreferNoHinting);
    // Any spacing turns ligatures off, and a search for "field" does not find a ligature.
    font.setLetterSpacing(QFont::AbsoluteSpacing, 1.0 / 64);
    return screen(Qt::white, QColor(0x16, 0x14, 0x12), QColor(0x7a, 0x2e, 0x1d), font, pixelSize);
}

QColor Ink::legible(const QColor& colour) const {
    QColor result = colour.isValid() ? colour : text;
    for (int step = 0; step < 12 && contrast(result, background) < 4.5; ++step)
        result = mixed(result, isDark() ? Qt::white : Qt::black, 0.1);
    return result;
}

QColor Ink::tint(const QColor& colour, double share) const {
    return mixed(background, colour, share);
}

QString curled(QString text) {
    if (!text.contains('"') && !text.contains('\''))
        return text;
    // An apostrophe at the start of a word, as in 'tis, opens a quotation only if another closes it.
    static const QRegularExpression openingSingle(R"~((?<![^\s(\[—–"“])'(?=\S(?:.*\S)?'(?!\p{L})))~");
    static const QRegularExpression openingDouble(R"~((?<![^\s(\[—–‘])"(?=\S))~");
    static const QRegularExpression closingDouble(R"~((?<!\d'\d|\d'\d\d)")~");
    static const QRegularExpression apostrophe(R"((?<!\d)'|'(?!\d))");
    return text.replace(openingSingle, "‘")
        .replace(openingDouble, "“")
        .replace(closingDouble, "”")
        .replace(apostrophe, "’");
}

QFont fontOf(const Ink& ink, const Lettering& lettering) {
    QFont font = ink.font;
    font.setPixelSize(std::max(1, qRound(ink.em() * lettering.scale)));
    font.setBold(lettering.bold);
    return font;
}

double widthOf(const Ink& ink, const QString& text, const Lettering& lettering) {
    return text.isEmpty() ? 0 : QFontMetricsF(fontOf(ink, lettering)).horizontalAdvance(text);
}

Sketch::Sketch(QPainter& painter, const Ink& ink) : m_painter(painter), m_ink(ink) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
}

Sketch::~Sketch() {
    m_painter.restore();
}

void Sketch::text(QRectF area, const QString& text, Qt::Alignment align, const Lettering& lettering) const {
    if (text.isEmpty())
        return;
    QFont font = fontOf(m_ink, lettering);
    QFontMetricsF metrics(font);
    QString shown = m_ink.curlsQuotes ? curled(text.simplified()) : text.simplified();
    double width = metrics.horizontalAdvance(shown);
    if (width > area.width() + 1) {
        constexpr double smallest = 0.7;
        font.setPixelSize(
            std::max(1, static_cast<int>(font.pixelSize() * std::max(smallest, 0.98 * area.width() / width))));
        metrics = QFontMetricsF(font);
        shown = metrics.elidedText(shown, Qt::ElideRight, area.width());
        width = metrics.horizontalAdvance(shown);
    }
    const double slack = area.width() - width;
    const double x = area.left() + (align & Qt::AlignRight ? slack : align & Qt::AlignHCenter ? slack / 2 : 0);
    m_painter.setFont(font);
    m_painter.setPen(lettering.colour.isValid() ? lettering.colour : m_ink.text);
    m_painter.drawText(QPointF(x, area.center().y() + font.pixelSize() * 0.36), shown);
}

void Sketch::wrapped(QRectF area, const QString& text, const Lettering& lettering) const {
    const double pitch = m_ink.em() * lettering.scale * 1.22;
    const int most = std::max(1, static_cast<int>(area.height() / pitch));
    const QString whole = text.simplified();
    QTextLayout layout(whole, fontOf(m_ink, lettering));
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid() && lines.size() < most; line = layout.createLine()) {
        line.setLineWidth(area.width());
        lines << whole.mid(line.textStart(), lines.size() + 1 == most ? -1 : line.textLength());
    }
    layout.endLayout();
    double y = area.center().y() - static_cast<double>(lines.size()) * pitch / 2;
    for (const QString& line : std::as_const(lines)) {
        this->text({area.left(), y, area.width(), pitch}, line, Qt::AlignLeft, lettering);
        y += pitch;
    }
}

QString Sketch::fitting(const QStringList& wordings, double width, const Lettering& lettering) const {
    if (width < m_ink.em() * 0.4)
        return {};
    for (const QString& wording : wordings) {
        if (widthOf(m_ink, wording, lettering) <= width)
            return wording;
    }
    return {};
}

void Sketch::caption(QRectF area, Symbol symbol, const QColor& colour, const QStringList& wordings,
                     const Lettering& lettering) const {
    const double size = std::min({m_ink.em() * 0.85, area.width() * 0.9, area.height() * 0.9});
    const double gap = m_ink.em() * 0.3;
    const QString words = fitting(wordings, area.width() - size - 2 * gap, lettering);
    const double width = words.isEmpty() ? 0 : gap + widthOf(m_ink, words, lettering);
    const double left = area.center().x() - (size + width) / 2;
    this->symbol(symbol, {left + size / 2, area.center().y()}, size, colour);
    text({left + size + gap, area.top(), width, area.height()}, words, Qt::AlignLeft, lettering);
}

void Sketch::key(QRectF area, const std::vector<std::pair<Symbol, QString>>& entries) const {
    const Lettering small{m_ink.muted, 0.85};
    const double em = m_ink.em();
    double x = area.left();
    for (const auto& [mark, meaning] : entries) {
        const double width = widthOf(m_ink, meaning, small);
        if (x + em + width > area.right())
            break;
        symbol(mark, {x + em * 0.4, area.center().y()}, em * 0.75, m_ink.muted);
        text({x + em * 1.05, area.top(), width, area.height()}, meaning, Qt::AlignLeft, small);
        x += width + em * 2;
    }
}

void Sketch::symbol(Symbol symbol, QPointF centre, double size, const QColor& colour) const {
    const Shape shape = shapeOf(symbol);
    const QTransform place = QTransform::fromTranslate(centre.x(), centre.y()).scale(size / 2, size / 2);
    if (!shape.filled.isEmpty())
        m_painter.fillPath(place.map(shape.filled), colour);
    if (symbol == Symbol::Lost || symbol == Symbol::Drawn)
        m_painter.fillPath(place.map(shape.stroked), m_ink.background);
    const double weight = symbol == Symbol::Cross || symbol == Symbol::Out || symbol == Symbol::Flight ? 0.18 : 0.125;
    if (!shape.stroked.isEmpty())
        m_painter.strokePath(place.map(shape.stroked),
                             QPen(colour, size * weight, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void Sketch::die(QRectF area, int face, const QColor& colour, bool filled) const {
    box(area, filled ? colour : m_ink.background, filled ? colour : m_ink.muted, area.width() * 0.2);
    text(area, QString::number(face), Qt::AlignHCenter,
         {filled ? m_ink.background : m_ink.muted, area.height() * 0.72 / m_ink.em(), filled});
}

void Sketch::box(QRectF area, const QColor& fill, const QColor& outline, double radius) const {
    m_painter.setPen(outline.isValid() ? pen(outline) : QPen(Qt::NoPen));
    m_painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush(Qt::NoBrush));
    if (radius > 0)
        m_painter.drawRoundedRect(area, radius, radius);
    else
        m_painter.drawRect(area);
}

void Sketch::hatch(QRectF area, const QColor& colour) const {
    const double pitch = m_ink.em() * 0.38;
    // Stripes lie on one grid, so that neighbouring areas join up.
    const int first = qCeil((area.left() + area.top()) / pitch);
    const int last = qFloor((area.right() + area.bottom()) / pitch);
    QPainterPath path;
    for (int stripe = first; stripe <= last; ++stripe) {
        const double sum = stripe * pitch;
        const double from = std::max(area.left(), sum - area.bottom());
        const double to = std::min(area.right(), sum - area.top());
        path.moveTo(from, sum - from);
        path.lineTo(to, sum - to);
    }
    m_painter.strokePath(path, pen(colour, 0.9));
}

void Sketch::line(QPointF from, QPointF to, const QColor& colour, double weight, Qt::PenStyle style) const {
    m_painter.setPen(pen(colour, weight, style));
    m_painter.drawLine(from, to);
}

QPen Sketch::pen(const QColor& colour, double weight, Qt::PenStyle style) const {
    return {colour, weight * m_ink.em() / 14, style, Qt::FlatCap, Qt::RoundJoin};
}

} // namespace warledger
