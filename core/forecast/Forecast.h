#pragma once

#include "core/forecast/Runs.h"
#include "core/forecast/TurningPoints.h"

namespace warledger {

// How a battle went for one side, from worst to best.
WL_ENUM(Grade, Routed, Destroyed, Defeat, Draw, CostlyVictory, Victory, Triumph);
constexpr std::size_t gradeCount = 7;
QString label(Grade grade);
QString explanation(Grade grade);

/// Counts of how many runs came to what. Its size does not depend on their number.
struct Forecast {
    static constexpr std::size_t casualtyBands = 11; ///< none, up to 10%, ... up to 100%

    struct SideTally {
        qint64 wins = 0;
        qint64 routs = 0;
        qint64 perMilleLost = 0; ///< summed over the runs
        qint64 perMilleLostInWins = 0;
        std::array<qint64, casualtyBands> casualties{};
        std::array<qint64, gradeCount> grades{};
        bool operator==(const SideTally&) const = default;
    };

    qint64 runs = 0;
    bool exact = false; ///< the runs are every equally likely case, and not a sample
    PerSide<SideTally> sides;
    std::vector<qint64> rounds; ///< by the battle's last round
    std::vector<qint64> falls;  ///< by HeroIx: down at the end

    Forecast& operator+=(const Forecast& more);
    bool operator==(const Forecast&) const = default;

    double share(qint64 count) const { return runs > 0 ? static_cast<double>(count) / static_cast<double>(runs) : 0; }
    Chances chances() const;
    /// The widest 95% margin of the three chances.
    double margin() const;
    /// The share of its troops that a side loses on average.
    double meanCasualties(Side side) const { return share(sides[side].perMilleLost) / 1000; }
    /// The share of its troops that the winner loses on average, whichever side that is.
    double winnersCasualties() const;
    double meanRounds() const;
    /// The side that wins nine times in ten, if any: such a battle need not be played out.
    std::optional<Side> overwhelming() const;
};

/// Plays the battle on from where it stands, by the real rules with automatic play.
Forecast forecast(const Battle& battle, const RunOptions& options);
Forecast forecast(const Battle::State& start, const Forces& forces, const RunOptions& options);

/// What a forecast takes for granted, in a sentence or two.
QString forecastAssumptions(const Battle& battle);

/// "36%", "<1%", ">99%": only a certainty reads as 0% or 100%.
QString percentText(double chance);

} // namespace warledger
