#pragma once

#include "core/campaign/Campaign.h"

namespace warledger {

/// Gives the example, once its battles are told, its roads, holders, stores, coin, siege and reminders.
Status addWarBetweenBattles(Campaign& example);

} // namespace warledger
