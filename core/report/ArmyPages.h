#pragma once

#include "core/report/Report.h"
#include "core/report/drawing/StrengthChart.h"

namespace warledger {

// What the chronicle, the situation report and the muster sheet all show of armies.

/// So many ems tall.
block::Figure chartFigure(const CampaignView& campaign, double ems, Measure measure = Measure::Headcount);
/// Empty for none.
QString someText(const Headcount& count);
block::Table rosterTable(const CampaignView& campaign, const ArmyView& army, bool statistics);
/// "The Northern Host · at Rimegate · strength 150"
QString armyDetail(const CampaignView& campaign, const ArmyView& army);

} // namespace warledger
