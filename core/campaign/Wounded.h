#pragma once

// The campaign's share of wounded, as the odds offer it for a battle that is too bloody.

#include "core/campaign/Campaign.h"

namespace warledger {

/// Whether no share of the losses is wounded, captured or scattered.
bool countsAllAsDead(const Campaign& campaign);
/// From now on half of all losses are wounded, and return after two weeks.
Status countHalfAsWounded(Campaign& campaign);

} // namespace warledger
