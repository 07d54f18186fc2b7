#include "ui/systems/tokens/RollScale.h"

#include "core/base/Text.h"

#include <QPainter>

namespace warledger {

RollScale::RollScale(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void RollScale::setRolls(Dice dice, std::optional<int> roll, const std::function<Band(int)>& bandOf) {
    m_roll = roll;
    m_runs.clear();
    for (int sum = dice.lowest(); sum <= dice.highest(); ++sum) {
        const Band band = bandOf(sum);
        if (m_runs.empty() || m_runs.back().band.meaning != band.meaning)
            m_runs.push_back({sum, sum, band});
        m_runs.back().last = sum;
    }
    QStringList parts;
    for (const Run& run : m_runs)
        parts << (run.first == run.last ? fill(tr("%1 %2"), run.first, run.band.meaning)
                                        : fill(tr("%1 to %2 %3"), run.first, run.last, run.band.meaning));
    setAccessibleDescription(parts.join(", "));
    update();
}

QSize RollScale::sizeHint() const {
    return {theme::em(16), theme::em(2.8)};
}

void RollScale::paintEvent(QPaintEvent* /*event*/) {
    if (m_runs.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const int lowest = m_runs.front().first;
    const double pitch = static_cast<double>(width()) / (m_runs.back().last - lowest + 1);
    const double tall = theme::em(1.5);
    const double radius = theme::em(0.3);
    for (const Run& run : m_runs) {
        const QColor colour = theme::colour(run.band.tone);
        const QRectF all((run.first - lowest) * pitch + 1.5, 1, (run.last - run.first + 1) * pitch - 3, tall);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::wash(colour));
        painter.drawRoundedRect(all, radius, radius);
        for (int sum = run.first; sum <= run.last; ++sum) {
            const QRectF face((sum - lowest) * pitch + 1.5, 1, pitch - 3, tall);
            if (sum == m_roll) {
                painter.setPen(Qt::NoPen);
                painter.setBrush(colour);
                painter.drawRoundedRect(face, radius, radius);
            }
            painter.setFont(theme::font(sum == m_roll ? TextRole::Strong : TextRole::Body));
            painter.setPen(sum == m_roll ? theme::inkOn(colour) : theme::colour(Tone::Ink));
            painter.drawText(face, Qt::AlignCenter, toText(sum));
        }
        painter.setFont(theme::font(TextRole::Small));
        painter.setPen(colour);
        // A word that is wider than its band runs inward from the end of the row.
        QRectF word(0, all.bottom(), painter.fontMetrics().horizontalAdvance(run.band.meaning) + 1,
                    height() - all.bottom());
        word.moveLeft(std::max(0.0, std::min(all.center().x() - word.width() / 2, width() - word.width())));
        painter.drawText(word, Qt::AlignCenter, run.band.meaning);
    }
}

} // namespace warledger
