#pragma once

#include "core/forecast/Runs.h"

namespace warledger {

/// The answer to "how many of this troop line give that side this chance of winning?"
struct Balanced {
    struct Point {
        Count count = 0;
        double chance = 0; ///< what that count really gives
    };
    /// The count that comes nearest. Tokens and HD make the curve a staircase, and of one stair's counts this is the
    /// one nearest to the present count.
    Point best;
    /// The nearest count on the other side of the wanted chance. Without one, no count reaches that chance.
    std::optional<Point> other;
    bool reachable = false;
};

/// Finds the count for a `chance` between 0 and 1. It takes some twenty forecasts of `options.runs` each.
/// `prepare` adds any modifiers that the battle will begin with.
Result<Balanced> balance(const BattleSetup& setup, TroopIx troop, Side side, double chance, const RunOptions& options,
                         const std::function<Status(Battle&)>& prepare = {});

/// Gives the line that count as the balancer did, moving nothing else.
void applyBalance(BattleSetup& setup, TroopIx troop, Count count);

} // namespace warledger
