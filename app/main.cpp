#include "core/base/Text.h"
#include "ui/frame/MainWindow.h"
#include "ui/systems/Registry.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    using warledger::Text;

    const QApplication application(argc, argv);
    QApplication::setApplicationName("Warledger");
    QApplication::setApplicationDisplayName("Warledger");
    QApplication::setApplicationVersion(WARLEDGER_VERSION);
    QApplication::setDesktopFileName("io.github.warledger.Warledger");

    QCommandLineParser parser;
    parser.setApplicationDescription(Text::tr("A war manager for tabletop game masters."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("CAMPAIGN", Text::tr("A .warledger file to open."), "[CAMPAIGN]");
    parser.process(application);
    const QStringList files = parser.positionalArguments();
    if (files.size() > 1)
        parser.showHelp(2);

    warledger::installSystemUis();
    const auto window = warledger::MainWindow::launch(files.value(0));
    return QApplication::exec();
}
