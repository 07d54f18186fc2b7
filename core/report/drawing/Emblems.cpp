#include "core/report/drawing/Emblems.h"

#include "core/base/Text.h"
#include "core/campaign/Pictures.h"

#include <QCache>
#include <QFile>
#include <QPainter>
#include <QPainterPath>
#include <QSvgRenderer>

#include <cmath>
#include <mutex>

namespace warledger {
namespace {

constexpr QColor armsOutline{0x1c, 0x18, 0x15};
constexpr QColor armsLight{0xf7, 0xf3, 0xea};

/// In a square of 100.
const QPainterPath& shieldShape() {
    static const QPainterPath shape = [] {
        QPainterPath path({9, 2});
        path.lineTo(91, 2);
        path.lineTo(91, 48);
        path.cubicTo(91, 74, 72, 90, 50, 98);
        path.cubicTo(28, 90, 9, 74, 9, 48);
        path.closeSubpath();
        return path;
    }();
    return shape;
}

QPainterPath cutOf(Division division) {
    QPainterPath cut;
    const auto add = [&cut](const QList<QPointF>& corners) {
        cut.addPolygon(corners);
        cut.closeSubpath();
    };
    switch (division) {
    case Division::Plain: return {};
    case Division::Pale: cut.addRect(50, 0, 50, 100); break;
    case Division::Fess: cut.addRect(0, 46, 100, 54); break;
    case Division::Bend: add({{7, 0}, {100, 0}, {100, 97}}); break;
    case Division::Quarterly: add({{50, 0}, {100, 0}, {100, 46}, {0, 46}, {0, 100}, {50, 100}}); break;
    case Division::Chevron: add({{0, 78}, {50, 30}, {100, 78}, {100, 100}, {0, 100}}); break;
    case Division::Saltire: add({{0, -7}, {100, 97}, {100, -7}, {0, 97}}); break;
    case Division::Cross:
        add({{39, 0},
             {61, 0},
             {61, 33},
             {100, 33},
             {100, 55},
             {61, 55},
             {61, 100},
             {39, 100},
             {39, 55},
             {0, 55},
             {0, 33},
             {39, 33}});
        break;
    case Division::Chief: cut.addRect(0, 0, 100, 24); break;
    case Division::Border:
        cut = shieldShape();
        cut.addPath(QTransform(0.8, 0, 0, 0.82, 10, 8.4).map(shieldShape()));
        return cut;
    }
    // Cut at a larger size, as Qt turns the curves into as few lines as their size calls for.
    const QTransform large = QTransform::fromScale(8, 8);
    const QList<QPolygonF> pieces =
        large.map(shieldShape()).intersected(large.map(cut)).toSubpathPolygons(large.inverted());
    // Qt leaves a piece open where it cuts with a rectangle, and that side would have no line.
    cut.clear();
    for (const QPolygonF& piece : pieces)
        add(piece);
    return cut;
}

bool isLight(Tincture tincture) {
    return tincture == Tincture::Gold || tincture == Tincture::Silver;
}

void paintArms(QPainter& painter, const Arms& arms) {
    static const std::vector<QPainterPath> cuts = [] {
        std::vector<QPainterPath> all;
        while (std::ssize(all) < enumKeys<Division>().size())
            all.push_back(cutOf(static_cast<Division>(all.size())));
        return all;
    }();
    painter.fillPath(shieldShape(), colourOf(arms.field));
    // Two dark tinctures print as one grey, so a light line parts them.
    painter.setPen(QPen(isLight(arms.field) || isLight(arms.second) ? armsOutline : armsLight, 3));
    painter.setBrush(colourOf(arms.second));
    painter.drawPath(cuts[static_cast<std::size_t>(arms.division)]);
    if (arms.charge != Charge::None)
        paintArt(painter, arms.division == Division::Chief ? QRectF(23, 28, 54, 54) : QRectF(20, 14, 60, 60),
                 "charges/" + enumKey(arms.charge), colourOf(arms.metal),
                 isLight(arms.metal) ? armsOutline : armsLight);
    painter.strokePath(shieldShape(), QPen(armsOutline, 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

/// The same QImage each time, which a PDF then holds only once.
QImage imageOf(const QByteArray& picture) {
    static std::mutex mutex;
    static QCache<QByteArray, QImage> images(100);
    const std::scoped_lock lock(mutex);
    if (!images.contains(picture))
        images.insert(picture, new QImage(decodePicture(picture)));
    return *images.object(picture);
}

} // namespace

void paintArt(QPainter& painter, const QRectF& box, const QString& name, const QColor& body, const QColor& line) {
    static std::mutex mutex;
    static QCache<QString, QSvgRenderer> drawings(200);
    const std::scoped_lock lock(mutex);
    const QString key = name + body.name() + line.name();
    if (!drawings.contains(key)) {
        QFile file(fill(":/art/%1.svg", name));
        const QString svg = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
        drawings.insert(key, new QSvgRenderer(QString(svg)
                                                  .replace("\"#000\"", '"' + body.name() + '"')
                                                  .replace("\"#fff\"", '"' + line.name() + '"')
                                                  .toUtf8()));
    }
    drawings.object(key)->render(&painter, box);
}

void paintEmblem(QPainter& painter, const QRectF& box, const Emblem& emblem, const QColor& ink, const QColor& ground) {
    if (emblem.isEmpty())
        return;
    const QImage image = emblem.picture.isEmpty() ? QImage() : imageOf(emblem.picture);
    QRectF area({}, (image.isNull() ? QSizeF(1, 1) : QSizeF(image.size())).scaled(box.size(), Qt::KeepAspectRatio));
    area.moveCenter(box.center());
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (!image.isNull()) {
        painter.drawImage(area, image);
    } else if (emblem.arms) {
        painter.translate(area.topLeft());
        painter.scale(area.width() / 100, area.height() / 100);
        paintArms(painter, *emblem.arms);
    } else if (emblem.beast != Charge::None) {
        paintArt(painter, area, "charges/" + enumKey(emblem.beast), ink, ground);
    } else if (emblem.kind) {
        paintArt(painter, area, "units/" + enumKey(*emblem.kind), ink, ground);
    }
    painter.restore();
}

QColor colourOf(Tincture tincture) {
    static constexpr std::array<QRgb, 8> colours{0xe9b93a, 0xf7f3ea, 0xb3261e, 0x24509c,
                                                 0x27703d, 0x6a3585, 0xb9651b, 0x26221f};
    return {colours.at(static_cast<std::size_t>(tincture))};
}

Arms withField(Arms arms, Tincture field) {
    arms.field = field;
    if (isLight(arms.metal) == isLight(field))
        arms.metal = isLight(field) ? Tincture::Black : Tincture::Gold;
    if (arms.second == field || arms.second == arms.metal)
        arms.second = field == Tincture::Red || arms.metal == Tincture::Red ? Tincture::Blue : Tincture::Red;
    return arms;
}

Arms armsLike(const QColor& colour) {
    const auto distance = [&colour](Tincture tincture) {
        const QColor other = colourOf(tincture);
        return std::hypot(other.red() - colour.red(), other.green() - colour.green(), other.blue() - colour.blue());
    };
    Tincture nearest = Tincture::Gold;
    for (int each = 0; each <= static_cast<int>(Tincture::Black); ++each) {
        if (distance(static_cast<Tincture>(each)) < distance(nearest))
            nearest = static_cast<Tincture>(each);
    }
    return withField({}, nearest);
}

} // namespace warledger
