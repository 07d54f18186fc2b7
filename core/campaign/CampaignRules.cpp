#include "core/campaign/CampaignRules.h"

#include "core/base/Codec.h"
#include "core/battle/RuleSystem.h"

namespace warledger {

void setHouseRules(Campaign& campaign, const HouseRules& rules) {
    const Campaign before = campaign;
    Settings settings = before.settings();
    const HouseRules old = std::exchange(settings.houseRules, rules);
    campaign.put(settings);
    for (const BattleRecord& battle : before.battles()) {
        if (battle.status != BattleStatus::Planned || !battle.draft)
            continue;
        HouseRules own = rules;
        for (const System system : systems()) {
            const Kind& kind = system->words.houseRules;
            const void* planned = battle.draft->houseRules.bySystem.valueOf(kind);
            if (!kind.equal(planned, old.bySystem.valueOf(kind)))
                own.bySystem.set(kind, kind.read(codec::Node(kind.encode(planned, nullptr))));
        }
        if (BattleRecord record = battle; std::exchange(record.draft->houseRules, own) != own)
            campaign.put(std::move(record));
    }
}

} // namespace warledger
