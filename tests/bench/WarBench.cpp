// How long the war between battles takes to work out: see docs/performance.md.

#include "core/base/Text.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/OrderLines.h"
#include "core/storage/CampaignFile.h"
#include "core/systems/Registry.h"
#include "core/view/CampaignView.h"
#include "core/view/MapView.h"
#include "tests/core/campaign/SmallWar.h"

#include <QGuiApplication>
#include <QRandomGenerator>
#include <QTemporaryDir>

#include <chrono>
#include <cstdio>
#include <ctime>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr int armyCount = 100;
constexpr int placeCount = 200;
constexpr int factionCount = 5;
constexpr Day tenYears = 3'653;

/// Every army has 5 paid troop lines and 2 wounded heroes, and each place a holder and an income. With `busy`, every
/// army also marches, is resupplied and gains recruits once in 30 days for ten years, and a place is besieged as often.
Campaign makeWar(bool busy) {
    Campaign war;
    QRandomGenerator random(1);
    Settings settings = war.settings();
    settings.recovery.hpPerDay = 1;
    war.put(settings);
    std::vector<FactionId> factions;
    for (int number = 0; number < factionCount; ++number) {
        factions.push_back(must(factionNamed(war, "Faction " + toText(number))));
        war.put(AccountEntry{.amount = Decimal::whole(500'000), .toFaction = factions.back()});
    }
    std::vector<PlaceId> places;
    for (int number = 0; number < placeCount; ++number) {
        places.push_back(
            war.put(Place{{}, "Place " + toText(number), true, random.generateDouble(), random.generateDouble()}));
        war.put(Holding{{}, places.back(), 1, factions[number % factionCount]});
        war.put(Rate{{}, RateKind::Income, 1, {}, places.back(), {}, Decimal::whole(900), 30});
        war.put(AccountEntry{.amount = Decimal::whole(50'000), .toPlace = places.back()});
    }
    for (int number = 0; number < armyCount; ++number) {
        const FactionId faction = factions[number % factionCount];
        const ArmyId army = war.put(Army{{}, "Army " + toText(number), "#2f6aa3"});
        war.put(Allegiance{{}, army, always, faction});
        std::vector<TroopId> lines;
        for (int line = 0; line < 5; ++line) {
            lines.push_back(must(addTroop(war, army, {"Line " + toText(line), 100})));
            war.put(Rate{{}, RateKind::Wage, 1, lines.back(), {}, faction, Decimal::whole(3), 30});
        }
        for (int hero = 0; hero < 2; ++hero)
            must(addHero(war, {.army = army, .name = "Hero", .stats = {.maxHp = 40}}, HeroSupplies{5}));
        war.put(March{{}, army, 1, places[number]});
        for (Day day = 1 + number % 30; day < (busy ? tenYears : 31); day += 30) {
            const PlaceId goal = places[random.bounded(placeCount)];
            war.put(MarchOrder{{}, army, day, {{places[random.bounded(placeCount)], day + 4}, {goal, day + 9}}});
            war.put(AccountEntry{
                {}, day, war.nextSequence(), EntryKind::Resupply, Decimal::whole(16'000), {}, {}, {}, army});
            war.put(TroopEntry{{}, lines[day % 5], day, war.nextSequence(), TroopChange::Reinforced, 2});
            if (number == 0)
                war.put(Siege{{}, goal, day, factions[0], factions[1], day + 20, SiegeEnd::Lifted});
        }
    }
    war.put(Reminder{{}, 1, "Market", Repeat::Days, 7});
    must(validate(war));
    return war;
}

/// In milliseconds of processor time.
template <class Work>
double medianOf(const Work& work) {
    std::array<double, 5> times{};
    for (double& time : times) {
        const std::clock_t start = std::clock();
        work();
        time = 1'000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void measure(const char* title, Campaign war, const QString& path) {
    std::printf("%s: %lld orders, %lld entries of food and coin\n", title,
                static_cast<long long>(war.table<MarchOrder>().size()),
                static_cast<long long>(war.table<AccountEntry>().size()));
    const auto print = [](const char* what, double time) { std::printf("  %-66s %8.1f ms\n", what, time); };
    std::size_t fellDue = 0;
    const auto advance = [&](Day day) {
        const auto document = std::make_unique<Document>(war, std::make_unique<MemoryStore>());
        fellDue = dueBy(war, day).size();
        must(document->change("Advance", [day](Campaign& changed) { return advanceTo(changed, day); }));
    };
    print("Advance ten years, listing all that fell due (goal: 100 ms)", medianOf([&] { advance(1 + tenYears); }));
    std::printf("  %-66s %8zu\n", "Things that fell due", fellDue);
    must(advanceTo(war, tenYears - 20));
    print("Advance one day, near the end", medianOf([&] { advance(war.today() + 1); }));
    print("The GM's situation", medianOf([&] { situationOf(war, Audience::Gm); }));
    print("The map of one day", medianOf([&] { mapViewOf(war, Audience::Gm, tenYears / 2); }));
    must(writeCampaign(path, war));
    print("Open the file", medianOf([&] { must(CampaignFile::open(path, Access::Read)); }));
}

/// Towns 15 miles apart, each joined to two neighbours by roads that bend. A tenth are walled, and five factions hold
/// them in stripes. Every army has food, and is on a march to a town some ten roads away.
Campaign makeWorld(int columns, int rows, int armies) {
    Campaign war;
    QRandomGenerator random(2);
    must(setScale(war, {0, 0}, {1, 0}, static_cast<double>(rows) / columns, Decimal::whole(qint64{15} * columns)));
    std::vector<FactionId> factions;
    for (int number = 0; number < factionCount; ++number)
        factions.push_back(must(factionNamed(war, "Faction " + toText(number))));
    const auto pointAt = [&](double column, double row) {
        return MapPoint{(column + 0.3 + 0.4 * random.generateDouble()) / columns,
                        (row + 0.3 + 0.4 * random.generateDouble()) / rows};
    };
    std::vector<PlaceId> places;
    for (int number = 0; number < columns * rows; ++number) {
        const int column = number % columns;
        const int row = number / columns;
        const MapPoint at = pointAt(column, row);
        places.push_back(war.put(Place{{}, "Place " + toText(number), true, at.x, at.y}));
        war.put(Holding{{}, places.back(), 1, factions[column / 5 % factionCount]});
        if (random.bounded(10) == 0)
            war.put(Walls{.place = places.back()});
        if (column > 0)
            must(putRoute(
                war, {.first = places[number - 1], .second = places.back(), .bends = {pointAt(column - 0.5, row)}}));
        if (row > 0)
            must(putRoute(
                war,
                {.first = places[number - columns], .second = places.back(), .bends = {pointAt(column, row - 0.5)}}));
    }
    for (int number = 0; number < armies; ++number) {
        const ArmyId army = war.put(Army{{}, "Army " + toText(number), "#2f6aa3"});
        war.put(Allegiance{{}, army, always, factions[number % factionCount]});
        must(addTroop(war, army, {"Men", 100}));
        // The first army stands in a corner, so that a march to the far one searches the whole map.
        const int start = number == 0 ? 0 : random.bounded(rows - 5) * columns + random.bounded(columns - 5);
        const int goal = start + 5 * columns + 5;
        war.put(March{{}, army, 1, places[number % 2 == 0 ? start : goal]});
        war.put(AccountEntry{.amount = Decimal::whole(3'000), .toArmy = army});
        must(sendArmy(war, army, {places[number % 2 == 0 ? goal : start]}));
    }
    must(validate(war));
    return war;
}

void measureScaling() {
    const ArmyPositions large(makeWorld(100, 50, 300));
    const ArmyPositions small(makeWorld(25, 20, 30));
    const Campaign other = makeWorld(60, 40, 150);
    std::printf(
        "At 500 places and 30 armies, at 5,000 and 300, their ratio (goal: 12 at most), and the ratio when each run "
        "follows other work\n");
    // The processor learns the branches and keeps the memory of small work that is repeated, and cannot do so for large
    // work. A GM never repeats it, so it is also timed once each, after other work has gone through the processor.
    const auto once = [&other](const ArmyPositions& at, const auto& work) {
        work(at);
        dueBy(other);
        const auto start = std::chrono::steady_clock::now();
        work(at);
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    // Each is timed ten times as often on the small world, turn about, so that both meet the same load on the machine.
    const auto compare = [&](const char* what, int repeats, const auto& work) {
        std::array<double, 2> best{1e9, 1e9};
        std::array<double, 2> bestOnce{1e9, 1e9};
        for (int turn = 0; turn < 6; ++turn) {
            const bool isLarge = turn % 2 == 1;
            const int times = repeats * (isLarge ? 1 : 10);
            best[isLarge] = std::min(best[isLarge], medianOf([&] {
                                                        for (int time = 0; time < times; ++time)
                                                            work(isLarge ? large : small);
                                                    }) / times);
            for (int time = 0; time < 5; ++time)
                bestOnce[isLarge] = std::min(bestOnce[isLarge], once(isLarge ? large : small, work));
        }
        std::printf("  %-40s %9.4f ms %9.4f ms %6.1f times %6.1f times\n", what, best[0], best[1], best[1] / best[0],
                    bestOnce[1] / bestOnce[0]);
    };
    const auto armyIn = [](const ArmyPositions& positions) { return positions.tracks().begin()->first; };
    const auto lastPlaceIn = [](const Campaign& war) {
        return findPlace(war, "Place " + toText(war.places().size() - 1));
    };
    compare("Next event", 1, [](const ArmyPositions& at) { nextEventIn(dueBy(at.campaign()), 1); });
    compare("Plan a march to the far corner", 1, [&](const ArmyPositions& at) {
        must(planMarch(at, armyIn(at), 1, {lastPlaceIn(at.campaign())}, Decimal::whole(12)));
    });
    compare("Find a refuge", 1, [&](const ArmyPositions& at) { likelyRefuge(at, armyIn(at), 2); });
    compare("The orders sheet's lines", 1, [](const ArmyPositions& at) { orderLinesOf(SupplyAccounts(at)); });
    compare("Find a place by name, and a route of it", 1'000, [&](const ArmyPositions& at) {
        routeBetween(at.campaign(), lastPlaceIn(at.campaign()), at.campaign().places().begin()->id);
    });
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    installRuleSystems();
    measureScaling();
    const QTemporaryDir folder;
    measure("100 armies with one order each", makeWar(false), folder.filePath("quiet.warledger"));
    measure("100 armies with orders every 30 days for ten years", makeWar(true), folder.filePath("busy.warledger"));
}
