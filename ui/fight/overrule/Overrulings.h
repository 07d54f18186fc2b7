#pragma once

// The GM's word, under either system. Each function opens a form over `panel`.

#include "ui/fight/BattlePanel.h"

namespace warledger {

/// Empties the menu, and fills it with all that the GM can overrule now.
void fillOverruleMenu(QMenu& menu, BattleSession& session, BattlePanel& panel, const std::optional<RollKey>& inHand);

/// Asks the GM for a modifier. The form starts on the roll `inHand`.
void askForModifier(BattleSession& session, BattlePanel& panel, const std::optional<RollKey>& inHand);
void askForReinforcements(BattleSession& session, BattlePanel& panel);
void askForNewHero(BattleSession& session, BattlePanel& panel);

/// "Fog: −2 to Battle roll for Lonely Wood, to the end of round 3".
QString describeModifier(const Battle& battle, std::size_t position);
/// The positions of the modifiers that are still in force.
std::vector<std::size_t> modifiersInForce(const Battle& battle);

} // namespace warledger
