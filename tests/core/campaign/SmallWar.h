#pragma once

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/Sieges.h"
#include "tests/support/Support.h"
#include "tests/support/WarSupport.h"

namespace warledger::test {

/// Keep, Ford and Camp lie in a line, 24 miles apart. The Crown's 100 guards hold the Keep, its 20 riders stand at the
/// Ford, and the Horde's 200 orcs hold the Camp.
struct SmallWar {
    Campaign war;
    PlaceId keep = war.put(Place{.name = "Keep", .onMap = true, .x = 0.1, .y = 0.5});
    PlaceId ford = war.put(Place{.name = "Ford", .onMap = true, .x = 0.5, .y = 0.5});
    PlaceId camp = war.put(Place{.name = "Camp", .onMap = true, .x = 0.9, .y = 0.5});
    ArmyId guard = muster("Guard", "Crown", "100 guards", keep);
    ArmyId riders = muster("Riders", "Crown", "20 riders", ford);
    ArmyId orcs = muster("Orcs", "Horde", "200 orcs", camp);
    FactionId crown = must(factionNamed(war, "Crown"));
    FactionId horde = must(factionNamed(war, "Horde"));

    SmallWar() {
        must(setScale(war, {0, 0}, {1, 0}, 1, Decimal::whole(60)));
        must(setWalls(war, keep, true, always));
        must(putRoute(war, {{}, keep, ford}));
        must(putRoute(war, {{}, ford, camp}));
        must(setHolder(war, keep, crown, 1));
        must(setHolder(war, camp, horde, 1));
    }

    ArmyId muster(const QString& name, const QString& faction, const QString& troops, PlaceId place) {
        const ArmyId army = musterArmy(war, name, {troops});
        must(setFaction(war, army, faction, always));
        must(moveArmy(war, army, place, 1));
        return army;
    }
    /// A battle that the first army wins, recorded by its result. The loser loses a quarter of its soldiers.
    BattleId fight(ArmyId winner, ArmyId loser, PlaceId place, const std::function<void(Aftermath&)>& edit = {}) {
        const QString name = "Battle " + QString::number(war.battles().size() + 1);
        const BattleId id =
            must(planBattle(war, newSetup(war, name, systems().front(), {std::vector{winner}, {loser}}, war.today()),
                            war.today(), place));
        Aftermath result = proposeResult(war, id, {Fate::Held, Fate::Routed});
        for (TroopAftermath& line : result.troops)
            line.losses = {.dead = line.troop.side == SecondSide ? line.troop.count / 4 : 0};
        if (edit)
            edit(result);
        must(applyResult(war, result));
        return id;
    }
    template <class Key, class Edit>
    void change(Key id, const Edit& edit) {
        auto row = *war.find(id);
        edit(row);
        war.put(row);
    }
    TroopId lineOf(ArmyId army) const { return war.troops().of(army).front()->id; }
    Result<OrderId> march(ArmyId army, Day day, const std::vector<PlaceId>& places, bool turns = false) {
        return planMarch(ArmyPositions(war), army, day, places, paceOf(war, army)).and_then([&](const MarchPlan& plan) {
            return orderMarch(war, {{}, army, day, plan.stops}, turns);
        });
    }
    Result<AccountEntryId> deal(EntryKind kind, int amount, const Account& from, const Account& to, Day day) {
        return enterDealing(war, {kind, Decimal::whole(amount), from, to, day});
    }
    void count(const Account& account, int amount, Day day = 1) {
        must(deal(EntryKind::Counted, amount, {}, account, day));
    }
    void rate(RateKind kind, PlaceId place, int amount, int period = 1, Day day = 1) {
        must(setRate(war, {{}, kind, day, {}, place, {}, Decimal::whole(amount), period}));
    }
    void wage(ArmyId army, int amount, int period, Day day = 1) {
        must(setRate(war, {{}, RateKind::Wage, day, lineOf(army), {}, {}, Decimal::whole(amount), period}));
    }

    QString where(ArmyId army, Day day) const { return describe(war, ArmyPositions(war).positionOn(army, day)); }
    std::optional<Outlook> outlook(const Account& account, Day day) const {
        const ArmyPositions positions(war);
        return SupplyAccounts(positions).outlookOn(account, day);
    }
    QString held(const Account& account, Day day) const { return outlook(account, day).value().held.toString(); }
    /// "3 Orcs: arrival at Ford"
    QStringList due(Day until) const {
        QStringList lines;
        for (const Due& one : dueBy(war, until))
            lines << QString::number(one.day) + ' ' + one.text;
        return lines;
    }
};

} // namespace warledger::test
