#include "core/base/Text.h"
#include "core/report/drawing/Emblems.h"
#include "core/report/drawing/FramedMap.h"
#include "core/report/drawing/StrengthChart.h"
#include "core/view/Words.h"
#include "ui/players/Canvas.h"
#include "ui/players/Scenery.h"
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
        if (armies[at]->emblem.isEmpty())
            canvas.plate(inset(cutLeft(row, 66, 12), 25, 0), canvas.legible(armies[at]->colour));
        else
            paintEmblem(canvas.painter(), cutLeft(row, 66, 12), armies[at]->emblem);
        canvas.line(cutTop(row, 43), armies[at]->name, {38, stage::bright, true, Qt::AlignLeft, true});
        canvas.line(row, fill(Text::tr("%1 strong"), armies[at]->headcount.text()), {32, stage::muted});
    }
    if (shown < armies.size())
        canvas.line(cutTop(box, 50), fill(Text::tr("and %1 more"), armies.size() - shown), {32, stage::muted});
}

QString titleOf(const CampaignView& war) {
    return war.title.isEmpty() ? Text::tr("The war so far") : war.title;
}

} // namespace

void paintScene(Canvas& canvas, const TitleScene& scene) {
    paintSky(canvas, stage::blood, stage::gold);
    if (!scene.war)
        return;
    const CampaignView& war = **scene.war;
    const QRectF area = canvas.area();
    const QPointF middle = area.center();
    canvas.paragraph({area.left(), middle.y() - 380, area.width(), 320}, titleOf(war),
                     {120, stage::bright, true, Qt::AlignHCenter, true});
    paintFlourish(canvas, middle - QPointF(0, 30), 700);
    canvas.line({area.left(), middle.y() + 10, area.width(), 80}, war.calendar.format(war.today),
                {56, stage::muted, false, Qt::AlignHCenter, true});
    constexpr std::size_t most = 9;
    std::vector<Emblem> arms;
    for (const ArmyView& army : war.armies) {
        if (!army.retired && !army.emblem.isEmpty() && arms.size() < most)
            arms.push_back(army.emblem);
    }
    QRectF row(middle.x() - 80 * static_cast<double>(arms.size()), middle.y() + 150, area.width(), 140);
    for (const Emblem& emblem : arms)
        paintEmblem(canvas.painter(), cutLeft(row, 160), emblem);
}

void paintScene(Canvas& canvas, const WarScene& scene) {
    if (!scene.image.isNull())
        paintSky(canvas, stage::night, stage::gold);
    QRectF box = canvas.heading(titleOf(*scene.war), scene.map->date);
    paintStandings(canvas, cutRight(box, 440, 1.5 * stage::gap), *scene.war);
    QPainter& painter = canvas.painter();
    painter.save();
    if (scene.image.isNull()) {
        painter.translate(box.topLeft());
        StrengthChart(*scene.war, canvas.ink(28), box.size()).paint(painter);
        for (const ArmyView& army : scene.war->armies)
            canvas.mention(army.name);
        for (const BattleSummary& battle : scene.war->battles)
            canvas.mention(battle.name);
    } else {
        paintFramedMap(painter, canvas.ink(28), box, *scene.map, scene.image, theatreOf(*scene.map));
        for (const MapView::Site& site : scene.map->places) {
            canvas.mention(site.name);
            for (const MapView::Force& force : site.armies)
                canvas.mention(force.name);
        }
    }
    painter.restore();
}

} // namespace warledger
