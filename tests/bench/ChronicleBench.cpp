// What a chronicle costs as the war's places and marches grow: see docs/performance.md.

#include "core/report/Compose.h"
#include "core/report/Export.h"
#include "tests/core/report/WideWorld.h"

#include <QGuiApplication>
#include <QTemporaryDir>

#include <cstdio>
#include <ctime>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Seconds of processor time, the least of three runs.
double measureBook(int places, int armies, Audience audience) {
    Campaign war = wideWorld(places, armies);
    must(setMap(war, pictureOfLand({1'600, 1'000})));
    must(advanceTo(war, 70));
    const auto document = Document::inMemory(war);
    const QTemporaryDir folder;
    double least = std::numeric_limits<double>::infinity();
    for (int run = 0; run < 3; ++run) {
        const std::clock_t start = std::clock();
        must(savePdf(must(compose(*document, {.audience = audience})), folder.filePath("book.pdf"), Paper::A4));
        least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    for (const Audience audience : {Audience::Gm, Audience::Players}) {
        const double small = measureBook(500, 90, audience);
        const double large = measureBook(5'000, 900, audience);
        std::printf("%-12s 500 places and 90 armies: %.2f s. Ten times as many: %.2f s, or %.1f times\n",
                    audience == Audience::Gm ? "The GM" : "The players", small, large, large / small);
    }
    return 0;
}
