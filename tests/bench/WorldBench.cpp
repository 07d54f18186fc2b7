// What ten times the world costs, to bring in and to keep supplied. See docs/performance.md.

#include "core/base/Text.h"
#include "core/campaign/Document.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Due.h"
#include "core/exchange/world/World.h"
#include "tests/support/Support.h"

#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>

#include <cstdio>
#include <ctime>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr int townsInState = 100;
constexpr int townsInRow = 10;

/// Each state is a block of ten rows of towns, with a road along each row, a trail across them and 20 regiments.
QByteArray exportOf(int stateCount) {
    QJsonArray burgs{0};
    QJsonArray states{QJsonObject{{"i", 0}}};
    QJsonArray routes;
    const auto pointOf = [](int town, int step) {
        return QJsonArray{town % townsInRow * 40 + step * 10, town / townsInRow * 8 + step % 2, town * 4 + step};
    };
    QJsonArray trail;
    for (int state = 1; state <= stateCount; ++state) {
        QJsonArray regiments;
        QJsonArray road;
        for (int town = (state - 1) * townsInState; town < state * townsInState; ++town) {
            const QJsonArray at = pointOf(town, 0);
            burgs << QJsonObject{{"i", town + 1},
                                 {"name", fill("Town %1", town % 700)},
                                 {"x", at[0]},
                                 {"y", at[1]},
                                 {"cell", at[2]},
                                 {"state", state},
                                 {"walls", town % 4 == 0},
                                 {"population", town % 9}};
            for (int step = 0; step < 4; ++step)
                road << pointOf(town, step);
            if (town % townsInRow == townsInRow - 1) {
                routes << QJsonObject{{"group", "roads"}, {"points", std::exchange(road, {})}};
                trail << pointOf(town - 5, 2);
            }
            if (town % 5 == 0)
                regiments << QJsonObject{{"name", fill("Regiment %1", regiments.size())},
                                         {"x", at[0]},
                                         {"y", at[1]},
                                         {"u", QJsonObject{{"infantry", 900}, {"archers", 300}, {"cavalry", 50}}}};
        }
        states << QJsonObject{
            {"i", state}, {"name", fill("State %1", state)}, {"military", regiments}, {"diplomacy", QJsonArray{"x"}}};
    }
    routes << QJsonObject{{"group", "trails"}, {"points", trail}};
    return QJsonDocument(QJsonObject{{"info", QJsonObject{{"width", 400}, {"height", 4'000}}},
                                     {"settings", QJsonObject{{"distanceScale", 1}}},
                                     {"pack", QJsonObject{{"burgs", burgs}, {"states", states}, {"routes", routes}}}})
        .toJson(QJsonDocument::Compact);
}

double leastMilliseconds(const std::function<void()>& work) {
    double least = std::numeric_limits<double>::infinity();
    for (int repeat = 0; repeat < 3; ++repeat) {
        const std::clock_t start = std::clock();
        work();
        least = std::min(least, static_cast<double>(std::clock() - start) * 1000 / CLOCKS_PER_SEC);
    }
    return least;
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    std::array<double, 2> bringing{};
    std::array<double, 2> supplying{};
    for (std::size_t size = 0; const int states : {5, 50}) {
        const QByteArray json = exportOf(states);
        Campaign war;
        bringing[size] = leastMilliseconds([&] {
            const std::vector worlds{must(readWorld(json))};
            const auto document = Document::inMemory({});
            must(document->make({}, [&](Campaign& campaign) {
                return addWorlds(campaign, worlds, {.picture = "unread", .pictureSize = {400, 4'000}});
            }));
            war = document->campaign();
        });
        // Each army draws on the next one's town, which is on its own road or the next.
        std::optional<ArmyId> previous;
        for (const auto& [army, place] : armyPlacesOn(war, 1)) {
            if (const std::optional<ArmyId> supplied = std::exchange(previous, army))
                must(orderSupply(war, {{}, *supplied, 1, place}));
        }
        supplying[size++] = leastMilliseconds([&] { SupplyAccounts(ArmyPositions(war)).accounts(); });
    }
    std::printf(
        "From 500 places and 100 armies to 5,000 and 1,000:\n  read, added and validated: %.0f to %.0f ms, %.1f x\n"
        "  a standing order for each army: %.1f to %.1f ms, %.1f x\n",
        bringing[0], bringing[1], bringing[1] / bringing[0], supplying[0], supplying[1], supplying[1] / supplying[0]);
    return 0;
}
