#include "ui/players/SystemScene.h"

#include "core/base/Text.h"
#include "core/view/Words.h"

#include <QPainter>

namespace warledger {
namespace {

void paintTerms(Canvas& canvas, QRectF box, const ContestView::Party& side) {
    constexpr double pitch = 46;
    std::vector<std::pair<QString, QString>> lines;
    for (const SumLine& term : side.terms)
        lines.emplace_back(term.text(), term.label);
    if (!side.termsAreAll)
        lines.emplace_back("?", side.terms.empty() ? Text::tr("its rating is unknown")
                                                   : Text::tr("what depends on the foe"));
    if (const auto most = static_cast<std::size_t>(std::max(1.0, box.height() / pitch)); lines.size() > most) {
        lines[most - 1] = {{}, fill(Text::tr("and %1 more"), lines.size() - most + 1)};
        lines.resize(most);
    }
    for (const auto& [value, text] : lines) {
        QRectF row = cutTop(box, pitch);
        canvas.line(cutLeft(row, 130, 18), value, {38, stage::gold, true, Qt::AlignRight});
        canvas.line(row, text, {38});
    }
}

void paintContestDie(Canvas& canvas, QRectF box, const QString& dice, const ContestView::Party& side,
                     const QColor& colour, bool won) {
    canvas.plate(box, stage::panel, won ? stage::gold : colour);
    box = inset(box, 28, 8);
    const QString figure = side.total         ? figureText(*side.total)
                           : side.roll        ? toText(*side.roll)
                           : side.termsAreAll ? signedText(side.bonus())
                                              : dice;
    canvas.line(cutRight(box, box.width() * 0.45), figure,
                {120, side.roll ? stage::gold : stage::bright, true, Qt::AlignRight});
    const QString caption = side.total         ? fill(Text::tr("Rolled %1, for a total of"), side.roll.value_or(0))
                            : side.roll        ? Text::tr("Rolled")
                            : side.termsAreAll ? fill(Text::tr("Adds to its %1"), dice)
                                               : Text::tr("To roll");
    if (!side.choice.isEmpty())
        canvas.line(cutTop(box, box.height() / 2), dotted({side.choice, side.choiceEffect}), {44, stage::gold, true});
    canvas.line(box, caption, {40});
}

void paintContest(Canvas& canvas, QRectF box, const BattleView& view, const ContestView& contest, Side side,
                  bool compact) {
    const ContestView::Party& own = contest.sides[side];
    paintContestDie(canvas, cutTop(box, std::min(150.0, box.height()), 16), contest.dice.toString(), own,
                    canvas.legible(view.sides[side].colour), contest.winner == side);
    if (compact)
        return;
    if (own.result.isEmpty() && !view.ending)
        return paintTerms(canvas, box, own);
    canvas.plate(box, stage::panel);
    box = inset(box, 24, 14);
    if (view.ending)
        canvas.paragraph(cutBottom(box, box.height() / 2), lossesOf(view.sides[side]), {48, stage::bright, true});
    canvas.paragraph(box, capitalised(own.result), {48, own.isHurt ? stage::blood : stage::green, true});
}

void paintTrack(Canvas& canvas, QRectF box, const StrengthTrack& track, const QColor& colour) {
    constexpr int mostPieces = 60;
    canvas.line(cutBottom(box, 64, 8), track.text, {52, stage::bright, true, Qt::AlignHCenter});
    const std::vector<QRectF> cells =
        tile(box, track.start > mostPieces ? 0 : static_cast<std::size_t>(std::max(0, track.start)), {120, 120}, 10);
    for (int piece = 0; const QRectF& cell : cells) {
        const double radius = 0.45 * std::min(cell.width(), cell.height());
        if (piece++ < track.left + track.recovered)
            paintToken(canvas.painter(), cell.center(), radius, colour);
        else
            paintLostToken(canvas.painter(), cell.center(), radius);
    }
}

} // namespace

void paintUsualSide(Canvas& canvas, QRectF box, const BattleView& view, Side side, bool compact) {
    if (view.contest)
        return paintContest(canvas, box, view, *view.contest, side, compact);
    const SideView& own = view.sides[side];
    QStringList heroes;
    for (const HeroView& hero : own.heroes)
        heroes << (hero.state.isEmpty() ? QString(hero.name) : fill(Text::tr("%1 (%2)"), hero.name, hero.state));
    if (!compact)
        canvas.paragraph(cutBottom(box, 110, 8), view.ending ? lossesOf(own) : dotted(heroes),
                         {42, stage::muted, false, Qt::AlignHCenter});
    if (!own.track.empty())
        paintTrack(canvas, box, own.track.back(), canvas.legible(own.colour));
}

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
