#pragma once

#include "core/report/drawing/WarMap.h"

#include <QWidget>

class QMimeData;

namespace warledger {

/// The war map, to pan and zoom, and to drag places and armies on. It only asks for changes: see its signals.
class MapCanvas : public QWidget {
    Q_OBJECT
public:
    explicit MapCanvas(QWidget* parent = nullptr);

    void setImage(const QImage& image);
    void setView(MapView view);
    /// The place that the arrow keys move.
    void selectPlace(PlaceId place);
    /// The map can then only be panned and zoomed.
    void setReadOnly(bool readOnly);
    void zoomBy(double factor);
    void showWhole();
    enum class Tool : quint8 { Hand, Ruler, Route };
    /// For the next drag only. Escape puts it down.
    void setTool(Tool tool);
    /// The image's height over its width.
    double aspect() const;
    /// Where a position on the map, from 0 to 1 each way, lies in the widget.
    QPoint pointOf(QPointF position) const;
    WarMap::Hit hitAt(QPointF point) const;
    QSize minimumSizeHint() const override;

    /// For dragging one of the two here from a list.
    static QMimeData* dragData(PlaceId place, ArmyId army);
    static QString mimeType();

signals:
    void placeChosen(warledger::PlaceId place);
    void placeMoved(warledger::PlaceId place, QPointF position);
    void armyMoved(warledger::ArmyId army, warledger::PlaceId place);
    void newPlaceRequested(QPointF position);
    void measured(QPointF from, QPointF to);
    void routeDrawn(warledger::PlaceId from, warledger::PlaceId to);
    void toolChanged(warledger::MapCanvas::Tool tool);
    void battleOpened(warledger::BattleId battle);
    void armyOpened(warledger::ArmyId army);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Drag {
        WarMap::Hit held; ///< nothing, for a pan
        QPointF from;
        QPointF at;
        bool begun = false;
    };

    QRectF area() const;
    WarMap drawing() const;
    QPointF positionAt(QPointF point) const;
    MapView::Site* siteOf(PlaceId place);
    /// The place that an army dropped here would go to, or none.
    PlaceId placeNear(QPointF point) const;
    void zoomAt(QPointF point, double factor);
    void panBy(QPointF pixels);

    std::vector<QImage> m_images; ///< each half the size of the one before, so that a large map shrinks smoothly
    MapView m_view;
    double m_zoom = 1;
    QPointF m_centre{0.5, 0.5};
    PlaceId m_selected;
    Tool m_tool = Tool::Hand;
    bool m_readOnly = false;
    std::optional<Drag> m_drag;
};

} // namespace warledger
