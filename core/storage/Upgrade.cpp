#include "core/storage/Upgrade.h"

#include "core/base/Codec.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Players.h"
#include "core/storage/Sql.h"
#include <QJsonArray>

namespace warledger {

namespace {

/// Calls `take` with each row of the table, and then removes those keys from the row.
void takeKeys(QJsonObject& tables, const QString& table, const QStringList& keys,
              const std::function<void(const codec::Node&, qint64 id)>& take) {
    QJsonArray rows;
    for (const codec::Node& row : codec::Node(tables, "tables").required(table).items()) {
        take(row, row.required("id").toInteger(1, codec::largestInteger));
        QJsonObject rest = row.value().toObject();
        for (const QString& key : keys)
            rest.remove(key);
        rows.append(rest);
    }
    tables[table] = rows;
}

/// Format 1 gave a retirement no date, and the army left after the last thing that it did.
Day dayOfLeaving(const Campaign& campaign, ArmyId army) {
    Day last = earliestDay;
    for (const March* placing : campaign.marches().of(army))
        last = std::max(last, placing->day);
    for (const MarchOrder* order : campaign.table<MarchOrder>().of(army))
        last = std::max(last, order->day);
    for (const BattleRecord& battle : campaign.battles()) {
        if (battle.status != BattleStatus::Planned && battle.sideOf(army))
            last = std::max(last, battle.day);
    }
    for (const Troop* troop : campaign.troops().of(army)) {
        for (const TroopEntry* entry : campaign.troopLedger().of(troop->id)) {
            if (!troop->mergedInto || entry->day <= troop->mergedOn)
                last = std::max(last, entry->day);
        }
    }
    return last < campaign.today() ? last + 1 : campaign.today();
}

/// An army that was retired without a date never ate. Where stores were kept before it left, that is written down.
Status keepUnfed(Campaign& campaign, ArmyId army, Day leaves) {
    const Campaign before = campaign;
    const auto opensStores = [leaves](const Rate& rate) { return rate.kind == RateKind::Harvest && rate.day < leaves; };
    const auto movesFood = [leaves](const AccountEntry& entry) { return !entry.isCoin() && entry.day < leaves; };
    if (std::ranges::none_of(before.table<Rate>(), opensStores) &&
        std::ranges::none_of(before.table<AccountEntry>(), movesFood))
        return {};
    for (const Troop* troop : before.troops().of(army)) {
        if (rateOn(before, {.kind = RateKind::Ration, .day = leaves, .troop = troop->id}))
            continue;
        WL_TRY(setRate(campaign, {.kind = RateKind::Ration, .day = always, .troop = troop->id}));
        WL_TRY(setRate(campaign, {{}, RateKind::Ration, leaves, troop->id, {}, {}, Decimal::whole(1)}));
    }
    return {};
}

ArmyId armyThatTookIn(const Campaign& campaign, ArmyId army, Day day) {
    for (const Troop* troop : campaign.troops().of(army)) {
        if (const Troop* into = campaign.find(troop->mergedInto); into && troop->mergedOn == day)
            return into->army;
    }
    return {};
}

/// Any later status used to bring a dead hero back. Now it has to say so.
void markRaisings(Campaign& campaign) {
    const Campaign before = campaign;
    for (const Hero& hero : before.heroes()) {
        HeroStatus status = HeroStatus::Active;
        for (const HeroEntry* entry : entriesOf(before, hero.id)) {
            const HeroStatus then = entry->status.value_or(status);
            if (entry->statusAfter(std::exchange(status, then)) != then) {
                HeroEntry raising = *entry;
                raising.kind = HeroChange::Raised;
                campaign.put(raising);
            }
        }
    }
}

} // namespace

std::optional<UndatedFacts> takeUndatedFacts(sql::Database& database) {
    if (database.value("SELECT count(*) FROM sqlite_temp_schema WHERE name = 'oldArmies'").toInt() == 0)
        return std::nullopt;
    UndatedFacts facts;
    for (sql::Statement rows = database.run("SELECT id, faction, retired, retiredOn, home FROM oldArmies");
         rows.next();) {
        const ArmyId id{rows[0].toLongLong()};
        facts.armies[id] = {id,
                            rows[1].toString(),
                            rows[2].toBool(),
                            rows[3].isNull() ? std::nullopt : std::optional(rows[3].toInt()),
                            {rows[4].toLongLong()}};
    }
    for (sql::Statement rows = database.run("SELECT id FROM oldPlaces WHERE walls ORDER BY id"); rows.next();)
        facts.walled.push_back({rows[0].toLongLong()});
    database.runScript("DROP TABLE oldArmies;\nDROP TABLE oldPlaces;\n");
    return facts;
}

UndatedFacts takeUndatedFacts(QJsonObject& tables) {
    UndatedFacts facts;
    takeKeys(tables, "armies", {"faction", "retired", "retiredOn", "home"}, [&](const codec::Node& row, qint64 id) {
        UndatedFacts::OfArmy& army = facts.armies[{id}] = {{id}};
        if (!row["faction"].isAbsent())
            army.faction = row["faction"].toString();
        army.retired = !row["retired"].isAbsent() && row["retired"].toBool();
        if (!row["retiredOn"].isAbsent())
            army.retiredOn = row["retiredOn"].toInt(earliestDay, latestDay);
        if (!row["home"].isAbsent())
            army.home.value = row["home"].toInteger(0, codec::largestInteger);
    });
    takeKeys(tables, "places", {"walls"}, [&](const codec::Node& row, qint64 id) {
        if (!row["walls"].isAbsent() && row["walls"].toBool())
            facts.walled.push_back({id});
    });
    std::ranges::sort(facts.walled);
    return facts;
}

Status upgradeToFormat3(Campaign& campaign, const UndatedFacts& facts) {
    for (const auto& [id, army] : facts.armies) {
        if (army.retired) {
            const Day day = army.retiredOn ? *army.retiredOn : dayOfLeaving(campaign, id);
            campaign.put(Retirement{{}, id, day, {}, armyThatTookIn(campaign, id, day)});
        }
        if (army.home)
            campaign.put(Home{{}, id, always, army.home});
    }
    for (const PlaceId place : facts.walled)
        campaign.put(Walls{.place = place});
    WL_TRY(validate(campaign));

    for (const auto& [id, army] : facts.armies) {
        WL_TRY(setFaction(campaign, id, army.faction, always));
        if (army.retired && !army.retiredOn)
            WL_TRY(keepUnfed(campaign, id, dayOfLeaving(campaign, id)));
    }
    const Campaign before = campaign;
    for (Rate wage : before.table<Rate>()) {
        if (wage.kind == RateKind::Wage && wage.faction == factionOf(before, before.find(wage.troop)->army, always)) {
            wage.faction = {};
            campaign.put(wage);
        }
    }
    for (HeroPast past : before.table<HeroPast>()) {
        past.retired = before.find(past.hero)->retired;
        campaign.put(past);
    }
    if (Settings settings = campaign.settings(); !campaign.table<MarchOrder>().isEmpty()) {
        settings.war.crossingsFrom = std::min(settings.today + 1, latestDay);
        campaign.put(settings);
    }
    markRaisings(campaign);
    for (const Hero& pc : servingPcs(campaign))
        WL_TRY(markAsPlayers(campaign, factionOf(campaign, pc.army, campaign.today())));
    return validate(campaign);
}

} // namespace warledger
