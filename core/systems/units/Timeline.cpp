#include "core/systems/units/ViewParts.h"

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
            stacks[0].solid += round == 0 && !now.arrived ? 1 : 0;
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

} // namespace

/// A lane a unit, or where those have no room, stacks of units.
TimelinePicture units::timelineOf(const BattleView& view, const Ink& ink, QSizeF size) {
    const QSizeF room = timeline::bodyArea(view, ink, size).size();
    const bool lanes = room.height() >= timeline::leastLanesHeight(view, ink);
    timeline::Body body{
        .fullHeight = timeline::lanesHeight(view, ink), .narrowStart = true, .key = {Text::tr("disarray")}};
    if (lanes) {
        body.gutter = timeline::lanesGutter(view, ink, room);
        body.paint = timeline::paintLanes;
    } else {
        body.paint = [&view](const timeline::Scene& scene, QRectF area) {
            paintStacks(scene, area,
                        {Text::tr("Units on the field"),
                         {stacksOf(view, FirstSide), stacksOf(view, SecondSide)},
                         paintUnitsLost});
        };
    }
    QStringList names;
    for (const std::vector<UnitView>& side : unitViews(view)) {
        for (const UnitView& unit : side) {
            names << unit.name;
            for (const UnitRoundView& round : unit.rounds) {
                for (const Symbol mark : timeline::marksOf(round))
                    body.key.use(mark, lanes);
                body.key.use(Symbol::BrokenShield, round.condition == UnitCondition::Disarray);
                body.key.use(Symbol::Flight, round.condition == UnitCondition::Routed);
                body.key.use(Symbol::Out, round.condition == UnitCondition::Wiped);
            }
        }
    }
    TimelinePicture picture = timeline::roundsPicture(view, ink, size, std::move(body));
    picture.names = names;
    picture.scrolls = true;
    return picture;
}

} // namespace warledger
