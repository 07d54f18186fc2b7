#pragma once

#include "core/report/drawing/MapCache.h"
#include "core/view/MapView.h"

namespace warledger {

/// The scale of a map, and what the marks in one part of it mean, set in rows. It lists only what that part shows.
class MapKey {
public:
    /// `part` runs from 0 to 1 each way. The whole picture is drawn `pictureWidth` wide, and the key `width` wide.
    MapKey(const MapView& view, MapCache& cache, QRectF part, double pictureWidth, double width);

    double height() const;
    void paint(QPainter& painter, QPointF corner) const;
    /// What each entry says, in order.
    QStringList texts() const;
    /// How long the scale's bar is drawn, or 0 for a map without a scale.
    double barWidth() const { return m_barWidth; }

private:
    struct Entry {
        QString text;
        double sampleWidth = 0;
        std::function<void(QPainter&, QRectF)> paintSample;
        QRectF area; ///< of the sample and the text
    };
    void addScale(const MapView& view, double pictureWidth, double width);
    void addMark(const QString& text, const MapView::Site& sample);
    void addLine(const QString& text, const QPen& pen);
    void flow(double width, std::size_t firstFaction);

    MapCache& m_cache;
    std::vector<Entry> m_entries;
    double m_barWidth = 0;
};

} // namespace warledger
