#include "core/report/drawing/MapCache.h"

#include <cmath>

namespace warledger {

double MapCache::widthOf(const QString& text, const Lettering& lettering) {
    constexpr qsizetype mostWidths = 100'000;
    const std::pair key(text, qRound(lettering.scale * (lettering.bold ? -100 : 100)));
    if (const auto known = m_widths.constFind(key); known != m_widths.constEnd())
        return *known;
    if (m_widths.size() >= mostWidths)
        m_widths.clear();
    return m_widths[key] = warledger::widthOf(m_ink, text, lettering);
}

void MapCache::stamp(QPainter& painter, const QString& key, QRectF area,
                     const std::function<void(const Sketch&)>& draw) {
    constexpr qsizetype mostStamps = 3'000;
    if (m_pixelRatio <= 0)
        return draw(Sketch(painter, m_ink));
    // An outline lies half outside its shape.
    const QPointF margin(2, 2);
    if (m_stamps.size() >= mostStamps)
        m_stamps.clear();
    QImage& image = m_stamps[key];
    if (image.isNull()) {
        image = QImage(qCeil((area.width() + 2 * margin.x()) * m_pixelRatio),
                       qCeil((area.height() + 2 * margin.y()) * m_pixelRatio), QImage::Format_ARGB32_Premultiplied);
        image.setDevicePixelRatio(m_pixelRatio);
        image.fill(Qt::transparent);
        QPainter own(&image);
        own.translate(margin - area.topLeft());
        draw(Sketch(own, m_ink));
    }
    painter.drawImage(QPointF(((area.topLeft() - margin) * m_pixelRatio).toPoint()) / m_pixelRatio, image);
}

} // namespace warledger
