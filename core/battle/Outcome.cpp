#include "core/battle/Outcome.h"

#include "core/base/Text.h"
#include "core/battle/Casualties.h"

#include <numeric>

namespace warledger {

Count spreadLoss(Outcome& outcome, const std::vector<UnitShare>& shares, const LostShare& share,
                 qint64 (*rounding)(qint64, qint64)) {
    std::vector<Count> counts;
    counts.reserve(shares.size());
    for (const UnitShare& each : shares)
        counts.push_back(each.count);
    counts = apportion(counts, share.forGood(), share.start, rounding);
    for (std::size_t each = 0; each < shares.size(); ++each)
        outcome.casualties[shares[each].troop] += counts[each];
    return std::accumulate(counts.begin(), counts.end(), Count{0});
}

void spreadLoss(Outcome& outcome, const Forces& forces, Side side, const LostShare& share,
                qint64 (*rounding)(qint64, qint64)) {
    std::vector<UnitShare> lines;
    for (TroopIx troop; troop < forces.troops.size(); ++troop) {
        if (forces.troops[troop].side == side)
            lines.push_back({troop, forces.troops[troop].count});
    }
    outcome.totalCasualties[side] = spreadLoss(outcome, lines, share, rounding);
}

QString lossWorking(const LostShare& share, const QString& measure, Count headcount) {
    const QString lost = share.recovered > 0 ? fill(Text::tr("(%1 lost − %2 recovered)"), share.lost, share.recovered)
                                             : fill(Text::tr("%1 lost"), share.lost);
    const bool isExact = headcount * share.forGood() % share.start == 0;
    return fill(Text::tr("%1 ÷ %2 × %3 troops %4 %5"), lost, fill(measure, share.start), headcount,
                QString(isExact ? "=" : "≈"), share.of(headcount));
}

std::vector<Count> apportion(const std::vector<Count>& counts, Count numerator, Count denominator,
                             qint64 (*rounding)(qint64, qint64)) {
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
        rounding(std::accumulate(remainders.begin(), remainders.end(), Count{0}), denominator)));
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
    battle.state()->countLosses(outcome, forces);
    for (const Side side : bothSides) {
        if (!isDeclaredDestroyed(progress, side))
            continue;
        outcome.totalCasualties[side] = forces.headcount(side);
        for (TroopIx line; line < forces.troops.size(); ++line) {
            if (forces.troops[line].side == side)
                outcome.casualties[line] = forces.troops[line].count;
        }
        for (UnitIx unit; unit < forces.units.size(); ++unit) {
            if (forces.units[unit].side == side)
                outcome.unitCasualties[unit] = forces.units[unit].count();
        }
    }
    return outcome;
}

QStringList casualtyWorking(const Battle& battle, Side side) {
    if (isDeclaredDestroyed(battle.progress(), side))
        return {fill(Text::tr("declared destroyed, so all %1"), battle.forces().headcount(side))};
    Outcome scratch{.casualties = std::vector<Count>(battle.forces().troops.size())};
    return battle.state()->countLosses(scratch, battle.forces())[side];
}

} // namespace warledger
