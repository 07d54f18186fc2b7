#pragma once

#include "core/report/drawing/Sketch.h"

#include <QHash>
#include <QImage>

#include <functional>

namespace warledger {

/// What is slow to work out about a map's marks and labels, kept from one painting to the next. It serves one ink.
class MapCache {
public:
    /// With a `pixelRatio`, stamp() keeps pictures, which suits a widget. Without, it draws afresh, which suits paper.
    explicit MapCache(Ink ink, double pixelRatio = 0) : m_ink(std::move(ink)), m_pixelRatio(pixelRatio) {}

    const Ink& ink() const { return m_ink; }
    double pixelRatio() const { return m_pixelRatio; }
    double widthOf(const QString& text, const Lettering& lettering);
    /// Has `draw` paint something that stays inside `area`. Things with the same key must look the same.
    void stamp(QPainter& painter, const QString& key, QRectF area, const std::function<void(const Sketch&)>& draw);

private:
    Ink m_ink;
    double m_pixelRatio;
    QHash<std::pair<QString, int>, double> m_widths;
    QHash<QString, QImage> m_stamps;
};

} // namespace warledger
