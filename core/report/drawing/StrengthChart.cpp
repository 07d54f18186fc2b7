#include "core/report/drawing/StrengthChart.h"

#include "core/base/Text.h"
#include "core/report/drawing/Sketch.h"
#include "core/view/Words.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace warledger {

namespace {

const Lettering nameLettering{{}, 0.9, true};

/// 1, 2 or 5 times a power of ten, and at least `least`.
double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(std::max(1.0, least))));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

Qt::PenStyle dashesOf(std::ptrdiff_t position) {
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    return styles[static_cast<std::size_t>(position) % styles.size()];
}

/// Merged into another, or retired with nobody left.
bool isGone(const ArmyView& army) {
    return army.retired && army.headcount.value == 0;
}

QString battleText(const BattleSummary& battle) {
    return QStringList{battle.name, dotted({battle.date, battle.place}), battle.result}.join('\n');
}

const std::vector<ArmyView>& linesFor(const CampaignView& view, Measure measure) {
    if (measure == Measure::Food)
        return view.stores;
    return measure == Measure::Coin ? view.treasuries : view.armies;
}

} // namespace

QString label(Measure measure) {
    static constexpr std::array names{QT_TRANSLATE_NOOP("Text", "Soldiers"), QT_TRANSLATE_NOOP("Text", "Strength"),
                                      QT_TRANSLATE_NOOP("Text", "Food"), QT_TRANSLATE_NOOP("Text", "Coin")};
    return Text::tr(names.at(static_cast<std::size_t>(measure)));
}

StrengthChart::StrengthChart(const CampaignView& view, Ink ink, QSizeF size, Measure measure)
    : m_view(view), m_lines(linesFor(view, measure)), m_ink(std::move(ink)), m_size(size), m_measure(measure) {
    const double em = m_ink.em();
    double most = 1;
    double names = 0;
    for (const ArmyView& army : m_lines) {
        for (const ArmyPoint& point : army.history)
            most = std::max(most, valueOf(point));
        names = std::max(names, widthOf(m_ink, army.name + ' ' + army.headcount.text(), nameLettering));
    }
    const double headroom = (namesBattles() ? 3 : 0.8) * em;
    const double height = std::max(em, size.height() - headroom - 4.7 * em);
    m_step = roundStep(most / std::clamp(height / (2.6 * em), 1.0, 6.0));
    m_top = std::ceil(most * 1.02 / m_step) * m_step;
    const double left = widthOf(m_ink, grouped(qRound64(m_top)), {{}, 0.85}) + 0.7 * em;
    m_plot = {left, headroom, std::max(em, size.width() - left - std::min(names + 2 * em, size.width() * 0.36)),
              height};

    std::map<ArmyId, const ArmyView*> armies;
    for (const ArmyView& army : m_lines)
        armies[army.id] = &army;
    for (const BattleSummary& battle : view.battles) {
        m_marks.push_back({&battle, nullptr, {xOf(battle.day), m_plot.bottom() + 0.9 * em}});
        for (const BattleSummary::Party& side : battle.sides) {
            for (const ArmyId id : side.armies) {
                const auto army = armies.find(id);
                if (const ArmyPoint* point = army != armies.end() && battle.decided && !isAccount()
                                                 ? pointOn(*army->second, battle.day)
                                                 : nullptr)
                    m_marks.push_back({&battle, army->second, {xOf(battle.day), yOf(valueOf(*point))}});
            }
        }
    }
    placeNames();
}

bool StrengthChart::namesBattles() const {
    return !m_view.battles.empty() && static_cast<double>(m_view.battles.size()) * 4 * m_ink.em() < m_size.width();
}

double StrengthChart::xOf(Day day) const {
    const double margin = std::min(m_ink.em(), m_plot.width() / 4);
    const double share =
        m_view.last == m_view.first ? 0.5 : static_cast<double>(day - m_view.first) / (m_view.last - m_view.first);
    return m_plot.left() + margin + share * (m_plot.width() - 2 * margin);
}

Day StrengthChart::dayAt(double x) const {
    const double span = xOf(m_view.last) - xOf(m_view.first);
    const double share = span <= 0 ? 0 : std::clamp((x - xOf(m_view.first)) / span, 0.0, 1.0);
    return m_view.first + qFloor(share * (m_view.last - m_view.first));
}

double StrengthChart::yOf(double value) const {
    return m_plot.bottom() - value / m_top * m_plot.height();
}

double StrengthChart::valueOf(const ArmyPoint& point) const {
    // A debt lies along the foot of the chart, and its figure is written beside the name.
    return m_measure == Measure::Headcount ? static_cast<double>(point.headcount) : std::max(0.0, point.strength);
}

double StrengthChart::valueOn(const ArmyView& army, Day day) const {
    const ArmyPoint& then = *pointOn(army, day);
    if (!isAccount() || &then == &army.history.back())
        return valueOf(then);
    const ArmyPoint& next = *std::next(&then);
    return then.strength + (next.strength - then.strength) * (day - then.day) / (next.day - then.day);
}

const ArmyView* StrengthChart::lineOf(ArmyId id) const {
    const auto found = std::ranges::find(m_lines, id, &ArmyView::id);
    return found == m_lines.end() ? nullptr : &*found;
}

const ArmyPoint* StrengthChart::pointOn(const ArmyView& army, Day day) const {
    const auto after = std::ranges::upper_bound(army.history, day, {}, &ArmyPoint::day);
    return after == army.history.begin() ? nullptr : &*std::prev(after);
}

void StrengthChart::placeNames() {
    const double pitch = 1.25 * m_ink.em();
    std::multimap<double, const ArmyView*, std::greater<>> byValue;
    for (const ArmyView& army : m_lines) {
        if (!army.history.empty())
            byValue.emplace(valueOf(army.history.back()), &army);
    }
    const double floor = m_plot.bottom() + pitch / 2;
    const double left = m_plot.right() + 1.1 * m_ink.em();
    const double ceiling = namesBattles() ? m_plot.top() - pitch / 3 : 0;
    double next = ceiling;
    for (const auto& [value, army] : byValue) {
        if (static_cast<double>(m_names.size() + 1) * pitch > floor - ceiling)
            break;
        const double top = std::max(next, yOf(value) - pitch / 2);
        m_names.push_back({army, {left, top, m_size.width() - left, pitch}});
        next = top + pitch;
    }
    next = floor;
    for (auto name = m_names.rbegin(); name != m_names.rend(); ++name) {
        name->area.moveBottom(std::min(next, name->area.bottom()));
        next = name->area.top();
    }
}

void StrengthChart::paintAxes(QPainter& painter) const {
    const Sketch sketch(painter, m_ink);
    const double em = m_ink.em();
    const Lettering small{m_ink.muted, 0.85};
    for (int line = 0; line <= qRound(m_top / m_step); ++line) {
        const double y = yOf(line * m_step);
        sketch.line({m_plot.left(), y}, {m_plot.right(), y}, line == 0 ? m_ink.muted : m_ink.tint(m_ink.text, 0.12),
                    line == 0 ? 1 : 0.8);
        sketch.text({0, y - em, m_plot.left() - 0.4 * em, 2 * em}, grouped(qRound64(line * m_step)), Qt::AlignRight,
                    small);
    }
    const Calendar& calendar = m_view.calendar;
    const bool years = calendar.kind != CalendarKind::DayCount &&
                       calendar.dateOf(m_view.first).year != calendar.dateOf(m_view.last).year;
    const auto dateText = [&](Day day) { return years ? calendar.format(day) : calendar.formatShort(day); };
    const double room =
        std::max(widthOf(m_ink, dateText(m_view.first), small), widthOf(m_ink, dateText(m_view.last), small)) +
        2.5 * em;
    const int every = static_cast<int>(roundStep((m_view.last - m_view.first) * room / m_plot.width()));
    const auto areaOf = [&](Day day, const QString& text, const Lettering& lettering) {
        const double width = widthOf(m_ink, text, lettering);
        return QRectF(std::max(0.0, xOf(day) - width / 2), m_plot.bottom() + 1.5 * em, width, 1.3 * em);
    };
    QRectF taken;
    if (m_view.today < m_view.last) {
        const Lettering bold{m_ink.text, small.scale, true};
        taken = areaOf(m_view.today, Text::tr("Today"), bold);
        sketch.text(taken, Text::tr("Today"), Qt::AlignLeft, bold);
        sketch.line({xOf(m_view.today), m_plot.top()}, {xOf(m_view.today), m_plot.bottom()}, m_ink.muted);
    }
    for (Day day = m_view.first; day <= m_view.last; day += every) {
        sketch.line({xOf(day), m_plot.bottom()}, {xOf(day), m_plot.bottom() + 0.3 * em}, m_ink.muted);
        if (const QRectF area = areaOf(day, dateText(day), small); !area.adjusted(-em, 0, em, 0).intersects(taken))
            sketch.text(area, dateText(day), Qt::AlignLeft, small);
    }
    const QString measure = label(m_measure);
    const QRectF foot(m_plot.left(), m_size.height() - 1.5 * em, m_size.width() - m_plot.left(), 1.4 * em);
    sketch.text(foot, measure, Qt::AlignLeft, {m_ink.muted, 0.85, true});
    if (isAccount())
        return;
    sketch.key(foot.adjusted(widthOf(m_ink, measure) + 1.5 * em, 0, 0, 0), {{Symbol::Swords, Text::tr("battle")},
                                                                            {Symbol::Won, Text::tr("won")},
                                                                            {Symbol::Drawn, Text::tr("drawn")},
                                                                            {Symbol::Lost, Text::tr("lost")}});
}

void StrengthChart::paintSieges(QPainter& painter) const {
    const Sketch sketch(painter, m_ink);
    const double em = m_ink.em();
    for (const SiegeSpan& siege : m_view.sieges) {
        const QRectF band(xOf(siege.first), m_plot.top(), std::max(0.3 * em, xOf(siege.last) - xOf(siege.first)),
                          m_plot.height());
        const Lettering lettering{m_ink.legible(siege.colour), 0.8};
        sketch.box(band, m_ink.tint(siege.colour, 0.12));
        sketch.text({band.left(), band.top(), band.width(), 1.3 * em},
                    sketch.fitting({fill(Text::tr("Siege of %1"), siege.place), siege.place, Text::tr("Siege")},
                                   band.width(), lettering),
                    Qt::AlignHCenter, lettering);
    }
}

void StrengthChart::paintBattleNames(QPainter& painter, BattleId stressed) const {
    const Sketch sketch(painter, m_ink);
    const double em = m_ink.em();
    const std::vector<BattleSummary>& battles = m_view.battles;
    std::array<double, 2> free{};
    for (const BattleSummary& battle : battles) {
        const Lettering lettering{battle.id == stressed ? m_ink.accent
                                  : battle.decided      ? m_ink.text
                                                        : m_ink.muted,
                                  0.85};
        const double x = xOf(battle.day);
        const double width = widthOf(m_ink, battle.name, lettering);
        // Whole, over its own mark, on the lower of two rows where it fits; or else not at all.
        const double centred = std::max(0.0, std::min(x - width / 2, m_size.width() - width));
        const std::size_t row = free[0] <= centred || free[0] <= free[1] ? 0 : 1;
        const double left = std::max(centred, free[row]);
        if (left > x || left + width > m_size.width() + 1)
            continue;
        sketch.text({left, (row == 0 ? 1.3 : 0.1) * em, width, 1.3 * em}, battle.name, Qt::AlignLeft, lettering);
        free[row] = left + width + em * 0.8;
    }
}

void StrengthChart::paintBattles(QPainter& painter, BattleId stressedBattle, ArmyId stressedArmy) const {
    const Sketch sketch(painter, m_ink);
    const double em = m_ink.em();
    const bool crowded = static_cast<double>(m_view.battles.size()) * em * 1.2 > m_plot.width();
    for (const Mark& mark : m_marks) {
        const BattleSummary& battle = *mark.battle;
        const bool stressed = battle.id == stressedBattle;
        const double size = em * (stressed ? 1.25 : 0.85);
        if (!mark.army) {
            const QColor colour = stressed ? m_ink.accent : battle.decided ? m_ink.text : m_ink.tint(m_ink.text, 0.45);
            if (crowded && !stressed)
                sketch.line(mark.at - QPointF(0, 0.35 * em), mark.at + QPointF(0, 0.35 * em),
                            battle.winner ? m_ink.legible(battle.sides[*battle.winner].colour) : m_ink.muted);
            else
                sketch.symbol(Symbol::Swords, mark.at, size, colour);
        } else if (stressed || (stressedArmy ? mark.army->id == stressedArmy : !crowded)) {
            const bool won =
                battle.winner && std::ranges::count(battle.sides[*battle.winner].armies, mark.army->id) > 0;
            sketch.symbol(won             ? Symbol::Won
                          : battle.winner ? Symbol::Lost
                                          : Symbol::Drawn,
                          mark.at, size, m_ink.legible(mark.army->colour));
        }
    }
}

void StrengthChart::paint(QPainter& painter, BattleId stressedBattle, ArmyId stressedArmy) const {
    paintSieges(painter);
    paintAxes(painter);
    const Sketch sketch(painter, m_ink);
    const double em = m_ink.em();
    const bool crowded = m_view.battles.size() > 40;
    for (const Mark& mark : m_marks) {
        if (const bool stressed = mark.battle->id == stressedBattle; !mark.army && (stressed || !crowded))
            sketch.line({mark.at.x(), m_plot.top()}, {mark.at.x(), m_plot.bottom()},
                        stressed ? m_ink.accent : m_ink.rule, 0.8, Qt::DotLine);
    }
    const auto colourOf = [&](const ArmyView& army) {
        const QColor colour = m_ink.legible(army.colour);
        return stressedArmy && army.id != stressedArmy ? m_ink.tint(colour, 0.3) : colour;
    };
    const auto paintLine = [&](const ArmyView& army) {
        if (army.history.empty())
            return;
        QPolygonF line;
        for (const ArmyPoint& point : army.history) {
            const double x = m_view.first == m_view.last && line.isEmpty() ? m_plot.left() : xOf(point.day);
            if (!line.isEmpty() && !isAccount())
                line << QPointF(x, line.last().y());
            line << QPointF(x, yOf(valueOf(point)));
        }
        // The line stops where what is known stops, and a leader goes on to the name.
        if (!isGone(army)) {
            const QPointF end(m_view.today < m_view.last ? xOf(m_view.today) : m_plot.right(), line.last().y());
            line << end;
            sketch.line(end, {m_plot.right(), end.y()}, m_ink.tint(colourOf(army), 0.45), 0.8);
        }
        // Among many lines dashes are only noise, and slow to draw.
        const bool many = m_lines.size() > 10;
        painter.setPen(sketch.pen(colourOf(army), many && army.id != stressedArmy ? 0.9 : 2,
                                  many ? Qt::SolidLine : dashesOf(&army - m_lines.data())));
        painter.drawPolyline(line);
    };
    for (const ArmyView& army : m_lines)
        paintLine(army);
    if (const ArmyView* army = lineOf(stressedArmy))
        paintLine(*army);
    for (const auto& [army, area] : m_names) {
        const ArmyPoint& last = army->history.back();
        const QString figure = m_measure == Measure::Headcount || army->headcount.rough
                                   ? army->headcount.text()
                                   : grouped(qRound64(last.strength));
        const Lettering small{m_ink.muted, 0.85};
        // The name comes first, and a figure in words gives way to it.
        const double nameWidth = std::min(widthOf(m_ink, army->name, nameLettering), area.width());
        const double figureWidth = area.width() - nameWidth - 0.4 * em;
        sketch.line({m_plot.right(), yOf(valueOf(last))}, {area.left() - 0.2 * em, area.center().y()}, colourOf(*army),
                    0.8);
        sketch.text({area.left(), area.top(), nameWidth, area.height()}, army->name, Qt::AlignLeft,
                    {colourOf(*army), nameLettering.scale, true});
        sketch.text({area.left() + nameWidth + 0.4 * em, area.top(), figureWidth, area.height()},
                    sketch.fitting({figure}, figureWidth / 0.75, small), Qt::AlignLeft, small);
    }
    paintBattles(painter, stressedBattle, stressedArmy);
    if (namesBattles())
        paintBattleNames(painter, stressedBattle);
}

BattleId StrengthChart::battleAt(QPointF point) const {
    BattleId found;
    double nearest = 0.9 * m_ink.em();
    for (const Mark& mark : m_marks) {
        if (const double distance = QLineF(point, mark.at).length(); distance <= nearest) {
            nearest = distance;
            found = mark.battle->id;
        }
    }
    return found;
}

ArmyId StrengthChart::armyAt(QPointF point) const {
    for (const Name& name : m_names) {
        if (name.area.contains(point))
            return name.army->id;
    }
    ArmyId found;
    double nearest = 0.6 * m_ink.em();
    for (const ArmyView& army : m_lines) {
        const ArmyPoint* then = pointOn(army, dayAt(point.x()));
        if (!then || point.x() < m_plot.left() || point.x() > m_plot.right())
            continue;
        if (const double distance = std::abs(yOf(std::max(0.0, valueOn(army, dayAt(point.x())))) - point.y());
            distance <= nearest) {
            nearest = distance;
            found = army.id;
        }
    }
    return found;
}

QString StrengthChart::describe(QPointF point) const {
    if (const BattleId id = battleAt(point))
        return battleText(*std::ranges::find(m_view.battles, id, &BattleSummary::id));
    const ArmyView* army = lineOf(armyAt(point));
    const Day day = std::min(dayAt(point.x()), m_view.today);
    const ArmyPoint* then = army ? pointOn(*army, day) : nullptr;
    if (!then)
        return {};
    if (isAccount())
        return fill("%1\n%2\n%3: %4", army->name, m_view.calendar.format(day), label(m_measure),
                    grouped(qRound64(valueOn(*army, day))));
    return fill(Text::tr("%1\n%2\nSoldiers: %3"), army->name, m_view.calendar.format(day),
                Headcount{then->headcount, army->headcount.rough}.text());
}

QPointF StrengthChart::positionOf(BattleId battle) const {
    const auto mark = std::ranges::find_if(m_marks, [battle](const Mark& each) { return each.battle->id == battle; });
    return mark == m_marks.end() ? QPointF() : mark->at;
}

} // namespace warledger
