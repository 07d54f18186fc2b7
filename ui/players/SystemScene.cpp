#include "ui/players/SystemScene.h"

#include "core/base/Text.h"
#include "core/view/Words.h"

#include <QPainter>

namespace warledger {

QString lossesOf(const SideView& side) {
    if (!side.applied.isEmpty() && !side.casualties.rough)
        return capitalised(side.applied);
    return side.casualties.value == 0 ? Text::tr("No losses")
                                      : fill(Text::tr("Lost %1 of %2"), side.casualties.text(), side.headcount.text());
}

void paintToken(QPainter& painter, QPointF centre, double radius, const QColor& colour) {
    QRadialGradient shine(centre - QPointF(radius, radius) / 3, 1.5 * radius);
    shine.setColorAt(0, colour.lighter(125));
    shine.setColorAt(1, colour.darker(135));
    painter.setPen(QPen(colour.lighter(140), radius / 14));
    painter.setBrush(shine);
    painter.drawEllipse(centre, radius, radius);
    painter.setPen(QPen(colour.darker(160), radius / 14));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, 0.66 * radius, 0.66 * radius);
}

void paintLostToken(QPainter& painter, QPointF centre, double radius) {
    painter.setPen(QPen(stage::muted.darker(210), radius / 12, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, 0.92 * radius, 0.92 * radius);
    const double arm = 0.34 * radius;
    painter.drawLine(centre - QPointF(arm, arm), centre + QPointF(arm, arm));
    painter.drawLine(centre - QPointF(arm, -arm), centre + QPointF(arm, -arm));
}

} // namespace warledger
