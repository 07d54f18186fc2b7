#pragma once

#include "core/report/Report.h"
#include "core/view/CampaignView.h"

namespace warledger {

/// One page: where everyone is, how long they can last, and what happens next. What does not fit is counted.
Report situationReport(const SituationView& war);
/// The same sections at full length, for the chronicle. A part of the war that is not in use has none.
std::vector<Block> situationSections(const SituationView& war);
/// "1,200 rations: 8 days, runs out on 20 Seedtime", or empty.
QString reserveText(const std::optional<ReserveView>& reserve);

} // namespace warledger
