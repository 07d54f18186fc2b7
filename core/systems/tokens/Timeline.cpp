#include "core/systems/tokens/Timeline.h"

#include "core/base/Text.h"
#include "core/report/drawing/TimelineStacks.h"
#include "core/systems/tokens/Figures.h"
#include "core/systems/tokens/View.h"
#include "core/systems/tokens/ViewParts.h"
#include "core/systems/tokens/Wording.h"
#include "core/view/Words.h"

namespace warledger {
namespace {

using timeline::Half;

void paintScaleBeside(const Half& half, int column, const MoraleView& morale) {
    const auto& [view, ink, sketch, grid] = half.scene();
    const double em = ink.em();
    const double left = half.stackRight(column) + em * 0.5;
    const double width = std::min(12 * em, grid.left(column) + grid.round - left - em * 0.6);
    const double out = 2.45 * em;
    if (morale.target && width >= 4.4 * em && half.stackRoom() >= out + 0.8 * em)
        moraleScale(view.houseRules.get<TokenRules>(), morale.roll, morale.target, {half.colour(), ink.muted, ink.bad})
            .paint(sketch.painter(), ink, half.band(left, width, out - 0.68 * em, out + 0.68 * em));
}

bool paintMorale(const Half& half, const RoundView& round, QRectF area) {
    const auto& [view, ink, sketch, grid] = half.scene();
    const double em = ink.em();
    const SideRoundView& side = tokenView(view).inRound(round.number)[half.side()];
    if (!side.morale) {
        if (side.retreating)
            sketch.caption(area, Symbol::Back, ink.muted, {Text::tr("Fighting retreat"), Text::tr("Retreat")},
                           {ink.muted, 0.9});
        return side.retreating;
    }
    const MoraleView& morale = *side.morale;
    paintScaleBeside(half, round.number, morale);
    const bool holds = morale.verdict == Verdict::Holds;
    const bool routs = morale.verdict == Verdict::Routs;
    const QString verdict = label(morale.verdict);
    QStringList wordings{fill(Text::tr("%1: rolled %2"), verdict, morale.roll), verdict, toText(morale.roll)};
    if (morale.target) {
        const QString target = figureText(*morale.target);
        const QString brief = toText(morale.roll) + (holds ? QString("≤") : QString(">")) + target;
        wordings = {fill(Text::tr("%1: morale roll %2, needed %3 or under"), verdict, morale.roll, target),
                    fill(Text::tr("%1: rolled %2, needed %3"), verdict, morale.roll, target), verdict + ' ' + brief,
                    brief};
        // In a narrow column the figures matter more than the mark.
        const Lettering tiny{holds ? ink.text : ink.bad, 0.72, !holds};
        if (widthOf(ink, brief, {{}, 0.9, !holds}) + 1.45 * em > area.width() &&
            widthOf(ink, brief, tiny) < area.width()) {
            sketch.text(area, brief, Qt::AlignHCenter, tiny);
            return true;
        }
    }
    sketch.caption(area,
                   holds   ? Symbol::Shield
                   : routs ? Symbol::Flight
                           : Symbol::BrokenShield,
                   holds ? half.colour() : ink.bad, wordings, {holds ? ink.text : ink.bad, 0.9, !holds});
    return true;
}

void paintRecovery(const Half& half, int column) {
    const auto& [view, ink, sketch, grid] = half.scene();
    const double em = ink.em();
    const TokenSideView& side = tokenView(view).sides[half.side()];
    const double left = half.stackRight(column) + em * 2.1;
    const double width = grid.right() - left - em * 0.2;
    const int dice = static_cast<int>(side.recovery.size());
    double pitch = 1.7 * em;
    const auto across = [&] { return std::max(1, static_cast<int>(width / pitch)); };
    const auto fits = [&] { return across() * static_cast<int>((half.stackRoom() - em * 0.2) / pitch) >= dice; };
    while (!fits() && pitch > 0.9 * em)
        pitch -= 0.1 * em;
    if (!fits()) {
        sketch.text(half.band(left, width, 0, 1.3 * em), fill(Text::tr("%1 back"), side.recovered), Qt::AlignLeft,
                    {ink.muted, 0.85});
        return;
    }
    for (int i = 0; i < dice; ++i) {
        const RecoveryDie& die = side.recovery[static_cast<std::size_t>(i)];
        const int line = i / across();
        const double out = em * 0.25 + line * pitch;
        sketch.die(half.band(left + (i % across()) * pitch, pitch * 0.85, out, out + pitch * 0.85), die.roll,
                   half.colour(), die.recovered);
    }
    const int lines = (dice + across() - 1) / across();
    if (const double out = em * 0.2 + lines * pitch; dice > 0 && out + em < half.stackRoom())
        sketch.text(
            half.band(left, width, out, out + 1.1 * em),
            sketch.fitting({fill(Text::tr("%1 recovered"), side.recovered), fill(Text::tr("%1 back"), side.recovered)},
                           width, {{}, 0.85}),
            Qt::AlignLeft, {ink.muted, 0.85});
}

} // namespace

TimelinePicture tokens::timelineOf(const BattleView& view, const Ink& ink, QSizeF size) {
    const TokenView& own = tokenView(view);
    timeline::StackStyle style{.title = Text::tr("Tokens"), .paintNote = paintMorale, .paintAftermath = paintRecovery};
    for (const Side side : bothSides) {
        style.stacks[side].push_back({own.sides[side].openingTokens});
        for (const RoundView& round : view.rounds) {
            const SideRoundView& now = own.inRound(round.number)[side];
            style.stacks[side].push_back(
                {now.tokens, view.isAftermath(round) ? own.sides[side].recovered : 0, now.lost});
        }
    }
    style.longerTitles = [&own](const RoundView& round) {
        const auto& [first, second] = own.inRound(round.number);
        QStringList titles;
        for (const QString& pattern : {Text::tr("%1 · battle rolls %2 v %3"), Text::tr("%1 · %2 v %3")}) {
            if (first.total && second.total)
                titles << fill(pattern, round.title, figureText(*first.total), figureText(*second.total));
        }
        return titles;
    };
    timeline::Key marks{Text::tr("morale failed")};
    for (const PerSide<SideRoundView>& round : own.rounds) {
        for (const SideRoundView& side : round) {
            if (side.morale)
                marks.use(side.morale->verdict == Verdict::Holds   ? Symbol::Shield
                          : side.morale->verdict == Verdict::Routs ? Symbol::Flight
                                                                   : Symbol::BrokenShield);
            marks.use(Symbol::Back, side.retreating);
        }
    }
    return timeline::stacksPicture(view, ink, size, std::move(style), std::move(marks));
}

RollScale moraleScale(const TokenRules& rules, std::optional<int> roll, std::optional<int> target,
                      const std::array<QColor, 3>& colours) {
    return RollScale::of(rules.moraleDice, roll, [&](int sum) {
        if (!target)
            return RollScale::Band();
        const Verdict verdict = tokens::verdictOf(sum, *target, rules);
        return RollScale::Band{label(verdict).toLower(), colours[static_cast<std::size_t>(verdict)]};
    });
}

} // namespace warledger
