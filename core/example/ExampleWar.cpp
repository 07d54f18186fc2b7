#include "core/example/ExampleWar.h"

#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/Sieges.h"

namespace warledger {
namespace {

class Quartermaster {
public:
    explicit Quartermaster(Campaign& war) : m_war(war) {}

    Status run() {
        const Result<FactionId> towns = factionNamed(m_war, "The Lake Towns");
        const Result<FactionId> north = factionNamed(m_war, "The Northern Host");
        WL_TRY(towns);
        WL_TRY(north);
        m_towns = *towns;
        m_north = *north;
        WL_TRY(survey());
        WL_TRY(march());
        WL_TRY(provision());
        WL_TRY(pay());
        WL_TRY(putSiege(m_war, {{}, place("Harrowmere"), 47, m_north, m_towns}));
        m_war.put(Sighting{{}, army("The Rime Court"), 33, place("Rimegate")});
        m_war.put(Reminder{.day = 56, .text = "The coast towns answer the Marshal's letter"});
        m_war.put(
            Reminder{.day = 55, .text = "New moon: the reeve shows his lantern", .repeat = Repeat::Days, .every = 28});
        return {};
    }

private:
    PlaceId place(const QString& name) const { return findPlace(m_war, name); }
    ArmyId army(const QString& name) const { return armyNamed(m_war, name)->id; }

    /// The bends are in the pixels of the map's picture.
    Status join(const QString& one, const QString& other, const QString& kind, std::vector<MapPoint> bends) {
        for (MapPoint& bend : bends)
            bend = {bend.x / 1600, bend.y / 1000};
        WL_TRY(putRoute(m_war,
                        {{}, place(one), place(other), {}, {}, findRouteKind(m_war, kind).value(), std::move(bends)}));
        return {};
    }

    Status layRoads() {
        WL_TRY(join("Rimegate", "Otter Ford", "Road", {{456, 254}, {470, 300}, {511, 346}, {537, 381}}));
        WL_TRY(join("Otter Ford", "Barrow Field", "Road", {{627, 396}, {720, 385}, {785, 343}}));
        WL_TRY(join("Barrow Field", "Antler Camp", "Trail", {{940, 279}, {1020, 250}, {1079, 195}}));
        WL_TRY(join("Otter Ford", "Greywatch", "Road", {{469, 403}, {410, 430}, {327, 450}}));
        WL_TRY(join("Greywatch", "Harrowmere", "Road", {{329, 551}, {420, 600}, {513, 648}, {600, 720}, {677, 727}}));
        WL_TRY(join("Harrowmere", "Stonebridge", "Road", {{860, 742}, {960, 765}, {1066, 768}}));
        WL_TRY(join("Stonebridge", "Lonely Wood", "Road", {{1198, 674}, {1250, 610}, {1246, 522}}));
        WL_TRY(join("Lonely Wood", "Barrow Field", "Road", {{1174, 422}, {1090, 400}, {995, 354}}));
        return join(
            "Otter Ford", "Stonebridge", "River",
            {{576, 439}, {600, 480}, {637, 515}, {700, 540}, {1020, 590}, {1069, 633}, {1110, 650}, {1146, 698}});
    }

    Status survey() {
        WL_TRY(setScale(m_war, {0, 0}, {1, 0}, 1000.0 / 1600, Decimal::whole(120)));
        WL_TRY(layRoads());
        for (const char* name : {"Harrowmere", "Greywatch", "Lonely Wood", "Rimegate", "Tarn Keep"})
            WL_TRY(setWalls(m_war, place(name), true, always));
        for (const auto& [name, home] : {std::pair("Lonely Wood", "Lonely Wood"),
                                         {"Harrowmere Guard", "Harrowmere"},
                                         {"Stonebridge Riders", "Stonebridge"},
                                         {"Bear and Wolf tribes", "Antler Camp"}})
            WL_TRY(setHome(m_war, army(name), place(home), always));
        for (const char* name : {"Harrowmere", "Greywatch", "Lonely Wood", "Stonebridge", "Otter Ford", "Tarn Keep"})
            WL_TRY(setHolder(m_war, place(name), m_towns, 1));
        for (const char* name : {"Rimegate", "Antler Camp"})
            WL_TRY(setHolder(m_war, place(name), m_north, 1));
        const Campaign told = m_war;
        for (const BattleRecord& battle : told.battles()) {
            if (battle.winner() == FirstSide)
                WL_TRY(setHolder(m_war, battle.place, m_north, battle.day, battle.id));
        }
        return {};
    }

    /// An order in place of the army's being put there on the day of its arrival.
    Status order(const QString& name, Day departs, const QString& goal, std::optional<Day> arrives = {}) {
        const ArmyPositions positions(m_war);
        const ArmyId who = army(name);
        const Result<MarchPlan> plan = planMarch(positions, who, departs, {place(goal)}, paceOf(m_war, who));
        WL_TRY(plan);
        const auto stops = arrivingOn(plan->stops, departs, arrives.value_or(plan->stops.back().day));
        WL_TRY(stops);
        for (const March* placing : positions.campaign().marches().of(who)) {
            if (placing->day > departs && placing->day <= stops->back().day)
                m_war.erase<March>(placing->id);
        }
        WL_TRY(orderMarch(m_war, {{}, who, departs, *stops}));
        return {};
    }

    Status march() {
        Army court = *m_war.find(army("The Rime Court"));
        court.pace = Decimal::whole(10);
        m_war.put(court);
        WL_TRY(order("Elk tribe", 6, "Rimegate", 8));
        WL_TRY(order("Elk tribe", 14, "Greywatch", 17));
        WL_TRY(order("Elk tribe", 44, "Harrowmere", 47));
        WL_TRY(order("Bear and Wolf tribes", 49, "Lonely Wood", 51));
        return order("The Rime Court", 50, "Harrowmere");
    }

    Status deal(EntryKind kind, int amount, const Account& from, const Account& to, Day day, const QString& note = {}) {
        WL_TRY(enterDealing(m_war, {kind, Decimal::whole(amount), from, to, day, note}));
        return {};
    }
    Status rate(RateKind kind, const QString& where, int amount, int period, Day day) {
        return setRate(m_war, {{}, kind, day, {}, place(where), {}, Decimal::whole(amount), period});
    }
    Status rateOfLines(RateKind kind, const std::map<QString, int>& amounts, int period) {
        const Campaign mustered = m_war;
        for (const Troop& troop : mustered.troops()) {
            if (amounts.contains(troop.name))
                WL_TRY(setRate(m_war, {{}, kind, 1, troop.id, {}, {}, Decimal::whole(amounts.at(troop.name)), period}));
        }
        return {};
    }

    Status provision() {
        WL_TRY(rateOfLines(RateKind::Ration, {{"Barrow dead", 0}, {"Frost giants", 8}, {"Lancers", 2}}, 1));
        const Account town{.place = place("Harrowmere")};
        const Account elk{.army = army("Elk tribe")};
        WL_TRY(rate(RateKind::Mouths, "Harrowmere", 300, 1, 41));
        WL_TRY(rate(RateKind::Harvest, "Harrowmere", 350, 1, 41));
        WL_TRY(deal(EntryKind::Counted, 9'000, {}, town, 41, "The granary, after Stonebridge burned"));
        WL_TRY(deal(EntryKind::Resupply, 2'000, {}, town, 45, "Barges from the coast"));
        WL_TRY(deal(EntryKind::Counted, 1'200, {}, {.army = army("Harrowmere Guard")}, 41));
        WL_TRY(deal(EntryKind::Counted, 1'500, {}, {.army = army("Lonely Wood")}, 41));
        WL_TRY(deal(EntryKind::Plunder, 3'000, {}, elk, 39, "The mills of Stonebridge"));
        WL_TRY(deal(EntryKind::Forage, 400, {}, elk, 49, "The lake farms"));
        WL_TRY(deal(EntryKind::Counted, 480, {}, {.army = army("Bear and Wolf tribes")}, 49));
        return deal(EntryKind::Counted, 1'600, {}, {.army = army("The Rime Court")}, 50);
    }

    Status pay() {
        const Account towns{.faction = m_towns};
        const Account north{.faction = m_north};
        WL_TRY(deal(EntryKind::Counted, 1'500, {}, towns, 1, "The war chest"));
        WL_TRY(deal(EntryKind::Counted, 600, {}, north, 1));
        WL_TRY(rateOfLines(RateKind::Wage,
                           {{"Spearmen", 3}, {"Longbowmen", 6}, {"Lancers", 12}, {"Housecarls", 9}, {"Raiders", 1}},
                           30));
        WL_TRY(rate(RateKind::Income, "Harrowmere", 450, 30, 1));
        WL_TRY(rate(RateKind::Income, "Stonebridge", 150, 30, 1));
        WL_TRY(rate(RateKind::Income, "Greywatch", 60, 30, 1));
        WL_TRY(deal(EntryKind::Recruiting, 150, towns, {}, 31, "Spearmen from the coast"));
        return deal(EntryKind::Loot, 300, towns, north, 39, "The toll house at Stonebridge");
    }

    Campaign& m_war;
    FactionId m_towns;
    FactionId m_north;
};

} // namespace

Status addWarBetweenBattles(Campaign& example) {
    return Quartermaster(example).run();
}

} // namespace warledger
