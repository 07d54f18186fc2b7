// How long the aftermath form takes to open, by the number of troop lines. See docs/performance.md.

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/campaign/Aftermath.h"
#include "tests/ui/fight/Battlefield.h"
#include "ui/fight/aftermath/AftermathEditor.h"
#include "ui/widgets/Panels.h"

#include <QScrollArea>
#include <QStandardPaths>

#include <cstdio>
#include <ctime>

using namespace warledger;
using namespace warledger::test;

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    QStandardPaths::setTestModeEnabled(true);
    const QApplication application(argc, argv);
    for (const std::size_t lines : {20U, 200U, 2000U}) {
        const Battlefield field([lines](BattleSetup& setup) {
            while (setup.forces.troops.size() < lines)
                setup.forces.troops.push_back({.name = fill("Band %1", setup.forces.troops.size()),
                                               .side = bothSides[setup.forces.troops.size() % 2],
                                               .count = 30});
        });
        Battle battle = field.battle();
        must(autoPlay(battle, Reach::Battle));
        std::vector<double> times;
        for (int repeat = 0; repeat < 5; ++repeat) {
            const std::clock_t start = std::clock();
            const std::unique_ptr<QScrollArea> area(makeScrolling(
                new AftermathEditor(field.campaign(), proposeAftermath(field.campaign(), field.id(), battle), {})));
            area->resize(1200, 600);
            area->show();
            area->grab();
            times.push_back(static_cast<double>(std::clock() - start) * 1000 / CLOCKS_PER_SEC);
        }
        std::ranges::sort(times);
        std::printf("%zu lines: proposed, built and painted in %.0f ms of the processor\n", lines, times[2]);
    }
    return 0;
}
