#include "core/systems/units/Runs.h"

#include "core/battle/StateOf.h"
#include "core/systems/units/Rules.h"

namespace warledger::units {

WL_FLATTEN void playRun(const State& start, State& scratch, const KeyedDice& dice) {
    // Assigning the lists one by one keeps their memory, which assigning an empty list of lists would free.
    auto lists = std::move(scratch.recoveryRolls);
    scratch = start;
    lists.resize(start.rules.unitRecovery ? start.units.size() : 0);
    for (std::size_t unit = 0; unit < lists.size(); ++unit) {
        lists[unit].clear();
        if (unit < start.recoveryRolls.size())
            lists[unit] = start.recoveryRolls[unit];
    }
    scratch.recoveryRolls = std::move(lists);
    playOut(scratch, dice);
}

void playBatch(const State& start, const Forces& forces, const Batch& batch, RunEnds& ends) {
    const PerSide<Count> headcount{forces.headcount(FirstSide), forces.headcount(SecondSide)};
    std::vector<Count> counts;
    counts.reserve(forces.units.size());
    for (const BattleUnit& unit : forces.units)
        counts.push_back(unit.count());
    State end;
    for (qint64 run = batch.first; run < batch.last; ++run) {
        playRun(start, end, diceOfRun(batch.seed, run));
        PerSide<Count> lost{};
        for (std::size_t unit = 0; unit < end.units.size(); ++unit)
            lost[end.units[unit].side] += lostShare(end.units[unit]).of(counts[unit]);
        const auto perMille = [&](Side side) {
            return static_cast<int>(divideRounded(lost[side] * 1000, std::max<Count>(1, headcount[side])));
        };
        ends.runs.push_back({end.fates, end.round, {perMille(FirstSide), perMille(SecondSide)}});
        for (const HeroState& hero : end.heroes)
            ends.fallen.push_back(hero.supplies.hp > 0 ? 0 : 1);
    }
}

} // namespace warledger::units
