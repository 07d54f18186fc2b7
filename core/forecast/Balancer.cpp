#include "core/forecast/Balancer.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "core/forecast/Forecast.h"

#include <cmath>

namespace warledger {
namespace {

/// A line's count against a side's chance. Counts that open the same battle share one forecast.
class Staircase {
public:
    Staircase(const BattleSetup& setup, TroopIx troop, Side side, const RunOptions& options,
              const std::function<Status(Battle&)>& prepare)
        : m_setup(setup), m_troop(troop), m_side(side), m_options(options), m_prepare(prepare) {}

    Result<Battle> battleWith(Count count) const {
        BattleSetup changed = m_setup;
        applyBalance(changed, m_troop, count);
        return Battle::begin(changed);
    }

    /// For a count that gives a battle.
    double chanceWith(Count count) {
        const Result<Battle> battle = battleWith(count);
        if (!battle)
            return 0;
        for (const auto& [state, point] : m_known) {
            if (state == battle->state())
                return point.chance;
        }
        Battle prepared = *battle;
        const bool isPrepared = m_prepare && m_prepare(prepared);
        const Balanced::Point point{count, forecast(isPrepared ? prepared : *battle, m_options).chances().win[m_side]};
        m_known.emplace_back(battle->state(), point);
        return point.chance;
    }

    /// Of the counts tried so far. More troops do not always help: a stack's size also decides who is attacked first.
    Count nearestTo(double chance) const {
        const auto miss = [chance](const auto& known) { return std::abs(known.second.chance - chance); };
        return std::ranges::min_element(m_known, {}, miss)->second.count;
    }

    bool isOneStair(Count first, Count second) const {
        const Result<Battle> one = battleWith(first);
        const Result<Battle> other = battleWith(second);
        return one && other && one->state() == other->state();
    }

private:
    const BattleSetup& m_setup;
    TroopIx m_troop;
    Side m_side;
    const RunOptions& m_options;
    const std::function<Status(Battle&)>& m_prepare;
    std::vector<std::pair<Battle::State, Balanced::Point>> m_known;
};

/// The count nearest to `to`, on the way from `from`, for which `holds` is still true. It holds for `from`.
Count lastThatHolds(Count from, Count to, const std::function<bool(Count)>& holds) {
    if (holds(to))
        return to;
    while (std::abs(to - from) > 1) {
        const Count middle = from + (to - from) / 2;
        (holds(middle) ? from : to) = middle;
    }
    return from;
}

} // namespace

void applyBalance(BattleSetup& setup, TroopIx troop, Count count) {
    setup.system->setTroops(setup, withCount(setup.forces.troops, troop, count), true);
}

Result<Balanced> balance(const BattleSetup& setup, TroopIx troop, Side side, double chance, const RunOptions& options,
                         const std::function<Status(Battle&)>& prepare) {
    WL_TRY(validateDraft(setup));
    if (troop >= setup.forces.troops.size() || !(chance > 0 && chance < 1))
        return fail(Text::tr("Choose a troop line, and a chance from 1% to 99%."));
    Staircase stairs(setup, troop, side, options, prepare);
    const Count present = setup.forces.troops[troop].count;
    const Count least = stairs.battleWith(0) ? 0 : 1;
    WL_TRY(stairs.battleWith(std::max(least, present)));
    // Past a hundred times everybody else on the field, more troops change nothing but the time that it takes.
    const Count everybody = setup.forces.headcount(FirstSide) + setup.forces.headcount(SecondSide);
    const Count most = lastThatHolds(std::max(least, present), std::min(limits::count, 100 * everybody + 100),
                                     [&](Count count) { return stairs.battleWith(count).has_value(); });

    const bool rises = setup.forces.troops[troop].side == side;
    const auto fallsShort = [&](Count count) { return (stairs.chanceWith(count) < chance) == rises; };
    const auto pointNear = [&](Count count) {
        const Count nearest =
            lastThatHolds(count, present, [&](Count other) { return stairs.isOneStair(count, other); });
        return Balanced::Point{nearest, stairs.chanceWith(count)};
    };
    const double margin = 1.96 * std::sqrt(chance * (1 - chance) / static_cast<double>(options.runs));

    // Doubling from the present count keeps the search among battles like the one that the GM has in mind.
    Count below = least;
    Count above = std::max<Count>(present, 1);
    std::ignore = stairs.chanceWith(std::max(least, present)); // so that no answer is further off than this one
    const bool isPastAlready = !fallsShort(least);
    while (!isPastAlready && fallsShort(above) && above < most && !options.isCancelled()) {
        below = above;
        above = std::min(most, 2 * above);
    }
    if (isPastAlready || fallsShort(above)) {
        const Balanced::Point end = pointNear(stairs.nearestTo(chance));
        return Balanced{end, std::nullopt, std::abs(end.chance - chance) <= margin};
    }
    below = lastThatHolds(below, above, fallsShort);
    Balanced::Point best = pointNear(below);
    Balanced::Point other = pointNear(below + 1);
    if (std::abs(other.chance - chance) < std::abs(best.chance - chance))
        std::swap(best, other);
    return Balanced{best, other, true};
}

} // namespace warledger
