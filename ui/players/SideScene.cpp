// One side of the field: its banner, then its tokens and heroes, or its units.

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/view/Words.h"
#include "ui/players/Canvas.h"
#include "ui/players/Scenes.h"
#include "ui/theme/Theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace warledger {
namespace {

/// What the rosters were given, which the GM may have edited, or until then what the dice say.
QString lossesOf(const SideView& side) {
    if (!side.applied.isEmpty())
        return capitalised(side.applied);
    return side.casualties.value == 0 ? Text::tr("No losses")
                                      : fill(Text::tr("Lost %1 of %2"), side.casualties.text(), side.headcount.text());
}

void paintBanner(Canvas& canvas, QRectF box, const BattleView& view, Side which) {
    const SideView& side = view.sides[which];
    canvas.plate(box, side.colour, view.turn == which && !view.ending ? stage::bright : canvas.legible(side.colour), 3);
    const QColor ink = theme::inkOn(side.colour);
    box = inset(box, 24, 0);
    const QString standing = side.fate          ? label(*side.fate)
                             : side.withdrawing ? Text::tr("Withdrawing")
                                                : fill(Text::tr("%1 strong"), side.headcount.text());
    canvas.line(cutRight(box, std::min(box.width() * 0.33, 20.0 * static_cast<double>(standing.size())), 12), standing,
                {34, ink, side.fate || side.withdrawing, Qt::AlignRight});
    canvas.line(box, side.name, {54, ink, true});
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

void paintTokens(Canvas& canvas, QRectF box, const BattleView& view, Side which, const Transition& transition) {
    const SideView& side = view.sides[which];
    const int standing = side.tokens + side.recovered;
    const int before = transition.before
                           ? transition.before->sides[which].tokens + transition.before->sides[which].recovered
                           : standing;
    const QColor colour = canvas.legible(side.colour);
    QRectF figure = which == FirstSide ? cutRight(box, 210, 8) : cutLeft(box, 210, 8);
    const int lost = view.round > 0 && view.round <= std::ssize(view.rounds) && !view.ending
                         ? view.rounds[view.round - 1].sides[which].lost
                         : 0;
    const QString caption = side.recovered > 0 ? fill(Text::tr("%1 recovered"), side.recovered)
                            : lost > 0         ? fill(Text::tr("lost %1"), lost)
                                               : (standing == 1 ? Text::tr("token") : Text::tr("tokens"));
    canvas.line(cutBottom(figure, 44), caption,
                {34,
                 side.recovered > 0 ? stage::green
                 : lost > 0         ? stage::blood
                                    : stage::muted,
                 lost > 0, Qt::AlignHCenter});
    canvas.line(figure, toText(standing), {150, stage::bright, true, Qt::AlignHCenter});

    // Both sides' tokens are of one size, so that the eye can weigh them.
    const int most = std::max({view.sides[FirstSide].startTokens, view.sides[SecondSide].startTokens, standing, 10});
    int columns = 1;
    double pitch = 0;
    for (int tried = 1; tried <= most; ++tried) {
        const int rows = (most + tried - 1) / tried;
        if (const double fit = std::min(box.width() / tried, box.height() / rows); fit > pitch) {
            pitch = fit;
            columns = tried;
        }
    }
    QPainter& painter = canvas.painter();
    const double radius = 0.43 * pitch;
    for (int token = 0; token < std::max(side.startTokens, standing); ++token) {
        const int row = token / columns;
        const double across = (token % columns + 0.5) * pitch;
        const QPointF centre(which == FirstSide ? box.left() + across : box.right() - across,
                             box.top() + (row + 0.5) * pitch);
        if (token >= std::min(standing, before))
            paintLostToken(painter, centre, radius);
        if (token >= std::max(standing, before))
            continue;
        // The last token goes first, and the others follow it one by one.
        const double delay = 0.4 * (std::max(standing, before) - 1 - token) / std::max(std::abs(before - standing), 1);
        const double moved =
            token < std::min(standing, before) ? 1 : std::clamp((transition.progress - delay) / 0.6, 0.0, 1.0);
        painter.save();
        painter.translate(centre);
        if (token >= standing) {
            painter.setOpacity(1 - moved * moved);
            painter.translate(0, pitch * moved * (4.2 * moved - 1.5));
            painter.rotate(moved * (token % 2 == 0 ? 70 : -70));
            painter.scale(1, 1 - 0.75 * moved);
        }
        paintToken(painter, {}, token >= standing ? radius : radius * std::max(moved, 0.01),
                   token >= side.tokens && token < standing ? colour.lighter(130) : colour);
        painter.restore();
    }
}

void paintHero(Canvas& canvas, QRectF box, const HeroView& hero, const BattleView& view) {
    const bool awaited = std::ranges::any_of(view.prompts, [&](const RollPrompt& prompt) {
        return prompt.key.isByHero() && prompt.key.hero() == hero.index && !prompt.optional;
    });
    canvas.plate(box, stage::panel, awaited ? stage::gold : QColor(), 3);
    box = inset(box, 18, 3);
    const double size = std::min(38.0, box.height() * 0.72);
    if (hero.hp && hero.stats && !hero.down) {
        QRectF bar = cutBottom(box, 6, 1);
        const double share = std::clamp(static_cast<double>(*hero.hp) / hero.stats->maxHp, 0.0, 1.0);
        canvas.plate(bar, stage::night);
        canvas.plate(cutLeft(bar, bar.width() * share), share > 0.34 ? stage::green : stage::blood);
    }
    const bool isWide = box.width() > 600;
    const QString state = hero.down ? Text::tr("Down")
                                    : dotted({isWide ? label(hero.engagement) : QString(),
                                              hero.hp ? fill(Text::tr("%1 hp"), *hero.hp) : QString()});
    if (hero.bonus)
        canvas.line(cutRight(box, 1.7 * size), signedText(*hero.bonus),
                    {size, *hero.bonus > 0 ? stage::gold : stage::muted, true, Qt::AlignRight});
    if (!state.isEmpty())
        canvas.line(cutRight(box, box.width() * (isWide ? 0.5 : 0.34), 8), state,
                    {0.82 * size, hero.down ? stage::blood : stage::muted, hero.down, Qt::AlignRight});
    canvas.line(box, hero.role.isEmpty() ? hero.name : "★ " + hero.name,
                {size, hero.down ? stage::muted : stage::bright, true});
}

void paintHeroes(Canvas& canvas, const QRectF& box, const BattleView& view, const SideView& side) {
    constexpr std::size_t most = 12;
    std::vector<const HeroView*> heroes;
    for (const bool pcs : {true, false})
        for (const HeroView& hero : side.heroes)
            if (hero.pc == pcs)
                heroes.push_back(&hero);
    const std::vector<QRectF> cells = tile(box, std::min(heroes.size(), most), {420, 64}, 10);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        if (at + 1 == most && heroes.size() > most)
            canvas.line(cells[at], fill(Text::tr("and %1 more"), heroes.size() - at), {32, stage::muted});
        else
            paintHero(canvas, cells[at], *heroes[at], view);
    }
}

/// The sums of 2d6 in a row, green up to the number needed, with the roll ringed.
void paintMorale(Canvas& canvas, QRectF box, const MoraleView& morale, double progress) {
    const QColor tone = morale.verdict == Verdict::Holds       ? stage::green
                        : morale.verdict == Verdict::Withdraws ? stage::gold
                                                               : stage::blood;
    canvas.plate(box, stage::panel, tone);
    box = inset(box, 24, 12);
    QRectF scale = cutBottom(box, 72, 6);
    canvas.line(cutRight(box, box.width() * 0.5),
                morale.verdict == Verdict::Holds       ? Text::tr("Holds!")
                : morale.verdict == Verdict::Withdraws ? Text::tr("Withdraws")
                                                       : Text::tr("Routs!"),
                {80, tone, true, Qt::AlignRight});
    canvas.paragraph(
        box,
        morale.target ? fill(Text::tr("Morale: rolled %1, needed %2 or under"), morale.roll, figureText(*morale.target))
                      : fill(Text::tr("Morale: rolled %1"), morale.roll),
        {38});
    const double width = scale.width() / 11;
    const int reached = 2 + static_cast<int>(std::lround((morale.roll - 2) * std::min(1.0, 1.6 * progress)));
    for (int sum = 2; sum <= 12; ++sum) {
        const QRectF cell = inset(cutLeft(scale, width), 4, sum == reached ? 0 : 8);
        const QColor zone = !morale.target ? stage::muted : sum <= *morale.target ? stage::green : stage::blood;
        canvas.plate(cell, sum == reached ? stage::bright : canvas.ink(1).tint(zone, 0.3));
        canvas.line(cell, toText(sum),
                    {sum == reached ? 50.0 : 30.0, sum == reached ? stage::night : stage::bright, sum == reached,
                     Qt::AlignHCenter});
    }
}

void paintBattleRoll(Canvas& canvas, QRectF box, int total, const QColor& colour) {
    canvas.plate(box, stage::panel, colour);
    box = inset(box, 32, 12);
    canvas.line(cutRight(box, box.width() * 0.45), figureText(total), {170, stage::gold, true, Qt::AlignRight});
    canvas.line(box, Text::tr("Battle roll"), {60, stage::bright, true});
}

void paintLosses(Canvas& canvas, QRectF box, const SideView& side) {
    canvas.plate(box, stage::panel);
    box = inset(box, 24, 14);
    if (!side.recovery.empty()) {
        QRectF row = cutBottom(box, 72, 6);
        const double pitch = std::min(78.0, row.width() / static_cast<double>(side.recovery.size()));
        for (const RecoveryDie& die : side.recovery) {
            const QRectF face = inset(cutLeft(row, pitch), 0.06 * pitch, (72 - 0.88 * pitch) / 2);
            canvas.plate(face, die.recovered ? stage::green : stage::night);
            canvas.line(face, toText(die.roll),
                        {44, die.recovered ? stage::night : stage::muted, true, Qt::AlignHCenter});
        }
    }
    QStringList fallen;
    for (const HeroView& hero : side.heroes)
        if (hero.down)
            fallen.append(hero.name);
    if (!fallen.isEmpty())
        canvas.line(cutBottom(box, 50), fill(Text::tr("Down: %1"), listed(fallen)), {36, stage::blood});
    canvas.paragraph(box, lossesOf(side), {56, stage::bright, true});
}

void paintPips(Canvas& canvas, QRectF box, const UnitView& unit, const QColor& colour) {
    constexpr int mostPips = 12;
    if (!unit.hd || !unit.startHd)
        return canvas.line(
            box, unit.hits > 0 ? counted(unit.hits, Text::tr("1 hit"), Text::tr("%1 hits")) : Text::tr("Unhurt"),
            {32, unit.hits > 0 ? stage::blood : stage::muted});
    if (*unit.startHd > mostPips)
        return canvas.line(box, fill(Text::tr("%1 of %2 HD"), std::max(*unit.hd, 0), *unit.startHd),
                           {32, colour, true});
    const double pitch = std::min({box.height(), box.width() / *unit.startHd, 44.0});
    for (int pip = 0; pip < *unit.startHd; ++pip) {
        const QPointF centre = cutLeft(box, pitch).center();
        if (pip < *unit.hd)
            paintToken(canvas.painter(), centre, 0.4 * pitch, colour);
        else
            paintLostToken(canvas.painter(), centre, 0.4 * pitch);
    }
}

void paintUnit(Canvas& canvas, QRectF box, const UnitView& unit, const QColor& colour, double blow) {
    const bool gone = unit.condition == UnitCondition::Routed || unit.condition == UnitCondition::Wiped;
    box.translate(14 * blow * std::sin(28 * blow), 0);
    const QColor edge = unit.active ? stage::gold : unit.targeted ? stage::blood : gone ? stage::panel : QColor();
    canvas.plate(box,
                 blow > 0 ? canvas.ink(1).tint(stage::blood, 0.1 + 0.6 * blow)
                 : gone   ? stage::night
                          : stage::panel,
                 edge, gone ? 2 : 6);
    if (!gone)
        canvas.plate(QRectF(box.left() + 8, box.top() + 10, 8, box.height() - 20),
                     unit.acted ? canvas.ink(1).tint(colour, 0.35) : colour);
    box.adjust(std::min(28.0, box.width() / 9), 4, -10, -4);
    QRectF name = cutTop(box, box.height() * (box.height() > 110 ? 0.4 : 0.54));
    canvas.line(name, unit.name, {42, gone ? stage::muted.darker(130) : stage::bright, !gone});
    if (box.height() > 70)
        canvas.line(
            cutTop(box, box.height() * 0.44),
            dotted({label(unit.kind), unit.count.text(),
                    unit.creature ? fill(Text::tr("attack %1"), signedText(unit.creature->attack)) : QString()}),
            {28, gone ? stage::muted.darker(130) : stage::muted});
    if (gone)
        return canvas.line(box, label(unit.condition), {32, stage::blood, true});
    const QString state = unit.condition == UnitCondition::Disarray ? label(unit.condition)
                          : unit.targeted                           ? Text::tr("Target")
                          : unit.active                             ? Text::tr("Acting")
                          : unit.acted                              ? "✓"
                                                                    : QString();
    if (!state.isEmpty())
        canvas.line(cutRight(box, box.width() * (state.size() > 1 ? 0.48 : 0.12)), state,
                    {32,
                     unit.targeted      ? stage::blood
                     : state.size() > 1 ? stage::gold
                                        : stage::muted,
                     true, Qt::AlignRight});
    paintPips(canvas, box, unit, colour);
}

void paintUnits(Canvas& canvas, QRectF box, const BattleView& view, Side which, const Transition& transition) {
    const SideView& side = view.sides[which];
    if (view.ending)
        canvas.line(cutBottom(box, 54, 8), lossesOf(side), {44, stage::bright, true});
    QStringList heroes;
    for (const HeroView& hero : side.heroes) {
        const QString name = hero.down ? fill(Text::tr("%1 (down)"), hero.name) : hero.name;
        if (hero.role.isEmpty())
            heroes.append(name);
        else
            heroes.prepend("★ " + name);
    }
    if (!heroes.isEmpty() || !view.sides[foeOf(which)].heroes.empty())
        canvas.line(cutTop(box, 42, 8), dotted(heroes), {34, stage::muted});
    const std::vector<QRectF> cells = tile(box, side.units.size(), {400, 140}, 12);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const UnitView& unit = side.units[at];
        const bool struck =
            transition.before && std::ranges::any_of(transition.before->sides[which].units, [&](const UnitView& was) {
                return was.index == unit.index && was.hits < unit.hits;
            });
        paintUnit(canvas, cells[at], unit, canvas.legible(side.colour), struck ? 1 - transition.progress : 0);
    }
}

} // namespace

void paintSide(Canvas& canvas, QRectF box, const BattleView& view, Side which, const Transition& transition,
               bool compact) {
    const SideView& side = view.sides[which];
    paintBanner(canvas, cutTop(box, 88, 16), view, which);
    if (view.system == System::Units)
        return paintUnits(canvas, box, view, which, transition);
    const bool checked = side.morale && side.morale->round == view.round;
    const bool hasHeroes = !view.sides[FirstSide].heroes.empty() || !view.sides[SecondSide].heroes.empty();
    const QRectF tokens = compact ? box : cutTop(box, hasHeroes ? 220 : 260, 16);
    if (!compact && checked && side.recovery.empty() &&
        (view.phase != Phase::Over || side.morale->verdict == Verdict::Routs)) {
        const bool isNew = transition.before && (!transition.before->sides[which].morale ||
                                                 transition.before->sides[which].morale->round != view.round);
        paintMorale(canvas, box, *side.morale, isNew ? transition.progress : 1);
    } else if (!compact && view.ending) {
        paintLosses(canvas, box, side);
    } else if (const auto total = view.rounds.back().sides[which].total; !compact && total) {
        paintBattleRoll(canvas, box, *total, canvas.legible(side.colour));
    } else if (!compact) {
        paintHeroes(canvas, box, view, side);
    }
    paintTokens(canvas, tokens, view, which, transition); // last, so that they fall in front of the rest
}

} // namespace warledger
