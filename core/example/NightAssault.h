#pragma once

#include "core/battle/Battle.h"

namespace warledger {

/// Plays the example's assault on Tarn Keep as a table would: the field and the PCs' own fight, round by round.
Status playNightAssault(Battle& battle);

} // namespace warledger
