#include "ui/players/SystemScene.h"

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "ui/players/Scenery.h"

#include <QPainter>
#include <cmath>

namespace warledger {
namespace {

/// Whatever room the terms leave goes to the names of the troops.
void paintTerms(Canvas& canvas, QRectF box, const ContestView::Party& side, const std::vector<TroopView>& troops) {
    constexpr double pitch = 42;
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
        canvas.line(cutLeft(row, 100, 14), value, {38, stage::gold, true, Qt::AlignRight});
        canvas.line(row, text, {38});
    }
    QStringList names;
    for (const TroopView& troop : troops)
        names << troop.name;
    names.removeDuplicates();
    if (box.height() > 2 * pitch)
        canvas.paragraph(box, dotted(names), {34, stage::muted, false, Qt::AlignHCenter});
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

/// The side's host as ranks of warriors. Both sides' are of one size, so that the eye can weigh them.
void paintHost(Canvas& canvas, const QRectF& box, const BattleView& view, Side side) {
    constexpr int columns = 7;
    constexpr int rows = 4;
    const SideView& own = view.sides[side];
    const auto most = static_cast<double>(
        std::max({view.sides[FirstSide].headcount.value, view.sides[SecondSide].headcount.value, Count{1}}));
    const auto figuresFor = [most](Count count) {
        return static_cast<int>(std::ceil(columns * rows * static_cast<double>(count) / most));
    };
    const int all = figuresFor(own.headcount.value);
    const int standing = all - std::min(all, figuresFor(own.casualties.value));
    const double size = std::min(box.height() / (1 + 0.55 * (rows - 1)), box.width() / (1 + 0.56 * columns));
    const double pitch = (box.width() - size) / (columns - 0.5);
    for (int row = 0; row < rows; ++row) {
        for (int column = columns - 1; column >= 0; --column) {
            // The front rank, which is nearest the foe, is filled first and falls first.
            const int figure = column * rows + row;
            const double behind = (column + 0.5 * (row % 2)) * pitch;
            if (figure < all)
                paintWarrior(canvas.painter(),
                             {side == FirstSide ? box.right() - size - behind : box.left() + behind,
                              box.top() + row * (box.height() - size) / (rows - 1), size, size},
                             side, figure < all - standing ? stage::night.lighter(190) : canvas.legible(own.colour),
                             figure < all - standing ? stage::muted.darker(260) : stage::night);
        }
    }
}

void paintContest(Canvas& canvas, QRectF box, const BattleView& view, const ContestView& contest, Side side,
                  bool compact) {
    const ContestView::Party& own = contest.sides[side];
    paintContestDie(canvas, cutTop(box, std::min(130.0, box.height()), 16), contest.dice.toString(), own,
                    canvas.legible(view.sides[side].colour), contest.winner == side);
    if (compact)
        return;
    if (const QString heroes = heroesText(view, side); !heroes.isEmpty())
        canvas.line(cutBottom(box, 42, 8), heroes, {34, stage::muted, false, Qt::AlignHCenter});
    if (!view.sides[side].troops.empty())
        paintHost(canvas, (side == FirstSide ? cutRight : cutLeft)(box, box.width() * 0.48, 12), view, side);
    canvas.plate(box, stage::panel);
    box = inset(box, 16, 10);
    if (own.result.isEmpty() && !view.ending)
        return paintTerms(canvas, box, own, view.sides[side].troops);
    if (view.ending)
        canvas.paragraph(cutBottom(box, box.height() / 2), lossesOf(view.sides[side]), {48, stage::bright, true});
    canvas.paragraph(box, capitalised(own.result), {48, own.isHurt ? stage::blood : stage::green, true});
}

} // namespace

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

void paintUsualSide(Canvas& canvas, QRectF box, const BattleView& view, Side side, bool compact) {
    if (view.contest)
        return paintContest(canvas, box, view, *view.contest, side, compact);
    const SideView& own = view.sides[side];
    if (!compact)
        canvas.paragraph(cutBottom(box, 110, 8), view.ending ? lossesOf(own) : heroesText(view, side),
                         {42, stage::muted, false, Qt::AlignHCenter});
    if (!own.track.empty())
        paintTrack(canvas, box, own.track.back(), canvas.legible(own.colour));
}

QString heroesText(const BattleView& view, Side side) {
    QStringList heroes;
    for (const HeroView& hero : view.sides[side].heroes) {
        const auto fighter = std::ranges::find(view.fight.order, std::optional(hero.index), &FighterView::hero);
        const bool showsHp = hero.state.isEmpty() && hero.hp && fighter != view.fight.order.end();
        const QString state = showsHp ? fill(Text::tr("%1 hp"), *hero.hp) : hero.state;
        const QString name = state.isEmpty() ? QString(hero.name) : fill(Text::tr("%1 (%2)"), hero.name, state);
        heroes.insert(hero.role.isEmpty() ? heroes.size() : 0, hero.role.isEmpty() ? name : "★ " + name);
    }
    return dotted(heroes);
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
