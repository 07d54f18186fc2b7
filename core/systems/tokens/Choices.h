#pragma once

// What can be chosen now, with the numbers and the reasons, so that no widget works out a rule.

#include "core/battle/Battle.h"
#include "core/systems/tokens/Actions.h"
#include "core/systems/tokens/State.h"

namespace warledger {

/// The battle's state, or null if it is under another system.
const tokens::State* tokenState(const Battle& battle);

/// The house rules of a token battle.
inline const TokenRules& tokenRules(const Battle& battle) {
    return battle.setup().houseRules.get<TokenRules>();
}

/// The side's modifiers to the battle roll, and its morale target, as they stand.
Itemised battleBonusOf(const Battle& battle, Side side);
Itemised moraleTargetOf(const Battle& battle, Side side);
/// What the side's battle roll would cost the foe, who can lose no more than it has.
int tokensTaken(const Battle& battle, Side side, int total);
/// The general if standing, else a standing deputy.
std::optional<HeroIx> commanderOf(const Battle& battle, Side side);

/// Whether the hero has won a chance of a duel, or sworn vengeance, and has not yet used it.
bool mayDuel(const Battle& battle, HeroIx hero);
/// The enemy NPC heroes whom this hero could meet.
std::vector<HeroIx> duelFoes(const Battle& battle, HeroIx hero);
/// Picks one of those foes with the app's dice.
std::optional<HeroIx> randomFoe(const Battle& battle, HeroIx hero);
bool mayShootGeneral(const Battle& battle, HeroIx hero);

/// Ends the open duel as a fight, with the hp that both now have.
action::SettleDuel duelAsFought(const Battle& battle);

} // namespace warledger
