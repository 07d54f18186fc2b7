#pragma once

#include "core/base/Codec.h"
#include "core/battle/Battle.h"

namespace warledger::rated {

// The "tactics", "roll", "mercy" and "actions" of a battle file, which is its own one round.
void readPlay(const codec::Node& file, Battle& battle);
void writePlay(QJsonObject& file, const Battle& battle);

} // namespace warledger::rated
