#pragma once

// The odds in words: who wins and at what cost, why a battle is lopsided, and what would make it less bloody.

#include "core/battle/RuleSystem.h"
#include "core/forecast/Forecast.h"

namespace warledger {

/// "Dale wins 62% of the time."
QString verdictOf(const Battle& battle, const Forecast& forecast);
/// "On average, Dale loses 120 of 400, and the horde loses 310 of 380, in 5 rounds."
QString costOf(const Battle& battle, const Forecast& forecast);

/// Says in a sentence why `favourite` nearly always wins, or nothing if no cause makes a difference. Each possible
/// cause is levelled in turn and the battle forecast again, so the one that is named is the one that matters most.
QString whyLopsided(const BattleSetup& setup, Side favourite, const RunOptions& options);

/// Whether even the winner loses most of its troops.
bool isRuinous(const Forecast& forecast);

struct MeasuredRemedy {
    SetupChange change;
    double winnersCasualties = 0; ///< with it
};
/// The house rules that would spare the winner some of its losses.
std::vector<MeasuredRemedy> remediesFor(const BattleSetup& setup, const RunOptions& options);

} // namespace warledger
