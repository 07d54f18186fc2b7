// The last word on a battle: who won, its tale, and what it cost.

#include "core/base/Text.h"
#include "core/report/drawing/Emblems.h"
#include "core/view/Words.h"
#include "ui/players/Scenery.h"
#include "ui/players/Scenes.h"

namespace warledger {

void paintTale(Canvas& canvas, const PlayersBattle& battle) {
    const BattleView& view = *battle;
    const auto lightOf = [&view](Side side) { return view.sides[view.winner.value_or(side)].colour; };
    paintSky(canvas, lightOf(FirstSide), lightOf(SecondSide));
    paintHosts(canvas, view);
    QRectF box = canvas.area();
    cutBottom(box, stage::hosts);
    QRectF head = cutTop(box, 170, 6);
    for (const Side side : bothSides) {
        const QRectF place = side == FirstSide ? cutLeft(head, 160, stage::gap) : cutRight(head, 160, stage::gap);
        paintEmblem(canvas.painter(), inset(place, 0, view.winner == foeOf(side) ? 30 : 0), view.sides[side].emblem);
    }
    canvas.line(cutTop(head, 56), dotted({view.name, view.date}), {40, stage::muted, false, Qt::AlignHCenter, true});
    canvas.line(head, view.headline, {88, stage::gold, true, Qt::AlignHCenter, true});
    paintFlourish(canvas, cutTop(box, 28, 14).center(), 700);
    QRectF costs = cutBottom(box, 46, 12);
    const double half = costs.width() / 2 - stage::gap;
    for (const Side side : bothSides) {
        if (const SideView& shown = view.sides[side]; !shown.troops.empty())
            canvas.line(
                side == FirstSide ? cutLeft(costs, half) : cutRight(costs, half),
                dotted({shown.name, shown.casualties.value == 0 ? Text::tr("no losses")
                                                                : fill(Text::tr("%1 lost"), shown.casualties.text())}),
                {34, canvas.legible(shown.colour).lighter(115), true,
                 side == FirstSide ? Qt::AlignLeft : Qt::AlignRight});
    }
    canvas.prose(inset(box, std::max(0.0, box.width() - 1640) / 2, 0), view.tale.paragraphs,
                 {52, stage::bright, false, Qt::AlignLeft, true});
}

} // namespace warledger
