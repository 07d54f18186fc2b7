#include "core/campaign/Reveal.h"

#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Players.h"

namespace warledger {

std::vector<RosterSecret> rosterSecrets(const Campaign& campaign, const Forces& forces) {
    std::vector<RosterSecret> armies;
    std::vector<RosterSecret> members;
    const auto note = [&](const auto& row, const RosterSecret& own) {
        const Army* army = campaign.find(row.army);
        const bool byArmy = army && army->hidden;
        std::vector<RosterSecret>& list = byArmy ? armies : members;
        const RosterSecret secret = byArmy ? RosterSecret{.name = army->name, .army = army->id} : own;
        if ((byArmy || row.hidden) && std::ranges::find(list, secret) == list.end())
            list.push_back(secret);
    };
    for (const BattleTroop& troop : forces.troops) {
        if (const Troop* line = campaign.find(troop.origin))
            note(*line, {.name = fullNameOf(campaign, line->id), .troop = line->id});
    }
    for (const BattleHero& hero : forces.heroes) {
        if (const Hero* who = campaign.find(hero.origin))
            note(heroOn(campaign, who->id, campaign.today()), {.name = who->name, .hero = who->id});
    }
    armies.insert(armies.end(), members.begin(), members.end());
    return armies;
}

Status reveal(Campaign& campaign, const RosterSecret& secret) {
    const auto show = [&](const auto* found) -> Status {
        if (!found)
            return noLongerThere();
        auto row = *found;
        row.hidden = false;
        campaign.put(row);
        return {};
    };
    if (secret.army) {
        WL_TRY(show(campaign.find(secret.army)));
        revealArmy(campaign, secret.army);
        return {};
    }
    return secret.troop ? show(campaign.find(secret.troop)) : show(campaign.find(secret.hero));
}

} // namespace warledger
