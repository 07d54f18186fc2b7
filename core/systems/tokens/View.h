#pragma once

#include "core/systems/tokens/Words.h"
#include "core/view/BattleView.h"

namespace warledger {

struct MoraleView {
    int round = 0;
    int roll = 0;
    std::optional<int> target;
    Verdict verdict = Verdict::Holds;
};

struct RecoveryDie {
    int roll = 0;
    bool recovered = false;
};

struct TokenSideView {
    int openingTokens = 0;
    int startTokens = 0; ///< with reinforcements
    int tokens = 0;
    int recovered = 0;
    std::optional<int> baseMorale;
    QString battleBonus;              ///< the opening modifiers, itemised
    QString moraleSum;                ///< the same for its morale
    std::optional<MoraleView> morale; ///< the latest check
    std::vector<RecoveryDie> recovery;
};

struct SideRoundView {
    int tokens = 0; ///< at the end of the round, or now
    int lost = 0;
    int gained = 0; ///< by reinforcement or the GM's word; may be negative
    bool retreating = false;
    std::optional<int> total; ///< of the battle roll
    std::optional<MoraleView> morale;
};

/// A token battle's BattleView::detail.
struct TokenView {
    PerSide<TokenSideView> sides;
    std::vector<PerSide<SideRoundView>> rounds; ///< as BattleView::rounds

    const PerSide<SideRoundView>& inRound(int number) const { return rounds[static_cast<std::size_t>(number - 1)]; }
};
inline const TokenView& tokenView(const BattleView& view) {
    return std::any_cast<const TokenView&>(view.detail);
}

} // namespace warledger
