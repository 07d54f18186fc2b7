#pragma once

#include "core/campaign/war/RouteDrawing.h"
#include "ui/campaign/MapViewport.h"

class QMimeData;

namespace warledger {

/// The war map, to drag places and armies on and to draw routes on. It only asks for changes: see its signals.
class MapCanvas : public MapViewport {
    Q_OBJECT
public:
    explicit MapCanvas(QWidget* parent = nullptr);

    /// The place that the arrow keys move.
    void selectPlace(PlaceId place);
    /// The route whose bends can be dragged.
    void selectRoute(RouteId route);
    /// The map can then only be panned and zoomed.
    void setReadOnly(bool readOnly);
    enum class Tool : quint8 { Hand, Ruler, Route };
    /// The ruler lasts for one drag. Routes are drawn until Escape.
    void setTool(Tool tool);
    /// Begins a route at that place or junction.
    void drawFrom(PlaceId end);

    /// For dragging one of the two here from a list.
    static QMimeData* dragData(PlaceId place, ArmyId army);
    static QString mimeType();

signals:
    void placeChosen(warledger::PlaceId place);
    void routeChosen(warledger::RouteId route);
    /// For a junction too.
    void placeMoved(warledger::PlaceId place, QPointF position);
    void armyMoved(warledger::ArmyId army, warledger::PlaceId place);
    void newPlaceRequested(QPointF position);
    void measured(QPointF from, QPointF to);
    /// With `goesOn`, the next route is to begin where this one ends: see drawFrom().
    void routeDrawn(const warledger::RouteEnd& from, const warledger::Path& bends, const warledger::RouteEnd& to,
                    bool goesOn);
    void routeBent(warledger::RouteId route, const warledger::Path& bends);
    void routeRemovalRequested(warledger::RouteId route);
    void toolChanged(warledger::MapCanvas::Tool tool);
    void battleOpened(warledger::BattleId battle);
    void armyOpened(warledger::ArmyId army);
    /// The GM has begun to type a name.
    void nameTyped(const QString& start);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Drag {
        enum Of : quint8 { Map, End, Flag, Bend, NewBend, Ruler, NewRoute };
        Of of = Map;
        WarMap::Hit held;
        QPointF from;
        std::size_t bend = 0; ///< a position in the selected route's path
        bool begun = false;
    };

    std::optional<QPointF> positionOf(PlaceId end) const;
    const MapView::Way* selectedWay() const;
    /// The place or junction within that many ems, or none.
    PlaceId endNear(QPointF point, double ems, bool withJunctions) const;
    /// The place that an army dropped here would go to, or none.
    PlaceId placeNear(QPointF point) const;
    /// What a route would join here. Nothing on open ground.
    std::optional<RouteEnd> routeEndAt(QPointF point) const;
    /// The selected route's bend at that point, or 0.
    std::size_t bendAt(QPointF point) const;

    Drag dragFrom(QPointF point) const;
    void follow(Drag& drag, QPointF step);
    void finish(const Drag& drag);
    void showEndAt(PlaceId end, QPointF position);
    void clickWhileDrawing();
    void finishRoute(const RouteEnd& to, bool goesOn);
    bool takeRouteKey(int key);
    void paintHandles(QPainter& painter) const;
    void paintLine(QPainter& painter) const;

    WarMap::Hit m_selected;
    Tool m_tool = Tool::Hand;
    bool m_readOnly = false;
    std::optional<Drag> m_drag;
    QPointF m_pointer;
    // The route that is being drawn
    std::optional<RouteEnd> m_start;
    Path m_bends;
};

} // namespace warledger
