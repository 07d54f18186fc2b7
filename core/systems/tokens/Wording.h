#pragma once

#include "core/battle/Wording.h"
#include "core/systems/tokens/Words.h"

namespace warledger {

/// "+5 to attack, 1d6 more damage, duel on 1–4"
QString engagementEffect(Engagement level, const TokenRules& rules);
/// The totals of one of the rules' attack bands: "Up to 10", "11–15", "21+".
QString totalsText(const AttackBand& band, const TokenRules& rules);
/// "4+ for the winner, 5+ for the loser and 6 after a rout"
QString recoveryText(const TokenRules& rules);
/// "no tokens", "1 token", "3 tokens".
QString tokensText(int tokens);
/// "Holds", "Withdraws", "Routs".
QString label(Verdict verdict);

// What each roll needs: see neededText().
QString attackBands(const PendingRoll& pending, const HouseRules& rules);
QString battleBands(const PendingRoll& pending, const HouseRules& rules);
QString moraleBands(const PendingRoll& pending, const HouseRules& rules);

} // namespace warledger
