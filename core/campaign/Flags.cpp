#include "core/campaign/Flags.h"

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Heroes.h"

#include <set>

namespace warledger {
namespace {

void flagHero(std::vector<Flag>& flags, const Campaign& campaign, HeroId hero) {
    std::vector<const HeroEntry*> changes = entriesOf(campaign, hero);
    HeroStatus status = HeroStatus::Active;
    std::erase_if(changes, [&](const HeroEntry* entry) {
        const HeroStatus was = std::exchange(status, entry->statusAfter(status));
        return status == was;
    });
    for (const Service* service : campaign.service().of(hero)) {
        const BattleRecord& battle = *campaign.find(service->battle);
        const HeroEntry* last = nullptr;
        for (const HeroEntry* entry : changes) {
            if (std::pair(entry->day, entry->sequence) < std::pair(battle.day, battle.sequence))
                last = entry;
        }
        if (!last || last->status == HeroStatus::Active)
            continue;
        const QString since = last->battle ? campaign.nameOf(last->battle).inSentence() : campaign.dateText(last->day);
        flags.push_back(
            {battle.id,
             fill(last->status == HeroStatus::Dead ? Text::tr("%1 fought here, but had been dead since %2.")
                                                   : Text::tr("%1 fought here, but had been a captive since %2."),
                  campaign.nameOf(hero), since),
             {.hero = hero, .status = *last->status}});
    }
}

std::vector<Flag> everyFlagIn(const Campaign& campaign) {
    std::vector<Flag> flags;
    for (const TroopEntry& entry : campaign.troopLedger()) {
        if (entry.kind == TroopChange::Shortfall)
            flags.push_back({entry.battle, shortfallText(campaign, entry), {entry.troop, entry.involved}});
    }
    std::set<HeroId> heroes;
    for (const HeroEntry& entry : campaign.heroLedger()) {
        if (entry.status)
            heroes.insert(entry.hero);
    }
    for (const HeroId hero : heroes)
        flagHero(flags, campaign, hero);
    return flags;
}

bool isAccepted(const Campaign& campaign, const Flag& flag) {
    const BattleRecord* battle = campaign.find(flag.battle);
    const FlagCause& now = flag.cause;
    return battle && std::ranges::any_of(battle->acceptedFlags, [&](const FlagCause& accepted) {
               return now.troop == accepted.troop && now.missing <= accepted.missing && now.hero == accepted.hero &&
                      now.status == accepted.status;
           });
}

Status setAcceptedFlags(Campaign& campaign, BattleId battle, std::vector<FlagCause> causes) {
    if (!campaign.find(battle))
        return noLongerThere();
    BattleRecord record = *campaign.find(battle);
    record.acceptedFlags = std::move(causes);
    campaign.put(std::move(record));
    return {};
}

} // namespace

std::vector<Flag> flagsIn(const Campaign& campaign) {
    std::vector<Flag> flags = everyFlagIn(campaign);
    std::erase_if(flags, [&](const Flag& flag) { return isAccepted(campaign, flag); });
    return flags;
}

Status acceptFlags(Campaign& campaign, BattleId battle) {
    std::vector<FlagCause> causes;
    for (const Flag& flag : everyFlagIn(campaign)) {
        if (flag.battle == battle)
            causes.push_back(flag.cause);
    }
    return setAcceptedFlags(campaign, battle, std::move(causes));
}

Status restoreFlags(Campaign& campaign, BattleId battle) {
    return setAcceptedFlags(campaign, battle, {});
}

std::vector<BattleId> flaggedBattles(const Campaign& campaign) {
    std::set<BattleId> flagged;
    for (const Flag& flag : flagsIn(campaign)) {
        if (flag.battle)
            flagged.insert(flag.battle);
    }
    return {flagged.begin(), flagged.end()};
}

QStringList flagsOf(const Campaign& campaign, BattleId battle) {
    QStringList lines;
    for (const Flag& flag : flagsIn(campaign)) {
        if (flag.battle == battle)
            lines << flag.text;
    }
    return lines;
}

} // namespace warledger
