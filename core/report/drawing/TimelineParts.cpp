#include "core/report/drawing/TimelineParts.h"

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/forecast/Percents.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger {

namespace timeline {

Grid::Grid(const BattleView& view, const Ink& ink, QSizeF size, double gutterWidth, bool narrowStart)
    : rounds(view.round), columns(static_cast<int>(view.rounds.size()) + 1), gutter(gutterWidth),
      edge(std::max(size.width(), gutterWidth + 1)) {
    const double em = ink.em();
    const double room = std::max(1.0, size.width() - gutter);
    const bool over = columns > rounds + 1;
    const double even = room / std::max(1, columns);
    start = std::min(room / 5, narrowStart ? 3 * em : std::clamp(even * 0.55, 3 * em, 9 * em));
    aftermath = over ? std::min(room / 3, std::max(even * 0.85, 9.5 * em)) : 0;
    round = (room - start - aftermath) / std::max(1, rounds);
    // A battle that goes on leaves room for the rounds to come.
    if (!over)
        round = std::min(round, 17 * em);
}

double Grid::left(int column) const {
    return column == 0 ? gutter : gutter + start + (column - 1) * round;
}

double Grid::width(int column) const {
    return column == 0 ? start : column > rounds ? aftermath : round;
}

int Grid::stride(double needed) const {
    for (const int every : {1, 2, 5, 10, 20, 50, 100}) {
        if (every * round >= needed)
            return every;
    }
    return 200;
}

std::optional<Symbol> symbolOf(Happening what) {
    switch (what) {
    case Happening::Deed: return Symbol::Flag;
    case Happening::Duel: return Symbol::Swords;
    case Happening::Fall: return Symbol::Cross;
    case Happening::Reinforcement: return Symbol::Plus;
    case Happening::Spell: return Symbol::Star;
    case Happening::Mission: return Symbol::Flag;
    default: return std::nullopt;
    }
}

std::vector<const LogLine*> momentsOf(const RoundView& round, std::optional<Side> side) {
    std::vector<const LogLine*> moments;
    for (const LogLine& line : round.lines) {
        if (symbolOf(line.what) && (!side || line.side == side))
            moments.push_back(&line);
    }
    return moments;
}

namespace {

/// From the whole sentence down to the name. None is without the name, or it would be read with its neighbour's.
QStringList wordingsOf(const LogLine& line) {
    const QString whole = line.text.chopped(1);
    if (line.brief.isEmpty())
        return {whole, line.who};
    return {whole, fill(Text::tr("%1: %2"), line.who, line.brief), line.who};
}

/// So many of the gravest, still in the order of events.
std::vector<const LogLine*> gravestOf(std::vector<const LogLine*> moments, int most) {
    sortStably(moments, [](const LogLine* line) {
        static const QList<Happening> order{Happening::Mission,       Happening::Fall,  Happening::Duel,
                                            Happening::Reinforcement, Happening::Spell, Happening::Deed};
        return order.indexOf(line->what);
    });
    moments.resize(std::min(moments.size(), static_cast<std::size_t>(most)));
    std::ranges::sort(moments); // they point into one round's lines
    return moments;
}

using Moments = std::vector<const LogLine*>;

/// A row for each moment if there are enough rows, and otherwise one for each of those whom the gravest befell.
std::vector<Moments> rowsOf(const Moments& moments, int most) {
    const bool isRoomy = std::ssize(moments) <= most;
    std::vector<Moments> rows;
    const auto rowOf = [&](const LogLine* line) {
        return std::ranges::find_if(rows,
                                    [&](const Moments& row) { return !isRoomy && row.front()->who == line->who; });
    };
    for (int count = 1; count <= std::ssize(moments); ++count) {
        std::vector<Moments> fewer = std::exchange(rows, {});
        for (const LogLine* line : gravestOf(moments, count)) {
            if (const auto row = rowOf(line); row != rows.end())
                row->push_back(line);
            else
                rows.push_back({line});
        }
        if (std::ssize(rows) > most)
            return fewer;
    }
    return rows;
}

} // namespace

void paintMoments(const Scene& scene, const std::vector<const LogLine*>& moments, QRectF area, Qt::Alignment edge) {
    if (moments.empty())
        return;
    const double em = scene.ink.em();
    const double pitch = em * 1.25;
    const double step = em * 0.95;
    const Lettering lettering{{}, 0.9};
    const int count = static_cast<int>(moments.size());
    const int most = std::clamp(static_cast<int>(area.height() / pitch + 0.05), 1, count);
    const auto wordsOf = [&](const Moments& row) {
        return scene.sketch.fitting(row.size() == 1 ? wordingsOf(*row.front()) : QStringList{row.front()->who},
                                    area.width() - step * static_cast<double>(row.size()) - 0.3 * em, lettering);
    };
    // A mark without a name would seem to belong to the name above it, so either every row has words or none has.
    std::vector<Moments> rows =
        most > 1 || count == 1 ? rowsOf(gravestOf(moments, 4 * most), most) : std::vector<Moments>();
    const bool hasWords =
        !rows.empty() && std::ranges::none_of(rows, [&](const Moments& row) { return wordsOf(row).isEmpty(); });
    if (!hasWords) {
        const int across = std::clamp((count + most - 1) / most, 1, std::max(1, static_cast<int>(area.width() / step)));
        rows.clear();
        for (const LogLine* line : gravestOf(moments, most * across)) {
            if (rows.empty() || std::ssize(rows.back()) == across)
                rows.emplace_back();
            rows.back().push_back(line);
        }
    }
    const double height = std::min(pitch, area.height());
    const double size = std::min({em * 0.85, area.width() * 0.9, height * 0.9});
    double top = edge & Qt::AlignBottom ? area.bottom() - static_cast<double>(rows.size()) * height : area.top();
    for (const Moments& row : rows) {
        const QString words = hasWords ? wordsOf(row) : QString();
        const double width = hasWords ? 0.2 * em + widthOf(scene.ink, words, lettering) : 0;
        double x = area.center().x() - (step * static_cast<double>(row.size()) + width) / 2;
        for (const LogLine* line : row) {
            scene.sketch.symbol(*symbolOf(line->what), {x + step / 2, top + height / 2}, size,
                                line->what == Happening::Fall ? scene.ink.bad
                                                              : scene.colour(line->side.value_or(FirstSide)));
            x += step;
        }
        scene.sketch.text({x + 0.2 * em, top, width, height}, words, Qt::AlignLeft, lettering);
        top += height;
    }
}

void paintAxis(const Scene& scene, double top, double height, const LongerTitles& longerTitles) {
    const auto& [view, ink, sketch, grid] = scene;
    const Lettering lettering{ink.text, 0.9, true};
    sketch.box({grid.gutter, top, grid.edge - grid.gutter, height}, ink.tint(ink.text, 0.08), {}, ink.em() * 0.25);
    sketch.text(grid.cell(0, top, height), sketch.fitting({Text::tr("Start")}, grid.start, lettering), Qt::AlignHCenter,
                lettering);
    const int stride = grid.stride(widthOf(ink, toText(grid.rounds), lettering) + ink.em() * 0.5);
    const bool inWords = grid.round > widthOf(ink, fill(Text::tr("Round %1"), grid.rounds), lettering) + ink.em();
    for (const RoundView& round : view.rounds) {
        const QRectF cell = grid.cell(round.number, top, height);
        if (view.isAftermath(round)) {
            sketch.text(cell, round.title, Qt::AlignHCenter, lettering);
        } else if (round.number % stride == 0) {
            QStringList wordings = longerTitles && grid.round > 10 * ink.em() ? longerTitles(round) : QStringList();
            wordings << (inWords ? round.title : toText(round.number));
            const QRectF wide = cell.adjusted(-grid.round * (stride - 1) / 2, 0, grid.round * (stride - 1) / 2, 0);
            sketch.text(wide, sketch.fitting(wordings, wide.width(), lettering), Qt::AlignHCenter, lettering);
        }
    }
}

namespace {

constexpr double oddsEms = 5;
constexpr double keyEms = 1.9;

void paintOdds(const Scene& scene, QRectF area) {
    const auto& [view, ink, sketch, grid] = scene;
    const std::vector<Chances>& chances = view.odds->byRound;
    const int last = std::min(grid.rounds, static_cast<int>(chances.size()) - 1);
    const double em = ink.em();
    area.setTop(area.top() + std::min(em * 0.4, area.height() * 0.1));
    const bool tall = area.height() > 3.5 * em;
    sketch.wrapped({0, area.top(), grid.gutter - em / 2, area.height()}, Text::tr("Chance of winning"),
                   {ink.muted, 0.85});
    // The figures stand above and below the band, clear of its lines.
    const QRectF above(0, area.top(), 0, tall ? 1.15 * em : 0);
    const QRectF below = above.translated(0, area.height() - above.height());
    area.adjust(0, above.height(), 0, -below.height());

    const double right = grid.left(last) + grid.width(last);
    for (const Side side : bothSides) {
        const double edge = side == FirstSide ? area.top() : area.bottom();
        const auto level = [&](int column) {
            return edge +
                   (side == FirstSide ? 1 : -1) * area.height() * chances[static_cast<std::size_t>(column)].win[side];
        };
        QPolygonF line{QPointF(grid.gutter, level(0))};
        for (int column = 0; column <= last; ++column)
            line << QPointF(grid.centre(column), level(column));
        line << QPointF(right, level(last));
        QPainter& painter = sketch.painter();
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink.tint(scene.colour(side), side == FirstSide ? 0.34 : 0.14));
        painter.drawPolygon(line + QPolygonF{QPointF(right, edge), QPointF(grid.gutter, edge)});
        painter.setPen(sketch.pen(scene.colour(side), 1.3, side == FirstSide ? Qt::SolidLine : Qt::DashLine));
        painter.drawPolyline(line);
    }
    sketch.box({grid.gutter, area.top(), right - grid.gutter, area.height()}, {}, ink.rule);
    const int stride = grid.stride(3 * em);
    for (int column = 0; column <= last && tall; column += stride) {
        const OddsText now = oddsText(chances[static_cast<std::size_t>(column)]);
        for (const Side side : bothSides) {
            const QRectF row = side == FirstSide ? above : below;
            sketch.text({grid.centre(column) - 3 * em, row.top(), 6 * em, row.height()}, now.win[side],
                        Qt::AlignHCenter, {scene.colour(side), 0.85, column != 0 && column == view.odds->turningRound});
        }
    }
    if (const int turn = view.odds->turningRound; turn > 0 && turn <= last) {
        const Chances& now = chances[static_cast<std::size_t>(turn)];
        const double size = em * 0.9;
        const double level = area.top() + area.height() * (now.win[FirstSide] + now.draw / 2);
        const QPointF mark(grid.centre(turn),
                           std::max(area.top() + size / 2, std::min(level, area.bottom() - size / 2)));
        sketch.box({mark - QPointF(size, size) / 2, QSizeF(size, size)}, ink.background, {}, size / 2);
        sketch.symbol(Symbol::Target, mark, size, ink.text);
    }
    for (const Side side : bothSides) {
        const QRectF row = side == FirstSide ? above : below;
        if (grid.aftermath > 0 && tall)
            sketch.text(grid.cell(grid.columns - 1, row.top(), row.height()).adjusted(em / 2, 0, 0, 0),
                        view.sides[side].name, Qt::AlignLeft, {scene.colour(side), 0.85});
    }
}

std::vector<std::pair<Symbol, QString>> keyOf(const BattleView& view, Key own) {
    for (const RoundView& round : view.rounds) {
        for (const LogLine* line : momentsOf(round))
            own.use(*symbolOf(line->what), line->what != Happening::Mission);
    }
    own.use(Symbol::Target, view.odds && view.odds->turningRound > 0);
    std::vector<std::pair<Symbol, QString>> key{{Symbol::Dot, Text::tr("hit")},
                                                {Symbol::Shield, Text::tr("morale held")},
                                                {Symbol::BrokenShield, own.failure},
                                                {Symbol::Rise, Text::tr("rally")},
                                                {Symbol::Back, Text::tr("retreat")},
                                                {Symbol::Flight, Text::tr("rout")},
                                                {Symbol::Out, Text::tr("wiped out")},
                                                {Symbol::Flag, Text::tr("deed")},
                                                {Symbol::Swords, Text::tr("duel")},
                                                {Symbol::Cross, Text::tr("fallen")},
                                                {Symbol::Plus, Text::tr("reinforcements")},
                                                {Symbol::Star, Text::tr("spell")},
                                                {Symbol::Target, Text::tr("turning point")}};
    std::erase_if(key, [&own](const auto& entry) { return !own.used.contains(entry.first); });
    return key;
}

double keyHeight(const Ink& ink, QSizeF size) {
    return size.height() >= 17 * ink.em() ? keyEms * ink.em() : 0;
}

double oddsHeight(const BattleView& view, const Ink& ink, QSizeF size) {
    const double em = ink.em();
    if (!view.odds)
        return 0;
    return keyHeight(ink, size) > 0 ? std::max(oddsEms * em, std::min(size.height() * 0.14, 7 * em)) : 1.4 * em;
}

void paintRounds(const Scene& scene, QSizeF size, const Body& body, int selectedRound) {
    const auto& [view, ink, sketch, grid] = scene;
    // Left to guess, Qt would turn round a sentence that opens with an Arabic or Hebrew name.
    sketch.painter().setLayoutDirection(Qt::LeftToRight);
    const double em = ink.em();
    const QRectF area = bodyArea(view, ink, size);
    const QRectF selected = grid.cell(selectedRound, 0, size.height() - keyHeight(ink, size));
    const bool selecting = selectedRound > 0 && selectedRound < grid.columns;
    if (selecting)
        sketch.box(selected, ink.tint(ink.accent, 0.1), {}, em * 0.3);
    const int stride = grid.stride(1.5 * em);
    for (int column = 1; column < grid.columns; ++column) {
        if ((column - 1) % stride == 0 || column > grid.rounds)
            sketch.line({grid.left(column), 0}, {grid.left(column), area.bottom()}, ink.tint(ink.text, 0.12), 0.8);
    }
    body.paint(scene, area);
    if (view.odds)
        paintOdds(scene, {0, area.bottom(), size.width(), oddsHeight(view, ink, size)});
    if (keyHeight(ink, size) > 0)
        sketch.key({0, size.height() - 1.4 * em, size.width(), 1.4 * em}, keyOf(view, body.key));
    if (selecting)
        sketch.box(selected.adjusted(0.5, 0.5, -0.5, -0.5), {}, ink.accent, em * 0.3);
}

} // namespace

QRectF bodyArea(const BattleView& view, const Ink& ink, QSizeF size) {
    return {0, 0, size.width(), std::max(1.0, size.height() - keyHeight(ink, size) - oddsHeight(view, ink, size))};
}

TimelinePicture roundsPicture(const BattleView& view, const Ink& ink, QSizeF size, Body body) {
    const Grid grid(view, ink, size, body.gutter.value_or(std::min(size.width() / 5, 9 * ink.em())), body.narrowStart);
    TimelinePicture picture{
        std::max(17.0 * ink.em(), body.fullHeight + (keyEms + (view.odds ? oddsEms : 0)) * ink.em())};
    for (int column = 1; column < grid.columns; ++column)
        picture.rounds.push_back(grid.cell(column, 0, size.height() - keyHeight(ink, size)));
    picture.paint = [&view, ink, size, grid, body = std::move(body)](QPainter& painter, int selectedRound) {
        const Sketch sketch(painter, ink);
        paintRounds({view, ink, sketch, grid}, size, body, selectedRound);
    };
    return picture;
}

} // namespace timeline

} // namespace warledger
