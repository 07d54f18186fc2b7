#include "core/base/Text.h"
#include "core/report/drawing/StrengthChart.h"
#include "core/report/drawing/WarMap.h"
#include "core/view/Words.h"
#include "ui/players/Canvas.h"
#include "ui/players/Scenes.h"

#include <QPainter>

#include <algorithm>

namespace warledger {
namespace {

void paintStandings(Canvas& canvas, QRectF box, const CampaignView& war) {
    const auto decided = std::find_if(war.battles.rbegin(), war.battles.rend(),
                                      [](const BattleSummary& battle) { return battle.decided; });
    if (decided != war.battles.rend()) {
        QRectF card = cutBottom(box, 230, stage::gap);
        canvas.plate(card, stage::panel);
        card = inset(card, 22, 14);
        canvas.line(cutTop(card, 42), dotted({Text::tr("Last battle"), decided->date}), {28, stage::muted});
        canvas.line(cutTop(card, 58), decided->name, {40, stage::bright, true});
        canvas.paragraph(card, decided->result, {34, stage::gold});
    }
    std::vector<const ArmyView*> armies;
    for (const ArmyView& army : war.armies)
        if (!army.retired)
            armies.push_back(&army);
    constexpr double rowHeight = 80;
    const auto room = static_cast<std::size_t>((box.height() + 8) / (rowHeight + 8));
    const std::size_t shown = armies.size() <= room ? armies.size() : room - 1;
    for (std::size_t at = 0; at < shown; ++at) {
        QRectF row = cutTop(box, rowHeight, 8);
        canvas.plate(cutLeft(row, 16, 18), canvas.legible(armies[at]->colour));
        canvas.line(cutTop(row, 43), armies[at]->name, {38, stage::bright, true});
        canvas.line(row, fill(Text::tr("%1 strong"), armies[at]->headcount.text()), {32, stage::muted});
    }
    if (shown < armies.size())
        canvas.line(cutTop(box, 50), fill(Text::tr("and %1 more"), armies.size() - shown), {32, stage::muted});
}

} // namespace

void paintScene(Canvas& canvas, const TitleScene& scene) {
    const QRectF area = canvas.area();
    const QPointF middle = area.center();
    canvas.paragraph({area.left(), middle.y() - 330, area.width(), 320}, scene.title,
                     {120, stage::bright, true, Qt::AlignHCenter});
    canvas.plate({middle.x() - 120, middle.y() + 10, 240, 6}, stage::gold);
    canvas.line({area.left(), middle.y() + 60, area.width(), 80}, scene.date,
                {56, stage::muted, false, Qt::AlignHCenter});
}

void paintScene(Canvas& canvas, const WarScene& scene) {
    QRectF box = canvas.heading(scene.war.title, scene.map.date);
    paintStandings(canvas, cutRight(box, 440, 1.5 * stage::gap), scene.war);
    QPainter& painter = canvas.painter();
    painter.save();
    if (scene.image.isNull()) {
        painter.translate(box.topLeft());
        StrengthChart(scene.war, canvas.ink(28), box.size()).paint(painter);
        for (const ArmyView& army : scene.war.armies)
            canvas.mention(army.name);
        for (const BattleSummary& battle : scene.war.battles)
            canvas.mention(battle.name);
    } else {
        WarMap(scene.map, scene.image, canvas.ink(28), WarMap::fitted(scene.image.size(), box), box).paint(painter);
        for (const MapView::Site& site : scene.map.places) {
            canvas.mention(site.name);
            for (const MapView::Force& force : site.armies)
                canvas.mention(force.name);
        }
    }
    painter.restore();
}

} // namespace warledger
