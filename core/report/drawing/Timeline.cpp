#include "core/report/drawing/Timeline.h"

#include "core/battle/RuleSystem.h"
#include "core/report/SystemPaper.h"

namespace warledger {

Timeline::Timeline(const BattleView& view, const Ink& ink, QSizeF size)
    : m_picture(view.rounds.empty() ? nullptr : view.system->paper.timeline(view, ink, size)) {}

double Timeline::fullHeight(const BattleView& view, const Ink& ink) {
    return view.rounds.empty() ? 0 : view.system->paper.timelineHeight(view, ink);
}

void Timeline::paint(QPainter& painter, int selectedRound) const {
    if (m_picture)
        m_picture->paint(painter, selectedRound);
}

int Timeline::roundAt(QPointF point) const {
    return m_picture ? m_picture->roundAt(point) : 0;
}

QRectF Timeline::areaOf(int round) const {
    return m_picture ? m_picture->areaOf(round) : QRectF();
}

} // namespace warledger
