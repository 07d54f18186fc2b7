#include "core/report/drawing/WarMap.h"

#include "core/base/Text.h"
#include "core/report/drawing/MapMarks.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger {
namespace {

QString tipOf(const MapView::Site& site) {
    constexpr std::size_t most = 6;
    QStringList lines{site.walls ? fill(Text::tr("%1 (walled)"), site.name) : site.name};
    if (!site.holder.isEmpty())
        lines << fill(Text::tr("Held by %1"), site.holder);
    if (!site.besieger.isEmpty())
        lines << fill(Text::tr("Besieged by %1"), site.besieger);
    for (const MapView::Force& army : site.armies)
        lines << dotted({army.name, army.seen.isEmpty() ? army.headcount.text() : army.seen});
    for (std::size_t i = site.battles.size() - std::min(most, site.battles.size()); i < site.battles.size(); ++i)
        lines << dotted({site.battles[i].date, site.battles[i].name, site.battles[i].result});
    return lines.join('\n').trimmed();
}

QString tipOf(const MapView::Force& army) {
    return fill(Text::tr("%1\n%2\nSoldiers: %3"), dotted({army.name, army.faction == army.name ? "" : army.faction}),
                army.where, army.headcount.text());
}

double lengthOf(const QList<QLineF>& segments) {
    double length = 0;
    for (const QLineF& segment : segments)
        length += std::abs(segment.dx()) + std::abs(segment.dy());
    return length;
}

} // namespace

/// Liang and Barsky's clipping.
std::optional<QLineF> partWithin(const QLineF& line, const QRectF& box) {
    double enters = 0;
    double leaves = 1;
    for (const auto& [towards, room] :
         {std::pair(-line.dx(), line.x1() - box.left()), std::pair(line.dx(), box.right() - line.x1()),
          std::pair(-line.dy(), line.y1() - box.top()), std::pair(line.dy(), box.bottom() - line.y1())}) {
        if (towards < 0)
            enters = std::max(enters, room / towards);
        else if (towards > 0)
            leaves = std::min(leaves, room / towards);
        else if (room < 0)
            return std::nullopt;
    }
    return enters < leaves ? std::optional(QLineF(line.pointAt(enters), line.pointAt(leaves))) : std::nullopt;
}

double distanceTo(const QLineF& segment, QPointF point) {
    const QPointF along = segment.p2() - segment.p1();
    const double square = QPointF::dotProduct(along, along);
    const double share =
        square > 0 ? std::clamp(QPointF::dotProduct(point - segment.p1(), along) / square, 0.0, 1.0) : 0;
    const QPointF off = segment.pointAt(share) - point;
    return std::sqrt(QPointF::dotProduct(off, off));
}

WarMap::WarMap(const MapView& view, MapCache& cache, QRectF area, QRectF bounds, PlaceId wanted)
    : m_view(view), m_cache(cache), m_area(area), m_layout(MapLayout::of(view, cache, area, bounds, wanted)) {}

QRectF WarMap::fitted(QSizeF picture, QRectF room) {
    QRectF area(QPointF(), picture.isEmpty() ? room.size() : picture.scaled(room.size(), Qt::KeepAspectRatio));
    area.moveCenter(room.center());
    return area;
}

void WarMap::addSegments(QList<QLineF>& segments, QPointF start, const std::vector<QPointF>& line,
                         QRectF visible) const {
    QPointF from = pointIn(m_area, start);
    for (std::size_t at = 0; at < line.size(); ++at) {
        const QPointF to = pointIn(m_area, line[at]);
        // A bend too small to see is left out.
        if ((to - from).manhattanLength() < 0.3 * m_cache.ink().em() && (at + 1 < line.size() || to == from))
            continue;
        if (const std::optional<QLineF> part = partWithin({std::exchange(from, to), to}, visible))
            segments << *part;
    }
}

void WarMap::paintRoutes(QPainter& painter, QRectF visible, RouteId selected) const {
    const Ink& ink = m_cache.ink();
    const Sketch sketch(painter, ink);
    std::vector<QList<QLineF>> kinds(m_view.kinds.size());
    QList<QLineF> chosen;
    for (const MapView::Way& route : m_view.routes) {
        addSegments(kinds[static_cast<std::size_t>(route.kind)], route.path.front(), route.path, visible);
        if (selected && route.id == selected)
            addSegments(chosen, route.path.front(), route.path, visible);
    }
    painter.setPen(sketch.pen(ink.accent, 5));
    painter.drawLines(chosen);
    double length = 0;
    for (const QList<QLineF>& segments : kinds)
        length += lengthOf(segments);
    // A thick net of routes would hide the picture. It is drawn in hairlines, which fade away as it gets thicker.
    const double density = length * ink.em() / std::max(1.0, visible.width() * visible.height());
    const bool isDense = density > 0.4;
    if (density > 1.8)
        return;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        QPen pen = routePen(ink, m_view, kind);
        if (isDense) {
            QColor faint = pen.color();
            faint.setAlphaF(static_cast<float>(std::min(0.8, 0.4 / density)));
            pen.setColor(faint);
            pen.setWidthF(m_cache.pixelRatio() > 0 ? 0.99 / m_cache.pixelRatio() : ink.em() * 0.05);
        } else {
            // A light edge shows a route on a dark picture.
            painter.setPen(QPen(QColor(255, 250, 235, 110), 2.4 * pen.widthF(), Qt::SolidLine, Qt::FlatCap));
            painter.drawLines(kinds[kind]);
        }
        painter.setPen(pen);
        painter.drawLines(kinds[kind]);
    }
}

QPointF WarMap::pointOf(const MapView::Rider& courier) const {
    // A little ahead, so that one who has just left does not hide the army's mark.
    QLineF ahead(pointIn(m_area, courier.position), pointIn(m_area, courier.goal));
    ahead.setLength(std::min(ahead.length(), 1.3 * m_cache.ink().em()));
    return ahead.p2();
}

void WarMap::paintMarches(QPainter& painter, QRectF visible) const {
    const Sketch sketch(painter, m_cache.ink());
    const double em = m_cache.ink().em();
    std::vector<std::pair<const MapView::Force*, QList<QLineF>>> marches;
    double length = 0;
    for (const MapView::Site& site : m_view.places) {
        for (const MapView::Force& army : site.armies) {
            QList<QLineF> segments;
            addSegments(segments, site.position, army.way, visible);
            length += lengthOf(segments);
            if (!segments.isEmpty())
                marches.emplace_back(&army, std::move(segments));
        }
    }
    const bool isDense = length * em > 0.15 * visible.width() * visible.height();
    for (const auto& [army, segments] : marches) {
        QPen pen = marchPen(m_cache.ink(), army->colour);
        if (isDense)
            pen = QPen(army->colour, m_cache.pixelRatio() > 0 ? 0.99 / m_cache.pixelRatio() : em * 0.08);
        painter.setPen(pen);
        painter.drawLines(segments);
        // The arrow stops short of the goal's mark.
        const QPointF goal = pointIn(m_area, army->way.back());
        const auto approach = std::find_if(segments.rbegin(), segments.rend(), [&](const QLineF& segment) {
            return QLineF(segment.p1(), goal).length() > 1.8 * em;
        });
        if (isDense || approach == segments.rend() || !visible.contains(goal))
            continue;
        const QPointF along = (goal - approach->p1()) / QLineF(approach->p1(), goal).length() * em;
        const QPointF across(along.y() * 0.42, -along.x() * 0.42);
        painter.setPen(Qt::NoPen);
        painter.setBrush(army->colour);
        painter.drawPolygon(QPolygonF{goal - 0.7 * along, goal - 1.7 * along + across, goal - 1.7 * along - across});
    }
}

void WarMap::paint(QPainter& painter, QRectF visible, const Hit& selected) const {
    const Ink& ink = m_cache.ink();
    const double em = ink.em();
    const QRectF around = visible.adjusted(-2 * em, -2 * em, 2 * em, 2 * em);
    paintRoutes(painter, visible, selected.route);
    const bool areMany =
        static_cast<double>(m_layout.specks.size()) * em * em > 0.5 * visible.width() * visible.height();
    const QPointF corner = QPointF(em, em) * (areMany ? 0.07 : 0.13);
    for (const MapLayout::Mark& speck : m_layout.specks) {
        if (visible.contains(speck.at))
            painter.fillRect(QRectF(speck.at - corner, speck.at + corner),
                             speck.site->colour.isValid() ? speck.site->colour : QColor(60, 50, 40));
    }
    paintMarches(painter, visible);
    {
        const Sketch sketch(painter, ink);
        for (const QLineF& leader : m_layout.leaders) {
            if (around.contains(leader.p1()))
                sketch.line(leader.p1(), leader.p2(), QColor(30, 25, 20), 1.2);
        }
        const auto site = std::ranges::find(m_view.places, selected.place, &MapView::Site::id);
        if (selected.place && site != m_view.places.end()) {
            painter.setPen(sketch.pen(ink.accent, 2.5));
            painter.setBrush(ink.background);
            const double radius = (radiusOf(*site) + 0.35) * em;
            painter.drawEllipse(pointIn(m_area, site->position), radius, radius);
            paintMark(painter, m_cache, *site, pointIn(m_area, site->position));
        }
    }
    for (auto mark = m_layout.marks.rbegin(); mark != m_layout.marks.rend(); ++mark) {
        if (around.contains(mark->at))
            paintMark(painter, m_cache, *mark->site, mark->at, mark->hidesArmies);
    }
    for (const MapView::Rider& courier : m_view.couriers) {
        if (around.contains(pointOf(courier)))
            paintCourier(painter, ink, pointOf(courier));
    }
    for (const MapLayout::Label& label : m_layout.labels) {
        if (label.area.intersects(visible))
            paintLabel(painter, m_cache, label.army, label.text, label.area);
    }
}

WarMap::Hit WarMap::hitAt(QPointF point) const {
    const double em = m_cache.ink().em();
    for (const MapLayout::Label& label : m_layout.labels) {
        if (label.area.contains(point))
            return {.place = label.site->id,
                    .army = label.army ? label.army->id : ArmyId(),
                    .text = label.army ? tipOf(*label.army) : tipOf(*label.site)};
    }
    QStringList letters;
    for (const MapView::Rider& courier : m_view.couriers) {
        if (QLineF(point, pointOf(courier)).length() < 0.6 * em)
            letters << courier.text;
    }
    if (!letters.isEmpty())
        return {.text = letters.join('\n')};
    for (const MapLayout::Mark& mark : m_layout.marks) {
        const MapView::Site& site = *mark.site;
        if (QLineF(point, mark.at).length() > (radiusOf(site) + 0.2) * em)
            continue;
        if (!site.id)
            return {.army = site.armies.front().id, .text = tipOf(site)};
        return {.place = site.id,
                .battle = site.battles.empty() ? BattleId() : site.battles.back().id,
                .text = tipOf(site)};
    }
    for (const MapLayout::Mark& speck : m_layout.specks) {
        if ((point - speck.at).manhattanLength() < 0.35 * em)
            return {.place = speck.site->id, .text = tipOf(*speck.site)};
    }
    Hit hit;
    double least = 0.45 * em;
    for (const MapView::Way& route : m_view.routes) {
        for (std::size_t at = 1; at < route.path.size(); ++at) {
            const QLineF segment(pointIn(m_area, route.path[at - 1]), pointIn(m_area, route.path[at]));
            if (const double distance = distanceTo(segment, point); distance < least) {
                least = distance;
                hit = {.route = route.id, .text = m_view.kinds[static_cast<std::size_t>(route.kind)].name};
            }
        }
    }
    return hit;
}

} // namespace warledger
