#pragma once

#include "core/report/drawing/MapLayout.h"

namespace warledger {

/// The routes, places, armies and battles of one day, laid out for one size of the GM's picture. Marks and names keep
/// their size at any zoom. For a whole figure, with the picture, a key and a scale, see FramedMap.h.
/// It refers to the view and the cache, which must outlive it.
class WarMap {
public:
    /// See MapLayout::of().
    WarMap(const MapView& view, MapCache& cache, QRectF area, QRectF bounds, PlaceId wanted = {});

    /// Returns the largest rectangle with those proportions that fits in the middle of `room`.
    static QRectF fitted(QSizeF picture, QRectF room);

    struct Hit {
        PlaceId place;   ///< set for a flag and for swords too, unless the army is on the road
        ArmyId army;     ///< for an army's flag
        BattleId battle; ///< for crossed swords: the latest battle there
        RouteId route;   ///< only where there is nothing else
        QString text;    ///< plain, for a tooltip
    };

    /// Paints what reaches into `visible`. Lines end at its edge.
    void paint(QPainter& painter, QRectF visible, const Hit& selected = {}) const;
    Hit hitAt(QPointF point) const;
    const MapLayout& layout() const { return m_layout; }

private:
    void paintRoutes(QPainter& painter, QRectF visible, RouteId selected) const;
    void paintMarches(QPainter& painter, QRectF visible) const;
    QPointF pointOf(const MapView::Rider& courier) const;
    /// Adds the parts of a line on the map that lie in `visible`.
    void addSegments(QList<QLineF>& segments, QPointF start, const std::vector<QPointF>& line, QRectF visible) const;

    const MapView& m_view;
    MapCache& m_cache;
    QRectF m_area;
    MapLayout m_layout;
};

/// Clips a line, as the painter's own clipping is not kept in an SVG file.
std::optional<QLineF> partWithin(const QLineF& line, const QRectF& box);
double distanceTo(const QLineF& segment, QPointF point);

} // namespace warledger
