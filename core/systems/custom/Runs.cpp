#include "core/systems/custom/State.h"

namespace warledger::custom {

void playRunsFrom(const State& state, const Forces& forces, const Batch& batch, RunEnds& ends) {
    Machine machine(*state.rules, state.field);
    std::vector<Count> counts;
    for (const BattleTroop& troop : forces.troops)
        counts.push_back(troop.count);
    std::vector<std::pair<int, std::vector<ruleset::Recruit>>> later;
    for (int position = 0; const Arrival& arrival : *state.arrivals) {
        if (position++ < state.arrived || arrival.round < state.round + (state.waiting() || state.ending ? 1 : 0))
            continue;
        later.emplace_back(arrival.round, ruleset::recruitsOf(arrival.forces));
        for (const BattleTroop& troop : arrival.forces.troops)
            counts.push_back(troop.count);
    }
    const ruleset::Field& field = machine.field;
    for (qint64 run = batch.first; run < batch.last; ++run) {
        machine.restart(state.field);
        machine.modifiers = state.modifiers;
        machine.dice = diceOfRun(batch.seed, run);
        int round = state.round;
        auto due = later.begin();
        for (int from = state.resumesAt(); state.phase != Phase::Over && round <= state.rules->rounds + 1;) {
            for (; due != later.end() && due->first == round; ++due)
                machine.welcome(due->second);
            const Machine::Stop stop = machine.run(from);
            if (stop == Machine::Stop::Finished)
                break;
            from = machine.next();
            round += stop == Machine::Stop::RoundBegan ? 1 : 0;
        }

        PerSide<Count> fought{};
        PerSide<Count> lost{};
        for (std::size_t line = 0; const int member : field.byPosition[Roller::Unit]) {
            const Count count = line < counts.size() ? counts[line++] : 0;
            fought[field.member(member).side] += count;
            lost[field.member(member).side] += machine.lossOf(member, count);
        }
        RunEnds::Run& end = ends.runs.emplace_back(RunEnds::Run{state.fates, round});
        for (const Side side : bothSides) {
            if (!state.ending)
                end.fates[side] = field.fateOf(side);
            end.perMilleLost[side] =
                static_cast<int>(divideRounded(1000 * lost[side], std::max<Count>(1, fought[side])));
        }
        for (std::size_t hero = 0; hero < state.heroes.size(); ++hero)
            ends.fallen.push_back(field.isOut(field.byPosition[Roller::Hero][hero]) ? 1 : 0);
    }
}

} // namespace warledger::custom
