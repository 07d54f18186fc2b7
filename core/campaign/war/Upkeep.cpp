#include "core/campaign/war/Upkeep.h"

#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Routes.h"

namespace warledger {
namespace {

/// Calls `keep(row)` on a copy of each row, which it may mend. The row goes if it answers false.
template <class Row, class Keep>
void revise(Campaign& campaign, const Keep& keep) {
    const Table<Row> rows = campaign.table<Row>();
    for (const Row& old : rows) {
        if (Row row = old; !keep(row))
            campaign.erase<Row>(old.id);
        else if (row != old)
            campaign.put(std::move(row));
    }
}

} // namespace

void dropOrphans(Campaign& campaign) {
    const Campaign before = campaign;
    const auto isGone = [&](auto id) { return id && !before.find(id); };
    const auto clear = [&](auto& id) {
        if (isGone(id))
            id = {};
        return true;
    };
    revise<Allegiance>(campaign, [&](const Allegiance& allegiance) { return !isGone(allegiance.army); });
    revise<Home>(campaign, [&](Home& home) { return !isGone(home.army) && clear(home.place); });
    for (const Home& home : before.table<Home>())
        dropRepeats<Home>(campaign, home.army);
    revise<CampaignCircumstance>(campaign, [&](CampaignCircumstance& circumstance) {
        std::erase_if(circumstance.places, isGone);
        return true;
    });
    revise<Walls>(campaign, [&](const Walls& walls) { return !isGone(walls.place); });
    revise<Retirement>(campaign, [&](Retirement& one) { return !isGone(one.army) && clear(one.mergedInto); });
    revise<Dismissal>(campaign, [&](Dismissal& dismissal) {
        for (std::vector<ArmyId>& side : dismissal.armies)
            std::erase_if(side, isGone);
        return !dismissal.armies[FirstSide].empty() && !dismissal.armies[SecondSide].empty();
    });
    const auto isEnd = [&](PlaceId end) { return !isGone(end) || isJunction(before, end); };
    revise<Route>(campaign, [&](const Route& route) { return isEnd(route.first) && isEnd(route.second); });
    dropLoneJunctions(campaign);
    revise<MarchOrder>(campaign, [&](MarchOrder& order) {
        const bool isHalt = order.stops.empty();
        if (isGone(order.shortOf)) {
            order.shortOf = {};
            order.early = 0;
        }
        std::erase_if(order.stops, [&](const Waypoint& stop) { return isGone(stop.place); });
        return !isGone(order.army) && isHalt == order.stops.empty() && clear(order.battle);
    });
    revise<Holding>(campaign, [&](Holding& holding) { return !isGone(holding.place) && clear(holding.battle); });
    revise<Siege>(campaign, [&](Siege& siege) { return !isGone(siege.place) && clear(siege.battle); });
    revise<Rate>(campaign, [&](const Rate& rate) { return !isGone(rate.troop) && !isGone(rate.place); });
    // The other party keeps what it gave or got.
    revise<AccountEntry>(campaign, [&](AccountEntry& entry) {
        clear(entry.fromArmy), clear(entry.toArmy), clear(entry.fromPlace), clear(entry.toPlace);
        if (entry.kind == EntryKind::Transfer && (!entry.from() || !entry.to()))
            entry.kind = entry.to() ? EntryKind::Received : EntryKind::Lost;
        return entry.from() || entry.to();
    });
    revise<SupplyOrder>(campaign, [&](SupplyOrder& order) { return !isGone(order.army) && clear(order.place); });
    for (const SupplyOrder& order : before.table<SupplyOrder>())
        dropRepeats<SupplyOrder>(campaign, order.army);
    revise<Hardship>(campaign, [&](const Hardship& hardship) { return !isGone(hardship.army); });
    revise<Sighting>(campaign, [&](const Sighting& seen) {
        return !isGone(seen.army) && !isGone(seen.place) && !isGone(seen.toldToHero);
    });
    revise<Commander>(campaign, [&](const Commander& commander) { return !isGone(commander.id); });
    revise<Letter>(campaign, [&](Letter& letter) {
        letter.lost = letter.lost || isGone(letter.interceptor);
        return !isGone(letter.sender) && !isGone(letter.recipient) && clear(letter.interceptor) &&
               clear(letter.marchTo);
    });
    revise<MissedSighting>(campaign,
                           [&](const MissedSighting& one) { return !isGone(one.observer) && !isGone(one.army); });
    revise<HeroPast>(campaign, [&](HeroPast& past) { return !isGone(past.hero) && clear(past.army); });
    revise<HeroEntry>(campaign, [&](HeroEntry& entry) { return !entry.captivity || clear(entry.captivity->place); });
}

void followBattle(Campaign& campaign, BattleId battle) {
    const Campaign before = campaign;
    const BattleRecord* record = before.find(battle);
    const auto hasWon = [&](FactionId faction) {
        return record->winner() && std::ranges::any_of(record->sides[*record->winner()].armies, [&](ArmyId army) {
                   return factionIn(before, army, *record) == faction;
               });
    };
    // While a battle is reopened, what came of it stands.
    const auto isBorneOut = [&](const auto& test) { return record && (!record->isDecided() || test()); };
    revise<MarchOrder>(campaign, [&](MarchOrder& order) {
        if (order.battle != battle)
            return true;
        if (!isBorneOut([&] { return record->sideOf(order.army) && record->sideOf(order.army) != record->winner(); }))
            return false;
        for (Waypoint& stop : order.stops)
            stop.day += record->day - order.day;
        order.day = record->day;
        return true;
    });
    revise<Holding>(campaign, [&](Holding& holding) {
        if (holding.battle == battle && record)
            holding.day = record->day;
        return holding.battle != battle || isBorneOut([&] { return hasWon(holding.faction); });
    });
    revise<Siege>(campaign, [&](Siege& siege) {
        if (siege.battle != battle)
            return true;
        if (isBorneOut([&] { return hasWon(siege.besieger) == (siege.outcome <= SiegeEnd::Surrender); }) &&
            record->day >= siege.day)
            siege.ends = record->day;
        else
            siege = {siege.id, siege.place, siege.day, siege.besieger, siege.defender};
        return true;
    });
}

} // namespace warledger
