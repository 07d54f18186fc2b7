#pragma once

#include "core/report/drawing/WarMap.h"

#include <QWidget>

namespace warledger {

/// Shows a part of the war map, to pan and zoom. A position on the map runs from 0 to 1 each way, and a point is in the
/// widget's pixels.
class MapViewport : public QWidget {
    Q_OBJECT
public:
    explicit MapViewport(QWidget* parent = nullptr);

    void setImage(const QImage& image);
    void shareImage(const MapViewport& other);
    const MapView& view() const { return m_view; }
    void setView(MapView view);
    void setKeyShown(bool shown);

    /// Keeps the two at the same zoom and centre.
    void moveWith(MapViewport* other);
    void zoomBy(double factor);
    void showWhole();
    /// Shows that part as large as fits.
    void showPart(QRectF part);
    /// Pans to the position, if it is out of sight.
    void reveal(QPointF position);
    /// Zooms in on the position, and marks and names the place there, if any.
    void goTo(QPointF position, PlaceId place);

    /// The image's height over its width.
    double aspect() const;
    QPoint pointOf(QPointF position) const;
    QPointF positionAt(QPointF point) const;
    WarMap::Hit hitAt(QPointF point) const;
    /// The names and flags that are in sight.
    QStringList labelsInSight() const;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    /// Where the whole image lies. It leaves no gap at an edge unless it is too small to fill the widget.
    QRectF area() const;
    void panBy(QPointF pixels);
    void paintMap(QPainter& painter, WarMap::Hit selected) const;
    /// For showing a change before it is made.
    MapView& editedView();
    void unmarkFound() { m_marksFound = false; }

private:
    const WarMap& drawing() const;
    void zoomAt(QPointF point, double factor);
    void setZoom(double zoom, QPointF centre);

    std::vector<QImage> m_images; ///< each half the size of the one before, so that a large map shrinks smoothly
    MapView m_view;
    double m_zoom = 1;
    QPointF m_centre{0.5, 0.5};
    MapViewport* m_twin = nullptr;
    PlaceId m_found;
    bool m_marksFound = false;
    bool m_showsKey = false;

    // The drawing has the image's corner at its origin and reaches past the widget, so that panning seldom renews it.
    mutable std::optional<MapCache> m_cache;
    mutable std::optional<WarMap> m_drawing;
    mutable QSizeF m_drawnSize;
    mutable QRectF m_drawnPart;
};

} // namespace warledger
