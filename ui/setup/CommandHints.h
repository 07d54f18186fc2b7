#pragma once

#include "core/battle/Setup.h"

#include <QStringList>

namespace warledger {

/// A sentence for each side that has heroes at the start but nobody in command.
QStringList sidesWithoutCommand(const BattleSetup& setup);
/// Says that the heroes will all fight as NPCs, where there are some and none is a PC. Otherwise it is empty.
QString npcsOnlyHint(const BattleSetup& setup);

} // namespace warledger
