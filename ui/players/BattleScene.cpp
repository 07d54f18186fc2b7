// A battle: the two sides above, and under them what has just happened and what the table waits for.

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/forecast/Percents.h"
#include "core/report/drawing/Emblems.h"
#include "core/report/drawing/Timeline.h"
#include "core/view/Words.h"
#include "ui/players/Canvas.h"
#include "ui/players/FightScene.h"
#include "ui/players/Scenery.h"
#include "ui/players/Scenes.h"
#include "ui/players/SystemScene.h"
#include "ui/theme/Theme.h"
#include "ui/workspace/SystemUi.h"

#include <QPainter>

#include <algorithm>

namespace warledger {
namespace {

/// "65 strong", and once there are losses, "41 left" over "24 lost".
std::pair<QString, QString> standingOf(const SideView& side) {
    const QString lost = side.casualties.value == 0 ? QString() : fill(Text::tr("%1 lost"), side.casualties.text());
    if (side.fate || side.withdrawing)
        return {side.fate ? label(*side.fate) : Text::tr("Withdrawing"), lost};
    if (side.troops.empty())
        return {Text::tr("Numbers unknown"), {}};
    // Two figures in words are more than a banner holds.
    if (side.left.rough && !lost.isEmpty())
        return {{}, capitalised(lost)};
    return {fill(lost.isEmpty() ? Text::tr("%1 strong") : Text::tr("%1 left"), side.left.text()), lost};
}

void paintBanner(Canvas& canvas, QRectF box, const BattleView& view, Side which) {
    const SideView& side = view.sides[which];
    paintPennant(canvas, box, which, side.colour,
                 view.turn == which && !view.ending ? stage::bright : canvas.legible(side.colour));
    const auto fromHoist = which == FirstSide ? cutLeft : cutRight;
    const auto fromFly = which == FirstSide ? cutRight : cutLeft;
    const Qt::Alignment outward = which == FirstSide ? Qt::AlignLeft : Qt::AlignRight;
    fromHoist(box, 18, 0);
    fromFly(box, 0.5 * box.height(), 0);
    if (!side.emblem.isEmpty())
        paintEmblem(canvas.painter(), inset(fromHoist(box, box.height(), 10), 4, 4), side.emblem);
    const QColor ink = theme::inkOn(side.colour);
    const auto [standing, lost] = standingOf(side);
    canvas.line(cutTop(box, box.height() * 0.6), side.name, {54, ink, true, outward, true});
    canvas.line(box.translated(0, -4), dotted({capitalised(standing), lost}), {34, ink, !lost.isEmpty(), outward});
}

void paintOdds(Canvas& canvas, QRectF box, const BattleView& view, const Chances& odds) {
    const OddsText text = oddsText(odds);
    canvas.line(cutLeft(box, 250, 12), fill(Text::tr("%1 to win"), text.win[FirstSide]), {36, stage::bright, true});
    canvas.line(cutRight(box, 250, 12), fill(Text::tr("%1 to win"), text.win[SecondSide]),
                {36, stage::bright, true, Qt::AlignRight});
    if (odds.draw > 0)
        canvas.line(cutRight(box, 170, 12), fill(Text::tr("draw %1"), text.draw),
                    {30, stage::muted, false, Qt::AlignHCenter});
    box = inset(box, 0, 14);
    const double width = box.width();
    canvas.plate(box, stage::muted.darker(250));
    canvas.plate(cutLeft(box, width * odds.win[FirstSide]), canvas.legible(view.sides[FirstSide].colour));
    canvas.plate(cutRight(box, width * odds.win[SecondSide]), canvas.legible(view.sides[SecondSide].colour));
}

/// The latest step in the words of the log: as many of its last notable lines as read at a glance, or else its last.
LogLine newsOf(const BattleScene& scene) {
    constexpr qsizetype longest = 130;
    std::vector<const LogLine*> lines;
    for (const RoundView& round : scene.view->rounds)
        for (const LogLine& line : round.lines)
            if (line.entry >= scene.newsFrom)
                lines.push_back(&line);
    if (!scene.view->duel.isEmpty() && (lines.empty() || !scene.view->fight.hasLatestWord))
        return {.what = Happening::Duel, .text = scene.view->duel};
    if (lines.empty())
        return {.text = showsFighters(*scene.view) ? QString() : meaningOf(scene.view->phase).cue};
    const LogLine last = *lines.back();
    std::erase_if(lines, [](const LogLine* line) { return line->what == Happening::Routine; });
    if (lines.empty())
        return last;
    LogLine news = *lines.back();
    for (auto earlier = lines.rbegin() + 1; earlier != lines.rend(); ++earlier) {
        const bool ofOneRoll = (*earlier)->entry == news.entry;
        if (!ofOneRoll && news.text.size() + (*earlier)->text.size() > longest)
            break;
        news.text.prepend((*earlier)->text + ' ');
        news.sum = !ofOneRoll ? QString() : news.sum.isEmpty() ? (*earlier)->sum : news.sum;
    }
    return news;
}

void paintNews(Canvas& canvas, QRectF box, const LogLine& news, const Transition& transition) {
    QPainter& painter = canvas.painter();
    painter.save();
    const double arrived = transition.isNews ? std::min(1.0, 3 * transition.progress) : 1;
    painter.setOpacity(arrived);
    box.translate(0, 24 * (1 - arrived));
    box = inset(box, 0, std::max(0.0, box.height() - 210) / 2);
    if (!news.sum.isEmpty())
        canvas.line(cutBottom(box, 46), news.sum, {38, stage::muted, false, Qt::AlignHCenter});
    const QColor tone = news.what == Happening::Fall   ? stage::blood
                        : news.what >= Happening::Deed ? stage::gold
                                                       : stage::bright;
    canvas.paragraph(box, news.text, {58, tone, true, Qt::AlignHCenter, true});
    painter.restore();
}

/// Each roller once, the PCs first. Of the rolls that may be left out, only those that are offered to a PC.
std::vector<const RollPrompt*> promptsOf(const BattleView& view) {
    const auto isPc = [&view](const RollPrompt& prompt) {
        return prompt.key.isByHero() && std::ranges::any_of(view.sides[prompt.side].heroes, [&](const HeroView& hero) {
                   return hero.pc && hero.index == prompt.key.hero();
               });
    };
    std::vector<const RollPrompt*> prompts;
    for (const bool pcs : {true, false}) {
        for (const RollPrompt& prompt : view.prompts) {
            const bool wanted = !prompt.optional || (pcs && prompt.offered);
            const bool repeated = std::ranges::any_of(prompts, [&](const RollPrompt* known) {
                return known->key.kind == prompt.key.kind && known->key.who == prompt.key.who;
            });
            if (isPc(prompt) == pcs && wanted && !repeated)
                prompts.push_back(&prompt);
        }
    }
    return prompts;
}

void paintPrompts(Canvas& canvas, QRectF box, const BattleView& view, const std::vector<const RollPrompt*>& prompts) {
    constexpr std::size_t most = 3;
    const std::size_t shown = std::min(prompts.size(), most);
    if (prompts.size() > shown)
        canvas.paragraph(cutRight(box, 130, 12), fill(Text::tr("and %1 more"), prompts.size() - shown),
                         {32, stage::muted, false, Qt::AlignHCenter});
    const auto count = static_cast<double>(shown);
    const double width = std::min(1100.0, (box.width() + stage::gap) / count - stage::gap);
    box = inset(box, (box.width() - count * (width + stage::gap) + stage::gap) / 2, 0);
    for (std::size_t at = 0; at < shown; ++at) {
        const RollPrompt& prompt = *prompts[at];
        const QColor colour = view.sides[prompt.side].colour;
        QRectF card = cutLeft(box, width, stage::gap);
        canvas.plate(card, stage::panel, canvas.legible(colour));
        card = inset(card, 16, 8);
        const QRectF die = inset(cutLeft(card, shown < most ? 130 : 100, 18), 0, shown < most ? 10 : 25);
        canvas.plate(die, colour, canvas.legible(colour), 2);
        canvas.line(inset(die, 6, 0), prompt.dice, {52, theme::inkOn(colour), true, Qt::AlignHCenter});
        if (prompt.needed.isEmpty())
            card = inset(card, 0, 27);
        else
            canvas.line(cutBottom(card, 54), prompt.needed, {46, stage::gold, true});
        canvas.line(cutTop(card, 54),
                    prompt.player.isEmpty() ? QString(prompt.who)
                                            : fill(Text::tr("%1, for %2"), prompt.player, prompt.who),
                    {46, stage::bright, true});
        canvas.line(card, prompt.what, {36, stage::muted});
    }
}

void paintEnding(Canvas& canvas, QRectF box, const BattleView& view, const Transition& transition) {
    QPainter& painter = canvas.painter();
    painter.save();
    if (transition.before && !transition.before->ending)
        painter.setOpacity(transition.progress);
    const QColor colour = view.winner ? view.sides[*view.winner].colour : stage::panel;
    canvas.plate(box, colour, stage::gold, 6);
    box = inset(box, 40, 14);
    canvas.paragraph(cutTop(box, box.height() * 0.56), view.headline,
                     {116, theme::inkOn(colour), true, Qt::AlignHCenter, true});
    canvas.paragraph(box, view.result, {42, theme::inkOn(colour), false, Qt::AlignHCenter, true});
    painter.restore();
}

QString occasionOf(const BattleView& view) {
    if (view.phase == Phase::Over)
        return dotted({view.date, view.place == view.name ? QString() : QString(view.place)});
    if (showsFighters(view))
        return view.fight.isDuel
                   ? dotted({fill(Text::tr("Round %1"), view.round), Text::tr("A duel")})
                   : dotted({fill(Text::tr("Round %1"), view.fight.round), Text::tr("The heroes' fight")});
    return dotted({view.ending ? QString() : fill(Text::tr("Round %1"), view.round), view.step});
}

} // namespace

void paintScene(Canvas& canvas, const TimelineScene& scene) {
    const BattleView& view = *scene.view;
    QRectF box = canvas.heading(view.name, occasionOf(view));
    if (view.ending)
        canvas.paragraph(cutBottom(box, 70, 12), view.result, {44, stage::bright, true, Qt::AlignHCenter});
    // The largest type at which the whole picture fits.
    int size = 36;
    while (size > 22 && Timeline::fullHeight(view, canvas.ink(size)) > box.height())
        size -= 2;
    QPainter& painter = canvas.painter();
    painter.save();
    painter.translate(box.topLeft());
    const Timeline timeline(view, canvas.ink(size), box.size());
    timeline.paint(painter);
    painter.restore();
    for (const SideView& side : view.sides)
        canvas.mention(side.name);
    for (const QString& name : timeline.picture().names)
        canvas.mention(name);
    for (const RoundView& round : view.rounds)
        for (const LogLine& line : round.lines)
            if (line.what >= Happening::Deed)
                canvas.mention(line.text);
}

void paintScene(Canvas& canvas, const BattleScene& scene, const Transition& transition) {
    if (scene.telling)
        return paintTale(canvas, scene.view);
    const BattleView& view = *scene.view;
    paintSky(canvas, view.sides[FirstSide].colour, view.sides[SecondSide].colour);
    paintHosts(canvas, view);
    QRectF box = canvas.heading(view.name, dotted({scene.recap ? Text::tr("Recap") : QString(), occasionOf(view)}));
    cutBottom(box, stage::hosts);
    if (scene.recap) {
        QRectF track(box.left(), box.top() - 14, box.width(), 5);
        canvas.plate(track, stage::panel);
        canvas.plate(cutLeft(track, track.width() * *scene.recap), stage::gold);
    }
    if (scene.odds)
        paintOdds(canvas, cutTop(box, 44, 14), view, *scene.odds);
    if (!view.mission.isEmpty()) {
        const bool open = view.missionStatus == MissionStatus::Open;
        const bool won = view.missionStatus == MissionStatus::Won;
        canvas.line(cutTop(box, 44, 12),
                    fill(open  ? Text::tr("Mission: %1")
                         : won ? Text::tr("Mission won: %1")
                               : Text::tr("Mission lost: %1"),
                         view.mission),
                    {36,
                     open  ? stage::muted
                     : won ? stage::green
                           : stage::blood,
                     !open, Qt::AlignHCenter});
    }

    // Nobody is asked for anything in a recap.
    const bool fighters = showsFighters(view);
    const auto prompts = scene.recap || fighters ? std::vector<const RollPrompt*>() : promptsOf(view);
    const SystemUi& own = uiOf(view.system);
    const bool choosing = !scene.recap && view.playersChoose && !fighters;
    QRectF foot = cutBottom(box, choosing ? box.height() - 300 : fighters ? 200 : own.footHeight, 20);
    if (choosing) {
        own.paintChoice(canvas, foot, scene.view);
    } else {
        if (!prompts.empty())
            paintPrompts(canvas, cutBottom(foot, 166, 14), view, prompts);
        else if (fighters && !fightTurnText(view).isEmpty())
            canvas.line(cutBottom(foot, 70, 6), fightTurnText(view), {56, stage::gold, true, Qt::AlignHCenter});
        else if (view.turn && !scene.recap && !view.ending && !fighters)
            canvas.line(cutBottom(foot, 80, 6), fill(Text::tr("%1 to move"), view.sides[*view.turn].name),
                        {60, canvas.legible(view.sides[*view.turn].colour), true, Qt::AlignHCenter});
        if (view.ending)
            paintEnding(canvas, foot, view, transition);
        else
            paintNews(canvas, foot, newsOf(scene), transition);
    }
    const double half = box.width() / 2 - stage::gap;
    for (const Side side : bothSides) {
        QRectF field = cutLeft(box, half, 2 * stage::gap);
        paintBanner(canvas, cutTop(field, 104, 14), view, side);
        if (fighters)
            paintFighters(canvas, field, view, side, transition);
        else if (!own.paintSide(canvas, field, scene.view, side, transition, choosing))
            paintUsualSide(canvas, field, view, side, choosing);
    }
}

} // namespace warledger
