#pragma once

#include "core/battle/Battle.h"
#include "core/battle/Casualties.h"

namespace warledger {

/// What a battle has come to, in the same terms under every system. Before it is over, the losses so far.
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

/// Whether the GM has declared the side destroyed. It has then lost everybody, whatever the dice say.
inline bool isDeclaredDestroyed(const Progress& progress, Side side) {
    return progress.ending == Ending::Declared && progress.fates[side] == Fate::Destroyed;
}

/// A side's casualties as arithmetic: "(7 lost − 3 recovered) ÷ 7 tokens × 65 troops ≈ 37".
QStringList casualtyWorking(const Battle& battle, Side side);

// For a system's BattleState

/// Spreads a loss over some troop lines, and returns its sum.
Count spreadLoss(Outcome& outcome, const std::vector<UnitShare>& shares, const LostShare& share,
                 qint64 (*rounding)(qint64, qint64) = divideRounded);
/// Spreads a loss over all of a side's lines.
void spreadLoss(Outcome& outcome, const Forces& forces, Side side, const LostShare& share,
                qint64 (*rounding)(qint64, qint64) = divideRounded);
/// The loss as arithmetic. `measure` names what the start is counted in: "%1 tokens".
QString lossWorking(const LostShare& share, const QString& measure, Count headcount);

/// Shares `numerator ÷ denominator` of the counts' sum, rounded, among them: each gets its own share rounded down,
/// and the rest go one each to the largest remainders, the earlier first.
std::vector<Count> apportion(const std::vector<Count>& counts, Count numerator, Count denominator,
                             qint64 (*rounding)(qint64, qint64) = divideRounded);

} // namespace warledger
