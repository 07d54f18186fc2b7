#include "core/report/drawing/TimelineStacks.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger::timeline {

namespace {

constexpr double axisEms = 1.5;
constexpr double rowEms = 1.3;
constexpr double stackEms = 5.6;

int momentRows(const BattleView& view, Side side) {
    std::size_t most = 0;
    for (const RoundView& round : view.rounds)
        most = std::max(most, momentsOf(round, side).size());
    return static_cast<int>(std::min<std::size_t>(most, 4));
}

} // namespace

void Half::paint() const {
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

QRectF Half::band(double left, double width, double from, double to) const {
    return {left, std::min(y(from), y(to)), width, to - from};
}

double Half::stackWidth() const {
    return std::min(m_scene.grid.round * 0.6, std::max(1.9 * m_em, m_pitch * 3));
}

double Half::stackCentre(int column) const {
    const Grid& grid = m_scene.grid;
    if (column > grid.rounds)
        return grid.left(column) + m_em * 0.6 + stackWidth() / 2;
    return grid.centre(column) - (column == 0 ? std::min(m_em * 0.7, grid.start / 5) : 0);
}

void Half::paintName() const {
    const auto& [view, ink, sketch, grid] = m_scene;
    const double room = std::min(m_stackRoom + m_notesRoom, 5.4 * m_em);
    QRectF area = band(0, grid.gutter - m_em / 2, 0, room);
    sketch.box({0, area.top() + m_em * 0.2, m_em * 0.25, area.height() - m_em * 0.4}, m_colour, {}, m_em * 0.1);
    area.setLeft(m_em * 0.65);
    sketch.wrapped(area, view.sides[m_side].name, {m_colour, 1, true});
}

void Half::paintStream() const {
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

void Half::paintStack(int column) const {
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
        if (const QString loss = signedText(-now.lost); now.lost > 0 && used + m_em * 0.3 + widthOf(ink, loss) < beside)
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

void Half::paintNotes(const RoundView& round) const {
    const Grid& grid = m_scene.grid;
    const double left = grid.left(round.number);
    const std::vector<const LogLine*> moments = momentsOf(round, m_side);
    const Qt::Alignment inner = m_side == FirstSide ? Qt::AlignBottom : Qt::AlignTop;
    const double from = m_stackRoom + m_em * 0.1;
    const double row = std::min(m_notesRoom, rowEms * m_em);
    if (m_notesRoom >= 1.9 * rowEms * m_em) {
        const double used =
            m_style.paintNote && m_style.paintNote(*this, round, band(left, grid.round, from, from + row)) ? row : 0;
        paintMoments(m_scene, moments, band(left, grid.round, from + used, from + m_notesRoom), inner);
        return;
    }
    // One row has to do for both.
    const double marks =
        grid.round < 2 * m_em ? 0 : std::min(grid.round / 2, static_cast<double>(moments.size()) * 1.15 * m_em);
    const double taken =
        m_style.paintNote && m_style.paintNote(*this, round, band(left, grid.round - marks, from, from + row))
            ? grid.round - marks
            : 0;
    if (taken < grid.round)
        paintMoments(m_scene, moments, band(left + taken, grid.round - taken, from, from + row), inner);
}

void Half::paintAftermath(int column) const {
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
    if (m_style.paintAftermath)
        m_style.paintAftermath(*this, column);
}

TimelinePicture stacksPicture(const BattleView& view, const Ink& ink, QSizeF size, StackStyle style, Key key) {
    const int rows = 2 + momentRows(view, FirstSide) + momentRows(view, SecondSide);
    return roundsPicture(
        view, ink, size,
        {.fullHeight = (axisEms + 2 * stackEms + rows * rowEms + 0.6) * ink.em(),
         .paint = [style = std::move(style)](const Scene& scene, QRectF area) { paintStacks(scene, area, style); },
         .key = std::move(key)});
}

void paintStacks(const Scene& scene, QRectF area, const StackStyle& style) {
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
        for (const Stack& stack : style.stacks[side])
            tallest[side] = std::max<double>(tallest[side], stack.standing() + stack.lost);
    }
    // Each side has room in proportion to its stacks, and the weaker still enough for its figures and dice.
    const double least = std::min(room / 2, 3.6 * em);
    const double upper =
        std::max(least, std::min(room - least, room * tallest[FirstSide] / (tallest[FirstSide] + tallest[SecondSide])));
    const double lower = room - upper;
    const double pitch = std::min({upper / tallest[FirstSide], lower / tallest[SecondSide], 1.6 * em});

    const double top = area.top() + notes[FirstSide] + upper + 2 * gap;
    paintAxis(scene, top, axis, style.longerTitles);
    scene.sketch.text({0, top, scene.grid.gutter - em / 2, axis}, style.title, Qt::AlignLeft, {scene.ink.muted, 0.85});
    Half(scene, style, FirstSide, top - gap, upper, notes[FirstSide], pitch).paint();
    Half(scene, style, SecondSide, top + axis + gap, lower, notes[SecondSide], pitch).paint();
}

} // namespace warledger::timeline
