#include "core/systems/tokens/Advice.h"

#include "core/systems/tokens/Choices.h"

namespace warledger {

std::vector<EngagementAdvice> adviseEngagement(const Battle& battle, const RunOptions& options) {
    const tokens::State* state = tokenState(battle);
    std::vector<EngagementAdvice> advice;
    std::vector<Alternative> alternatives;
    for (HeroIx hero; state && hero < state->heroes.size(); ++hero) {
        for (const Engagement level : state->rules->engagements()) {
            Battle trial = battle;
            if (!state->heroes[hero].isStanding() || !trial.act(action::Engage{hero, level}))
                continue;
            advice.push_back({hero, level});
            alternatives.push_back(
                {trial.state(), state->heroes[hero].side, hero, level == state->heroes[hero].engagement});
        }
    }
    for (std::size_t each = 0; const Comparison& result : compare(battle, alternatives, options)) {
        advice[each].win = result.win;
        advice[each].fall = result.fall;
        advice[each++].fallChance = result.fallChance;
    }
    return advice;
}

} // namespace warledger
