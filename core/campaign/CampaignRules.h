#pragma once

#include "core/campaign/Campaign.h"

namespace warledger {

/// Gives the campaign these house rules. Under each system, a planned battle that had the campaign's gets them too.
void setHouseRules(Campaign& campaign, const HouseRules& rules);

} // namespace warledger
