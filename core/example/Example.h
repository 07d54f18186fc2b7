#pragma once

#include "core/campaign/Campaign.h"

namespace warledger {

/// The example campaign, with its logs attached: a short war, and Lonely Wood ready to fight. It is always the same.
Result<Campaign> exampleCampaign();

/// The example's Lonely Wood, or none in another campaign.
BattleId lonelyWoodIn(const Campaign& campaign);

} // namespace warledger
