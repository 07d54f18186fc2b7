#include "core/report/drawing/Timeline.h"

#include "core/battle/RuleSystem.h"
#include "core/report/drawing/TimelineStacks.h"
#include "core/view/SystemView.h"

namespace warledger {

TimelinePicture SystemView::timeline(const BattleView& view, const Ink& ink, QSizeF size) const {
    return view.contest ? contestPicture(view, *view.contest, ink, size)
                        : tracksPicture(view, view.system->names.pieces, ink, size);
}

TimelinePicture tracksPicture(const BattleView& view, const QString& pieces, const Ink& ink, QSizeF size) {
    timeline::StackStyle style{pieces};
    for (const Side side : bothSides) {
        std::vector<timeline::Stack>& stacks = style.stacks[side];
        for (const StrengthTrack& now : view.sides[side].track)
            stacks.push_back(
                {now.left, now.recovered, stacks.empty() ? 0 : std::max(0, stacks.back().solid - now.left)});
        stacks.resize(view.rounds.size() + 1);
    }
    return timeline::stacksPicture(view, ink, size, std::move(style), {});
}

Timeline::Timeline(const BattleView& view, const Ink& ink, QSizeF size)
    : m_picture(view.rounds.empty() ? TimelinePicture() : view.system->view->timeline(view, ink, size)) {}

double Timeline::fullHeight(const BattleView& view, const Ink& ink) {
    return Timeline(view, ink, {0, 0}).m_picture.fullHeight;
}

void Timeline::paint(QPainter& painter, int selectedRound) const {
    if (m_picture.paint)
        m_picture.paint(painter, selectedRound);
}

int Timeline::roundAt(QPointF point) const {
    const auto isUnder = [point](const QRectF& area) { return point.x() >= area.left() && point.x() < area.right(); };
    const auto found = std::ranges::find_if(m_picture.rounds, isUnder);
    return found == m_picture.rounds.end() ? 0 : static_cast<int>(found - m_picture.rounds.begin()) + 1;
}

QRectF Timeline::areaOf(int round) const {
    return round >= 1 && round <= std::ssize(m_picture.rounds) ? m_picture.rounds[static_cast<std::size_t>(round - 1)]
                                                               : QRectF();
}

} // namespace warledger
