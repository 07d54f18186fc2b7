#include "core/battle/Sum.h"

namespace warledger {

int PendingRoll::needed() const {
    const auto needs = meaningOf(key.kind).needs;
    return needs ? needs(*this) : target.total - bonus.total;
}

bool PendingRoll::isHopeless() const {
    return test != Test::Table && !succeeds(test == Test::AtLeast ? dice.highest() : dice.lowest());
}

} // namespace warledger
