// A battle: the two sides above, and under them what has just happened and what the table waits for.

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/view/Words.h"
#include "ui/players/Canvas.h"
#include "ui/players/Scenes.h"
#include "ui/theme/Theme.h"

#include <QPainter>

#include <algorithm>

namespace warledger {
namespace {

void paintOdds(Canvas& canvas, QRectF box, const BattleView& view, const Chances& odds) {
    canvas.line(cutLeft(box, 250, 12), fill(Text::tr("%1 to win"), chanceText(odds.win[FirstSide])),
                {36, stage::bright, true});
    canvas.line(cutRight(box, 250, 12), fill(Text::tr("%1 to win"), chanceText(odds.win[SecondSide])),
                {36, stage::bright, true, Qt::AlignRight});
    box = inset(box, 0, 10);
    const double width = box.width();
    canvas.plate(box, stage::muted.darker(250));
    canvas.plate(cutLeft(box, width * odds.win[FirstSide]), canvas.legible(view.sides[FirstSide].colour));
    canvas.plate(cutRight(box, width * odds.win[SecondSide]), canvas.legible(view.sides[SecondSide].colour));
}

void paintEngagement(Canvas& canvas, QRectF box, const BattleView& view) {
    canvas.line(cutTop(box, 70, 8), Text::tr("Where do you fight?"), {56, stage::gold, true, Qt::AlignHCenter});
    const double width = (box.width() - 2 * stage::gap) / 3;
    for (const Engagement level : {Engagement::Reserves, Engagement::Engaged, Engagement::Thick}) {
        QRectF card = cutLeft(box, width, stage::gap);
        canvas.plate(card, canvas.ink(1).tint(level == Engagement::Thick     ? stage::blood
                                              : level == Engagement::Engaged ? stage::gold
                                                                             : stage::muted,
                                              0.14));
        card = inset(card, 22, 16);
        canvas.line(cutTop(card, 68), label(level), {54, stage::bright, true, Qt::AlignHCenter});
        canvas.paragraph(cutTop(card, 100, 12), engagementEffect(level), {34, stage::bright, false, Qt::AlignHCenter});
        std::vector<std::pair<const HeroView*, QColor>> heroes;
        for (const SideView& side : view.sides)
            for (const HeroView& hero : side.heroes)
                if (hero.engagement == level && !hero.down)
                    heroes.emplace_back(&hero, side.colour);
        const std::vector<QRectF> cells = tile(card, heroes.size(), {250, 60}, 10);
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const auto& [hero, colour] = heroes[at];
            canvas.plate(cells[at], colour, canvas.legible(colour), 2);
            canvas.line(inset(cells[at], 10, 2),
                        dotted({hero->name, hero->hp ? fill(Text::tr("%1 hp"), *hero->hp) : QString()}),
                        {36, theme::inkOn(colour), true, Qt::AlignHCenter});
        }
    }
}

/// The last thing that happened, in the words of the log.
std::optional<LogLine> newsOf(const BattleView& view) {
    const std::vector<LogLine> lines = view.latest(3);
    if (lines.empty())
        return std::nullopt;
    LogLine news = lines.back();
    for (auto earlier = lines.rbegin() + 1; earlier != lines.rend() && earlier->entry == news.entry; ++earlier) {
        news.text.prepend(earlier->text + ' ');
        news.sum = news.sum.isEmpty() ? earlier->sum : news.sum;
    }
    return news;
}

void paintNews(Canvas& canvas, QRectF box, const BattleView& view, const Transition& transition) {
    const auto news = newsOf(view);
    const QString text = !view.duel.isEmpty() ? view.duel : news ? news->text : view.result;
    const auto old = transition.before ? newsOf(*transition.before) : news;
    QPainter& painter = canvas.painter();
    painter.save();
    if (news && (!old || old->entry != news->entry)) {
        const double arrived = std::min(1.0, 3 * transition.progress);
        painter.setOpacity(arrived);
        box.translate(0, 24 * (1 - arrived));
    }
    const bool isGrim = news && news->what == Happening::Fall;
    const bool isGrand = !view.duel.isEmpty() || (news && news->what >= Happening::Deed);
    if (news && view.duel.isEmpty() && !news->sum.isEmpty())
        canvas.line(cutBottom(box, 42), news->sum, {32, stage::muted, false, Qt::AlignHCenter});
    canvas.paragraph(box, text,
                     {58,
                      isGrim    ? stage::blood
                      : isGrand ? stage::gold
                                : stage::bright,
                      true, Qt::AlignHCenter});
    painter.restore();
}

/// Each roller once, and those who must roll before those who may.
std::vector<const RollPrompt*> promptsOf(const BattleView& view) {
    std::vector<const RollPrompt*> prompts;
    for (const bool optional : {false, true})
        for (const RollPrompt& prompt : view.prompts)
            if (prompt.optional == optional &&
                std::ranges::none_of(prompts, [&](const RollPrompt* known) { return known->who == prompt.who; }))
                prompts.push_back(&prompt);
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
        card = inset(card, 16, 12);
        const QRectF die = inset(cutLeft(card, shown < most ? 130 : 100, 18), 0, shown < most ? 8 : 22);
        canvas.plate(die, colour, canvas.legible(colour), 2);
        canvas.line(inset(die, 6, 0), prompt.dice, {52, theme::inkOn(colour), true, Qt::AlignHCenter});
        canvas.line(cutTop(card, 54), prompt.who, {46, stage::bright, true});
        if (!prompt.needed.isEmpty())
            canvas.line(cutBottom(card, 54), prompt.needed, {46, stage::gold, true});
        canvas.line(card, prompt.what, {32, stage::muted});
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
    canvas.line(cutTop(box, box.height() * 0.56), view.headline, {116, theme::inkOn(colour), true, Qt::AlignHCenter});
    canvas.paragraph(box, view.result, {42, theme::inkOn(colour), false, Qt::AlignHCenter});
    painter.restore();
}

QString remarkOf(const BattleScene& scene) {
    const BattleView& view = scene.view;
    const QString when = view.phase == Phase::Over
                             ? dotted({view.date, view.place})
                             : dotted({fill(Text::tr("Round %1"), view.round), label(view.phase)});
    return dotted({scene.recap ? Text::tr("Recap") : QString(), when});
}

} // namespace

void paintScene(Canvas& canvas, const BattleScene& scene, const Transition& transition) {
    const BattleView& view = scene.view;
    QRectF box = canvas.heading(view.name, remarkOf(scene));
    if (scene.recap) {
        QRectF track(box.left(), box.bottom() + 14, box.width(), 8);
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
    const auto prompts = scene.recap ? std::vector<const RollPrompt*>() : promptsOf(view);
    const bool hasHeroes = !view.sides[FirstSide].heroes.empty() || !view.sides[SecondSide].heroes.empty();
    const bool choosing = view.phase == Phase::Engage && !scene.recap && hasHeroes;
    const double low = choosing ? box.height() - 330 : view.system == System::Units ? 290 : 330;
    QRectF foot = cutBottom(box, low, 20);
    if (choosing) {
        paintEngagement(canvas, foot, view);
    } else {
        if (!prompts.empty())
            paintPrompts(canvas, cutBottom(foot, 166, 14), view, prompts);
        if (view.ending)
            paintEnding(canvas, foot, view, transition);
        else
            paintNews(canvas, foot, view, transition);
    }
    const double half = box.width() / 2 - stage::gap;
    paintSide(canvas, cutLeft(box, half, 2 * stage::gap), view, FirstSide, transition, choosing);
    paintSide(canvas, box, view, SecondSide, transition, choosing);
}

} // namespace warledger
