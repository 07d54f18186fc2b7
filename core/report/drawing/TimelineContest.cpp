// The timeline of a battle that one opposed roll settles.
#include "core/base/Text.h"
#include "core/report/drawing/Sketch.h"
#include "core/report/drawing/Timeline.h"
#include "core/view/Words.h"

namespace warledger {
namespace {

constexpr double sumHeadEms = 1.7;
constexpr double sumTermEms = 1.3;
constexpr double sumBarEms = 1.7;
constexpr double sumGapEms = 0.5;
constexpr double sumFootEms = 1.7;

/// One term, from the sum before it to the sum after.
struct SumStep {
    QString label;
    QString value;
    int from = 0;
    int to = 0;
    bool isDie = false;
};

std::vector<SumStep> sumStepsOf(const ContestView::Party& side, Dice dice) {
    constexpr std::size_t mostTerms = 14;
    std::vector<SumLine> terms = side.terms;
    if (terms.size() > mostTerms) {
        SumLine rest{fill(Text::tr("%1 more"), terms.size() - mostTerms + 1)};
        for (; terms.size() >= mostTerms; terms.pop_back())
            rest.value += terms.back().value;
        terms.push_back(rest);
    }
    std::vector<SumStep> steps;
    int sum = 0;
    for (const SumLine& term : terms) {
        steps.push_back({term.label, term.text(), sum, sum + term.value});
        sum += term.value;
    }
    steps.push_back({dice.toString(), side.roll ? signedText(*side.roll) : QString("?"), sum,
                     sum + side.roll.value_or(dice.highest()), true});
    return steps;
}

class ContestPainter {
public:
    ContestPainter(const BattleView& view, const ContestView& contest, const Ink& ink, QSizeF size, bool isFull)
        : m_view(view), m_own(contest), m_ink(ink), m_size(size), m_isFull(isFull),
          m_left(m_isFull ? std::min(15 * ink.em(), 0.4 * size.width()) : 0) {
        for (const Side side : bothSides) {
            m_steps[side] = sumStepsOf(m_own.sides[side], m_own.dice);
            for (const SumStep& step : m_steps[side]) {
                m_least = std::min(m_least, step.to);
                m_most = std::max(m_most, step.to);
            }
        }
    }

    void operator()(QPainter& painter, int /*selectedRound*/) const {
        const Sketch sketch(painter, m_ink);
        const double least = 2 * (sumHeadEms + sumBarEms + sumGapEms) + sumFootEms;
        const double em = m_isFull ? m_ink.em() : std::min(m_ink.em(), m_size.height() / least);
        double top = 0;
        const auto next = [&](double ems) {
            top += ems * em;
            return QRectF(0, top - ems * em, m_size.width(), ems * em);
        };
        PerSide<QRectF> bars;
        for (const Side side : bothSides) {
            paintHead(sketch, next(sumHeadEms), side);
            for (const SumStep& step : m_isFull ? m_steps[side] : std::vector<SumStep>())
                paintStep(sketch, next(sumTermEms), side, step);
            paintTotal(sketch, bars[side] = next(sumBarEms), side);
            next(sumGapEms);
        }
        paintMargin(sketch, next(sumFootEms), bars);
    }

private:
    double xOf(qint64 sum) const {
        const double width = std::max(1.0, m_size.width() - m_left - 3.2 * m_ink.em());
        return m_left +
               width * static_cast<double>(std::clamp<qint64>(sum, m_least, m_most) - m_least) / (m_most - m_least);
    }
    QRectF span(QRectF row, qint64 from, qint64 to, double inset) const {
        return QRectF(QPointF(xOf(from), row.top() + inset), QPointF(xOf(to), row.bottom() - inset)).normalized();
    }
    QColor colourOf(Side side) const { return m_ink.legible(m_view.sides[side].colour); }

    void paintHead(const Sketch& sketch, QRectF row, Side side) const {
        const ContestView::Party& own = m_own.sides[side];
        const Lettering bold{colourOf(side), 1, true};
        const double name = std::min(widthOf(m_ink, m_view.sides[side].name, bold) + m_ink.em(), 0.45 * row.width());
        sketch.text({row.topLeft(), QSizeF(name, row.height())}, m_view.sides[side].name, Qt::AlignLeft, bold);
        sketch.text(row.adjusted(name, 0, 0, 0), dotted({own.choice, capitalised(own.result)}), Qt::AlignLeft,
                    {m_ink.muted, 0.9});
    }

    /// A gain is filled, a loss hatched and the die outlined, so that they differ without colour.
    void paintStep(const Sketch& sketch, QRectF row, Side side, const SumStep& step) const {
        const double em = m_ink.em();
        sketch.text({0.6 * em, row.top(), m_left - 3.8 * em, row.height()}, step.label, Qt::AlignLeft,
                    {m_ink.text, 0.9});
        sketch.text({m_left - 3.2 * em, row.top(), 2.7 * em, row.height()}, step.value, Qt::AlignRight,
                    {m_ink.text, 0.9});
        const QRectF bar = span(row, step.from, step.to, 0.2 * em);
        if (step.isDie) {
            sketch.box(bar, m_own.sides[side].roll ? m_ink.tint(colourOf(side), 0.15) : QColor(),
                       m_own.sides[side].roll ? colourOf(side) : m_ink.rule);
        } else if (step.to < step.from) {
            sketch.hatch(bar, m_ink.bad);
            sketch.box(bar, {}, m_ink.bad);
        } else {
            sketch.box(bar, m_ink.tint(colourOf(side), 0.6));
        }
    }

    void paintTotal(const Sketch& sketch, QRectF row, Side side) const {
        const ContestView::Party& own = m_own.sides[side];
        const SumStep& die = m_steps[side].back();
        const double inset = 0.1 * row.height();
        if (m_isFull)
            sketch.text({0.6 * m_ink.em(), row.top(), m_left, row.height()},
                        own.termsAreAll ? Text::tr("Total") : Text::tr("Known to the players"), Qt::AlignLeft,
                        {m_ink.text, 0.9, true});
        const QRectF fixed = span(row, 0, die.from, inset);
        const QRectF rolled = span(row, die.from, die.to, inset);
        sketch.box(fixed, m_ink.tint(colourOf(side), 0.45), colourOf(side));
        sketch.box(rolled, own.roll ? m_ink.tint(colourOf(side), 0.15) : QColor(),
                   own.roll ? colourOf(side) : m_ink.rule);
        const Lettering small{m_ink.text, 0.85};
        if (die.from > 0)
            sketch.text(
                fixed,
                sketch.fitting({fill(Text::tr("%1 before the die"), die.from), toText(die.from)}, fixed.width(), small),
                Qt::AlignHCenter, small);
        sketch.text(rolled,
                    sketch.fitting(own.roll ? QStringList{fill("%1: %2", die.label, *own.roll), toText(*own.roll)}
                                            : QStringList{die.label},
                                   rolled.width(), small),
                    Qt::AlignHCenter, small);
        if (own.roll)
            sketch.text(
                {std::max(fixed.right(), rolled.right()) + 0.3 * m_ink.em(), row.top(), 2.9 * m_ink.em(), row.height()},
                own.total ? figureText(*own.total) : QString("+ ?"), Qt::AlignLeft, {m_ink.text, 1, true});
    }

    void paintMargin(const Sketch& sketch, QRectF row, const PerSide<QRectF>& bars) const {
        if (!m_own.winner)
            return;
        const QString& winner = m_view.sides[*m_own.winner].name;
        if (!m_own.margin)
            return sketch.text(row, fill(Text::tr("%1 won the roll."), winner), Qt::AlignLeft, {m_ink.text, 0.9, true});
        PerSide<double> ends{};
        for (const Side side : bothSides) {
            ends[side] = xOf(m_own.sides[side].total.value_or(0));
            sketch.line({ends[side], bars[side].bottom()}, {ends[side], row.center().y()}, m_ink.muted, 1, Qt::DotLine);
        }
        sketch.line({ends[FirstSide], row.center().y()}, {ends[SecondSide], row.center().y()}, m_ink.text, 2.5);
        const double before = std::min(ends[FirstSide], ends[SecondSide]) - 0.5 * m_ink.em();
        const double after = std::max(ends[FirstSide], ends[SecondSide]) + 0.5 * m_ink.em();
        const bool onLeft = before > row.width() - after;
        const QRectF room = onLeft ? QRectF(0, row.top(), before, row.height()) : row.adjusted(after, 0, 0, 0);
        const Lettering bold{m_ink.text, 0.9, true};
        const QStringList wordings{fill(Text::tr("%1 by %2, in the row %3"), winner, *m_own.margin, m_own.row),
                                   fill(Text::tr("A margin of %1"), *m_own.margin), toText(*m_own.margin)};
        sketch.text(room, sketch.fitting(wordings, room.width(), bold), onLeft ? Qt::AlignRight : Qt::AlignLeft, bold);
    }

    const BattleView& m_view;
    const ContestView& m_own;
    Ink m_ink;
    QSizeF m_size;
    bool m_isFull;
    double m_left; ///< where the scale begins
    PerSide<std::vector<SumStep>> m_steps;
    int m_least = 0;
    int m_most = 1;
};

} // namespace

TimelinePicture contestPicture(const BattleView& view, const ContestView& contest, const Ink& ink, QSizeF size) {
    TimelinePicture picture{ink.em() * (2 * (sumHeadEms + sumBarEms + sumGapEms) + sumFootEms),
                            {QRectF(QPointF(), size)}};
    for (const ContestView::Party& side : contest.sides) {
        picture.fullHeight += ink.em() * sumTermEms * static_cast<double>(sumStepsOf(side, contest.dice).size());
        for (const SumLine& term : side.terms)
            picture.names << term.label;
    }
    picture.paint = ContestPainter(view, contest, ink, size, size.height() + 1 >= picture.fullHeight);
    return picture;
}

} // namespace warledger
