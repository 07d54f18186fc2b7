// A unit battle on the player screen: a card a unit.

#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/report/drawing/Emblems.h"
#include "core/systems/units/View.h"
#include "core/systems/units/Wording.h"
#include "core/view/Words.h"
#include "ui/players/SystemScene.h"
#include "ui/systems/units/SystemUi.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace warledger::units {
namespace {

void paintPips(Canvas& canvas, QRectF box, const UnitView& unit, const QColor& colour) {
    constexpr int mostPips = 12;
    if (!unit.hd || !unit.startHd)
        return canvas.line(
            box, unit.hits > 0 ? counted(unit.hits, Text::tr("1 hit"), Text::tr("%1 hits")) : Text::tr("Unhurt"),
            {44, unit.hits > 0 ? stage::blood : stage::muted});
    if (*unit.startHd > mostPips)
        return canvas.line(box, fill(Text::tr("%1 of %2 HD"), std::max(*unit.hd, 0), *unit.startHd),
                           {44, colour, true});
    const double pitch = std::min({box.height(), box.width() / *unit.startHd, 64.0});
    for (int pip = 0; pip < *unit.startHd; ++pip) {
        const QPointF centre = cutLeft(box, pitch).center();
        if (pip < *unit.hd)
            paintToken(canvas.painter(), centre, 0.4 * pitch, colour);
        else
            paintLostToken(canvas.painter(), centre, 0.4 * pitch);
    }
}

void paintUnit(Canvas& canvas, QRectF box, const UnitView& unit, const QColor& colour, double blow,
               const BattleView& view) {
    const bool gone = unit.condition == UnitCondition::Routed || unit.condition == UnitCondition::Wiped;
    box.translate(14 * blow * std::sin(28 * blow), 0);
    const QColor edge = unit.active ? stage::gold : unit.targeted ? stage::blood : gone ? stage::panel : QColor();
    canvas.plate(box,
                 blow > 0 ? canvas.ink(1).tint(stage::blood, 0.1 + 0.6 * blow)
                 : gone   ? stage::night
                          : stage::panel,
                 edge, gone ? 2 : 6);
    const QColor figure = gone ? stage::muted.darker(260) : unit.acted ? canvas.ink(1).tint(colour, 0.5) : colour;
    box.adjust(12, 4, -10, -6);
    const double size = std::clamp(box.height() * 0.28, 34.0, 60.0);
    const bool isTall = box.height() > 92;
    // In a narrow card the name needs the whole width.
    const bool isWide = box.width() > 3.2 * box.height();
    const auto paintIcon = [&] {
        paintEmblem(canvas.painter(), cutLeft(box, std::min(box.height(), box.width() / 4), 10),
                    emblemOf(unit.kind, unit.name), figure, stage::night);
    };
    if (isWide)
        paintIcon();
    canvas.line(cutTop(box, box.height() * (isTall ? 0.4 : 0.54)), unit.name,
                {size, gone ? stage::muted.darker(130) : stage::bright, !gone, Qt::AlignLeft, true});
    if (!isWide)
        paintIcon();
    const StageFont small{0.75 * size, gone ? stage::muted.darker(130) : stage::muted};
    const QString number = fill(unit.lost.value == 0 ? Text::tr("%1 strong") : Text::tr("%1 left"), unit.left.text());
    QString people =
        dotted({unit.leader.isEmpty() ? QString() : "★ " + unit.leader, unit.count.value == 1 ? QString() : number});
    if (unit.creature) {
        const QString figures =
            dotted({fill(view.descendingAc ? Text::tr("THAC0 %1") : Text::tr("attack %1"),
                         attackText(unit.creature->attack, view.houseRules, view.descendingAc)),
                    fill(Text::tr("AC %1"), armourText(unit.creature->ac, view.houseRules, view.descendingAc))});
        if (box.height() > 100)
            canvas.line(cutTop(box, box.height() * 0.3), figures, small);
        else
            people = dotted({people, figures});
    }
    if (isTall)
        canvas.line(cutTop(box, box.height() * 0.5), people, small);
    if (gone)
        return canvas.line(box, label(unit.condition), {0.85 * size, stage::blood, true});
    const QString state = unit.condition == UnitCondition::Disarray ? label(unit.condition)
                          : unit.targeted                           ? Text::tr("Target")
                          : unit.active                             ? Text::tr("Acting")
                          : unit.acted                              ? "✓"
                                                                    : QString();
    if (!state.isEmpty())
        canvas.line(cutRight(box, box.width() * (state.size() > 1 ? 0.48 : 0.12)), state,
                    {0.85 * size,
                     unit.targeted      ? stage::blood
                     : state.size() > 1 ? stage::gold
                                        : stage::muted,
                     true, Qt::AlignRight});
    paintPips(canvas, box, unit, colour);
}

} // namespace

void paintUnits(Canvas& canvas, QRectF box, const BattleView& view, Side which, const Transition& transition) {
    const SideView& side = view.sides[which];
    if (view.ending)
        canvas.line(cutBottom(box, 54, 8), lossesOf(side), {44, stage::bright, true});
    const QString heroes = heroesText(view, which);
    if (!heroes.isEmpty() || !view.sides[foeOf(which)].heroes.empty())
        canvas.line(cutTop(box, 62, 4), heroes, {34, stage::muted});
    const std::vector<QRectF> cells = tile(box, unitViews(view)[which].size(), {660, 230}, 12);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const UnitView& unit = unitViews(view)[which][at];
        const bool struck =
            transition.before && std::ranges::any_of(unitViews(*transition.before)[which], [&](const UnitView& was) {
                return was.index == unit.index && was.hits < unit.hits;
            });
        paintUnit(canvas, cells[at], unit, canvas.legible(side.colour), struck ? 1 - transition.progress : 0, view);
    }
}

} // namespace warledger::units
