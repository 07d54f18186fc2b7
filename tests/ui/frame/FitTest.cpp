// Every page and dialog on a small and on a wide screen, with usual and with large text.
// If WARLEDGER_PICTURES names a folder, a picture of each is left there to look at.

#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/example/Example.h"
#include "tests/support/Systems.h"
#include "tests/ui/support/Tour.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Labels.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>

#include <set>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr int titleAndTaskBar = 68;

bool isCut(const QWidget* widget) {
    if (const auto* label = qobject_cast<const QLabel*>(widget)) {
        if (label->text().isEmpty() || qobject_cast<const ElidingLabel*>(label))
            return false;
        return label->wordWrap() ? label->heightForWidth(label->width()) > label->height()
                                 : label->sizeHint().width() > label->width();
    }
    const auto* button = qobject_cast<const QAbstractButton*>(widget);
    return button && !button->text().isEmpty() &&
           button->minimumSizeHint().boundedTo(button->size()) != button->minimumSizeHint();
}

bool isScrolled(const QWidget* widget) {
    const auto* area = qobject_cast<const QAbstractScrollArea*>(widget->parentWidget()->parentWidget());
    return area && area->viewport() == widget->parentWidget();
}

QStringList misfitsNow(const QWidget* window) {
    QStringList faults;
    const QSize room = window->screen()->size() - QSize(0, titleAndTaskBar);
    if (window->size().boundedTo(room) != window->size())
        faults << fill("off the screen at %1×%2: %3", window->width(), window->height(), window->windowTitle());
    for (const QWidget* widget : window->findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->window() != window || widget->size().isEmpty())
            continue;
        const auto* area = qobject_cast<const QScrollArea*>(widget);
        if (isCut(widget))
            faults << fill("cut: %1 “%2”", pathTo(widget), widget->property("text").toString().left(40));
        else if (area && area->horizontalScrollBar()->maximum() > 0)
            faults << fill("scrolls sideways: %1, with %2", pathTo(widget), visibleText(widget).left(60).simplified());
        else if (!isScrolled(widget) && !widget->inherits("QSplitterHandle") &&
                 !widget->parentWidget()->rect().contains(widget->geometry()))
            faults << "sticks out: " + pathTo(widget);
    }
    return faults;
}

/// Those that last. Odds that have only just come in take a few turns of the event loop to be laid out.
QStringList misfitsIn(const QWidget* window) {
    for (int turn = 0; turn < 10 && !misfitsNow(window).isEmpty(); ++turn)
        settle();
    return misfitsNow(window);
}

void leavePicture(QWidget* window) {
    static int number = 0;
    const QString folder = qEnvironmentVariable("WARLEDGER_PICTURES");
    if (folder.isEmpty())
        return;
    QTest::qWait(300); // for the odds
    QVERIFY(window->grab().save(QString("%1/%2-%3.png").arg(folder, QTest::currentDataTag()).arg(++number + 1000)));
}

} // namespace

class FitTest : public QObject {
    Q_OBJECT
public:
    static void initMain() { qputenv("QT_QPA_PLATFORM", "offscreen:configfile=" WARLEDGER_TEST_DATA "/screens.json"); }

private slots:
    void cleanup() {
        Preferences::instance().setTextPercent(100);
        Preferences::instance().setAppearance(Appearance::Light);
    }

    void nothingIsCutOrOutOfReach_data() {
        QTest::addColumn<int>("screen");
        QTest::addColumn<int>("text");
        QTest::addColumn<bool>("dark");
        QTest::newRow("laptop") << 0 << 100 << false;
        QTest::newRow("laptop-large") << 0 << 150 << true;
        QTest::newRow("laptop-medium") << 0 << 120 << false;
        QTest::newRow("wide") << 1 << 100 << true;
        QTest::newRow("wide-large") << 1 << 150 << false;
    }

    void nothingIsCutOrOutOfReach() {
        QFETCH(int, screen);
        QFETCH(int, text);
        QFETCH(bool, dark);
        Preferences::instance().setTextPercent(text);
        Preferences::instance().setAppearance(dark ? Appearance::Dark : Appearance::Light);
        Desk desk(must(exampleCampaign()));
        desk.window().setGeometry(QApplication::screens().at(screen)->geometry().adjusted(0, titleAndTaskBar, 0, 0));
        QApplication::clipboard()->setText("Name,Count,AC,HD\nHarrowmere crossbowmen,40,13,1\nOgres,lots,15,4");
        std::set<QString> faults;
        int views = 0;
        const auto inspect = [&](QWidget* window) {
            if (window->inherits("QProgressDialog"))
                return;
            ++views;
            leavePicture(window);
            for (const QString& fault : misfitsIn(window))
                faults.insert(fault);
        };
        tour(desk, inspect,
             text == Preferences::largestText && screen == 0 ? Dialogs::OfEveryPage : Dialogs::OfTheWindow);
        QVERIFY(views > 30);
        for (const QString& fault : faults)
            qWarning("%s", qUtf8Printable(fault));
        QVERIFY(faults.empty());
    }

    void theWarningOfALopsidedBattleIsWhole() {
        Campaign war = must(exampleCampaign());
        const BattleRecord planned = *std::ranges::find(war.battles(), BattleStatus::Planned, &BattleRecord::status);
        BattleSetup setup = *planned.draft;
        setup.sides[FirstSide].options.edit<TokenSide>().tokens = 1;
        must(updatePlan(war, planned.id, setup));
        const Desk desk(war);
        desk.window().resize(1366, 768 - titleAndTaskBar);
        desk.workspace().showBattle(planned.id);
        QTRY_VERIFY_WITH_TIMEOUT(desk.text().contains("This is lopsided"), 60000);
        leavePicture(&desk.window());
        QCOMPARE(misfitsIn(&desk.window()).join('\n'), "");
    }

    void theCalendarStaysOnALaptopsScreen() {
        const Desk desk;
        inDialog([&] { desk.trigger("calendarAction"); },
                 [](QDialog* dialog) {
                     auto* kind = find<QComboBox>(dialog, "calendarKind");
                     for (int each = 0; each < kind->count(); ++each) {
                         kind->setCurrentIndex(each);
                         settle();
                         leavePicture(dialog);
                         QCOMPARE(misfitsIn(dialog).join('\n'), "");
                         QVERIFY(dialog->screen()->geometry().contains(dialog->frameGeometry()));
                     }
                 });
    }
};

QTEST_MAIN(FitTest)
#include "FitTest.moc"
