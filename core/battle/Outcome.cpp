#include "core/battle/Outcome.h"

#include "core/base/Text.h"
#include "core/rules/Casualties.h"

#include <numeric>

namespace warledger {
namespace {

/// Spreads a loss over some troop lines, and returns its sum.
Count spread(Outcome& outcome, const std::vector<UnitShare>& shares, const LostShare& share) {
    std::vector<Count> counts;
    counts.reserve(shares.size());
    for (const UnitShare& each : shares)
        counts.push_back(each.count);
    counts = apportion(counts, share.forGood(), share.start);
    for (std::size_t each = 0; each < shares.size(); ++each)
        outcome.casualties[shares[each].troop] += counts[each];
    return std::accumulate(counts.begin(), counts.end(), Count{0});
}

/// `measure` names what the start is counted in: "%1 tokens".
QString working(const LostShare& share, const QString& measure, Count headcount) {
    const QString lost = share.recovered > 0 ? fill(Text::tr("(%1 lost − %2 recovered)"), share.lost, share.recovered)
                                             : fill(Text::tr("%1 lost"), share.lost);
    const bool isExact = headcount * share.forGood() % share.start == 0;
    return fill(Text::tr("%1 ÷ %2 × %3 troops %4 %5"), lost, fill(measure, share.start), headcount,
                QString(isExact ? "=" : "≈"), share.of(headcount));
}

} // namespace

std::vector<Count> apportion(const std::vector<Count>& counts, Count numerator, Count denominator) {
    std::vector<Count> shares(counts.size());
    if (denominator <= 0)
        return shares;
    std::vector<Count> remainders;
    for (std::size_t each = 0; each < counts.size(); ++each) {
        shares[each] = counts[each] * numerator / denominator;
        remainders.push_back(counts[each] * numerator % denominator);
    }
    std::vector<std::size_t> order(counts.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t each) { return std::pair(-remainders[each], each); });
    order.resize(static_cast<std::size_t>(
        divideRounded(std::accumulate(remainders.begin(), remainders.end(), Count{0}), denominator)));
    for (const std::size_t each : order)
        ++shares[each];
    return shares;
}

Outcome outcomeOf(const Battle& battle) {
    const Progress& progress = battle.progress();
    const Forces& forces = battle.forces();
    Outcome outcome{.ending = progress.ending,
                    .fates = progress.fates,
                    .winner = winnerOf(progress.fates),
                    .rounds = progress.round};
    outcome.casualties.resize(forces.troops.size());
    for (HeroIx hero; hero < forces.heroes.size(); ++hero)
        outcome.heroes.push_back(battle.suppliesOf(hero));

    if (const tokens::State* state = battle.tokenState()) {
        PerSide<std::vector<UnitShare>> lines;
        for (TroopIx troop; troop < forces.troops.size(); ++troop)
            lines[forces.troops[troop].side].push_back({troop, forces.troops[troop].count});
        for (const Side side : bothSides)
            outcome.totalCasualties[side] = spread(outcome, lines[side], lostShare(state->sides[side]));
        return outcome;
    }
    for (UnitIx unit; unit < forces.units.size(); ++unit) {
        const Count lost = spread(outcome, forces.units[unit].shares, lostShare(battle.unitState()->units[unit]));
        outcome.unitCasualties.push_back(lost);
        outcome.totalCasualties[forces.units[unit].side] += lost;
    }
    return outcome;
}

QStringList casualtyWorking(const Battle& battle, Side side) {
    const Forces& forces = battle.forces();
    if (const tokens::State* state = battle.tokenState()) {
        const LostShare share = lostShare(state->sides[side]);
        return {
            working(share, share.start == 1 ? Text::tr("%1 token") : Text::tr("%1 tokens"), forces.headcount(side))};
    }
    QStringList lines;
    for (UnitIx each; each < forces.units.size(); ++each) {
        const BattleUnit& unit = forces.units[each];
        if (const LostShare share = lostShare(battle.unitState()->units[each]); unit.side == side && share.lost > 0)
            lines << unit.name + ": " +
                         (share.forGood() == share.start ? fill(Text::tr("every HD lost, so all %1"), unit.count())
                                                         : working(share, Text::tr("%1 HD"), unit.count()));
    }
    return lines;
}

} // namespace warledger
