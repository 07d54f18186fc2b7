// What ten times the units cost, in a forecast and in a played battle's report. See docs/performance.md.

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/forecast/Forecast.h"
#include "core/report/Export.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"

#include <QGuiApplication>
#include <QTemporaryDir>

#include <cstdio>
#include <ctime>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Of the processor, on all threads, so that other work on the machine counts for little.
double milliseconds(int repeats, const std::function<void()>& work) {
    std::vector<double> times;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const std::clock_t start = std::clock();
        work();
        times.push_back(static_cast<double>(std::clock() - start) * 1000 / CLOCKS_PER_SEC);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// Two like sides, whose stacks of 2 to 6 HD are of these kinds in turn.
Battle battleOf(int count, const std::vector<UnitKind>& kinds) {
    BattleSetup setup{
        .name = "Scaling", .system = units::id, .sides = {{{.name = "North"}, {.name = "South"}}}, .seed = 1};
    setup.options.edit<UnitSetup>().sizing = Sizing::ByCreature;
    for (const Side side : bothSides) {
        for (int line = 0; line < count / 2; ++line)
            setup.forces.troops.push_back({.name = fill("Company %1", setup.forces.troops.size() + 1),
                                           .side = side,
                                           .count = Count{20} * (2 + line % 5),
                                           .stats = {.kind = kinds[static_cast<std::size_t>(line) % kinds.size()],
                                                     .ac = 12 + line % 4,
                                                     .attack = line % 3,
                                                     .morale = 7 + line % 3}});
    }
    formUnits(setup);
    return must(Battle::begin(setup));
}

void measure(const char* what, const std::vector<UnitKind>& kinds) {
    const QTemporaryDir folder;
    std::array<double, 2> odds{};
    std::array<double, 2> paper{};
    for (std::size_t size = 0; const int count : {50, 500}) {
        const Battle opening = battleOf(count, kinds);
        odds[size] = milliseconds(5, [&] { forecast(opening, {.runs = 1000, .threads = 1}); });
        paper[size++] = milliseconds(3, [&] {
            Battle battle = opening;
            must(autoPlay(battle, Reach::Battle));
            must(saveBattlePdf(battle, folder.filePath("battle.pdf")));
        });
    }
    std::printf("%s, from 50 to 500 units:\n  1,000 runs of a forecast: %.0f to %.0f ms, %.1f x\n"
                "  played and saved as a PDF: %.0f to %.0f ms, %.1f x\n",
                what, odds[0], odds[1], odds[1] / odds[0], paper[0], paper[1], paper[1] / paper[0]);
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    using enum UnitKind;
    measure("Foot alone", {Foot});
    measure("All arms", {Foot, Archer, Foot, Cavalry, Big, Flyer, Siege});
    return 0;
}
