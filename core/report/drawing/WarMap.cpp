#include "core/report/drawing/WarMap.h"

#include "core/base/Text.h"
#include "core/report/drawing/Emblems.h"
#include "core/report/drawing/Sketch.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger {

namespace {

constexpr double placeScale = 0.92;
constexpr double armyScale = 0.85;
constexpr double rowEms = 1.4;

double overlap(QRectF a, QRectF b) {
    const QRectF both = a & b;
    return both.width() * both.height();
}

/// The radius of a site's own mark, in ems.
double coreOf(const MapView::Site& site) {
    if (!site.battles.empty())
        return 0.85;
    return site.walls || site.colour.isValid() ? 0.55 : 0.38;
}

QString battlesText(const MapView::Site& site) {
    constexpr std::size_t most = 6;
    QStringList lines{site.walls ? fill(Text::tr("%1 (walled)"), site.name) : site.name};
    if (!site.holder.isEmpty())
        lines << fill(Text::tr("Held by %1"), site.holder);
    if (!site.besieger.isEmpty())
        lines << fill(Text::tr("Besieged by %1"), site.besieger);
    for (std::size_t i = site.battles.size() - std::min(most, site.battles.size()); i < site.battles.size(); ++i)
        lines << dotted({site.battles[i].date, site.battles[i].name, site.battles[i].result});
    return lines.join('\n');
}

} // namespace

WarMap::WarMap(const MapView& view, QImage image, Ink ink, QRectF area, QRectF bounds)
    : m_view(view), m_image(std::move(image)), m_ink(std::move(ink)), m_area(area) {
    std::vector<QRectF> taken;
    for (const MapView::Site& site : view.places) {
        const QPointF corner(radiusOf(site), radiusOf(site));
        taken.emplace_back(fromMap(site.position) - corner, fromMap(site.position) + corner);
    }
    for (const MapView::Site& site : view.places)
        placeLabels(site, bounds.isValid() ? bounds : area, taken);
}

QRectF WarMap::fitted(QSize image, QRectF room) {
    QRectF area(QPointF(), image.isEmpty() ? room.size() : QSizeF(image).scaled(room.size(), Qt::KeepAspectRatio));
    area.moveCenter(room.center());
    return area;
}

QPointF WarMap::toMap(QPointF point) const {
    return {(point.x() - m_area.left()) / m_area.width(), (point.y() - m_area.top()) / m_area.height()};
}

QPointF WarMap::fromMap(QPointF position) const {
    return {m_area.left() + position.x() * m_area.width(), m_area.top() + position.y() * m_area.height()};
}

double WarMap::radiusOf(const MapView::Site& site) const {
    return m_ink.em() * (coreOf(site) + (site.besieger.isEmpty() ? 0 : 0.45));
}

void WarMap::placeLabels(const MapView::Site& site, QRectF bounds, std::vector<QRectF>& taken) {
    const double em = m_ink.em();
    const QPointF at = fromMap(site.position);
    if (!bounds.adjusted(-em, -em, em, em).contains(at))
        return;
    std::vector<Label> labels;
    if (site.id)
        labels.push_back(
            {&site, nullptr, {}, site.besieger.isEmpty() ? site.name : fill(Text::tr("%1 (besieged)"), site.name)});
    for (const MapView::Force& army : site.armies) {
        // A long name gives way to the figure, which stays on its right even if the name reads from right to left.
        const Lettering lettering{{}, armyScale};
        const QString figure = army.seen.isEmpty() ? army.headcount.text() : army.seen;
        QString name = army.name;
        const double room = 18.5 * em - widthOf(m_ink, figure, lettering);
        if (widthOf(m_ink, name, lettering) > room)
            name = QFontMetricsF(fontOf(m_ink, lettering)).elidedText(name, Qt::ElideRight, room);
        labels.push_back({&site, &army, {}, dotted({name, figure})});
    }
    QSizeF block;
    for (Label& label : labels) {
        const double text = widthOf(m_ink, label.text, {{}, label.army ? armyScale : placeScale, !label.army});
        label.area.setSize({std::min(text, 20 * em) + (label.army ? 1.9 : 0.8) * em, rowEms * em * 0.94});
        block = {std::max(block.width(), label.area.width()), static_cast<double>(labels.size()) * rowEms * em};
    }
    // Of the spots around the mark, the first that covers least.
    const double gap = radiusOf(site) + 0.2 * em;
    const double level = at.y() - rowEms * em / 2;
    const double raised = at.y() + rowEms * em / 2 - block.height();
    const double middle = at.x() - block.width() / 2;
    const double before = at.x() - gap - block.width();
    QRectF best;
    double least = -1;
    for (const QPointF corner :
         {QPointF(at.x() + gap, level), QPointF(before, level), QPointF(middle, at.y() + gap),
          QPointF(middle, at.y() - gap - block.height()), QPointF(at.x() + gap, raised), QPointF(before, raised)}) {
        const QRectF spot(corner, block);
        double covered = 3 * std::max(0.0, block.width() * block.height() - overlap(spot, bounds));
        for (const QRectF& other : taken)
            covered += overlap(spot, other);
        if (least < 0 || covered < least - 1) {
            least = covered;
            best = spot;
        }
    }
    taken.push_back(best);
    const double lean = best.right() < at.x() ? 1 : best.left() > at.x() ? 0 : 0.5;
    double top = best.top();
    for (Label& label : labels) {
        label.area.moveTo(best.left() + lean * (block.width() - label.area.width()), top);
        top += rowEms * em;
        m_labels.push_back(std::move(label));
    }
}

void WarMap::paintWays(QPainter& painter) const {
    const Sketch sketch(painter, m_ink);
    const double em = m_ink.em();
    // The image is the same in a dark theme, so what lies straight on it keeps its own colour.
    for (const MapView::Way& route : m_view.routes) {
        for (std::size_t at = 1; at < route.path.size(); ++at)
            sketch.line(fromMap(route.path[at - 1]), fromMap(route.path[at]), QColor(90, 70, 45, 150), 1.3,
                        Qt::DotLine);
    }
    for (const MapView::Site& site : m_view.places) {
        for (const MapView::Force& army : site.armies) {
            QLineF leg(fromMap(site.position), fromMap(site.position));
            for (const QPointF stop : army.way) {
                leg = {leg.p2(), fromMap(stop)};
                sketch.line(leg.p1(), leg.p2(), army.colour, 2.2, Qt::DashLine);
            }
            if (leg.length() < 2 * em)
                continue;
            const QPointF along = (leg.p2() - leg.p1()) / leg.length() * em;
            const QPointF across(along.y() * 0.4, -along.x() * 0.4);
            painter.setPen(Qt::NoPen);
            painter.setBrush(army.colour);
            painter.drawPolygon(
                QPolygonF{leg.p2() - 0.9 * along, leg.p2() - 1.9 * along + across, leg.p2() - 1.9 * along - across});
        }
    }
}

void WarMap::paintSite(QPainter& painter, const MapView::Site& site, bool selected) const {
    const Sketch sketch(painter, m_ink);
    const double em = m_ink.em();
    const QPointF at = fromMap(site.position);
    const double radius = coreOf(site) * em;
    const auto mark = [&](double size, const QBrush& inside, const QPen& outline, bool square) {
        painter.setPen(outline);
        painter.setBrush(inside);
        if (square)
            painter.drawRect(QRectF(at - QPointF(size, size) * 0.9, at + QPointF(size, size) * 0.9));
        else
            painter.drawEllipse(at, size, size);
    };
    const QPen edge = sketch.pen(m_ink.background, 1.6);
    if (selected)
        mark(radiusOf(site) + 0.45 * em, m_ink.background, sketch.pen(m_ink.accent, 2.5), false);
    if (!site.besieger.isEmpty())
        mark(radius + 0.55 * em, Qt::NoBrush, sketch.pen(site.besiegerColour, 3, Qt::DotLine), false);
    const QColor held = site.id ? site.colour : site.armies.front().colour;
    if (site.battles.empty())
        return mark(radius, held.isValid() ? m_ink.legible(held) : m_ink.text, edge, site.walls);
    const BattleSummary& latest = site.battles.back();
    const QColor won = latest.winner ? m_ink.legible(latest.sides[*latest.winner].colour) : m_ink.muted;
    const bool filled = latest.decided || held.isValid();
    mark(radius, filled ? (held.isValid() ? m_ink.legible(held) : won) : m_ink.background,
         latest.decided ? edge : sketch.pen(m_ink.text, 1.3, Qt::DotLine), site.walls);
    sketch.symbol(Symbol::Swords, at, radius * 1.15, filled ? m_ink.background : m_ink.text);
}

void WarMap::paint(QPainter& painter, const Hit& selected) const {
    const Sketch sketch(painter, m_ink);
    const double em = m_ink.em();
    if (m_image.isNull())
        sketch.box(m_area, m_ink.tint(m_ink.text, 0.05));
    else
        painter.drawImage(m_area, m_image);
    sketch.box(m_area, {}, m_ink.muted);
    paintWays(painter);
    for (const MapView::Site& site : m_view.places)
        paintSite(painter, site, site.id && site.id == selected.place && !selected.army);
    for (const Label& label : m_labels) {
        QRectF words = label.area.adjusted(0.4 * em, 0, -0.3 * em, 0);
        if (!label.army) {
            QColor plate = m_ink.background;
            plate.setAlphaF(0.82F);
            sketch.box(label.area, plate, {}, 0.25 * em);
            sketch.text(words, label.text, Qt::AlignLeft, {{}, placeScale, true});
            continue;
        }
        const QColor colour = m_ink.legible(label.army->colour);
        const bool chosen = label.army->id == selected.army;
        sketch.box(label.area, chosen ? colour : m_ink.background, colour, 0.25 * em);
        if (label.army->emblem.isEmpty())
            sketch.symbol(Symbol::Flag, {words.left() + 0.35 * em, words.center().y()}, 0.85 * em,
                          chosen ? m_ink.background : colour);
        else
            paintEmblem(painter, {words.left() - 0.25 * em, words.center().y() - 0.6 * em, 1.2 * em, 1.2 * em},
                        label.army->emblem);
        sketch.text(words.adjusted(1.05 * em, 0, 0, 0), label.text, Qt::AlignLeft,
                    {chosen ? m_ink.background : m_ink.text, armyScale});
    }
}

WarMap::Hit WarMap::hitAt(QPointF point) const {
    for (auto label = m_labels.rbegin(); label != m_labels.rend(); ++label) {
        if (!label->area.contains(point))
            continue;
        if (label->army)
            return {label->site->id,
                    label->army->id,
                    {},
                    fill(Text::tr("%1\n%2\nSoldiers: %3"), label->army->name, label->army->where,
                         label->army->headcount.text())};
        return {label->site->id, {}, {}, battlesText(*label->site)};
    }
    for (auto site = m_view.places.rbegin(); site != m_view.places.rend(); ++site) {
        if (site->id && QLineF(point, fromMap(site->position)).length() <= radiusOf(*site) + 0.25 * m_ink.em())
            return {site->id, {}, site->battles.empty() ? BattleId() : site->battles.back().id, battlesText(*site)};
    }
    return {};
}

} // namespace warledger
