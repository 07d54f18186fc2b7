#pragma once

#include "core/report/ChronicleEntries.h"

namespace warledger {

/// A hero's part in those days as a short paragraph. Empty for one who had none.
QString lifeText(const CareerView& hero, DayRange range);
/// The parts of the chronicle that tell of its heroes: their lives, and the fallen.
std::vector<Block> heroesParts(const CampaignView& campaign, DayRange range);

} // namespace warledger
