#pragma once

#include "core/base/Codec.h"
#include "core/battle/Battle.h"

namespace warledger::units {

// The "rounds" and "recovery" of a battle file.
void readRounds(const codec::Node& file, Battle& battle);
void writeRounds(QJsonObject& file, const Battle& battle);

} // namespace warledger::units
