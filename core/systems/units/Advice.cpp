#include "core/systems/units/Advice.h"

#include "core/systems/units/Choices.h"

namespace warledger {

std::vector<TargetAdvice> adviseTargets(const Battle& battle, UnitIx unit, const RunOptions& options) {
    const units::State* state = unitState(battle);
    Battle ready = battle;
    if (!state ||
        ((state->stage == units::TurnStage::ChooseUnit || state->active != unit) && !ready.act(action::Activate{unit})))
        return {};
    const std::optional<UnitIx> usual = automaticTarget(ready, unit);
    std::vector<TargetAdvice> advice;
    std::vector<Alternative> alternatives;
    for (const TargetOption& option : targetOptions(ready, unit)) {
        if (Battle trial = ready; trial.act(action::Aim{option.target})) {
            advice.push_back({option.target});
            alternatives.push_back({trial.state(), state->units[unit].side, std::nullopt, option.target == usual});
        }
    }
    for (std::size_t each = 0; const Comparison& result : compare(ready, alternatives, options))
        advice[each++].win = result.win;
    std::ranges::sort(advice, {}, [&](const TargetAdvice& each) {
        return std::tuple(each.win.isNone() ? 0.0 : -each.win.change, each.target != usual, each.target.value);
    });
    return advice;
}

} // namespace warledger
