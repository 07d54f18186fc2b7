#include "ui/campaign/MapCanvas.h"

#include "ui/widgets/Inks.h"
#include "ui/widgets/Labels.h"

#include <QApplication>
#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace warledger {
namespace {

constexpr double closestZoom = 16;
constexpr int smallestCopy = 600; // pixels wide

QPointF withinMap(QPointF position) {
    return {std::clamp(position.x(), 0.0, 1.0), std::clamp(position.y(), 0.0, 1.0)};
}

} // namespace

MapCanvas::MapCanvas(QWidget* parent) : QWidget(parent) {
    setAcceptDrops(true);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

QSize MapCanvas::minimumSizeHint() const {
    return {theme::em(18), theme::em(12)};
}

void MapCanvas::setImage(const QImage& image) {
    m_images = {image};
    while (m_images.back().width() > 2 * smallestCopy && m_images.back().height() > 1)
        m_images.push_back(m_images.back().scaledToWidth(m_images.back().width() / 2, Qt::SmoothTransformation));
    showWhole();
}

void MapCanvas::setView(MapView view) {
    m_view = std::move(view);
    update();
}

void MapCanvas::selectPlace(PlaceId place) {
    m_selected = place;
    update();
}

void MapCanvas::showWhole() {
    m_zoom = 1;
    panBy({});
}

void MapCanvas::setTool(Tool tool) {
    m_tool = tool;
    setCursor(tool == Tool::Hand ? Qt::ArrowCursor : Qt::CrossCursor);
    if (tool != Tool::Hand)
        setFocus();
    emit toolChanged(tool);
}

double MapCanvas::aspect() const {
    return area().height() / std::max(1.0, area().width());
}

void MapCanvas::zoomBy(double factor) {
    zoomAt(QRectF(rect()).center(), factor);
}

/// Where the whole image lies. It leaves no gap at an edge unless it is too small to fill the widget.
QRectF MapCanvas::area() const {
    if (m_images.empty() || m_images.front().isNull())
        return rect();
    const QSizeF size = WarMap::fitted(m_images.front().size(), rect()).size() * m_zoom;
    const auto start = [](double room, double length, double centre) {
        return length <= room ? (room - length) / 2 : std::clamp(room / 2 - centre * length, room - length, 0.0);
    };
    return {{start(width(), size.width(), m_centre.x()), start(height(), size.height(), m_centre.y())}, size};
}

QPoint MapCanvas::pointOf(QPointF position) const {
    const QRectF whole = area();
    return (whole.topLeft() + QPointF(position.x() * whole.width(), position.y() * whole.height())).toPoint();
}

QPointF MapCanvas::positionAt(QPointF point) const {
    const QRectF whole = area();
    return withinMap({(point.x() - whole.left()) / std::max(1.0, whole.width()),
                      (point.y() - whole.top()) / std::max(1.0, whole.height())});
}

WarMap MapCanvas::drawing() const {
    const QRectF whole = area();
    QImage image;
    for (const QImage& copy : m_images) {
        if (image.isNull() || copy.width() >= whole.width() * devicePixelRatioF())
            image = copy;
    }
    return {m_view, image, inkFor(*this), whole, whole.intersected(rect())};
}

WarMap::Hit MapCanvas::hitAt(QPointF point) const {
    return drawing().hitAt(point);
}

MapView::Site* MapCanvas::siteOf(PlaceId place) {
    const auto site = std::ranges::find(m_view.places, place, &MapView::Site::id);
    return !place || site == m_view.places.end() ? nullptr : &*site;
}

PlaceId MapCanvas::placeNear(QPointF point) const {
    PlaceId nearest = hitAt(point).place;
    double least = nearest ? 0 : theme::em(4);
    for (const MapView::Site& site : m_view.places) {
        if (const double distance = QLineF(point, pointOf(site.position)).length(); site.id && distance < least) {
            least = distance;
            nearest = site.id;
        }
    }
    return nearest;
}

void MapCanvas::panBy(QPointF pixels) {
    m_centre = positionAt(QRectF(rect()).center() - pixels);
    update();
}

void MapCanvas::zoomAt(QPointF point, double factor) {
    const QPointF held = positionAt(point);
    m_zoom = std::clamp(m_zoom * factor, 1.0, closestZoom);
    panBy(point - pointOf(held));
}

bool MapCanvas::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event); help && event->type() == QEvent::ToolTip) {
        const QString text = hitAt(help->pos()).text;
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : toolTipText(text), this);
        return true;
    }
    return QWidget::event(event);
}

void MapCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::colour(Tone::Sunken));
    const bool drawsLine = m_drag && m_drag->begun && (m_drag->held.army || m_tool != Tool::Hand);
    drawing().paint(painter, {.place = drawsLine && m_tool != Tool::Ruler ? placeNear(m_drag->at) : m_selected});
    painter.setRenderHint(QPainter::Antialiasing);
    if (drawsLine) {
        QColor colour = theme::colour(Tone::Accent);
        QPointF from = m_drag->from;
        for (const MapView::Site& site : m_view.places) {
            if (const auto army = std::ranges::find(site.armies, m_drag->held.army, &MapView::Force::id);
                army != site.armies.end()) {
                colour = army->colour;
                from = pointOf(site.position);
            }
        }
        painter.setPen(QPen(colour, theme::em(0.2), Qt::DashLine, Qt::RoundCap));
        painter.drawLine(from, m_drag->at);
        painter.setPen(QPen(Qt::white, theme::em(0.12)));
        painter.setBrush(colour);
        painter.drawEllipse(m_drag->at, theme::em(0.5), theme::em(0.5));
    }
    painter.setPen(theme::colour(hasFocus() ? Tone::Accent : Tone::Line));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
}

void MapCanvas::wheelEvent(QWheelEvent* event) {
    zoomAt(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

void MapCanvas::setReadOnly(bool readOnly) {
    m_readOnly = readOnly;
    if (readOnly) {
        setTool(Tool::Hand);
        selectPlace({});
    }
}

void MapCanvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    m_drag = Drag{m_tool == Tool::Hand && !m_readOnly ? hitAt(event->position()) : WarMap::Hit(), event->position(),
                  event->position()};
    selectPlace(m_drag->held.place);
    if (m_selected)
        emit placeChosen(m_selected);
}

void MapCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (m_tool != Tool::Hand) {
        if (m_drag)
            *m_drag = {{}, m_drag->from, point, true};
        return update();
    }
    if (!m_drag) {
        const WarMap::Hit hit = hitAt(point);
        setCursor(hit.battle ? Qt::PointingHandCursor : hit.place || hit.army ? Qt::OpenHandCursor : Qt::ArrowCursor);
        return;
    }
    if (!m_drag->begun && (point - m_drag->from).manhattanLength() < QApplication::startDragDistance())
        return;
    m_drag->begun = true;
    setCursor(Qt::ClosedHandCursor);
    const QPointF step = point - std::exchange(m_drag->at, point);
    MapView::Site* site = siteOf(m_drag->held.place);
    if (!site && !m_drag->held.army)
        panBy(step);
    else if (!m_drag->held.army)
        site->position = withinMap(site->position + QPointF(step.x() / area().width(), step.y() / area().height()));
    update();
}

void MapCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_drag || event->button() != Qt::LeftButton)
        return;
    const Drag drag = *std::exchange(m_drag, std::nullopt);
    unsetCursor();
    update();
    if (const Tool tool = m_tool; tool != Tool::Hand) {
        setTool(drag.begun ? Tool::Hand : tool);
        if (drag.begun && tool == Tool::Ruler)
            emit measured(positionAt(drag.from), positionAt(event->position()));
        else if (drag.begun)
            emit routeDrawn(placeNear(drag.from), placeNear(event->position()));
    } else if (!drag.begun) {
        if (drag.held.battle)
            emit battleOpened(drag.held.battle);
    } else if (drag.held.army) {
        if (const PlaceId goal = placeNear(event->position()); goal && goal != drag.held.place)
            emit armyMoved(drag.held.army, goal);
    } else if (const MapView::Site* site = siteOf(drag.held.place)) {
        emit placeMoved(site->id, site->position);
    }
}

void MapCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (m_readOnly)
        return;
    const WarMap::Hit hit = hitAt(event->position());
    if (hit.army)
        emit armyOpened(hit.army);
    else if (!hit.place && area().contains(event->position()))
        emit newPlaceRequested(positionAt(event->position()));
}

void MapCanvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF way((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up));
    const MapView::Site* site = siteOf(m_selected);
    if (!way.isNull() && site)
        emit placeMoved(site->id, withinMap(site->position + way * 0.01 / m_zoom));
    else if (!way.isNull())
        panBy(-way * theme::em(3));
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomBy(key == Qt::Key_Minus ? 1 / 1.5 : 1.5);
    else if (key == Qt::Key_Escape && m_tool != Tool::Hand)
        setTool(Tool::Hand);
    else if (key == Qt::Key_Escape && site)
        selectPlace({});
    else
        QWidget::keyPressEvent(event);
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
