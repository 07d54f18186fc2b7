// The half of Rosters.h that splits, merges and removes.

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Upkeep.h"

namespace warledger {
namespace {

std::vector<Troop> linesOf(const Campaign& campaign, ArmyId army) {
    std::vector<Troop> lines;
    for (const Troop* troop : campaign.troops().of(army))
        lines.push_back(*troop);
    return lines;
}

/// A spy stays a spy when the army is split or merged.
Status reassignHero(Campaign& campaign, HeroId id, ArmyId to, Day day) {
    const Day since = std::max(day, campaign.find(id)->joined.value_or(day));
    Hero hero = heroOn(campaign, id, since);
    hero.army = to;
    WL_TRY(putHero(campaign, hero, since));
    return hero.undercoverFor ? putHero(campaign, hero, since) : Status();
}

/// Whether the army had a place, stores or a witness before today.
bool wasInTheField(const Campaign& campaign, ArmyId army) {
    const auto isPast = [&](const auto* row) { return row->day < campaign.today(); };
    const auto hadStores = [&](const AccountEntry& entry) {
        return isPast(&entry) && (entry.fromArmy == army || entry.toArmy == army);
    };
    return std::ranges::any_of(campaign.marches().of(army), isPast) ||
           std::ranges::any_of(campaign.table<MarchOrder>().of(army), isPast) ||
           std::ranges::any_of(campaign.table<Sighting>().of(army), isPast) ||
           std::ranges::any_of(campaign.table<AccountEntry>(), hadStores);
}

/// A new army stands where its parent does on that day. On the road, it has come the same way and marches on with it,
/// but is out of the war until that day.
Status placeBeside(Campaign& campaign, ArmyId army, ArmyId parent, Day day) {
    const ArmyPositions positions(campaign);
    const Stretch* stretch = positions.stretchOn(parent, day);
    if (!stretch)
        return {};
    if (const PlaceId place = stretch->at(day).place())
        return moveArmy(campaign, army, place, day);
    const auto setsOut = [&] { return stretch->start.place() && (!stretch->order || stretch->isArrival()); };
    while (stretch != positions.trackOf(parent).data() && !setsOut())
        --stretch;
    const Day since = stretch->moving ? stretch->begins : stretch->ends;
    if (stretch->start.place())
        WL_TRY(moveArmy(campaign, army, stretch->start.place(), since));
    for (const MarchOrder* order : positions.campaign().table<MarchOrder>().of(parent)) {
        if (order->day >= since && order->day <= day)
            campaign.put(MarchOrder{
                {}, army, order->day, order->stops, order->early, {}, order->byWater, order->quiet, order->shortOf});
    }
    campaign.put(Retirement{{}, army, always, day});
    return {};
}

void eraseLine(Campaign& campaign, TroopId troop) {
    const Campaign before = campaign;
    for (const TroopEntry* entry : before.troopLedger().of(troop))
        campaign.erase<TroopEntry>(entry->id);
    campaign.erase<Troop>(troop);
}

} // namespace

Result<ArmyId> splitArmy(Campaign& campaign, ArmyId army, const QString& name,
                         const std::vector<std::pair<TroopId, Count>>& troops, const std::vector<HeroId>& heroes,
                         Day day) {
    if (!campaign.find(army))
        return noLongerThere();
    if (heroes.empty() && std::ranges::all_of(troops, [](const auto& share) { return share.second == 0; }))
        return fail(Text::tr("Choose who goes with the new army."));
    const Result<ArmyId> id = addArmy(campaign, name);
    WL_TRY(id);
    const Army parent = *campaign.find(army);
    Army made = *campaign.find(*id);

    made.morale = parent.morale;
    made.hidden = parent.hidden;
    made.roughStrength = parent.roughStrength;
    made.pace = parent.pace;
    WL_TRY(putArmy(campaign, made));
    WL_TRY(setFaction(campaign, *id, campaign.nameOf(factionOf(campaign, army, day)), always));
    WL_TRY(setHome(campaign, *id, homeOf(campaign, army, day), always));
    WL_TRY(placeBeside(campaign, *id, army, day));
    const Count mouths = dailyFoodOf(campaign, army, day).scaled();
    for (const auto& [troop, count] : troops) {
        if (!campaign.find(troop) || campaign.find(troop)->army != army)
            return noLongerThere();
        if (count != 0)
            WL_TRY(transfer(campaign, {troop, count, day}, *id));
    }
    for (const HeroId member : heroes) {
        if (!campaign.find(member))
            return noLongerThere();
        WL_TRY(reassignHero(campaign, member, *id, day));
    }
    WL_TRY(shareFood(campaign, army, *id, dailyFoodOf(campaign, *id, day).scaled(), mouths, day));
    return id;
}

Status mergeArmies(Campaign& campaign, ArmyId kept, ArmyId absorbed, Day day) {
    if (!campaign.find(kept) || !campaign.find(absorbed))
        return noLongerThere();
    if (kept == absorbed)
        return fail(Text::tr("Choose two different armies."));
    WL_TRY(validateDay(day));
    if (isInBattle(campaign, absorbed, BattleStatus::UnderWay))
        return fail(fill(Text::tr("%1 is in a battle. Apply its aftermath first."), campaign.nameOf(absorbed)));
    WL_TRY(shareFood(campaign, absorbed, kept, 1, 1, day));
    const qint64 sequence = campaign.nextSequence();
    for (Troop line : linesOf(campaign, absorbed)) {
        if (line.mergedInto)
            continue;
        const auto entries = entriesOf(campaign, line.id);
        if (line.retired && countOn(campaign, line.id, day) == 0 && (entries.empty() || entries.back()->day <= day))
            continue;
        const Result<TroopId> into = lineLike(campaign, kept, line, day);
        WL_TRY(into);
        line.retired = true;
        line.mergedInto = *into;
        line.mergedOn = day;
        line.sequence = sequence;
        campaign.put(line);
        settleLedger(campaign, line.id);
    }
    for (const Hero& hero : heroesOn(campaign, absorbed, day))
        WL_TRY(reassignHero(campaign, hero.id, kept, day));
    for (const Hero& hero : heroesOn(campaign, absorbed, latestDay))
        WL_TRY(reassignHero(campaign, hero.id, kept, std::max(day, campaign.today())));
    return retireArmy(campaign, absorbed, day, kept);
}

bool hasPast(const Campaign& campaign, TroopId troop) {
    const auto isPast = [&](const TroopEntry* entry) { return entry->day < campaign.today(); };
    const auto wasPaid = [&](const Rate& rate) { return rate.troop == troop && rate.day < campaign.today(); };
    return std::ranges::any_of(campaign.troopLedger().of(troop), isPast) &&
           (std::ranges::any_of(campaign.table<Rate>(), wasPaid) ||
            wasInTheField(campaign, campaign.find(troop)->army));
}

bool hasHistory(const Campaign& campaign, TroopId troop) {
    const Troop* line = campaign.find(troop);
    if (!line)
        return false;
    const auto isHistory = [](const TroopEntry* entry) { return entry->kind != TroopChange::Mustered; };
    return std::ranges::any_of(campaign.troopLedger().of(troop), isHistory) || hasPast(campaign, troop) ||
           std::ranges::count(campaign.troops(), troop, &Troop::mergedInto) > 0 ||
           isInBattle(campaign, line->army, BattleStatus::UnderWay);
}

bool hasHistory(const Campaign& campaign, ArmyId army) {
    const auto hasFought = [army](const BattleRecord& battle) {
        return battle.status != BattleStatus::Planned && battle.sideOf(army);
    };
    const auto hasEaten = [army](const AccountEntry& entry) {
        return entry.kind != EntryKind::Counted && (entry.fromArmy == army || entry.toArmy == army);
    };
    return wasInTheField(campaign, army) || std::ranges::any_of(campaign.battles(), hasFought) ||
           std::ranges::any_of(campaign.table<AccountEntry>(), hasEaten) ||
           std::ranges::any_of(campaign.troops().of(army),
                               [&](const Troop* troop) { return hasHistory(campaign, troop->id); });
}

Status removeTroop(Campaign& campaign, TroopId troop) {
    if (!campaign.find(troop))
        return noLongerThere();
    if (!hasHistory(campaign, troop)) {
        eraseLine(campaign, troop);
        dropOrphans(campaign);
        pruneDrafts(campaign);
        return {};
    }
    Troop line = *campaign.find(troop);
    if (isInBattle(campaign, line.army, BattleStatus::UnderWay))
        return fail(fill(Text::tr("%1 is in a battle. Apply its aftermath first."), campaign.nameOf(line.army)));
    if (const Count left = countOn(campaign, troop, campaign.today()); left > 0) {
        campaign.put(TroopEntry{{}, troop, campaign.today(), campaign.nextSequence(), TroopChange::Disbanded, -left});
        settleLedger(campaign, troop);
    }
    line.retired = true;
    campaign.put(line);
    return {};
}

Status removeArmy(Campaign& campaign, ArmyId army) {
    if (!campaign.find(army))
        return noLongerThere();
    if (hasHistory(campaign, army))
        return retireArmy(campaign, army, campaign.today());
    const Campaign before = campaign;
    for (const Troop* troop : before.troops().of(army))
        eraseLine(campaign, troop->id);
    for (const March* march : before.marches().of(army))
        campaign.erase<March>(march->id);
    for (const Hero* member : before.heroes().of(army)) {
        Hero hero = *member;
        hero.army = {};
        campaign.put(hero);
    }
    campaign.erase<Army>(army);
    dropOrphans(campaign);
    for (const Allegiance* allegiance : before.table<Allegiance>().of(army))
        dropIfUnused(campaign, allegiance->faction);
    pruneDrafts(campaign);
    return {};
}

} // namespace warledger
