#include "ui/campaign/MapViewport.h"

#include "core/report/drawing/MapKey.h"
#include "ui/widgets/Inks.h"
#include "ui/widgets/Labels.h"

#include <QToolTip>
#include <QWheelEvent>

#include <cmath>

namespace warledger {

MapViewport::MapViewport(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

QSize MapViewport::minimumSizeHint() const {
    return {theme::em(18), theme::em(12)};
}

void MapViewport::setImage(const QImage& image) {
    constexpr int smallestCopy = 600; // pixels wide
    // These two formats are drawn without being converted.
    m_images = {
        image.convertToFormat(image.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32)};
    while (m_images.back().width() > 2 * smallestCopy && m_images.back().height() > 1)
        m_images.push_back(m_images.back().scaledToWidth(m_images.back().width() / 2, Qt::SmoothTransformation));
    showWhole();
}

void MapViewport::shareImage(const MapViewport& other) {
    m_images = other.m_images;
    editedView();
}

void MapViewport::setView(MapView view) {
    editedView() = std::move(view);
}

MapView& MapViewport::editedView() {
    m_drawing.reset();
    update();
    return m_view;
}

void MapViewport::setKeyShown(bool shown) {
    m_showsKey = shown;
    update();
}

void MapViewport::setZoom(double zoom, QPointF centre) {
    // The more places there are, the closer together some of them lie.
    m_zoom = std::clamp(zoom, 1.0, std::max(16.0, 2 * std::sqrt(static_cast<double>(m_view.places.size()))));
    m_centre = centre;
    update();
    if (m_twin) {
        std::tie(m_twin->m_zoom, m_twin->m_centre) = std::pair(m_zoom, m_centre);

        m_twin->update();
    }
}

void MapViewport::moveWith(MapViewport* other) {
    m_twin = other;
    other->m_twin = this;
}

void MapViewport::zoomBy(double factor) {
    zoomAt(QRectF(rect()).center(), factor);
}

void MapViewport::zoomAt(QPointF point, double factor) {
    const QPointF held = positionAt(point);
    setZoom(m_zoom * factor, m_centre);
    const QPointF off = point - QRectF(rect()).center();
    m_centre = held - QPointF(off.x() / area().width(), off.y() / area().height());
}

void MapViewport::panBy(QPointF pixels) {
    setZoom(m_zoom, positionAt(QRectF(rect()).center() - pixels));
}

void MapViewport::showWhole() {
    setZoom(1, {0.5, 0.5});
}

void MapViewport::showPart(QRectF part) {
    const QSizeF whole = area().size() / m_zoom;
    setZoom(std::min(width() / (part.width() * whole.width()), height() / (part.height() * whole.height())),
            part.center());
}

void MapViewport::reveal(QPointF position) {
    if (!rect().contains(pointOf(position)))
        setZoom(m_zoom, position);
}

void MapViewport::goTo(QPointF position, PlaceId place) {
    constexpr double placesInSight = 30;
    m_found = place;
    m_marksFound = true;
    m_drawing.reset();
    setZoom(std::max(m_zoom, std::sqrt(static_cast<double>(m_view.places.size()) / placesInSight)), position);
}

double MapViewport::aspect() const {
    return area().height() / std::max(1.0, area().width());
}

QRectF MapViewport::area() const {
    if (m_images.empty() || m_images.front().isNull())
        return rect();
    const QSizeF size = WarMap::fitted(m_images.front().size(), rect()).size() * m_zoom;
    const auto start = [](double room, double length, double centre) {
        return std::round(length <= room ? (room - length) / 2
                                         : std::clamp(room / 2 - centre * length, room - length, 0.0));
    };
    return {{start(width(), size.width(), m_centre.x()), start(height(), size.height(), m_centre.y())}, size};
}

QPoint MapViewport::pointOf(QPointF position) const {
    return pointIn(area(), position).toPoint();
}

QPointF MapViewport::positionAt(QPointF point) const {
    const QRectF whole = area();
    return {std::clamp((point.x() - whole.left()) / std::max(1.0, whole.width()), 0.0, 1.0),
            std::clamp((point.y() - whole.top()) / std::max(1.0, whole.height()), 0.0, 1.0)};
}

const WarMap& MapViewport::drawing() const {
    if (const Ink ink = inkFor(*this); !m_cache || m_cache->ink().font != ink.font ||
                                       m_cache->ink().background != ink.background ||
                                       m_cache->pixelRatio() != devicePixelRatioF()) {
        m_drawing.reset();
        m_cache.emplace(ink, devicePixelRatioF());
    }
    const QRectF whole({}, area().size());
    const QRectF sight = QRectF(rect()).translated(-area().topLeft());
    if (!m_drawing || m_drawnSize != whole.size() || !m_drawnPart.adjusted(-1, -1, 1, 1).contains(sight & whole)) {
        m_drawnSize = whole.size();
        m_drawnPart = sight.adjusted(-0.4 * width(), -0.4 * height(), 0.4 * width(), 0.4 * height()) & whole;
        m_drawing.emplace(m_view, *m_cache, whole, m_drawnPart, m_found);
    }
    return *m_drawing;
}

WarMap::Hit MapViewport::hitAt(QPointF point) const {
    return drawing().hitAt(point - area().topLeft());
}

QStringList MapViewport::labelsInSight() const {
    QStringList texts;
    for (const MapLayout::Label& label : drawing().layout().labels) {
        if (label.area.translated(area().topLeft()).intersects(rect()))
            texts << label.text;
    }
    return texts;
}

void MapViewport::paintMap(QPainter& painter, WarMap::Hit selected) const {
    const QRectF whole = area();
    const QRectF sight = whole & rect();
    painter.fillRect(rect(), theme::colour(Tone::Sunken));
    const QImage* image = nullptr;
    for (const QImage& copy : m_images) {
        if (!image || copy.width() >= whole.width() * devicePixelRatioF())
            image = &copy;
    }
    if (!image || image->isNull() || sight.isEmpty())
        return;
    const QRectF part(positionAt(sight.topLeft()), positionAt(sight.bottomRight()));
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(sight, *image,
                      QRectF(pointIn(image->rect(), part.topLeft()), pointIn(image->rect(), part.bottomRight())));
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    painter.translate(whole.topLeft());
    if (!selected.place && m_marksFound)
        selected.place = m_found;
    drawing().paint(painter, sight.translated(-whole.topLeft()), selected);
    painter.restore();
    if (m_showsKey) {
        const double margin = theme::em(0.4);
        const MapKey key(m_view, *m_cache, part, whole.width(), width() - 2 * margin);
        const QRectF strip(0, height() - key.height() - margin, width(), key.height() + margin);
        painter.fillRect(strip, m_cache->ink().background);
        key.paint(painter, strip.topLeft() + QPointF(margin, margin / 2));
    }
}

bool MapViewport::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event); help && event->type() == QEvent::ToolTip) {
        const QString text = hitAt(help->pos()).text;
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : toolTipText(text), this);
        return true;
    }
    return QWidget::event(event);
}

void MapViewport::wheelEvent(QWheelEvent* event) {
    zoomAt(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

} // namespace warledger
