#pragma once

#include "core/view/tale/TaleFacts.h"

namespace warledger::tale {

/// A sentence on who had the better of it, and the entry after which it belongs.
struct Tide {
    std::size_t after = 0; ///< it also waits for the end of that entry's round
    Side side = FirstSide;
    int round = 0;
    QString wordings;
    bool isLead = true;       ///< it says that `side` was ahead
    bool standsAlone = false; ///< it needs no "battle was joined" before it
    int since = 0;            ///< the round from which `side` was ahead, where that was not the first
    QString afterSuccess;     ///< other wordings, for after a sentence in which `side` did well
};

/// How the advantage moved, in order. The first is a clause on how the fighting began, to follow "battle was joined,
/// and". There are none where the system does not say how the sides stood.
std::vector<Tide> tidesOf(const TaleFacts& facts);
/// Whether the tale says that the loser had the better of the fighting.
bool wonAgainstTheTide(const TaleFacts& facts);

} // namespace warledger::tale
