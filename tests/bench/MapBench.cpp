// How long a step on the war map takes in the window: see docs/performance.md.
// With a folder as its argument, it leaves wars of several sizes there to look at, and measures nothing.

#include "core/exchange/sheets/SheetInput.h"
#include "core/storage/CampaignFile.h"
#include "tests/core/report/WideWorld.h"
#include "tests/ui/support/Desk.h"
#include "ui/campaign/MapCanvas.h"
#include "ui/campaign/MapTab.h"

#include <QApplication>
#include <QSlider>
#include <QTabWidget>

#include <cstdio>
#include <ctime>

using namespace warledger;
using namespace warledger::test;

namespace {

Campaign withPicture(Campaign war) {
    must(setMap(war, pictureOfLand({4'000, 2'500})));
    return war;
}

struct Timing {
    const char* what;
    double median; ///< in milliseconds of processor time
    double slowest;
};

Timing measure(const char* what, int steps, const std::function<void(int)>& step) {
    std::vector<double> times;
    for (int at = 0; at < steps; ++at) {
        const std::clock_t start = std::clock();
        step(at);
        settle();
        times.push_back(1'000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::ranges::sort(times);
    return {what, times[times.size() / 2], times.back()};
}

/// Each step includes its repaint.
std::vector<Timing> measureWar(int places, int armies) {
    Campaign war = withPicture(wideWorld(places, armies));
    // With a secret, every name that the players get has to be searched for it.
    Army secret = *war.find(musterArmy(war, "Night Riders", {"50 riders"}));
    secret.hidden = true;
    war.put(secret);
    const Desk desk(war);
    desk.workspace().showSection(Section::Campaign);
    auto* tabs = desk.find<QTabWidget>("campaignTabs");
    tabs->setCurrentIndex(1);
    settle();
    auto* map = desk.find<MapCanvas>("warMap");
    auto* slider = desk.find<QSlider>("mapSlider");
    const auto slide = [&](int step) { slider->setValue(3 + step); };
    const auto pan = [&](int step) { QTest::keyClick(map, step < 12 ? Qt::Key_Right : Qt::Key_Left); };
    const auto advance = [&](int) { desk.click("nextEvent"); };
    std::vector<Timing> timings;
    timings.push_back(
        measure("Zoom in from the whole map, and out", 24, [&](int step) { map->zoomBy(step < 12 ? 1.25 : 0.8); }));
    timings.push_back(measure("Slider, on the whole map", 24, slide));
    map->zoomBy(1.5);
    timings.push_back(measure("Pan, zoomed in 1.5 times", 24, pan));
    map->zoomBy(4);
    timings.push_back(measure("Pan, zoomed in 6 times", 24, pan));
    timings.push_back(measure("Slider, zoomed in 6 times", 24, slide));
    map->showWhole();
    desk.window().findChild<MapTab*>()->setEdition(Audience::Players);
    timings.push_back(measure("Slider, viewed as the players", 24, slide));
    timings.push_back(measure("Next event, on the map", 5, advance));
    tabs->setCurrentIndex(0);
    timings.push_back(measure("Next event, on the overview", 5, advance));

    const auto paste = [&](const char* what, const SheetRules& rules, const std::vector<int>& columns,
                           const Campaign& into, const QString& heading, const QString& readAs) {
        const QString table =
            tableText(rules, war, war.today(), rules.rows(war, war.today()), columns).replace(heading, readAs);
        timings.push_back(measure(what, 3, [&](int) {
            Campaign changed = into;
            SheetEdit edit{changed};
            must(enterTable(rules, edit, table));
        }));
    };
    paste("Read a pasted table of all the places", placeRules(),
          {placeColumn::Name, placeColumn::Holder, placeColumn::Walled, placeColumn::People}, {}, "People", "Income");
    paste("Read a pasted table of all the routes", routeRules(),
          {routeColumn::From, routeColumn::To, routeColumn::Kind}, {}, "Kind", "Type");
    paste("Read a pasted table of all the wages", wageRules(),
          {wageColumn::Troops, wageColumn::OfArmy, wageColumn::Number}, war, "Count", "Wage");
    return timings;
}

} // namespace

int main(int argc, char** argv) {
    const QTemporaryDir home;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(folder, home.path().toUtf8());
    const QApplication application(argc, argv);
    if (argc > 1) {
        for (const int places : {10, 100, 800, 5'000}) {
            const QRectF theatre = places == 800 ? QRectF(0.15, 0.2, 0.25, 0.3) : QRectF(0, 0, 1, 1);
            Campaign war =
                withPicture(wideWorld(places, std::max(5, places == 800 ? 12 : places * 6 / 100), 1, theatre));
            Settings settings = war.settings();
            settings.war.openMap = true;
            war.put(settings);
            must(writeCampaign(fillExactly("%1/%2.warledger", QCoreApplication::arguments().at(1), places), war));
        }
        return 0;
    }
    const std::vector<Timing> small = measureWar(500, 30);
    const std::vector<Timing> large = measureWar(5'000, 300);
    std::printf("Median and slowest step in ms, with 500 places and 30 armies, and with 5,000 and 300.\n"
                "Goals: 16 and 50 ms to pan, zoom or slide, and a ratio of 12 for everything.\n");
    for (std::size_t at = 0; at < small.size(); ++at)
        std::printf("  %-40s %7.1f %7.1f   %7.1f %7.1f   %5.1f×\n", small[at].what, small[at].median, small[at].slowest,
                    large[at].median, large[at].slowest, large[at].median / small[at].median);
}
