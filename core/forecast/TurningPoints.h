#pragma once

#include "core/battle/Battle.h"

namespace warledger {

struct Chances {
    PerSide<double> win{};
    double draw = 0;
};

/// How the odds moved through a battle.
struct TurningPoints {
    /// Element 0 is before the first die, and element n after round n.
    std::vector<Chances> byRound;

    /// The roll, arrival, spell or overruling that did most for the winner. There is none where nothing turned.
    struct Swing {
        std::size_t entry = 0; ///< its position in Battle::entries()
        Side favours = FirstSide;
        Chances before;
        Chances after;
    };
    std::optional<Swing> swing;
};

/// Turns a battle into the one that an audience knows of, to make their forecasts from.
using AsKnown = std::function<Battle(const Battle&)>;

/// Gives the same answer for the same battle. It takes tens to hundreds of milliseconds, so keep it off the UI thread.
/// It returns nothing useful once `cancelled` says true.
TurningPoints turningPoints(const Battle& battle, const std::function<bool()>& cancelled = {},
                            const AsKnown& asKnown = {});

} // namespace warledger
