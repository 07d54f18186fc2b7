#pragma once

#include "core/battle/Battle.h"

namespace warledger {

/// What a battle has come to, in the same terms under both systems. Before it is over, the losses so far.
struct Outcome {
    std::optional<Ending> ending; ///< none while the fighting goes on
    PerSide<Fate> fates{};
    std::optional<Side> winner;
    int rounds = 0;
    std::vector<Count> casualties;     ///< by TroopIx
    std::vector<Count> unitCasualties; ///< by UnitIx
    PerSide<Count> totalCasualties{};
    std::vector<HeroSupplies> heroes; ///< what each has left, by HeroIx
    WL_FIELDS(Outcome, ending, fates, winner, rounds, casualties, unitCasualties, totalCasualties, heroes)
};
Outcome outcomeOf(const Battle& battle);

/// A side's casualties as arithmetic: "(7 lost − 3 recovered) ÷ 7 tokens × 65 troops ≈ 37". For a unit battle, one line
/// a unit that lost any.
QStringList casualtyWorking(const Battle& battle, Side side);

/// Shares `numerator ÷ denominator` of the counts' sum, rounded, among them: each gets its own share rounded down,
/// and the rest go one each to the largest remainders, the earlier first.
std::vector<Count> apportion(const std::vector<Count>& counts, Count numerator, Count denominator);

} // namespace warledger
