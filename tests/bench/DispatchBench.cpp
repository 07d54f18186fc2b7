// How long a day's turn of a war by post takes: see docs/performance.md.
// With a file as its argument, it leaves a war of eight commanders there to referee, and measures nothing.

#include "core/report/DispatchReport.h"
#include "core/report/Export.h"
#include "core/storage/CampaignFile.h"
#include "tests/core/report/PostalWar.h"
#include "tests/core/report/WideWorld.h"

#include <QElapsedTimer>
#include <QGuiApplication>
#include <QTemporaryDir>

#include <cstdio>

using namespace warledger;
using namespace warledger::test;

namespace {

/// In milliseconds, for advancing a day and making and storing every dispatch.
qint64 measureTurn(int across, int down, int armies, int commanders) {
    PostalWar world(across, down, armies, commanders, 1);
    for (Day day = 7; day < 365; day += 7) {
        world.runUntil(day, 20, commanders / 10);
        const PlaceId place = world.any(world.places);
        must(setHolder(world.war, place, world.any(world.factions), day));
    }
    const QTemporaryDir folder;
    const auto file = must(CampaignFile::create(folder.filePath("war.warledger"), world.war));
    Document& document = file->document();
    std::vector<DispatchView> dispatches;
    std::vector<qint64> times;
    for (int turn = 0; turn < 4; ++turn) {
        QElapsedTimer clock;
        clock.start();
        must(document.change({}, [](Campaign& war) { return advanceTo(war, war.today() + 1); }));
        dispatches.clear();
        for (const HeroId hero : world.commanders)
            dispatches.push_back(dispatchFor(document.campaign(), hero));
        must(document.change({}, [&](Campaign& war) -> Status {
            for (const DispatchView& dispatch : dispatches)
                WL_TRY(markAsSent(war, dispatch));
            return {};
        }));
        times.push_back(clock.elapsed());
    }
    QElapsedTimer clock;
    clock.start();
    for (const DispatchView& dispatch : dispatches)
        imageOf(*dispatchFigure(dispatch, {}), chatPictureWidth);
    const qint64 slowest = std::ranges::max(times);
    std::printf(
        "%3d commanders, %3d armies, %3d places: %5lld ms for the slowest of four turns, and %4lld ms for the maps\n",
        commanders, armies, across * down, slowest, clock.elapsed());
    return slowest;
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    if (argc > 1) {
        PostalWar world(6, 4, 10, 8, 1);
        must(setMap(world.war, pictureOfLand({1'800, 1'200})));
        return CampaignFile::create(QGuiApplication::arguments().at(1), world.war) ? 0 : 1;
    }
    const qint64 small = measureTurn(10, 5, 30, 40 / 2);
    const qint64 large = measureTurn(25, 20, 300, 40);
    std::printf("A dispatch costs %.1f times as much in a war of ten times the size\n",
                static_cast<double>(large) / 2 / static_cast<double>(small));
    return 0;
}
