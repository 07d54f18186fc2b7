// The half of Rosters.h that splits, merges and removes.

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Upkeep.h"

namespace warledger {
namespace {

std::vector<Troop> linesOf(const Campaign& campaign, ArmyId army) {
    std::vector<Troop> lines;
    for (const Troop* troop : campaign.troops().of(army))
        lines.push_back(*troop);
    return lines;
}

Status reassignHero(Campaign& campaign, HeroId id, ArmyId to, Day day) {
    Hero hero = heroOn(campaign, id, std::max(day, campaign.find(id)->joined.value_or(day)));
    hero.army = to;
    return putHero(campaign, hero, std::max(day, hero.joined.value_or(day)));
}

/// A new army stands where its parent does on that day. On the road, it has come the same way and marches on with it.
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
            campaign.put(MarchOrder{{}, army, order->day, order->stops, order->early});
    }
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
    made.faction = parent.faction;
    made.morale = parent.morale;
    made.hidden = parent.hidden;
    made.roughStrength = parent.roughStrength;
    made.pace = parent.pace;
    made.home = parent.home;
    // An army that holds places or coin by itself is a faction, which its detachment belongs to.
    if (factionOf(campaign, army))
        made.faction = factionNameOf(parent);
    campaign.put(made);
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
    Army army = *campaign.find(absorbed);
    army.retired = true;
    army.retiredOn = day;
    campaign.put(army);
    return {};
}

bool hasHistory(const Campaign& campaign, TroopId troop) {
    const Troop* line = campaign.find(troop);
    if (!line)
        return false;
    const auto isHistory = [](const TroopEntry* entry) { return entry->kind != TroopChange::Mustered; };
    const auto wasPaid = [&](const Rate& rate) { return rate.troop == troop && rate.day < campaign.today(); };
    return std::ranges::any_of(campaign.troopLedger().of(troop), isHistory) ||
           std::ranges::any_of(campaign.table<Rate>(), wasPaid) ||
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
    return std::ranges::any_of(campaign.battles(), hasFought) ||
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
    if (hasHistory(campaign, army)) {
        Army retired = *campaign.find(army);
        retired.retired = true;
        retired.retiredOn = campaign.today();
        campaign.put(retired);
        return {};
    }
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
    pruneDrafts(campaign);
    return {};
}

} // namespace warledger
