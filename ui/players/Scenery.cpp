#include "ui/players/Scenery.h"

#include "core/report/drawing/Emblems.h"

#include <QPainter>

#include <cmath>

namespace warledger {
namespace {

/// The height of a range of hills above the foot of the window.
double ridge(double x, double base, double seed) {
    return base * (1 + 0.16 * std::sin(x / 310 + seed) + 0.09 * std::sin(x / 127 + 3 * seed));
}

void paintHills(QPainter& painter, const QRectF& window, double base, double seed, const QColor& colour) {
    constexpr int steps = 80;
    QPolygonF hills{window.bottomRight(), window.bottomLeft()};
    for (int step = 0; step <= steps; ++step) {
        const double x = window.width() * step / steps;
        hills << QPointF(x, window.bottom() - ridge(x, base, seed));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(hills);
}

double shareLeft(const SideView& side) {
    return side.headcount.value > 0 ? static_cast<double>(side.left.value) / static_cast<double>(side.headcount.value)
                                    : 1;
}

} // namespace

void paintSky(Canvas& canvas, const QColor& left, const QColor& right) {
    QPainter& painter = canvas.painter();
    const QRectF window = canvas.window();
    const Ink ink = canvas.ink(1);
    QLinearGradient light(window.topLeft(), window.topRight());
    light.setColorAt(0, ink.tint(canvas.legible(left), 0.34));
    light.setColorAt(0.5, ink.tint(stage::gold, 0.13));
    light.setColorAt(1, ink.tint(canvas.legible(right), 0.34));
    painter.fillRect(window, light);
    QLinearGradient dusk(window.topLeft(), window.bottomLeft());
    QColor clear = stage::night;
    clear.setAlpha(0);
    dusk.setColorAt(0, stage::night);
    dusk.setColorAt(0.75, clear);
    painter.fillRect(window, dusk);
    paintHills(painter, window, 330, 1, QColor(0, 0, 0, 70));
    paintHills(painter, window, 230, 4, QColor(0, 0, 0, 90));
}

void paintWarrior(QPainter& painter, const QRectF& box, Side side, const QColor& body, const QColor& line) {
    painter.save();
    painter.translate(box.center());
    painter.scale(side == FirstSide ? 1 : -1, 1);
    paintArt(painter, box.translated(-box.center()), "units/warrior", body, line);
    painter.restore();
}

void paintHosts(Canvas& canvas, const BattleView& view) {
    constexpr int fullRanks = 26;
    constexpr double ground = 16;
    const QRectF window = canvas.window();
    const double lead = shareLeft(view.sides[FirstSide]) - shareLeft(view.sides[SecondSide]);
    const double front = window.width() * (0.5 + 0.12 * lead);
    const Count most =
        std::max({view.sides[FirstSide].headcount.value, view.sides[SecondSide].headcount.value, Count{1}});
    for (const Side side : bothSides) {
        const SideView& host = view.sides[side];
        const bool leaving = host.withdrawing || host.fate.value_or(Fate::Held) != Fate::Held;
        const double share = host.troops.empty() ? 1 : static_cast<double>(host.left.value) / static_cast<double>(most);
        const QColor colour = canvas.ink(1).tint(canvas.legible(host.colour), 0.5);
        const double way = side == FirstSide ? -1 : 1;
        for (int soldier = static_cast<int>(std::ceil(fullRanks * share)) - 1; soldier >= 0; --soldier) {
            const double x = front + way * ((leaving ? 220 : 36) + soldier * window.width() / 2 / (fullRanks + 4));
            const double size = 66 + 7 * std::sin(soldier * 2.4);
            paintWarrior(canvas.painter(), {x - size / 2, window.bottom() - ridge(x, ground, 2) - size + 5, size, size},
                         leaving ? foeOf(side) : side, colour, stage::night);
        }
    }
    paintHills(canvas.painter(), window, ground, 2, stage::night.darker(150));
}

void paintPennant(Canvas& canvas, const QRectF& box, Side side, const QColor& colour, const QColor& edge) {
    const double hoist = side == FirstSide ? box.left() : box.right();
    const double fly = side == FirstSide ? box.right() : box.left();
    const double notch = fly + (side == FirstSide ? -0.42 : 0.42) * box.height();
    QLinearGradient folds(box.topLeft(), box.bottomLeft());
    folds.setColorAt(0, colour.lighter(112));
    folds.setColorAt(1, colour.darker(118));
    QPainter& painter = canvas.painter();
    painter.setPen(QPen(edge, 3));
    painter.setBrush(folds);
    painter.drawPolygon(QPolygonF{
        {hoist, box.top()}, {fly, box.top()}, {notch, box.center().y()}, {fly, box.bottom()}, {hoist, box.bottom()}});
    painter.setPen(QPen(stage::gold.darker(130), 8, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(hoist, box.top() - 8, hoist, box.bottom() + 8));
}

void paintFlourish(Canvas& canvas, QPointF centre, double width) {
    QPainter& painter = canvas.painter();
    painter.setPen(Qt::NoPen);
    painter.setBrush(stage::gold);
    for (const QPointF reach : {QPointF(width / 2, 3), QPointF(14, 14)})
        painter.drawPolygon(QPolygonF{centre - QPointF(reach.x(), 0), centre - QPointF(0, reach.y()),
                                      centre + QPointF(reach.x(), 0), centre + QPointF(0, reach.y())});
}

} // namespace warledger
