#include "core/campaign/CampaignCircumstances.h"

#include <algorithm>

namespace warledger {

bool hasCircumstance(const BattleSetup& setup, CircumstanceId circumstance, Side side) {
    return std::ranges::any_of(setup.circumstances, [&](const BattleCircumstance& one) {
        return one.origin == circumstance && one.side == side;
    });
}

void setCircumstance(BattleSetup& setup, const CampaignCircumstance& circumstance, Side side, bool on) {
    std::erase_if(setup.circumstances, [&](const BattleCircumstance& one) {
        return one.side == side && (one.origin == circumstance.id || one.name == circumstance.name);
    });
    if (on)
        setup.circumstances.push_back({circumstance.name, side, circumstance.effects, circumstance.id});
}

void refreshCircumstances(const Campaign& campaign, BattleSetup& setup) {
    const std::vector<BattleCircumstance> before = setup.circumstances;
    std::erase_if(setup.circumstances, [](const BattleCircumstance& one) { return bool(one.origin); });
    for (const BattleCircumstance& one : before) {
        if (const CampaignCircumstance* now = campaign.table<CampaignCircumstance>().find(one.origin))
            setCircumstance(setup, *now, one.side, true);
    }
}

void followPlace(const Campaign& campaign, BattleSetup& setup, PlaceId from, PlaceId to, Side defender) {
    for (const CampaignCircumstance& one : campaign.table<CampaignCircumstance>()) {
        const bool isThere = std::ranges::count(one.places, to) > 0;
        if (!isThere && std::ranges::count(one.places, from) == 0)
            continue;
        for (const Side side : bothSides)
            setCircumstance(setup, one, side, isThere && side == defender);
    }
}

} // namespace warledger
