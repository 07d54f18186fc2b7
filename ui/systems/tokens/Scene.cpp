// A token battle on the player screen: each side's tokens and heroes, and the levels of engagement.

#include "core/base/Text.h"
#include "core/report/drawing/Emblems.h"
#include "core/systems/tokens/Timeline.h"
#include "core/systems/tokens/View.h"
#include "core/systems/tokens/Wording.h"
#include "core/view/Words.h"
#include "ui/players/Scenery.h"
#include "ui/players/SystemScene.h"
#include "ui/systems/tokens/SystemUi.h"
#include "ui/theme/Theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace warledger::tokens {
namespace {

void paintTokens(Canvas& canvas, QRectF box, const BattleView& view, Side which, const Transition& transition) {
    const TokenView& own = tokenView(view);
    const TokenSideView& side = own.sides[which];
    const int standing = side.tokens + side.recovered;
    const int before = transition.before ? tokenView(*transition.before).sides[which].tokens +
                                               tokenView(*transition.before).sides[which].recovered
                                         : standing;
    const QColor colour = canvas.legible(view.sides[which].colour);
    QRectF figure = which == FirstSide ? cutRight(box, 210, 8) : cutLeft(box, 210, 8);
    const int lost = view.round > 0 && view.round <= std::ssize(view.rounds) && !view.ending
                         ? own.inRound(view.round)[which].lost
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
    const int most = std::max({own.sides[FirstSide].startTokens, own.sides[SecondSide].startTokens, standing, 10});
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
    const QRectF square(-0.58 * pitch, -0.54 * pitch, 1.16 * pitch, 1.04 * pitch);
    for (int token = 0; token < std::max(side.startTokens, standing); ++token) {
        const int row = token / columns;
        const double across = (token % columns + 0.5) * pitch;
        const QPointF centre(which == FirstSide ? box.left() + across : box.right() - across,
                             box.top() + (row + 0.5) * pitch);
        if (token >= std::min(standing, before))
            paintWarrior(painter, square.translated(centre), which, stage::night.lighter(170),
                         stage::muted.darker(260));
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
            painter.translate(0, 0.4 * pitch * moved * moved);
            painter.rotate(moved * moved * (which == FirstSide ? -90 : 90));
        } else {
            painter.setOpacity(moved);
        }
        paintWarrior(painter, square, which, token >= side.tokens && token < standing ? colour.lighter(130) : colour,
                     stage::night);
        painter.restore();
    }
}

void paintHero(Canvas& canvas, QRectF box, const HeroView& hero, const BattleView& view) {
    const bool awaited = std::ranges::any_of(view.prompts, [&](const RollPrompt& prompt) {
        return prompt.key.isByHero() && prompt.key.hero() == hero.index && !prompt.optional;
    });
    canvas.plate(box, stage::panel, awaited ? stage::gold : QColor(), 3);
    if (!hero.portrait.isEmpty())
        paintEmblem(canvas.painter(), inset(cutLeft(box, box.height()), 3, 3), hero.portrait);
    box = inset(box, 18, 3);
    const double size = std::min(38.0, box.height() * 0.72);
    if (hero.hp && hero.stats && hero.state.isEmpty()) {
        QRectF bar = cutBottom(box, 6, 1);
        const double share = std::clamp(static_cast<double>(*hero.hp) / hero.stats->maxHp, 0.0, 1.0);
        canvas.plate(bar, stage::night);
        canvas.plate(cutLeft(bar, bar.width() * share), share > 0.34 ? stage::green : stage::blood);
    }
    const bool isWide = box.width() > 600;
    const QString state =
        !hero.state.isEmpty()
            ? capitalised(hero.state)
            : dotted({isWide ? view.houseRules.get<TokenRules>().level(hero.engagement).name : QString(),
                      hero.hp ? fill(Text::tr("%1 hp"), *hero.hp) : QString()});
    if (hero.bonus)
        canvas.line(cutRight(box, 1.7 * size), signedText(*hero.bonus),
                    {size, *hero.bonus > 0 ? stage::gold : stage::muted, true, Qt::AlignRight});
    if (!state.isEmpty())
        canvas.line(cutRight(box, box.width() * (isWide ? 0.5 : 0.34), 8), state,
                    {0.82 * size, hero.down ? stage::blood : stage::muted, hero.down, Qt::AlignRight});
    canvas.line(box, hero.role.isEmpty() ? QString(hero.name) : "★ " + hero.name,
                {size, hero.down ? stage::muted : stage::bright, true, Qt::AlignLeft, true});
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

/// The roll runs up the scale to its place.
void paintMorale(Canvas& canvas, QRectF box, const MoraleView& morale, const TokenRules& rules, double progress) {
    const QColor tone = morale.verdict == Verdict::Holds       ? stage::green
                        : morale.verdict == Verdict::Withdraws ? stage::gold
                                                               : stage::blood;
    canvas.plate(box, stage::panel, tone);
    box = inset(box, 24, 12);
    const QRectF scale = cutBottom(box, 72, 6);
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
    const int lowest = rules.moraleDice.lowest();
    const int reached = lowest + static_cast<int>(std::lround((morale.roll - lowest) * std::min(1.0, 1.6 * progress)));
    moraleScale(rules, reached, morale.target, {stage::green, stage::gold, stage::blood})
        .paint(canvas.painter(), canvas.ink(36), scale);
}

void paintBattleRoll(Canvas& canvas, QRectF box, int total, const QColor& colour) {
    canvas.plate(box, stage::panel, colour);
    box = inset(box, 32, 12);
    canvas.line(cutRight(box, box.width() * 0.45), figureText(total), {170, stage::gold, true, Qt::AlignRight});
    canvas.line(box, Text::tr("Battle roll"), {60, stage::bright, true});
}

void paintLosses(Canvas& canvas, QRectF box, const SideView& side, const std::vector<RecoveryDie>& recovery) {
    canvas.plate(box, stage::panel);
    box = inset(box, 24, 14);
    if (!recovery.empty()) {
        QRectF row = cutBottom(box, 72, 6);
        const double pitch = std::min(78.0, row.width() / static_cast<double>(recovery.size()));
        for (const RecoveryDie& die : recovery) {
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

/// Who fights at one level, the PCs first, and no more than can be read from across the room.
void paintRanks(Canvas& canvas, const QRectF& box, const BattleView& view, Engagement level) {
    constexpr std::size_t most = 8;
    std::vector<std::pair<const HeroView*, QColor>> heroes;
    for (const bool pcs : {true, false})
        for (const SideView& side : view.sides)
            for (const HeroView& hero : side.heroes)
                if (hero.pc == pcs && hero.engagement == level && !hero.down)
                    heroes.emplace_back(&hero, side.colour);
    const std::vector<QRectF> cells = tile(box, std::min(heroes.size(), most), {250, 60}, 10);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const auto& [hero, colour] = heroes[at];
        if (at + 1 == most && heroes.size() > most) {
            canvas.line(cells[at], fill(Text::tr("and %1 more"), heroes.size() - at),
                        {32, stage::muted, false, Qt::AlignHCenter});
            continue;
        }
        canvas.plate(cells[at], colour, canvas.legible(colour), 2);
        QRectF chip = inset(cells[at], 14, 2);
        if (!hero->portrait.isEmpty())
            paintEmblem(canvas.painter(), cutLeft(chip, chip.height(), 8), hero->portrait);
        const bool showsHp = hero->hp && chip.width() > 300;
        if (showsHp)
            canvas.line(cutRight(chip, 130), fill(Text::tr("%1 hp"), *hero->hp),
                        {34, theme::inkOn(colour), false, Qt::AlignRight});
        canvas.line(chip, hero->name, {38, theme::inkOn(colour), true, showsHp ? Qt::AlignLeft : Qt::AlignHCenter});
    }
}

bool hasHeroes(const BattleView& view) {
    return !view.sides[FirstSide].heroes.empty() || !view.sides[SecondSide].heroes.empty();
}

/// Whichever is the news: the side's morale, its losses, its battle roll, or else its heroes.
void paintFortunes(Canvas& canvas, QRectF box, const BattleView& view, Side which, const Transition& transition) {
    const auto checkedIn = [&](const BattleView& shown) {
        const std::optional<MoraleView>& morale = tokenView(shown).sides[which].morale;
        return morale && morale->round == view.round;
    };
    const SideView& side = view.sides[which];
    const TokenSideView& own = tokenView(view).sides[which];
    if (checkedIn(view) && own.recovery.empty() && (view.phase != Phase::Over || own.morale->verdict == Verdict::Routs))
        paintMorale(canvas, box, *own.morale, view.houseRules.get<TokenRules>(),
                    transition.before && !checkedIn(*transition.before) ? transition.progress : 1);
    else if (view.ending)
        paintLosses(canvas, box, side, own.recovery);
    else if (const std::optional<int> total = tokenView(view).rounds.back()[which].total)
        paintBattleRoll(canvas, box, *total, canvas.legible(side.colour));
    else
        paintHeroes(canvas, box, view, side);
}

} // namespace

void paintSide(Canvas& canvas, QRectF box, const BattleView& view, Side side, const Transition& transition,
               bool compact) {
    const QRectF pile = compact ? box : cutTop(box, hasHeroes(view) ? 200 : 260, 16);
    if (!compact)
        paintFortunes(canvas, box, view, side, transition);
    paintTokens(canvas, pile, view, side, transition); // last, so that they fall in front of the rest
}

void paintEngagement(Canvas& canvas, QRectF box, const BattleView& view) {
    // A round that the GM finished with one key would otherwise pass unseen.
    QStringList lastRound;
    if (view.round > 1) {
        for (const LogLine& line : view.rounds[view.round - 2].lines)
            if (line.what == Happening::Morale)
                lastRound << line.text;
    }
    if (!lastRound.isEmpty())
        canvas.paragraph(cutTop(box, 50), lastRound.join(' '), {36, stage::bright, false, Qt::AlignHCenter});
    canvas.line(cutTop(box, 70, 8), Text::tr("Where do you fight?"), {56, stage::gold, true, Qt::AlignHCenter});
    const auto& rules = view.houseRules.get<TokenRules>();
    const std::vector<Engagement> levels = rules.engagements();
    const auto cards = static_cast<double>(levels.size());
    const double width = (box.width() - (cards - 1) * stage::gap) / cards;
    const double scale = std::min(1.0, 4 / cards);
    for (const Engagement level : levels) {
        const QColor tone = level == levels.front()  ? stage::muted
                            : level == levels.back() ? stage::blood
                                                     : stage::gold;
        QRectF card = cutLeft(box, width, stage::gap);
        canvas.plate(card, canvas.ink(1).tint(tone, 0.14));
        card = inset(card, 22, 10);
        canvas.line(cutTop(card, 64), rules.level(level).name, {54 * scale, stage::bright, true, Qt::AlignHCenter});
        for (const QString& effect : engagementEffect(level, rules).split(", "))
            canvas.line(cutTop(card, 42), effect, {36 * scale, stage::bright, false, Qt::AlignHCenter});
        cutTop(card, 12);
        paintRanks(canvas, card, view, level);
    }
}

} // namespace warledger::tokens
