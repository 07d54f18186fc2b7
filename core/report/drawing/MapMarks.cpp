#include "core/report/drawing/MapMarks.h"

#include "core/report/drawing/Emblems.h"
#include "core/view/Words.h"

namespace warledger {
namespace {

const Lettering placeLettering{{}, 0.88, true};
const Lettering flagLettering{{}, 0.85};
constexpr double widestLabel = 18; // ems
constexpr double bannerWidth = 1.55;
constexpr double emblemWidth = 1.25;

/// The radius of the mark itself, in ems.
double coreOf(const MapView::Site& site) {
    if (!site.battles.empty())
        return 0.85;
    if (!site.initials.isEmpty())
        return site.initials.size() > 1 ? 0.66 : 0.58;
    return site.walls ? 0.48 : 0.36;
}

void paintInitials(const Sketch& sketch, const Ink& ink, const QString& initials, QRectF box) {
    sketch.text(box, initials, Qt::AlignHCenter, {ink.background, initials.size() > 1 ? 0.64 : 0.78, true});
}

} // namespace

double radiusOf(const MapView::Site& site) {
    // The holder's initials stand beside the swords.
    const bool hasBadge = !site.battles.empty() && !site.initials.isEmpty();
    return coreOf(site) + (!site.besieger.isEmpty() || hasBadge ? 0.45 : 0);
}

double reachOf(const MapView::Site& site, bool withPennant) {
    return radiusOf(site) + (withPennant ? 1.0 : 0.1);
}

void paintMark(QPainter& painter, MapCache& cache, const MapView::Site& site, QPointF at, bool withPennant) {
    const Ink& ink = cache.ink();
    const double em = ink.em();
    const BattleSummary* battle = site.battles.empty() ? nullptr : &site.battles.back();
    const bool isUndecided = battle && !battle->decided;
    QColor colour = site.id || site.armies.empty() ? site.colour : site.armies.front().colour;
    if (!colour.isValid() && battle && battle->decided)
        colour = battle->winner ? battle->sides[*battle->winner].colour : ink.muted;
    const QColor pennant = withPennant ? site.armies.front().factionColour : QColor();
    QString key = site.initials + QChar(u'0' + (site.walls ? 1 : 0) + (battle ? 2 : 0) + (isUndecided ? 4 : 0));
    for (const QColor& each : {colour, site.besiegerColour, pennant})
        key += ' ' + QString::number(each.isValid() ? each.rgba() : 0, 16);
    const QPointF corner = QPointF(em, em) * reachOf(site, withPennant);
    cache.stamp(painter, key, {at - corner, at + corner}, [&](const Sketch& sketch) {
        const auto shape = [&](QPointF centre, double radius, const QBrush& inside, const QPen& outline, bool square) {
            sketch.painter().setPen(outline);
            sketch.painter().setBrush(inside);
            const QRectF box(centre - QPointF(radius, radius) * em, centre + QPointF(radius, radius) * em);
            if (square)
                sketch.painter().drawRect(box.adjusted(0.06 * em, 0.06 * em, -0.06 * em, -0.06 * em));
            else
                sketch.painter().drawEllipse(box);
            return box;
        };
        const QPen edge = sketch.pen(ink.background, 1.3);
        if (withPennant) {
            const QPointF top = at + QPointF(0.35, -coreOf(site) - 0.3) * em;
            sketch.symbol(Symbol::Flag, top, 1.3 * em, ink.background);
            sketch.symbol(Symbol::Flag, top, 1.05 * em, ink.legible(pennant));
        }
        if (!site.besieger.isEmpty())
            shape(at, coreOf(site) + 0.38, Qt::NoBrush, sketch.pen(site.besiegerColour, 3, Qt::DotLine), false);
        const bool isHollow = isUndecided && !colour.isValid();
        QRectF box = shape(at, coreOf(site), isHollow ? ink.background : ink.legible(colour),
                           isUndecided ? sketch.pen(ink.text, 1.3, Qt::DotLine) : edge, site.walls);
        if (battle)
            sketch.symbol(Symbol::Swords, at, coreOf(site) * 1.15 * em, isHollow ? ink.text : ink.background);
        if (battle && !site.initials.isEmpty())
            box = shape(at + QPointF(0.76, 0.76) * em, 0.52, ink.legible(colour), edge, false);
        paintInitials(sketch, ink, site.initials, box);
    });
}

void paintCourier(QPainter& painter, const Ink& ink, QPointF at) {
    const Sketch sketch(painter, ink);
    const QColor edge(30, 25, 20);
    const QPointF half = QPointF(0.5, 0.34) * ink.em();
    const QRectF envelope(at - half, at + half);
    sketch.box(envelope, QColor(255, 250, 235), edge);
    for (const QPointF corner : {envelope.topLeft(), envelope.topRight()})
        sketch.line(corner, at + QPointF(0, 0.1 * ink.em()), edge, 1);
}

QString flagText(MapCache& cache, const MapView::Force& army) {
    // A long name gives way to the figure, which stays on its right even if the name reads from right to left.
    const QString figure = army.seen.isEmpty() ? army.headcount.text() : army.seen;
    QString text = dotted({army.name, figure});
    if (const double most = widestLabel * cache.ink().em(); cache.widthOf(text, flagLettering) > most) {
        const double room = most - cache.widthOf(figure, flagLettering) - cache.ink().em();
        text = dotted(
            {QFontMetricsF(fontOf(cache.ink(), flagLettering)).elidedText(army.name, Qt::ElideRight, room), figure});
    }
    return text;
}

QSizeF labelSize(MapCache& cache, const MapView::Force* army, const QString& text) {
    const double em = cache.ink().em();
    const double words = std::min(cache.widthOf(text, army ? flagLettering : placeLettering), widestLabel * em);
    const double extras = army ? bannerWidth + (army->emblem.isEmpty() ? 0 : emblemWidth) : 0;
    return {words + (extras + 0.6) * em, (army ? 1.32 : 1.25) * em};
}

void paintLabel(QPainter& painter, MapCache& cache, const MapView::Force* army, const QString& text, QRectF area) {
    const Ink& ink = cache.ink();
    const double em = ink.em();
    QRectF words = area.adjusted(0.3 * em, 0, -0.25 * em, 0);
    if (!army) {
        return cache.stamp(painter, '\n' + text, area, [&](const Sketch& sketch) {
            QColor plate = ink.background;
            plate.setAlphaF(0.82F);
            sketch.box(area, plate, {}, 0.25 * em);
            sketch.text(words, text, Qt::AlignLeft, placeLettering);
        });
    }
    const Emblem& emblem = army->emblem;
    const Arms arms = emblem.arms.value_or(Arms());
    const std::size_t look = qHashMulti(0, army->colour.rgba(), army->factionColour.rgba(), emblem.picture,
                                        emblem.isEmpty(), qHashBits(&arms, sizeof arms));
    const QString key = '\t' + army->initials + '\t' + QString::number(look, 16) + '\t' + text;
    cache.stamp(painter, key, area, [&](const Sketch& sketch) {
        sketch.box(area, ink.background, ink.legible(army->colour));
        // The faction's banner, with a swallow tail.
        const double tail = area.left() + bannerWidth * em;
        sketch.painter().setPen(Qt::NoPen);
        sketch.painter().setBrush(ink.legible(army->factionColour));
        sketch.painter().drawPolygon(QPolygonF{area.topLeft(),
                                               {tail, area.top()},
                                               {tail - 0.3 * em, area.center().y()},
                                               {tail, area.bottom()},
                                               area.bottomLeft()});
        paintInitials(sketch, ink, army->initials, {area.topLeft(), QPointF(tail - 0.3 * em, area.bottom())});
        words.adjust(bannerWidth * em, 0, 0, 0);
        if (!emblem.isEmpty()) {
            paintEmblem(sketch.painter(), {tail + 0.15 * em, area.center().y() - 0.58 * em, 1.16 * em, 1.16 * em},
                        emblem);
            words.adjust(emblemWidth * em, 0, 0, 0);
        }
        sketch.text(words, text, Qt::AlignLeft, flagLettering);
    });
}

QPen routePen(const Ink& ink, const MapView& view, std::size_t kind) {
    static const std::array<QList<qreal>, 9> dashes{{{},
                                                     {1.5, 2},
                                                     {7, 2, 1.5, 2},
                                                     {5, 4},
                                                     {7, 2, 1.5, 2, 1.5, 2},
                                                     {12, 3},
                                                     {1.5, 1.5, 1.5, 6},
                                                     {4, 1.5, 4, 6},
                                                     {1.5, 6}}};
    // The picture is the same in a dark theme, so what lies straight on it keeps its own colour.
    QPen pen(view.kinds.at(kind).water ? QColor(20, 70, 140) : QColor(95, 62, 28), ink.em() * 0.1, Qt::SolidLine,
             Qt::FlatCap, Qt::RoundJoin);
    if (kind > 0)
        pen.setDashPattern(dashes.at(1 + (kind - 1) % (dashes.size() - 1)));
    return pen;
}

QPen marchPen(const Ink& ink, const QColor& colour) {
    QPen pen(colour, ink.em() * 0.22, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    pen.setDashPattern({2.6, 1.1});
    return pen;
}

} // namespace warledger
