#pragma once

#include "core/campaign/Aftermath.h"

class QWidget;

namespace warledger {

class Card;

/// What a decided battle cost each side, in a few lines.
QWidget* makeAftermathSummary(const Campaign& campaign, const Aftermath& aftermath);

// What the form has in common with that

Card* makeAftermathCard(const RecordSide& side, Fate fate);
/// "Lost 37 of 65: 30 dead, 7 wounded."
QString lossesText(const Aftermath& aftermath, Side side);
/// With its army's name, where the side has several.
QString nameAmongAllies(const BattleTroop& troop, const RecordSide& side);

} // namespace warledger
