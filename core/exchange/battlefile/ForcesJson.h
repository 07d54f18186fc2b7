#pragma once

// The part of a battle file that says who fights, and the actions that have no key of their own in a round.
// The readers throw as codec::Node does.

#include "core/base/Codec.h"
#include "core/battle/Battle.h"

namespace warledger::battlefile {

constexpr auto formatName = "warledger-battle";
constexpr int formatVersion = 1;

/// Other files that it names are looked for in `folder`.
BattleSetup readSetup(const codec::Node& file, const QString& folder);
/// The whole file: the set-up, and everything entered up to the cursor.
QJsonObject writeBattle(const Battle& battle);

codec::Names namesOf(const Battle& battle);

/// `node` holds an action's own keys, without "step" and "after".
Action readAction(const codec::Node& node, const Battle& battle);
/// `firstTroop` is the position that the first troop line of any reinforcements took.
QJsonObject writeAction(const Action& action, const Battle& battle, qsizetype firstTroop);

} // namespace warledger::battlefile
