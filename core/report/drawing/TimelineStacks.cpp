#include "core/report/drawing/TimelineParts.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/rules/tokens/Figures.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger::timeline {

namespace {

constexpr double axisEms = 1.5;
constexpr double rowEms = 1.3;
constexpr double stackEms = 5.6;

/// From the axis outward: what is left, what is shaken or won back, and what has just been lost.
struct Stack {
    int solid = 0;
    int pale = 0;
    int lost = 0;
    int standing() const { return solid + pale; }
};

std::vector<Stack> stacksOf(const BattleView& view, Side side) {
    const SideView& shown = view.sides[side];
    std::vector<Stack> stacks(view.rounds.size() + 1);
    if (view.system == System::Tokens) {
        stacks[0].solid = shown.openingTokens;
        for (const RoundView& round : view.rounds)
            stacks[static_cast<std::size_t>(round.number)] = {
                round.sides[side].tokens, view.isAftermath(round) ? shown.recovered : 0, round.sides[side].lost};
        return stacks;
    }
    for (const UnitView& unit : shown.units) {
        bool wasOnField = true;
        for (std::size_t round = 0; round < unit.rounds.size(); ++round) {
            const UnitRoundView& now = unit.rounds[round];
            if (!now.present)
                continue;
            Stack& stack = stacks[round + 1];
            stacks[0].solid += round == 0 ? 1 : 0;
            stack.solid += now.condition == UnitCondition::Steady ? 1 : 0;
            stack.pale += now.condition == UnitCondition::Disarray ? 1 : 0;
            stack.lost += wasOnField && now.condition > UnitCondition::Disarray ? 1 : 0;
            wasOnField = now.condition <= UnitCondition::Disarray;
        }
    }
    if (view.ending)
        stacks.back() = {stacks[stacks.size() - 2].solid, stacks[stacks.size() - 2].pale};
    return stacks;
}

int momentRows(const BattleView& view, Side side) {
    std::size_t most = 0;
    for (const RoundView& round : view.rounds)
        most = std::max(most, momentsOf(round, side).size());
    return static_cast<int>(std::min<std::size_t>(most, 4));
}

/// One side's half, measured from the axis outward.
class Half {
public:
    Half(const Scene& scene, Side side, double axis, double stackRoom, double notesRoom, double pitch)
        : m_scene(scene), m_side(side), m_axis(axis), m_stackRoom(stackRoom), m_notesRoom(notesRoom),
          m_em(scene.ink.em()), m_pitch(pitch), m_colour(scene.colour(side)), m_stacks(stacksOf(scene.view, side)) {}

    void paint() const {
        paintName();
        paintStream();
        for (int column = 0; column < m_scene.grid.columns; ++column)
            paintStack(column);
        for (const RoundView& round : m_scene.view.rounds) {
            if (m_scene.view.isAftermath(round))
                paintAftermath(round.number);
            else
                paintNotes(round);
        }
    }

private:
    double y(double out) const { return m_side == FirstSide ? m_axis - out : m_axis + out; }
    QRectF band(double left, double width, double from, double to) const {
        return {left, std::min(y(from), y(to)), width, to - from};
    }
    double stackWidth() const { return std::min(m_scene.grid.round * 0.6, std::max(1.9 * m_em, m_pitch * 3)); }
    double stackCentre(int column) const {
        const Grid& grid = m_scene.grid;
        if (column > grid.rounds)
            return grid.left(column) + m_em * 0.6 + stackWidth() / 2;
        return grid.centre(column) - (column == 0 ? std::min(m_em * 0.7, grid.start / 5) : 0);
    }
    const Stack& stack(int column) const { return m_stacks[static_cast<std::size_t>(column)]; }

    void paintName() const {
        const auto& [view, ink, sketch, grid] = m_scene;
        const double room = std::min(m_stackRoom + m_notesRoom, 5.4 * m_em);
        QRectF area = band(0, grid.gutter - m_em / 2, 0, room);
        sketch.box({0, area.top() + m_em * 0.2, m_em * 0.25, area.height() - m_em * 0.4}, m_colour, {}, m_em * 0.1);
        area.setLeft(m_em * 0.65);
        sketch.wrapped(area, view.sides[m_side].name, {m_colour, 1, true});
    }

    void paintStream() const {
        const Grid& grid = m_scene.grid;
        QPolygonF stream{QPointF(stackCentre(0), y(0))};
        for (int column = 0; column < grid.columns; ++column)
            stream << QPointF(stackCentre(column), y(stack(column).standing() * m_pitch));
        stream << QPointF(stream.last().x(), y(0));
        QColor wash = m_colour;
        wash.setAlphaF(0.16F);
        QPainter& painter = m_scene.sketch.painter();
        painter.setPen(Qt::NoPen);
        painter.setBrush(wash);
        painter.drawPolygon(stream);
    }

    void paintStack(int column) const {
        const auto& [view, ink, sketch, grid] = m_scene;
        const Stack& now = stack(column);
        const double width = stackWidth();
        const double left = stackCentre(column) - width / 2;
        const bool coins = m_pitch >= m_em * 0.2 && width >= m_em * 0.6;
        int from = 0;
        const auto layer = [&](int count, const QColor& inside, const QColor& outline) {
            const double gap = coins ? m_pitch * 0.11 : 0;
            const int step = coins ? 1 : count;
            for (int at = from; at < from + count; at += step)
                sketch.box(band(left, width, at * m_pitch + gap, (at + step) * m_pitch - gap), inside, outline,
                           coins ? m_pitch * 0.38 : 0);
            from += count;
        };
        const bool outlines = m_pitch >= m_em * 0.35 && coins;
        layer(now.solid, m_colour, {});
        layer(now.pale, ink.tint(m_colour, 0.5), outlines ? m_colour : QColor());
        layer(now.lost, outlines ? ink.background : ink.tint(ink.text, 0.22),
              outlines ? ink.tint(m_colour, 0.7) : QColor());

        const double beside =
            (column > grid.rounds ? 4 * m_em : grid.left(column) + grid.width(column) - left - width) - m_em * 0.25;
        const Lettering strong{{}, m_pitch > 0.9 * m_em ? 1.3 : 1, true};
        const QString count = toText(now.standing());
        const QRectF figure = band(left + width + m_em * 0.25, beside + m_em, 0, 1.3 * m_em * strong.scale);
        const double used = widthOf(ink, count, strong);
        if (used <= beside + (column == 0 ? m_em / 2 : 0)) {
            sketch.text(figure, count, Qt::AlignLeft, strong);
            if (const QString loss = signedText(-now.lost);
                now.lost > 0 && used + m_em * 0.3 + widthOf(ink, loss) < beside)
                sketch.text(figure.translated(used + m_em * 0.3, 0), loss, Qt::AlignLeft, {ink.bad, 0.9});
        } else if (column % grid.stride(1.6 * m_em) == 0) {
            const Lettering small{{}, 0.8, true};
            const double half = widthOf(ink, count, small) / 2 + m_em * 0.12;
            const double out = std::max(0.0, std::min(from * m_pitch, m_stackRoom - m_em));
            const QRectF label = band(left + width / 2 - half, 2 * half, out, out + m_em);
            if (out < from * m_pitch)
                sketch.box(label, ink.background, {}, m_em * 0.2);
            sketch.text(label, count, Qt::AlignHCenter, small);
        }
    }

    /// The sums of 2d6 beside a stack: those that hold, withdraw and rout, with the roll on its own.
    void paintMoraleScale(int column, const MoraleView& morale) const {
        const auto& [view, ink, sketch, grid] = m_scene;
        constexpr int lowest = 2;
        constexpr int highest = 12;
        const double left = stackCentre(column) + stackWidth() / 2 + m_em * 0.5;
        const double step =
            std::min(1.1 * m_em, (grid.left(column) + grid.round - left - m_em * 0.6) / (highest - lowest + 1));
        const double out = 2.45 * m_em;
        if (!morale.target || step < 0.4 * m_em || m_stackRoom < out + 0.8 * m_em)
            return;
        const auto colourOf = [&](int sum) {
            return sum <= *morale.target                          ? m_colour
                   : sum < *morale.target + tokens::routsOnMissBy ? m_scene.ink.tint(m_scene.ink.text, 0.25)
                                                                  : m_scene.ink.text;
        };
        for (int sum = lowest; sum <= highest; ++sum)
            sketch.box(band(left + (sum - lowest) * step, step * 0.82, out - m_em * 0.2, out + m_em * 0.2),
                       colourOf(sum), {}, m_em * 0.08);
        const double radius = m_em * 0.68;
        const double at = std::max(left + radius / 2, left + (morale.roll - lowest + 0.41) * step);
        const QRectF marker = band(at - radius, 2 * radius, out - radius, out + radius);
        const QColor tone = morale.verdict == Verdict::Holds ? m_colour : ink.bad;
        sketch.box(marker, tone, ink.background, radius);
        sketch.text(marker, toText(morale.roll), Qt::AlignHCenter, {ink.background, 0.85, true});
    }

    /// Whether there was anything to show.
    bool paintMorale(const RoundView& round, QRectF area) const {
        const auto& [view, ink, sketch, grid] = m_scene;
        const SideRoundView& side = round.sides[m_side];
        if (const int lost = stack(round.number).lost; view.system == System::Units && lost > 0) {
            sketch.caption(area, Symbol::Out, ink.bad,
                           {counted(lost, Text::tr("1 unit lost"), Text::tr("%1 units lost")), toText(lost)},
                           {{}, 0.9});
            return true;
        }
        if (!side.morale) {
            if (side.retreating)
                sketch.caption(area, Symbol::Back, ink.muted, {Text::tr("Fighting retreat"), Text::tr("Retreat")},
                               {ink.muted, 0.9});
            return side.retreating;
        }
        const MoraleView& morale = *side.morale;
        paintMoraleScale(round.number, morale);
        const bool holds = morale.verdict == Verdict::Holds;
        const bool routs = morale.verdict == Verdict::Routs;
        const QString verdict = holds ? Text::tr("Holds") : routs ? Text::tr("Routs") : Text::tr("Withdraws");
        QStringList wordings{fill(Text::tr("%1: rolled %2"), verdict, morale.roll), verdict, toText(morale.roll)};
        if (morale.target) {
            const QString target = figureText(*morale.target);
            const QString brief = toText(morale.roll) + (holds ? QString("≤") : QString(">")) + target;
            wordings = {fill(Text::tr("%1: morale roll %2, needed %3 or under"), verdict, morale.roll, target),
                        fill(Text::tr("%1: rolled %2, needed %3"), verdict, morale.roll, target), verdict + ' ' + brief,
                        brief};
            // In a narrow column the figures matter more than the mark.
            const Lettering tiny{holds ? ink.text : ink.bad, 0.72, !holds};
            if (widthOf(ink, brief, {{}, 0.9, !holds}) + 1.45 * m_em > area.width() &&
                widthOf(ink, brief, tiny) < area.width()) {
                sketch.text(area, brief, Qt::AlignHCenter, tiny);
                return true;
            }
        }
        sketch.caption(area,
                       holds   ? Symbol::Shield
                       : routs ? Symbol::Flight
                               : Symbol::BrokenShield,
                       holds ? m_colour : ink.bad, wordings, {holds ? ink.text : ink.bad, 0.9, !holds});
        return true;
    }

    void paintNotes(const RoundView& round) const {
        const Grid& grid = m_scene.grid;
        const double left = grid.left(round.number);
        const std::vector<const LogLine*> moments = momentsOf(round, m_side);
        const Qt::Alignment inner = m_side == FirstSide ? Qt::AlignBottom : Qt::AlignTop;
        const double from = m_stackRoom + m_em * 0.1;
        const double row = std::min(m_notesRoom, rowEms * m_em);
        if (m_notesRoom >= 1.9 * rowEms * m_em) {
            const double used = paintMorale(round, band(left, grid.round, from, from + row)) ? row : 0;
            paintMoments(m_scene, moments, band(left, grid.round, from + used, from + m_notesRoom), inner);
            return;
        }
        // One row has to do for both.
        const double marks =
            grid.round < 2 * m_em ? 0 : std::min(grid.round / 2, static_cast<double>(moments.size()) * 1.15 * m_em);
        const double taken =
            paintMorale(round, band(left, grid.round - marks, from, from + row)) ? grid.round - marks : 0;
        if (taken < grid.round)
            paintMoments(m_scene, moments, band(left + taken, grid.round - taken, from, from + row), inner);
    }

    void paintAftermath(int column) const {
        const auto& [view, ink, sketch, grid] = m_scene;
        const SideView& side = view.sides[m_side];
        const double row = std::min(m_notesRoom, rowEms * m_em);
        const QRectF verdict =
            band(grid.left(column), grid.aftermath, m_stackRoom + m_em * 0.1, m_stackRoom + m_em * 0.1 + row);
        const bool won = view.winner == m_side;
        const QString fate = won ? Text::tr("Victory") : capitalised(label(side.fate.value_or(Fate::Held)));
        QStringList wordings{fate};
        if (side.casualties.value > 0)
            wordings.prepend(fill(Text::tr("%1 · %2 lost"), fate, side.casualties.text()));
        sketch.caption(verdict,
                       won           ? Symbol::Won
                       : view.winner ? Symbol::Lost
                                     : Symbol::Drawn,
                       m_colour, wordings, {{}, 0.9, true});

        const double left = stackCentre(column) + stackWidth() / 2 + m_em * 2.1;
        const double width = grid.right() - left - m_em * 0.2;
        const int dice = static_cast<int>(side.recovery.size());
        double pitch = 1.7 * m_em;
        const auto across = [&] { return std::max(1, static_cast<int>(width / pitch)); };
        const auto fits = [&] { return across() * static_cast<int>((m_stackRoom - m_em * 0.2) / pitch) >= dice; };
        while (!fits() && pitch > 0.9 * m_em)
            pitch -= 0.1 * m_em;
        if (!fits()) {
            sketch.text(band(left, width, 0, 1.3 * m_em), fill(Text::tr("%1 back"), side.recovered), Qt::AlignLeft,
                        {ink.muted, 0.85});
            return;
        }
        for (int i = 0; i < dice; ++i) {
            const RecoveryDie& die = side.recovery[static_cast<std::size_t>(i)];
            const int line = i / across();
            const double out = m_em * 0.25 + line * pitch;
            sketch.die(band(left + (i % across()) * pitch, pitch * 0.85, out, out + pitch * 0.85), die.roll, m_colour,
                       die.recovered);
        }
        const int lines = (dice + across() - 1) / across();
        if (const double out = m_em * 0.2 + lines * pitch; dice > 0 && out + m_em < m_stackRoom)
            sketch.text(band(left, width, out, out + 1.1 * m_em),
                        sketch.fitting(
                            {fill(Text::tr("%1 recovered"), side.recovered), fill(Text::tr("%1 back"), side.recovered)},
                            width, {{}, 0.85}),
                        Qt::AlignLeft, {ink.muted, 0.85});
    }

    const Scene& m_scene;
    Side m_side;
    double m_axis;
    double m_stackRoom;
    double m_notesRoom;
    double m_em;
    double m_pitch; ///< of one token
    QColor m_colour;
    std::vector<Stack> m_stacks;
};

} // namespace

double stacksHeight(const BattleView& view, const Ink& ink) {
    const int rows = 2 + momentRows(view, FirstSide) + momentRows(view, SecondSide);
    return (axisEms + 2 * stackEms + rows * rowEms + 0.6) * ink.em();
}

void paintStacks(const Scene& scene, QRectF area) {
    const double em = scene.ink.em();
    const double row = rowEms * em;
    const double axis = area.height() < 14 * em ? row : axisEms * em;
    PerSide<double> notes{row, row};
    double spare = area.height() - axis - 2 * row - 2 * 4.2 * em;
    for (int rows = 1; rows <= 4; ++rows) {
        for (const Side side : bothSides) {
            if (momentRows(scene.view, side) >= rows && spare >= row) {
                notes[side] += row;
                spare -= row;
            }
        }
    }
    const double gap = em * 0.12;
    const double room = std::max(2.0, area.height() - axis - notes[FirstSide] - notes[SecondSide] - 4 * gap);
    PerSide<double> tallest{1, 1};
    for (const Side side : bothSides) {
        for (const Stack& stack : stacksOf(scene.view, side))
            tallest[side] = std::max<double>(tallest[side], stack.standing() + stack.lost);
    }
    // Each side has room in proportion to its stacks, and the weaker still enough for its figures and dice.
    const double least = std::min(room / 2, 3.6 * em);
    const double upper =
        std::max(least, std::min(room - least, room * tallest[FirstSide] / (tallest[FirstSide] + tallest[SecondSide])));
    const double lower = room - upper;
    const double pitch = std::min({upper / tallest[FirstSide], lower / tallest[SecondSide], 1.6 * em});

    const double top = area.top() + notes[FirstSide] + upper + 2 * gap;
    paintAxis(scene, top, axis);
    scene.sketch.text({0, top, scene.grid.gutter - em / 2, axis},
                      scene.view.system == System::Tokens ? Text::tr("Tokens") : Text::tr("Units on the field"),
                      Qt::AlignLeft, {scene.ink.muted, 0.85});
    Half(scene, FirstSide, top - gap, upper, notes[FirstSide], pitch).paint();
    Half(scene, SecondSide, top + axis + gap, lower, notes[SecondSide], pitch).paint();
}

} // namespace warledger::timeline
