#pragma once

// Between the campaign's circumstances and the set-ups that have them.

#include "core/campaign/Campaign.h"

namespace warledger {

bool hasCircumstance(const BattleSetup& setup, CircumstanceId circumstance, Side side);
/// Gives the side a copy of the circumstance, or takes it away.
void setCircumstance(BattleSetup& setup, const CampaignCircumstance& circumstance, Side side, bool on);
/// Brings a planned set-up's copies up to date, and drops those of circumstances that have been deleted.
void refreshCircumstances(const Campaign& campaign, BattleSetup& setup);
/// Takes away what the place `from` carries, and gives the defender what the place `to` carries. Either may be none.
void followPlace(const Campaign& campaign, BattleSetup& setup, PlaceId from, PlaceId to, Side defender);

} // namespace warledger
