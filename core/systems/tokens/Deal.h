#pragma once

// Tokens from strengths, for any set-up that passes validateDraft().

#include "core/battle/Setup.h"
#include "core/systems/tokens/Words.h"

#include <QStringList>

namespace warledger {

struct TokenDeal {
    PerSide<Decimal> strength;
    PerSide<int> dealt{};             ///< by the rule; 0 for a side with no strength
    PerSide<int> tokens{};            ///< after the GM's overruling
    PerSide<QString> strengthWorking; ///< "50 × 1 + 10 × 2 = 70"
    PerSide<QString> tokenWorking;    ///< "10 × 50 ÷ 70 = 7.14, rounded to 7"
    PerSide<Itemised> battleBonus;    ///< on the first round's battle roll, before heroes' attacks and plans
    PerSide<Itemised> morale;         ///< before any loss
    QStringList modifierLabels;       ///< of the circumstances in those two
};
TokenDeal dealTokens(const BattleSetup& planned);

/// What troops of this strength would bring to a token battle under way.
int reinforcementTokens(const BattleSetup& setup, Decimal strength);

} // namespace warledger
