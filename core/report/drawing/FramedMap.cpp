#include "core/report/drawing/FramedMap.h"

#include "core/report/drawing/MapKey.h"
#include "core/report/drawing/MapMarks.h"
#include "core/report/drawing/WarMap.h"

#include <QPaintEngine>

namespace warledger {
namespace {

constexpr QRectF wholeMap(0, 0, 1, 1);
constexpr double keyGap = 0.5; // ems

QSizeF shapeOf(const MapView& view, const QImage& picture) {
    if (!picture.isNull())
        return picture.size();
    return view.extent.isEmpty() ? QSizeF(4, 3) : view.extent;
}

/// Gives the part at least that size, around the same middle as far as the map's edges allow.
QRectF enlarged(QRectF part, QSizeF least) {
    const QSizeF size = part.size().expandedTo(least).boundedTo({1, 1});
    return {{std::clamp(part.center().x() - size.width() / 2, 0.0, 1 - size.width()),
             std::clamp(part.center().y() - size.height() / 2, 0.0, 1 - size.height())},
            size};
}

struct MapFrame {
    QRectF part;
    QRectF box; ///< where the part is drawn

    /// Where the whole picture would lie.
    QRectF area() const {
        const QSizeF size(box.width() / part.width(), box.height() / part.height());
        return {box.topLeft() - QPointF(part.left() * size.width(), part.top() * size.height()), size};
    }
};

QSizeF sizeOf(QRectF part, QSizeF shape) {
    return {part.width() * shape.width(), part.height() * shape.height()};
}

MapFrame frameIn(QRectF room, QRectF part, QSizeF shape) {
    part = enlarged(part, {0.005, 0.005});
    const QSizeF wanted = room.size().scaled(sizeOf(part, shape), Qt::KeepAspectRatioByExpanding);
    part = enlarged(part, {wanted.width() / shape.width(), wanted.height() / shape.height()});
    return {part, WarMap::fitted(sizeOf(part, shape), room)};
}

void paintPicture(QPainter& painter, const Ink& ink, const MapFrame& frame, const QImage& picture) {
    const Sketch sketch(painter, ink);
    const QRectF pixels(pointIn(picture.rect(), frame.part.topLeft()), sizeOf(frame.part, picture.size()));
    if (picture.isNull()) {
        sketch.box(frame.box, QColor(0xf1, 0xec, 0xe0));
    } else if (painter.paintEngine()->type() == QPaintEngine::Raster) {
        painter.drawImage(frame.box, picture, pixels);
    } else {
        // An SVG file would hold the whole picture, and show it in place of the part.
        painter.drawImage(frame.box,
                          picture.copy(QRect(pixels.toRect().topLeft(), pixels.toRect().size().expandedTo({1, 1}))));
    }
    sketch.box(frame.box, {}, ink.muted);
}

} // namespace

QRectF partAround(const MapView& view, const QPolygonF& points) {
    constexpr std::size_t leastPlaces = 12;
    if (points.isEmpty())
        return wholeMap;
    const QRectF tight = points.boundingRect();
    std::vector<double> distances;
    for (const MapView::Site& site : view.places) {
        const QPointF off = site.position - tight.center();
        distances.push_back(std::max(std::abs(off.x()), std::abs(off.y())));
    }
    std::ranges::sort(distances);
    const double reach = distances.empty() ? 0.5 : distances[std::min(leastPlaces, distances.size()) - 1];
    const double least = std::max(0.12, 2.3 * reach);
    const double margin = 0.3 * std::max(tight.width(), tight.height());
    const QRectF part = enlarged(tight, (tight.size() + QSizeF(margin, margin)).expandedTo({least, least}));
    // Trimming a little off the picture would gain nothing, and spoil its border.
    return part.width() * part.height() > 0.6 ? wholeMap : part;
}

QRectF theatreOf(const MapView& view) {
    QPolygonF points;
    for (const MapView::Site& site : view.places) {
        if (site.isAtWar())
            points << site.position;
        for (const MapView::Force& army : site.armies)
            std::ranges::copy(army.way, std::back_inserter(points));
    }
    return partAround(view, points);
}

QRectF paintFramedMap(QPainter& painter, const Ink& ink, QRectF box, const MapView& view, const QImage& picture,
                      QRectF part) {
    MapCache cache(ink);
    // The key lists what is shown, and what is shown depends on the room that the key leaves.
    const double top = box.top();
    for (double keyRoom = 0;;) {
        if (box.width() < 1 || box.height() - keyRoom < 1)
            return {};
        const MapFrame frame = frameIn(box.adjusted(0, 0, 0, -keyRoom), part, shapeOf(view, picture));
        const double keyWidth = std::max(frame.box.width(), std::min(box.width(), 30 * ink.em()));
        const MapKey key(view, cache, frame.part, frame.area().width(), keyWidth);
        if (const double needed = key.height() + keyGap * ink.em(); key.height() > 0 && needed > keyRoom) {
            keyRoom = needed;
            continue;
        }
        const WarMap map(view, cache, frame.area(), frame.box);
        // A mark at the picture's edge stands out of it, and must not touch a heading above the box.
        double highest = top;
        for (const MapLayout::Mark& mark : map.layout().marks)
            highest = std::min(highest, mark.at.y() - reachOf(*mark.site, mark.hidesArmies) * ink.em());
        if (highest < top) {
            box.setTop(box.top() + std::max(top - highest, 0.5 * ink.em()));
            continue;
        }
        paintPicture(painter, ink, frame, picture);
        map.paint(painter, frame.box);
        key.paint(painter, {box.center().x() - keyWidth / 2, frame.box.bottom() + keyGap * ink.em()});
        return frame.part;
    }
}

void paintBareMap(QPainter& painter, const Ink& ink, QRectF box, const MapView& view, const QImage& picture,
                  QRectF part) {
    MapCache cache(ink);
    const MapFrame frame = frameIn(box, part, shapeOf(view, picture));
    paintPicture(painter, ink, frame, picture);
    WarMap(view, cache, frame.area(), frame.box).paint(painter, frame.box);
}

double framedMapHeight(const Ink& ink, double width, const MapView& view, const QImage& picture, QRectF part) {
    const QSizeF shape = shapeOf(view, picture);
    const QSizeF size = sizeOf(enlarged(part, {0.005, 0.005}), shape);
    const double height = width * std::clamp(size.height() / size.width(), 0.5, 1.0);
    const MapFrame frame = frameIn({0, 0, width, height}, part, shape);
    MapCache cache(ink);
    return frame.box.height() + keyGap * ink.em() + 0.01 +
           MapKey(view, cache, frame.part, frame.area().width(), frame.box.width()).height();
}

} // namespace warledger
