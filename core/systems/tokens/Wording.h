#pragma once

#include "core/battle/Wording.h"
#include "core/systems/tokens/Words.h"

namespace warledger {

/// "+5 to attack, 1d6 more damage, duel on 1–4"
QString engagementEffect(Engagement level);
/// "no tokens", "1 token", "3 tokens".
QString tokensText(int tokens);
/// "Holds", "Withdraws", "Routs".
QString label(Verdict verdict);

// What each roll needs: see neededText().
QString attackBands(const PendingRoll& pending);
QString battleBands(const PendingRoll& pending);
QString moraleBands(const PendingRoll& pending);

} // namespace warledger
