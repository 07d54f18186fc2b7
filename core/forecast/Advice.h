#pragma once

// What a choice is worth. Each alternative is played with the same dice as the battle as it stands, so the luck
// cancels out and a small difference shows in few runs.

#include "core/battle/RuleSystem.h"
#include "core/forecast/Runs.h"

#include <cmath>

namespace warledger {

/// A change in a chance, with its 95% margin.
struct Shift {
    double change = 0;
    double margin = 0;

    bool isNone() const { return std::abs(change) <= margin; }
    /// The change in percentage points: "+3.2", "−11", or "±0" within the margin.
    QString toString() const;
};

constexpr qint64 adviceRuns = 20'000;

struct Alternative {
    Battle::State state;
    Side side = FirstSide;
    std::optional<HeroIx> hero;
    bool isSame = false; ///< as the battle stands, so it needs no runs of its own
};

/// How an alternative compares with the battle as it stands.
struct Comparison {
    Shift win;  ///< of its side
    Shift fall; ///< of its hero
    double fallChance = 0;
};
std::vector<Comparison> compare(const Battle& battle, const std::vector<Alternative>& alternatives,
                                const RunOptions& options);

/// Those that the side has under its system, and the GM's own circumstances.
std::vector<Advantage> allAdvantages(const BattleSetup& setup, Side side);

struct Worth {
    QString what; ///< "The obstacle", or a hero's name
    Side side = FirstSide;
    Shift win; ///< what that side's chance would be less without it
};
/// Works out what each of the sides' advantages is worth to its chance of winning.
std::vector<Worth> adviseWorth(const BattleSetup& setup, const RunOptions& options);

} // namespace warledger
