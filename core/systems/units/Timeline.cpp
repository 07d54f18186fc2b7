#include "core/systems/units/Timeline.h"

#include "core/base/Text.h"
#include "core/report/drawing/TimelineStacks.h"
#include "core/systems/units/Lanes.h"
#include "core/systems/units/View.h"
#include "core/view/Words.h"

namespace warledger {
namespace {

std::vector<timeline::Stack> stacksOf(const BattleView& view, Side side) {
    std::vector<timeline::Stack> stacks(view.rounds.size() + 1);
    for (const UnitView& unit : unitViews(view)[side]) {
        bool wasOnField = true;
        for (std::size_t round = 0; round < unit.rounds.size(); ++round) {
            const UnitRoundView& now = unit.rounds[round];
            if (!now.present)
                continue;
            timeline::Stack& stack = stacks[round + 1];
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

bool paintUnitsLost(const timeline::Half& half, const RoundView& round, QRectF area) {
    const int lost = half.stack(round.number).lost;
    if (lost > 0)
        half.scene().sketch.caption(area, Symbol::Out, half.scene().ink.bad,
                                    {counted(lost, Text::tr("1 unit lost"), Text::tr("%1 units lost")), toText(lost)},
                                    {{}, 0.9});
    return lost > 0;
}

class UnitPicture : public timeline::RoundsPicture {
public:
    using RoundsPicture::RoundsPicture;

private:
    bool hasLanes() const { return m_body.height() >= timeline::leastLanesHeight(m_view, m_ink); }

    timeline::Grid makeGrid() const override {
        return {m_view, m_ink, m_size, hasLanes() ? timeline::lanesGutter(m_view, m_ink, m_body.size()) : usualGutter(),
                true};
    }

    void paintBody(const timeline::Scene& scene, QRectF area) const override {
        if (hasLanes())
            paintLanes(scene, area);
        else
            paintStacks(scene, area,
                        {Text::tr("Units on the field"),
                         {stacksOf(m_view, FirstSide), stacksOf(m_view, SecondSide)},
                         paintUnitsLost});
    }

    Key key() const override {
        const bool lanes = hasLanes();
        Key marks{Text::tr("disarray")};
        for (const std::vector<UnitView>& side : unitViews(m_view)) {
            for (const UnitView& unit : side) {
                for (const UnitRoundView& round : unit.rounds) {
                    for (const Symbol mark : timeline::marksOf(round))
                        marks.use(mark, lanes);
                    marks.use(Symbol::BrokenShield, round.condition == UnitCondition::Disarray);
                    marks.use(Symbol::Flight, round.condition == UnitCondition::Routed);
                    marks.use(Symbol::Out, round.condition == UnitCondition::Wiped);
                }
            }
        }
        return marks;
    }
};

} // namespace

std::unique_ptr<TimelinePicture> unitTimeline(const BattleView& view, const Ink& ink, QSizeF size) {
    return std::make_unique<UnitPicture>(view, ink, size);
}

} // namespace warledger
