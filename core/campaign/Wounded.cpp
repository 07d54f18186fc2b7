#include "core/campaign/Wounded.h"

namespace warledger {

bool countsAllAsDead(const Campaign& campaign) {
    const RecoveryRules& rules = campaign.settings().recovery;
    return rules.wounded.percent + rules.captured.percent + rules.scattered.percent == 0;
}

Status countHalfAsWounded(Campaign& campaign) {
    Settings settings = campaign.settings();
    settings.recovery.wounded = {.percent = 50, .days = 14};
    campaign.put(settings);
    return {};
}

} // namespace warledger
