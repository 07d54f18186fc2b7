#include "core/systems/units/Lanes.h"

#include "core/base/Text.h"
#include "core/systems/units/View.h"
#include "core/systems/units/Wording.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger::timeline {

namespace {

constexpr double laneAxisEms = 1.4;
constexpr double headingEms = 1.7;
constexpr double leastLaneEms = 0.92;

double laneCount(const BattleView& view, Side side) {
    return std::max(1.0, static_cast<double>(unitViews(view)[side].size()));
}

double laneCount(const BattleView& view) {
    return laneCount(view, FirstSide) + laneCount(view, SecondSide);
}

/// Without room for a row that names each side, the names go beside the units' own.
bool hasHeadings(const BattleView& view, const Ink& ink, double height) {
    return height >= (laneAxisEms + 2 * headingEms + 1.1 * laneCount(view)) * ink.em();
}

void paintLaneBody(const Scene& scene, const UnitView& unit, const QColor& colour, QRectF lane) {
    const auto& [view, ink, sketch, grid] = scene;
    QPolygonF outline;
    const auto step = [&](int column, std::optional<int> hd) {
        const double share = hd && unit.startHd ? std::max(0.08, static_cast<double>(*hd) / *unit.startHd) : 1;
        const double top = lane.bottom() - lane.height() * std::min(1.0, share);
        if (outline.size() > 1 && qFuzzyCompare(outline.last().y(), top))
            outline.removeLast();
        else
            outline << QPointF(grid.left(column), top);
        outline << QPointF(grid.left(column) + grid.width(column), top);
    };
    for (int round = 1; round <= grid.rounds; ++round) {
        const UnitRoundView& now = unit.rounds[static_cast<std::size_t>(round - 1)];
        if (now.present && !now.arrived && round == 1)
            step(0, unit.startHd);
        if (now.present && now.condition <= UnitCondition::Disarray)
            step(round, now.hd);
        else if (!outline.isEmpty())
            outline << QPointF(outline.last().x(), lane.bottom())
                    << QPointF(grid.left(round) + grid.round, lane.bottom());
    }
    if (outline.isEmpty())
        return;
    QPainter& painter = sketch.painter();
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink.tint(colour, 0.3));
    painter.drawPolygon(
        outline + QPolygonF{QPointF(outline.last().x(), lane.bottom()), QPointF(outline.first().x(), lane.bottom())});
    sketch.line({grid.gutter, lane.bottom()}, {grid.right(), lane.bottom()}, ink.rule, 0.8);
}

void paintLane(const Scene& scene, const UnitView& unit, const QColor& colour, QRectF lane) {
    const auto& [view, ink, sketch, grid] = scene;
    const double em = ink.em();
    const Lettering figures{{}, std::min(0.9, lane.height() / em * 0.92), true};
    const double size = std::min({em * 0.85, lane.height() * 0.9, std::max(grid.round, em * 0.55)});
    paintLaneBody(scene, unit, colour, lane);
    const bool isThereAtStart = !unit.rounds.empty() && unit.rounds.front().present && !unit.rounds.front().arrived;
    if (unit.startHd && isThereAtStart)
        sketch.text(grid.cell(0, lane.top(), lane.height()), toText(*unit.startHd), Qt::AlignHCenter, figures);
    constexpr int unknown = -1;
    int before = isThereAtStart ? unit.startHd.value_or(unknown) : unknown;
    bool gone = false;
    for (int round = 1; round <= grid.rounds; ++round) {
        const UnitRoundView& now = unit.rounds[static_cast<std::size_t>(round - 1)];
        const bool wasGone = std::exchange(gone, now.condition > UnitCondition::Disarray);
        if (!now.present || (wasGone && gone))
            continue;
        const QRectF cell = grid.cell(round, lane.top(), lane.height());
        if (now.condition == UnitCondition::Disarray)
            sketch.hatch(cell, ink.tint(colour, 0.55));
        std::vector<Symbol> marks = marksOf(now);
        QString hd = now.hd && *now.hd != before && !gone ? toText(*now.hd) : QString();
        before = now.hd.value_or(unknown);
        if (!hd.isEmpty() && widthOf(ink, hd, figures) + (marks.empty() ? 0 : size * 1.2) > cell.width())
            hd.clear();
        const double written = hd.isEmpty() ? 0 : widthOf(ink, hd, figures) + size * 0.2;
        // Where only some fit, the last are kept, as they say how the round left the unit.
        const auto room = static_cast<std::ptrdiff_t>(std::max(1.0, (cell.width() - written) / (size * 1.1)));
        marks.erase(marks.begin(), marks.end() - std::min(room, std::ssize(marks)));
        const double width = written + static_cast<double>(marks.size()) * size * 1.1;
        double x = cell.center().x() - width / 2;
        if (now.condition == UnitCondition::Disarray && width > 0)
            sketch.box({x - size * 0.1, cell.top(), width + size * 0.2, cell.height()}, ink.background, {}, size * 0.2);
        sketch.text({x, cell.top(), written, cell.height()}, hd, Qt::AlignLeft, figures);
        x += written;
        for (auto mark = marks.begin(); mark != marks.end(); ++mark, x += size * 1.1) {
            const bool grave = *mark == Symbol::Flight || *mark == Symbol::Out || *mark == Symbol::BrokenShield;
            sketch.symbol(*mark, {x + size * 0.55, cell.center().y()}, size,
                          grave                  ? ink.bad
                          : *mark == Symbol::Dot ? ink.text
                                                 : colour);
        }
    }
    if (grid.aftermath <= 0)
        return;
    QString end = capitalised(label(unit.condition));
    if (unit.hd && unit.condition <= UnitCondition::Disarray)
        end = fill(Text::tr("%1, %2 HD"), end, *unit.hd);
    if (unit.recovered > 0)
        end = fill(Text::tr("%1, %2 back"), end, unit.recovered);
    sketch.text(grid.cell(grid.columns - 1, lane.top(), lane.height()).adjusted(em / 2, 0, 0, 0), end, Qt::AlignLeft,
                {unit.condition > UnitCondition::Disarray ? ink.bad : ink.text, figures.scale});
}

void paintHeading(const Scene& scene, Side side, QRectF row) {
    const auto& [view, ink, sketch, grid] = scene;
    const SideView& shown = view.sides[side];
    const double em = ink.em();
    const QColor colour = scene.colour(side);
    sketch.text({0, row.top(), grid.gutter + grid.start - (shown.showsStatistics ? 2.2 * em : 0), row.height()},
                shown.name, Qt::AlignLeft, {colour, 1, true});
    if (shown.showsStatistics)
        sketch.text(grid.cell(0, row.top(), row.height()), Text::tr("HD"), Qt::AlignHCenter, {ink.muted, 0.8});
    for (const RoundView& round : view.rounds) {
        const QRectF cell = grid.cell(round.number, row.top() + em * 0.2, row.height() - em * 0.3);
        const bool won = view.winner == side;
        if (view.isAftermath(round))
            sketch.caption(cell,
                           won           ? Symbol::Won
                           : view.winner ? Symbol::Lost
                                         : Symbol::Drawn,
                           colour,
                           {won           ? Text::tr("Victory")
                            : view.winner ? Text::tr("Defeat")
                                          : Text::tr("Draw")},
                           {{}, 0.9, true});
        else
            paintMoments(scene, momentsOf(round, side), cell, Qt::AlignTop);
    }
}

} // namespace

std::vector<Symbol> marksOf(const UnitRoundView& now) {
    constexpr std::array symbols{Symbol::Dot,  Symbol::Shield, Symbol::BrokenShield,
                                 Symbol::Rise, Symbol::Flight, Symbol::Out};
    std::vector<Symbol> marks;
    for (const UnitRoundView::Mark mark : now.marks) {
        if (mark != UnitRoundView::Mark::Hit || !now.hd)
            marks.push_back(symbols.at(static_cast<std::size_t>(mark)));
    }
    return marks;
}

double lanesHeight(const BattleView& view, const Ink& ink) {
    return (laneAxisEms + 2 * headingEms + (laneCount(view) > 30 ? 1.2 : 1.6) * laneCount(view)) * ink.em();
}

double leastLanesHeight(const BattleView& view, const Ink& ink) {
    return (laneAxisEms + 0.3 + leastLaneEms * laneCount(view)) * ink.em();
}

double lanesGutter(const BattleView& view, const Ink& ink, QSizeF size) {
    const double em = ink.em();
    double widest = 5 * em;
    const bool headings = hasHeadings(view, ink, size.height());
    for (const Side side : bothSides) {
        if (headings)
            widest = std::max(widest, widthOf(ink, view.sides[side].name, {{}, 1, true}));
        for (const UnitView& unit : unitViews(view)[side])
            widest = std::max(widest, widthOf(ink, unit.name, {{}, 0.9}));
    }
    return std::min(size.width() * 0.3, std::min(widest, 20 * em) + (headings ? 1.2 : 8.2) * em);
}

void paintLanes(const Scene& scene, QRectF area) {
    const auto& [view, ink, sketch, grid] = scene;
    const double em = ink.em();
    const double heading = hasHeadings(view, ink, area.height()) ? headingEms * em : 0;
    const double between = heading > 0 ? 0 : 0.3 * em;
    const double pitch =
        std::min(3.5 * em, (area.height() - laneAxisEms * em - 2 * heading - between) / laneCount(view));
    const double names = heading > 0 ? 0.65 * em : std::min(7.6 * em, grid.gutter / 2);
    paintAxis(scene, area.top(), laneAxisEms * em);
    double top = area.top() + laneAxisEms * em;
    for (const Side side : bothSides) {
        const QColor colour = scene.colour(side);
        if (heading > 0)
            paintHeading(scene, side, {0, top, area.width(), heading});
        top += heading;
        const double height = pitch * laneCount(view, side);
        if (heading <= 0)
            sketch.wrapped({0, top, names - em, height}, view.sides[side].name, {colour, 0.9, true});
        sketch.box({names - 0.65 * em, top + pitch * 0.14, em * 0.25, height - pitch * 0.14}, colour, {}, em * 0.1);
        double laneTop = top;
        for (const UnitView& unit : unitViews(view)[side]) {
            const QRectF lane(0, laneTop + pitch * 0.14, area.width(), pitch * 0.86);
            sketch.text({names, lane.top(), grid.gutter - names - em * 0.3, lane.height()}, unit.name, Qt::AlignLeft,
                        {{}, std::min(0.9, pitch / em * 0.85)});
            paintLane(scene, unit, colour, lane);
            laneTop += pitch;
        }
        top += height + between;
    }
}

} // namespace warledger::timeline
