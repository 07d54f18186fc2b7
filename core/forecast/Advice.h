#pragma once

// What a choice is worth. Each alternative is played with the same dice as the battle as it stands, so the luck
// cancels out and a small difference shows in few runs.

#include "core/forecast/Runs.h"

#include <cmath>

namespace warledger {

/// A change in a chance, with its 95% margin.
struct Shift {
    double change = 0;
    double margin = 0;

    bool isNone() const { return std::abs(change) <= margin; }
    /// In points: "+3.2", "−11", or "±0" for a change within the margin.
    QString toString() const;
};

constexpr qint64 adviceRuns = 20'000;

struct EngagementAdvice {
    HeroIx hero;
    Engagement level = Engagement::Engaged;
    Shift win;  ///< of the hero's side, against the level now chosen
    Shift fall; ///< of the hero
    double fallChance = 0;
};
/// Every level, the chosen one too, for each hero who can still choose this round.
std::vector<EngagementAdvice> adviseEngagement(const Battle& battle, const RunOptions& options);

struct Worth {
    QString what; ///< "The obstacle", or a hero's name
    Side side = FirstSide;
    Shift win; ///< what that side's chance would be less without it
};
/// The obstacle, homes, magic and each hero of a token battle, or the commanders of a unit battle.
std::vector<Worth> adviseWorth(const BattleSetup& setup, const RunOptions& options);

struct TargetAdvice {
    UnitIx target;
    Shift win; ///< against the target of automatic play
};
/// The unit's legal targets, the most helpful first. Those within the margin of automatic play's target follow it.
std::vector<TargetAdvice> adviseTargets(const Battle& battle, UnitIx unit, const RunOptions& options);

} // namespace warledger
