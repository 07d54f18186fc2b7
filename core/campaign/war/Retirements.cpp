#include "core/campaign/war/Retirements.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"

namespace warledger {

std::optional<Day> musterDayOf(const Campaign& campaign, ArmyId army) {
    Day first = never;
    for (const Troop* troop : campaign.troops().of(army)) {
        for (const TroopEntry* entry : campaign.troopLedger().of(troop->id))
            first = std::min(first, entry->day);
    }
    for (const March* placing : campaign.marches().of(army))
        first = std::min(first, placing->day);
    for (const MarchOrder* order : campaign.table<MarchOrder>().of(army))
        first = std::min(first, order->day);
    if (const Retirement* unformed = retirementOn(campaign, army, always); unformed && unformed->ends)
        return unformed->ends;
    return first == never ? std::nullopt : std::optional(first);
}

Day dateOfChange(const Campaign& campaign, ArmyId army, Day day) {
    return musterDayOf(campaign, army).value_or(day) < day ? day : always;
}

const Retirement* retirementOn(const Campaign& campaign, ArmyId army, Day day) {
    for (const Retirement* retirement : campaign.table<Retirement>().of(army)) {
        if (retirement->covers(day))
            return retirement;
    }
    return nullptr;
}

bool isRetired(const Campaign& campaign, ArmyId army, Day day) {
    return retirementOn(campaign, army, day) != nullptr;
}

bool isRetired(const Campaign& campaign, ArmyId army) {
    return isRetired(campaign, army, campaign.today());
}

bool retiresForGood(const Campaign& campaign, ArmyId army) {
    return isRetired(campaign, army, latestDay);
}

Status retireArmy(Campaign& campaign, ArmyId army, Day day, ArmyId mergedInto) {
    const Campaign before = campaign;
    if (!before.find(army))
        return noLongerThere();
    WL_TRY(validateDay(day));
    Retirement made{.army = army, .day = day, .mergedInto = mergedInto};
    for (const Retirement* old : before.table<Retirement>().of(army)) {
        if (old->ends.value_or(never) >= day) {
            made.day = std::min(made.day, old->day);
            campaign.erase<Retirement>(old->id);
        }
    }
    campaign.put(made);
    return {};
}

Status returnArmy(Campaign& campaign, ArmyId army, Day day) {
    const Retirement* found = retirementOn(campaign, army, day);
    if (!found)
        return fail(fill(Text::tr("%1 is not retired on %2."), campaign.nameOf(army), campaign.dateText(day)));
    Retirement retirement = *found;
    retirement.ends = day;
    if (day == retirement.day)
        campaign.erase<Retirement>(retirement.id);
    else
        campaign.put(retirement);
    return {};
}

} // namespace warledger
