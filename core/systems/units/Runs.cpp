#include "core/systems/units/Runs.h"

#include "core/battle/StateOf.h"
#include "core/systems/units/TargetIndex.h"

namespace warledger::units {

namespace {

/// `counts` gains the headcounts of the units that arrive.
WL_FLATTEN void playOut(State& state, TargetIndex& targets, const KeyedDice& dice, std::vector<Count>& counts) {
    const auto join = [&](const Help& help) {
        if (state.ending)
            return;
        for (const event::HeroJoined& hero : help.heroes)
            apply(state, hero);
        for (const event::UnitJoined& unit : help.units)
            apply(state, unit);
        counts.insert(counts.end(), help.counts.begin(), help.counts.end());
        targets.survey();
    };
    while (state.phase != Phase::Over) {
        welcome(state, state.help, join);
        bool rolled = false;
        forEachAwaited(state, [&](const RollKey& key, Dice wanted) {
            answer(state, targets, key, dice.roll(key, wanted));
            rolled = true;
        });
        if (rolled)
            continue;
        if (state.phase != UnitPhase::Turns)
            proceed(state, targets);
        else if (state.stage == TurnStage::ChooseTarget) {
            if (state.hasTricks && playTrick(state, targets))
                continue;
            const std::optional<UnitIx> target = targets.pickTarget(state.active);
            target ? aim(state, targets, *target) : pass(state, targets);
        } else if (const std::optional<UnitIx> next = targets.nextUnit(state.turn);
                   next && state.stage == TurnStage::ChooseUnit)
            record(state, targets, event::UnitActivated{*next});
        else
            moveOn(state, targets);
    }
}

void restart(const State& start, State& scratch) {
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
}

} // namespace

void playRun(const State& start, State& scratch, const KeyedDice& dice) {
    restart(start, scratch);
    TargetIndex targets(scratch);
    targets.survey();
    std::vector<Count> counts;
    playOut(scratch, targets, dice, counts);
}

void playBatch(const State& start, const Forces& forces, const Batch& batch, RunEnds& ends) {
    const PerSide<Count> atFirst{forces.headcount(FirstSide), forces.headcount(SecondSide)};
    std::vector<Count> counts;
    counts.reserve(forces.units.size());
    for (const BattleUnit& unit : forces.units)
        counts.push_back(unit.count());
    State end;
    TargetIndex atStart(start);
    atStart.survey();
    TargetIndex targets(end);
    for (qint64 run = batch.first; run < batch.last; ++run) {
        restart(start, end);
        targets.copy(atStart);
        counts.resize(start.units.size());
        playOut(end, targets, diceOfRun(batch.seed, run), counts);
        PerSide<Count> headcount = atFirst;
        for (std::size_t unit = start.units.size(); unit < end.units.size(); ++unit)
            headcount[end.units[unit].side] += counts[unit];
        PerSide<Count> lost{};
        for (std::size_t unit = 0; unit < end.units.size(); ++unit)
            lost[end.units[unit].side] += lostShare(end.units[unit]).of(counts[unit]);
        const auto perMille = [&](Side side) {
            return static_cast<int>(divideRounded(lost[side] * 1000, std::max<Count>(1, headcount[side])));
        };
        ends.runs.push_back({end.fates, end.round, {perMille(FirstSide), perMille(SecondSide)}});
        for (const HeroState& hero : start.heroes)
            ends.fallen.push_back(hero.supplies.hp > 0 ? 0 : 1);
    }
}

} // namespace warledger::units
