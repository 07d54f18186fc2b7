#pragma once

#include "core/report/Report.h"
#include "core/view/CampaignView.h"

namespace warledger {

/// Where everyone is, how long they can last, and what happens next. The view needs its chart and its situation.
Report situationReport(const CampaignView& campaign);
/// The sections on how things stand, which the chronicle has too. A part of the war that is not in use has none.
std::vector<Block> situationSections(const SituationView& war);
/// "1,200 rations: 8 days, runs out on 20 Seedtime", or empty.
QString reserveText(const std::optional<ReserveView>& reserve);

} // namespace warledger
