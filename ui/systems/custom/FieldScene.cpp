// A rule-set battle on the player screen, and the bars that the panel shares with it.

#include "core/base/Text.h"
#include "core/report/drawing/Emblems.h"
#include "core/view/Words.h"
#include "ui/players/SystemScene.h"
#include "ui/systems/custom/SystemUi.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace warledger::custom {
namespace {

constexpr int mostPipsOfBar = 12;
constexpr double pitchOfPips = 0.62;

/// The outline by which a die of that size is known.
QPolygonF outlineOfDie(const QRectF& box, int sides) {
    const int corners = sides <= 4 ? 3 : sides <= 10 ? 4 : sides <= 12 ? 5 : 6;
    const double turn = sides == 6 ? std::numbers::pi / 4 : 0;
    const double radius = box.height() * (sides == 6 || corners == 3 ? 0.62 : 0.53);
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = turn + 2 * std::numbers::pi * corner / corners;
        outline << box.center() +
                       QPointF(std::sin(angle) * radius, (corners == 3 ? 0.2 : 0) * radius - std::cos(angle) * radius);
    }
    return outline;
}

void paintCard(Canvas& canvas, QRectF box, const CardView& card, const QColor& colour, double blow) {
    QPainter& painter = canvas.painter();
    box.translate(14 * blow * std::sin(28 * blow), 0);
    const QColor edge = card.targeted ? stage::blood : card.acting ? stage::gold : card.out ? stage::panel : QColor();
    canvas.plate(box,
                 blow > 0   ? canvas.ink(1).tint(stage::blood, 0.1 + 0.6 * blow)
                 : card.out ? stage::night
                            : stage::panel,
                 edge, card.out ? 2 : 6);
    box = inset(box, 12, 4);
    const QColor figure = card.out ? stage::muted.darker(260) : colour;
    if (!card.count.isEmpty())
        paintEmblem(painter, cutLeft(box, std::min(box.height() * 0.7, box.width() / 6), 10), card.emblem, figure,
                    stage::night);
    if (card.bar && !card.out) {
        const double height = std::min(box.height() * (card.bar->isDie ? 0.8 : 0.5), card.bar->isDie ? 84.0 : 50.0);
        const QRectF room = cutRight(box, std::min(widthOfBar(*card.bar, height), box.width() * 0.35), 10);
        painter.setFont(canvas.ink(qRound(height * 0.5)).font);
        paintBar(painter, inset(room, 0, (room.height() - height) / 2), *card.bar, figure, stage::bright);
        canvas.mention(fill("%1 %2", card.bar->title, card.bar->left));
    }
    const bool isTall = box.height() > 96 && !card.figures.empty() && !card.out;
    canvas.line(cutTop(box, box.height() * (isTall ? 0.4 : 0.56)), card.name,
                {42, card.out ? stage::muted.darker(130) : stage::bright, !card.out, Qt::AlignLeft, true});
    if (isTall) {
        constexpr double widthOfFigure = 125;
        Figures fitting = card.figures;
        fitting.resize(std::min(fitting.size(), static_cast<std::size_t>(std::max(1.0, box.width() / widthOfFigure))));
        canvas.line(cutTop(box, box.height() / 2), figuresText(fitting), {26, stage::muted});
    }
    QStringList states = card.states;
    if (!card.bar && card.harm > 0)
        states.prepend(fill(Text::tr("hurt %1"), card.harm));
    canvas.line(box, card.out ? (card.count.isEmpty() ? Text::tr("Down") : Text::tr("Off the field")) : dotted(states),
                {30, card.out ? stage::blood : stage::gold});
}

void paintCards(Canvas& canvas, QRectF box, const std::vector<CardView>& cards, const std::vector<CardView>& before,
                const QColor& colour, double progress, QSizeF largest) {
    const std::vector<QRectF> cells = tile(box, cards.size(), largest, 10);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const auto was = std::ranges::find(before, cards[at].member, &CardView::member);
        paintCard(canvas, cells[at], cards[at], colour,
                  was != before.end() && was->harm < cards[at].harm ? 1 - progress : 0);
    }
}

} // namespace

double widthOfBar(const CardView::Bar& bar, double height) {
    return height * (bar.isDie ? 1.2 : bar.full > mostPipsOfBar ? 4 : pitchOfPips * bar.full);
}

void paintBar(QPainter& painter, QRectF box, const CardView::Bar& bar, const QColor& colour, const QColor& ink) {
    painter.save();
    painter.setPen(QPen(colour, std::max(1.2, box.height() / 18), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    QColor pale = colour;
    pale.setAlphaF(0.3F);
    if (bar.isDie || bar.full > mostPipsOfBar) {
        painter.setBrush(bar.isDie ? QBrush(pale) : Qt::NoBrush);
        if (bar.isDie) {
            painter.drawPolygon(outlineOfDie(box, bar.full));
        } else {
            painter.drawRect(box.adjusted(1, 1, -1, -1));
            painter.fillRect(
                QRectF(box.topLeft(), QSizeF(box.width() * std::min(bar.left, bar.full) / bar.full, box.height())),
                pale);
        }
        QFont font = painter.font();
        font.setBold(true);
        painter.setFont(font);
        painter.setPen(ink);
        painter.drawText(box, Qt::AlignCenter, bar.isDie ? toText(bar.left) : fill("%1/%2", bar.left, bar.full));
    } else {
        const double pitch = box.width() / std::max(1, bar.full);
        for (int pip = 0; pip < bar.full; ++pip) {
            const QPointF centre(box.left() + (pip + 0.5) * pitch, box.center().y());
            const QPointF arm(0.36 * pitch, 0.36 * pitch);
            painter.setBrush(pip < bar.left ? QBrush(bar.countsHarm ? ink : colour) : Qt::NoBrush);
            bar.countsHarm ? painter.drawRect(QRectF(centre - arm, centre + arm))
                           : painter.drawEllipse(centre, arm.x(), arm.y());
        }
    }
    painter.restore();
}

void paintField(Canvas& canvas, QRectF box, const BattleView& view, Side side, const Transition& transition) {
    const FieldView& field = fieldViewOf(view);
    const FieldView& before =
        transition.before && transition.before->system == id ? fieldViewOf(*transition.before) : field;
    const QColor colour = canvas.legible(view.sides[side].colour);
    if (view.ending)
        canvas.line(cutBottom(box, 54, 8), lossesOf(view.sides[side]), {44, stage::bright, true});
    else if (!field.rules->sheets[Roller::Side].shown.empty())
        canvas.line(cutBottom(box, 44, 4), dotted(field.sides[side].states), {36, stage::gold, true, Qt::AlignHCenter});
    const std::size_t heroes = std::max(field.heroes[FirstSide].size(), field.heroes[SecondSide].size());
    if (field.rules->heroesAct && heroes > 0)
        paintCards(canvas,
                   cutBottom(box, std::min(box.height() * 0.6, 90 * std::ceil(static_cast<double>(heroes) / 2)), 10),
                   field.heroes[side], before.heroes[side], colour, transition.progress, {430, 84});
    if (field.rules->unitsAct)
        paintCards(canvas, box, field.units[side], before.units[side], colour, transition.progress, {560, 130});
    else
        paintTrack(canvas, box, view.sides[side].track.back(), colour);
}

} // namespace warledger::custom
