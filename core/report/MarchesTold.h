#pragma once

#include "core/view/CampaignView.h"

namespace warledger {

/// Marches, halts, arrivals and placings as one short paragraph, with a sentence for each army. The armies in `first`
/// are told of first, and those that there is no room for are counted.
QString marchesText(const CampaignView& campaign, const std::vector<const WarEvent*>& events,
                    const std::vector<ArmyId>& first);

} // namespace warledger
