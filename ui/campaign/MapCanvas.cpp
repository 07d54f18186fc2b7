#include "ui/campaign/MapCanvas.h"

#include "ui/theme/Theme.h"

#include <QApplication>
#include <QMimeData>
#include <QMouseEvent>

namespace warledger {

MapCanvas::MapCanvas(QWidget* parent) : MapViewport(parent) {
    setAcceptDrops(true);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void MapCanvas::selectPlace(PlaceId place) {
    m_selected = {.place = place};
    if (const std::optional<QPointF> position = m_drag ? std::nullopt : positionOf(place))
        reveal(*position);
    update();
}

void MapCanvas::selectRoute(RouteId route) {
    m_selected = {.route = route};
    if (const MapView::Way* way = m_drag ? nullptr : selectedWay())
        reveal(way->path[way->path.size() / 2]);
    update();
}

void MapCanvas::setReadOnly(bool readOnly) {
    if (std::exchange(m_readOnly, readOnly) != readOnly) {
        setTool(Tool::Hand);
        unmarkFound();
    }
}

void MapCanvas::setTool(Tool tool) {
    m_tool = tool;
    m_selected = {};
    drawFrom({});
    setCursor(tool == Tool::Hand ? Qt::ArrowCursor : Qt::CrossCursor);
    if (tool != Tool::Hand)
        setFocus();
    emit toolChanged(tool);
}

void MapCanvas::drawFrom(PlaceId end) {
    const std::optional<QPointF> position = positionOf(end);
    m_start = position ? std::optional(RouteEnd{end, *position}) : std::nullopt;
    m_bends.clear();
    update();
}

std::optional<QPointF> MapCanvas::positionOf(PlaceId end) const {
    if (const auto site = std::ranges::find(view().places, end, &MapView::Site::id); end && site != view().places.end())
        return site->position;
    const auto junction = std::ranges::find(view().junctions, end, &MapView::Fork::id);
    return junction == view().junctions.end() ? std::nullopt : std::optional(junction->position);
}

const MapView::Way* MapCanvas::selectedWay() const {
    const auto way = std::ranges::find(view().routes, m_selected.route, &MapView::Way::id);
    return way == view().routes.end() ? nullptr : &*way;
}

PlaceId MapCanvas::endNear(QPointF point, double ems, bool withJunctions) const {
    const QRectF whole = area();
    PlaceId nearest;
    double least = theme::em(ems);
    const auto search = [&](const auto& ends) {
        for (const auto& end : ends) {
            const QPointF off = pointIn(whole, end.position) - point;
            if (end.id && off.manhattanLength() < 1.5 * least && std::hypot(off.x(), off.y()) < least) {
                least = std::hypot(off.x(), off.y());
                nearest = end.id;
            }
        }
    };
    search(view().places);
    if (withJunctions)
        search(view().junctions);
    return nearest;
}

PlaceId MapCanvas::placeNear(QPointF point) const {
    const PlaceId hit = hitAt(point).place;
    return hit ? hit : endNear(point, 4, false);
}

std::optional<RouteEnd> MapCanvas::routeEndAt(QPointF point) const {
    const WarMap::Hit hit = hitAt(point);
    const PlaceId near = endNear(point, 0.9, true);
    if (const PlaceId end = near ? near : hit.place)
        return RouteEnd{end, *positionOf(end)};
    return hit.route ? std::optional(RouteEnd{{}, positionAt(point), true}) : std::nullopt;
}

std::size_t MapCanvas::bendAt(QPointF point) const {
    const MapView::Way* way = selectedWay();
    for (std::size_t at = 1; way && at + 1 < way->path.size(); ++at) {
        if (QLineF(point, pointOf(way->path[at])).length() <= theme::em(0.55))
            return at;
    }
    return 0;
}

void MapCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    WarMap::Hit selected = m_selected;
    if (m_tool == Tool::Route)
        selected.place = routeEndAt(m_pointer).value_or(RouteEnd()).id;
    else if (m_drag && m_drag->begun && m_drag->of == Drag::Flag)
        selected.place = placeNear(m_pointer);
    paintMap(painter, selected);
    painter.setRenderHint(QPainter::Antialiasing);
    paintHandles(painter);
    paintLine(painter);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(theme::colour(hasFocus() ? Tone::Accent : Tone::Line));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

/// On the selected route's bends, and on the junction that a route would join.
void MapCanvas::paintHandles(QPainter& painter) const {
    Path handles;
    if (const MapView::Way* way = selectedWay()) {
        std::ranges::copy_if(way->path, std::back_inserter(handles), [&](const QPointF& position) {
            const bool isEnd = &position == &way->path.front() || &position == &way->path.back();
            return !isEnd || std::ranges::count(view().junctions, position, &MapView::Fork::position) > 0;
        });
    }
    if (const std::optional<RouteEnd> end = m_tool == Tool::Route ? routeEndAt(m_pointer) : std::nullopt;
        end && (!end->id || std::ranges::count(view().junctions, end->id, &MapView::Fork::id) > 0))
        handles.push_back(end->point);
    painter.setPen(QPen(theme::colour(Tone::Accent), theme::em(0.14)));
    painter.setBrush(Qt::white);
    for (const QPointF position : handles)
        painter.drawEllipse(pointOf(position), theme::em(0.32), theme::em(0.32));
}

/// The route that is being drawn, the ruler, or the way of a dragged flag.
void MapCanvas::paintLine(QPainter& painter) const {
    QColor colour = theme::colour(Tone::Accent);
    QPolygonF line;
    if (m_drag && m_drag->begun &&
        (m_drag->of == Drag::Flag || m_drag->of == Drag::Ruler || m_drag->of == Drag::NewRoute)) {
        line << m_drag->from;
        for (const MapView::Site& site : view().places) {
            if (const auto army = std::ranges::find(site.armies, m_drag->held.army, &MapView::Force::id);
                army != site.armies.end()) {
                colour = army->colour;
                line = {QPointF(pointOf(site.position))};
            }
        }
    } else if (m_start) {
        line << pointOf(m_start->point);
        for (const QPointF bend : m_bends)
            line << pointOf(bend);
    } else {
        return;
    }
    painter.setPen(QPen(colour, theme::em(0.2), Qt::DashLine, Qt::RoundCap));
    painter.drawPolyline(line << m_pointer);
    painter.setPen(QPen(Qt::white, theme::em(0.12)));
    painter.setBrush(colour);
    painter.drawEllipse(m_pointer, theme::em(0.35), theme::em(0.35));
}

MapCanvas::Drag MapCanvas::dragFrom(QPointF point) const {
    if (m_readOnly)
        return {.from = point};
    if (m_tool == Tool::Ruler)
        return {.of = Drag::Ruler, .from = point};
    if (m_tool == Tool::Route)
        return {.of = m_bends.empty() && routeEndAt(point) ? Drag::NewRoute : Drag::Map, .from = point};
    if (const std::size_t bend = bendAt(point))
        return {Drag::Bend, m_selected, point, bend};
    const WarMap::Hit hit = hitAt(point);
    if (hit.army || hit.place)
        return {hit.army ? Drag::Flag : Drag::End, hit, point};
    // Only a route that is selected can be bent, so that panning never bends one.
    const MapView::Way* way = selectedWay();
    if (!way)
        return {Drag::Map, hit, point};
    if (const PlaceId end = endNear(point, 0.55, true))
        return {Drag::End, {.place = end, .route = way->id}, point};
    Drag drag{hit.route == way->id ? Drag::NewBend : Drag::Map, hit, point};
    double least = std::numeric_limits<double>::max();
    for (std::size_t at = 1; at < way->path.size(); ++at) {
        if (const double distance = distanceTo({pointOf(way->path[at - 1]), pointOf(way->path[at])}, point);
            distance < least) {
            least = distance;
            drag.bend = at;
        }
    }
    return drag;
}

void MapCanvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    m_pointer = event->position();
    m_drag = dragFrom(m_pointer);
    unmarkFound();
    if (m_drag->held.route)
        return;
    selectPlace(m_drag->held.place);
    if (m_selected.place)
        emit placeChosen(m_selected.place);
}

void MapCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (m_drag && !m_drag->begun && (point - m_drag->from).manhattanLength() < QApplication::startDragDistance())
        return;
    const QPointF step = point - std::exchange(m_pointer, point);
    if (m_drag) {
        follow(*m_drag, step);
    } else if (m_tool == Tool::Hand) {
        const WarMap::Hit hit = m_readOnly ? WarMap::Hit() : hitAt(point);
        return setCursor(hit.battle || hit.route ? Qt::PointingHandCursor
                         : hit.place || hit.army ? Qt::OpenHandCursor
                                                 : Qt::ArrowCursor);
    }
    update();
}

void MapCanvas::follow(Drag& drag, QPointF step) {
    drag.begun = true;
    if (m_tool == Tool::Hand)
        setCursor(Qt::ClosedHandCursor);
    if (drag.of == Drag::Map) {
        panBy(step);
    } else if (const std::optional<QPointF> old = drag.of == Drag::End ? positionOf(drag.held.place) : std::nullopt) {
        showEndAt(drag.held.place, positionAt(pointIn(area(), *old) + step));
    } else if ((drag.of == Drag::Bend || drag.of == Drag::NewBend) && selectedWay() &&
               drag.bend < selectedWay()->path.size()) {
        Path& path = std::ranges::find(editedView().routes, m_selected.route, &MapView::Way::id)->path;
        if (std::exchange(drag.of, Drag::Bend) == Drag::NewBend)
            path.emplace(path.begin() + static_cast<std::ptrdiff_t>(drag.bend));
        path[drag.bend] = positionAt(m_pointer);
    }
}

void MapCanvas::showEndAt(PlaceId end, QPointF position) {
    const QPointF old = *positionOf(end);
    MapView& shown = editedView();
    for (MapView::Site& site : shown.places)
        site.position = site.id == end ? position : site.position;
    for (MapView::Fork& junction : shown.junctions)
        junction.position = junction.id == end ? position : junction.position;
    for (MapView::Way& way : shown.routes) {
        for (QPointF* point : {&way.path.front(), &way.path.back()})
            *point = *point == old ? position : *point;
    }
}

void MapCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_drag || event->button() != Qt::LeftButton)
        return;
    const Drag drag = *m_drag;
    m_pointer = event->position();
    // While the drag lasts, selecting does not move the map.
    if (!drag.begun && drag.of == Drag::Map && drag.held.route) {
        selectRoute(drag.held.route);
        emit routeChosen(drag.held.route);
    }
    m_drag.reset();
    setCursor(m_tool == Tool::Hand ? Qt::ArrowCursor : Qt::CrossCursor);
    update();
    if (drag.begun)
        finish(drag);
    else if (m_tool == Tool::Route)
        clickWhileDrawing();
    else if (drag.held.battle)
        emit battleOpened(drag.held.battle);
}

void MapCanvas::finish(const Drag& drag) {
    if (drag.of == Drag::Ruler) {
        setTool(Tool::Hand);
        emit measured(positionAt(drag.from), positionAt(m_pointer));
    } else if (drag.of == Drag::NewRoute) {
        m_start = routeEndAt(drag.from);
        if (const std::optional<RouteEnd> to = routeEndAt(m_pointer))
            finishRoute(*to, false);
        else if (m_start)
            m_bends = {positionAt(m_pointer)};
    } else if (drag.of == Drag::Flag) {
        if (const PlaceId goal = placeNear(m_pointer); goal && goal != drag.held.place)
            emit armyMoved(drag.held.army, goal);
    } else if (const std::optional<QPointF> position =
                   drag.of == Drag::End ? positionOf(drag.held.place) : std::nullopt) {
        emit placeMoved(drag.held.place, *position);
    } else if (const MapView::Way* way = drag.of == Drag::Bend ? selectedWay() : nullptr) {
        emit routeBent(way->id, {way->path.begin() + 1, way->path.end() - 1});
    }
}

void MapCanvas::clickWhileDrawing() {
    const std::optional<RouteEnd> end = routeEndAt(m_pointer);
    if (!m_start)
        m_start = end;
    else if (end)
        finishRoute(*end, true);
    else
        m_bends.push_back(positionAt(m_pointer));
}

void MapCanvas::finishRoute(const RouteEnd& to, bool goesOn) {
    const std::optional<RouteEnd> from = m_start;
    const Path bends = m_bends;
    drawFrom({});
    // A click where the route begins gives it up.
    if (from && (pointOf(from->point) - pointOf(to.point)).manhattanLength() > (to.id ? 0 : theme::em(0.5)))
        emit routeDrawn(*from, bends, to, goesOn);
}

void MapCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (m_readOnly || m_tool == Tool::Ruler || event->button() != Qt::LeftButton)
        return;
    if (m_tool == Tool::Route) {
        takeRouteKey(Qt::Key_Return);
        return;
    }
    const WarMap::Hit hit = hitAt(event->position());
    if (const std::size_t bend = bendAt(event->position())) {
        Path path = selectedWay()->path;
        path.erase(path.begin() + static_cast<std::ptrdiff_t>(bend));
        emit routeBent(m_selected.route, {path.begin() + 1, path.end() - 1});
    } else if (hit.army) {
        emit armyOpened(hit.army);
    } else if (!hit.place && area().contains(event->position())) {
        emit newPlaceRequested(positionAt(event->position()));
    }
}

bool MapCanvas::takeRouteKey(int key) {
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (!m_start || (!isEnter && key != Qt::Key_Backspace && key != Qt::Key_Escape))
        return false;
    if (key == Qt::Key_Escape || m_bends.empty()) {
        drawFrom({});
        return true;
    }
    const QPointF last = m_bends.back();
    m_bends.pop_back();
    if (isEnter)
        finishRoute({.point = last}, false);
    update();
    return true;
}

void MapCanvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (takeRouteKey(key))
        return;
    const QPointF way((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up));
    const std::optional<QPointF> position = positionOf(m_selected.place);
    const bool isLetter = !event->text().isEmpty() && event->text().front().isLetterOrNumber();
    if (!way.isNull() && position)
        emit placeMoved(m_selected.place, positionAt(pointIn(area(), *position) + way * theme::em(0.6)));
    else if (!way.isNull())
        panBy(-way * theme::em(3));
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomBy(key == Qt::Key_Minus ? 1 / 1.5 : 1.5);
    else if (key == Qt::Key_Delete && selectedWay())
        emit routeRemovalRequested(m_selected.route);
    else if (key == Qt::Key_Escape && (m_tool != Tool::Hand || position || selectedWay()))
        setTool(Tool::Hand);
    else if (isLetter && !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        emit nameTyped(event->text());
    else
        MapViewport::keyPressEvent(event);
}

QString MapCanvas::mimeType() {
    return QStringLiteral("application/x-warledger-map-mark");
}

QMimeData* MapCanvas::dragData(PlaceId place, ArmyId army) {
    auto* data = new QMimeData;
    data->setData(mimeType(), QByteArray::number(place.value) + ' ' + QByteArray::number(army.value));
    return data;
}

void MapCanvas::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasFormat(mimeType()))
        event->acceptProposedAction();
}

void MapCanvas::dropEvent(QDropEvent* event) {
    const QList<QByteArray> ids = event->mimeData()->data(mimeType()).split(' ');
    event->acceptProposedAction();
    if (const PlaceId place{ids.value(0).toLongLong()})
        emit placeMoved(place, positionAt(event->position()));
    else if (const PlaceId goal = placeNear(event->position()))
        emit armyMoved({ids.value(1).toLongLong()}, goal);
}

} // namespace warledger
