#include "app/cli/Commands.h"
#include "core/base/platform/Console.h"
#include "core/systems/Registry.h"

#include <QGuiApplication>
#include <QLoggingCategory>

int main(int argc, char** argv) {
    using namespace warledger::cli;
    // Reports need fonts, and so a QGuiApplication, but never a display.
    warledger::prepareForNoWindows();
    // Standard error is for refusals, not for Qt's remarks on the desktop that it did not find.
    QLoggingCategory::setFilterRules("*.warning=false");
    // Qt would take options such as -style out of the real arguments.
    QStringList arguments;
    {
        const QCoreApplication reader(argc, argv);
        arguments = QCoreApplication::arguments();
    }
    int programOnly = 1;
    const QGuiApplication application(programOnly, argv);
    QCoreApplication::setApplicationName("Warledger");
    QCoreApplication::setApplicationVersion(WARLEDGER_VERSION);

    warledger::installRuleSystems();
    return dispatch({playCommand(), oddsCommand(), rulesCommand(), rosterCommand(), importCommand(), worldCommand(),
                     exampleCommand(), reportCommand(), statusCommand(), advanceCommand(), exportCommand(),
                     restoreCommand(), checkCommand(), repairCommand()},
                    arguments);
}
