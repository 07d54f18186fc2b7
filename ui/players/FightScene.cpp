#include "ui/players/FightScene.h"

#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/report/drawing/Emblems.h"
#include "core/view/Words.h"
#include "ui/players/Scenery.h"

#include <QPainter>

#include <cmath>

namespace warledger {
namespace {

QString healthOf(const FighterView& fighter) {
    if (fighter.down)
        return Text::tr("Down");
    if (fighter.hp)
        return fill(Text::tr("%1 hp"), *fighter.hp);
    return fighter.wounded ? Text::tr("Wounded") : Text::tr("Standing");
}

void paintFigure(Canvas& canvas, const QRectF& box, const BattleView& view, const FighterView& fighter) {
    QPainter& painter = canvas.painter();
    const QColor colour = fighter.down ? stage::muted.darker(260) : canvas.legible(view.sides[fighter.side].colour);
    Emblem emblem = fighter.hero ? Emblem() : emblemOf(UnitKind::Foot, fighter.name);
    for (const HeroView& hero : view.sides[fighter.side].heroes)
        emblem = hero.index == fighter.hero ? hero.portrait : emblem;
    painter.save();
    painter.translate(box.center());
    const double size = std::min(box.width(), box.height());
    const QRectF square(-size / 2, -size / 2, size, size);
    if (!emblem.picture.isEmpty() || emblem.beast != Charge::None) {
        painter.setOpacity(fighter.down ? 0.4 : 1);
        paintEmblem(painter, square, emblem, colour, stage::night);
    } else {
        painter.rotate(!fighter.down ? 0 : fighter.side == FirstSide ? -90 : 90);
        paintWarrior(painter, square, fighter.side, colour, stage::night);
    }
    painter.restore();
}

void paintFighter(Canvas& canvas, QRectF box, const BattleView& view, const FighterView& fighter, double blow) {
    box.translate(14 * blow * std::sin(28 * blow), 0);
    canvas.plate(box,
                 blow > 0       ? canvas.ink(1).tint(stage::blood, 0.1 + 0.6 * blow)
                 : fighter.down ? stage::night
                                : stage::panel,
                 fighter.acting ? stage::gold : QColor(), 6);
    const double size = std::clamp(box.height() * 0.3, 24.0, 84.0);
    box = inset(box, 0.3 * size, std::min(0.25 * size, box.height() / 16));
    // The two sides face each other across the middle of the screen.
    const auto cutInner = fighter.side == FirstSide ? cutRight : cutLeft;
    paintFigure(canvas, cutInner(box, std::min(box.height(), box.width() * (size > 60 ? 0.42 : 0.24)), 0.2 * size),
                view, fighter);
    if (fighter.hp && fighter.maxHp && !fighter.down) {
        QRectF bar = cutBottom(box, 0.25 * size, 0.1 * size);
        const double share = std::clamp(static_cast<double>(*fighter.hp) / *fighter.maxHp, 0.0, 1.0);
        canvas.plate(bar, stage::night);
        canvas.plate(cutLeft(bar, bar.width() * share), share > 0.34 ? stage::green : stage::blood);
    }
    const QString conditions = joinedInOrder(fighter.conditions, ", ");
    const bool isTall = box.height() > 170;
    canvas.line(cutTop(box, box.height() * (isTall ? 0.38 : 0.54)), fighter.name,
                {size, fighter.down ? stage::muted : stage::bright, !fighter.down, Qt::AlignLeft, true});
    if (!conditions.isEmpty())
        canvas.line(isTall ? cutBottom(box, box.height() * 0.4) : cutRight(box, box.width() * 0.56), conditions,
                    {0.7 * size, stage::gold, true, isTall ? Qt::AlignLeft : Qt::AlignRight});
    const QString armour = fighter.ac && !fighter.down && (isTall || conditions.isEmpty())
                               ? fill(Text::tr("AC %1"), armourText(*fighter.ac, view.houseRules, view.descendingAc))
                               : QString();
    const bool isGrave = fighter.down || (fighter.wounded && !fighter.hp);
    canvas.line(box, dotted({healthOf(fighter), armour}),
                {0.85 * size, isGrave ? stage::blood : stage::muted, isGrave});
}

} // namespace

bool showsFighters(const BattleView& view) {
    return !view.ending && !view.fight.order.empty() && (view.fight.isDuel || view.fight.hasLatestWord);
}

QString fightTurnText(const BattleView& view) {
    const std::vector<FighterView>& order = view.fight.order;
    const auto acting = std::ranges::find_if(order, &FighterView::acting);
    if (acting == order.end())
        return {};
    const auto next = std::find_if_not(acting + 1, order.end(), std::mem_fn(&FighterView::down));
    return next == order.end() ? fill(Text::tr("Now: %1"), acting->name)
                               : fill(Text::tr("Now: %1 · Next: %2"), acting->name, next->name);
}

void paintFighters(Canvas& canvas, const QRectF& box, const BattleView& view, Side side, const Transition& transition) {
    constexpr std::size_t most = 18;
    std::vector<FighterView> fighters = view.fight.order;
    std::erase_if(fighters, [side](const FighterView& fighter) { return fighter.side != side; });
    if (fighters.empty() && view.fight.isDuel)
        fighters.push_back({Text::tr("An unknown champion"), side});
    if (fighters.size() > most)
        std::erase_if(fighters, std::mem_fn(&FighterView::down));
    const std::vector<QRectF> cells =
        fighters.size() == 1 ? std::vector{box} : tile(box, std::min(fighters.size(), most), {640, 220}, 12);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const FighterView& now = fighters[at];
        const auto wasBetter = [&](const FighterView& was) {
            return was.name == now.name && (was.hp > now.hp || was.wounded < now.wounded || was.down < now.down);
        };
        const bool struck = transition.before && std::ranges::any_of(transition.before->fight.order, wasBetter);
        if (at + 1 == most && fighters.size() > most)
            canvas.line(cells[at], fill(Text::tr("and %1 more"), fighters.size() - at), {32, stage::muted});
        else
            paintFighter(canvas, cells[at], view, now, struck ? 1 - transition.progress : 0);
    }
}

} // namespace warledger
