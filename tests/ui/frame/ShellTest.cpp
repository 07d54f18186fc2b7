#include "core/base/Files.h"
#include "core/campaign/Rosters.h"
#include "core/example/Example.h"
#include "core/storage/CampaignFile.h"
#include "tests/support/Systems.h"
#include "tests/ui/support/Desk.h"
#include "ui/fight/DieField.h"
#include "ui/frame/CampaignFrame.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Dialogs.h"
#include "ui/workspace/Page.h"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QTabWidget>

using namespace warledger;
using namespace warledger::test;

namespace {

class CountingPage : public Page {
public:
    using Page::Page;
    int refreshes = 0;

protected:
    void refresh() override { ++refreshes; }
};

class DialogCounter : public QObject {
public:
    DialogCounter() { qApp->installEventFilter(this); }
    int shown = 0;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (auto* dialog = qobject_cast<QDialog*>(watched); dialog != nullptr && event->type() == QEvent::Show) {
            ++shown;
            QMetaObject::invokeMethod(dialog, &QDialog::reject, Qt::QueuedConnection);
        }
        return false;
    }
};

} // namespace

class ShellTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() {
        Preferences::instance().setAppearance(Appearance::Light);
        Preferences::instance().setTextPercent(100);
    }

    void theProgramStartsOnTheCampaignNamed() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("war.warledger");
        const Campaign war = must(exampleCampaign());
        QVERIFY(writeCampaign(path, war));
        const auto window = MainWindow::launch(path);
        QCOMPARE(window->file()->thread(), window->thread());
        QVERIFY(changesBetween(war, window->workspace()->campaign()).of<TroopEntry>().isEmpty());
        QCOMPARE(Campaign(window->workspace()->campaign()).nextSequence(),
                 Campaign(must(CampaignFile::open(path, Access::Read))->document().campaign()).nextSequence());

        const auto second = MainWindow::launch(path);
        QVERIFY(second->file() == nullptr);
        VERIFY_CONTAINS(visibleText(second.get()), "open in another");
        QVERIFY(MainWindow::launch({})->file() == nullptr);
    }

    void twoTypedArmiesReachTheFirstDieWithNoDialog() {
        Desk desk;
        const DialogCounter dialogs;
        type("Lonely Wood\n40 militia\n10 warriors\n\tLeif +4 24\n");
        press(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
        type("Bear tribe\n50 warriors\n");
        desk.click("toBattle");
        desk.click("beginBattle");
        const BattleId id = desk.workspace().battleOnScreen();
        QCOMPARE(must(desk.document().battle(id)).setup().forces.heroes.size(), 1U);

        press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(qobject_cast<NumberBox*>(QApplication::focusWidget()));
        const int before = must(desk.document().battle(id)).cursor();
        type("9");
        QCOMPARE(must(desk.document().battle(id)).cursor(), before + 1);
        QCOMPARE(dialogs.shown, 0);

        desk.restart();
        QCOMPARE(desk.workspace().battleOnScreen(), id);
        QCOMPARE(must(desk.document().battle(id)).cursor(), before + 1);
    }

    void aNewCampaignIsNamedAndNeverOverwrites() {
        Desk desk;
        desk.trigger("closeAction");
        Preferences::instance().rememberFolderOf(desk.campaignPath());
        inDialog([&] { desk.click("newCampaign"); },
                 [](QDialog* dialog) {
                     type("Test\n");
                     QVERIFY(!find<QLabel>(dialog, "error")->text().isEmpty());
                     typeInto(find(dialog, "campaignName"), "North/South\n");
                 });
        QCOMPARE(desk.campaign().settings().title, "North/South");
        QCOMPARE(desk.window().windowTitle(), "North/South");
        QVERIFY(QFile::exists(desk.path("North South.warledger")));
        VERIFY_CONTAINS(desk.text(), "Muster your first army");

        desk.trigger("closeAction");
        desk.click("recentFile");
        QCOMPARE(desk.campaign().settings().title, "North/South");
    }

    void lonelyWoodIsOneClickFromTheStart() {
        Desk desk;
        desk.trigger("closeAction");
        desk.click("fightExample");
        const BattleId id = desk.workspace().battleOnScreen();
        QCOMPARE(id, lonelyWoodIn(desk.campaign()));
        QCOMPARE(must(desk.document().battle(id)).round(), 1);
        const QString copy = desk.window().file()->path();
        desk.trigger("closeAction");
        desk.click("browseExample");
        QCOMPARE(desk.window().file()->path(), copy);
        QCOMPARE(desk.window().frame()->section(), Section::Campaign);
        desk.trigger("closeAction");
        QVERIFY(QFile::remove(copy));
    }

    void aHiddenPageWaitsToBeSeen() {
        const auto document = Document::inMemory();
        Workspace workspace(*document);
        CountingPage page(workspace);
        const auto add = [&](const QString& name) {
            must(document->make("Add", [&](Campaign& campaign) { return addArmy(campaign, name); }));
        };
        add("First");
        add("Second");
        QCOMPARE(page.refreshes, 0);
        page.show();
        QCOMPARE(page.refreshes, 1);
        add("Third");
        QCOMPARE(page.refreshes, 2);
        page.hide();
        page.show();
        QCOMPARE(page.refreshes, 2);
    }

    void settingsTakeEffectAtOnce() {
        Desk desk;
        const int usual = theme::em(10);
        inDialog([&] { desk.trigger("settingsAction"); },
                 [](QDialog* dialog) {
                     find(dialog, "theme")->setFocus();
                     press(Qt::Key_Down);
                     typeInto(find(dialog, "textSize"), "120\t");
                     click(dialog, "playersSeeOdds");
                     find<QTabWidget>(dialog, "settingsTabs")->setCurrentIndex(1);
                     typeInto(find(dialog, "heroBonusCap"), "4\t");
                     find<QTabWidget>(dialog, "settingsTabs")->setCurrentIndex(2);
                     click(dialog, "lastStand");
                 });
        desk.restart();
        QVERIFY(theme::isDark());
        QCOMPARE(theme::em(10), qRound(usual * 1.2));
        const Settings settings = desk.campaign().settings();
        QVERIFY(settings.playersSeeOdds && settings.houseRules.get<UnitRules>().lastStand);
        QCOMPARE(settings.houseRules.get<TokenRules>().heroBonusCap, 4);
    }

    void theLargestTextScrollsAndTheLayoutIsRemembered() {
        Desk desk(must(exampleCampaign()));
        desk.workspace().showSection(Section::Heroes);
        const auto reach = [&] { return desk.find<QScrollArea>("pageArea")->verticalScrollBar()->maximum(); };
        settle();
        QCOMPARE(reach(), 0);
        auto* splitter = desk.find("heroesPage")->findChild<QSplitter*>();
        QWidget* handle = splitter->handle(1);
        const int before = splitter->sizes().first();
        drag(handle, {1, 1}, {1, -99});
        const QList<int> sizes = splitter->sizes();
        QCOMPARE(sizes.first(), before - 100);
        desk.restart();
        desk.workspace().showSection(Section::Heroes);
        settle();
        QCOMPARE(desk.find("heroesPage")->findChild<QSplitter*>()->sizes(), sizes);
        Preferences::instance().setLayout("heroes", {});

        Preferences::instance().setTextPercent(Preferences::largestText);
        desk.restart();
        desk.window().resize(1000, 560);
        desk.workspace().showSection(Section::Campaign);
        const auto* area = desk.find<QScrollArea>("pageArea");
        QTRY_VERIFY(reach() + area->horizontalScrollBar()->maximum() > 0);
        QCOMPARE(area->widget()->size().expandedTo(area->widget()->minimumSizeHint()), area->widget()->size());
        QCOMPARE(desk.window().size(), QSize(1000, 560));
    }

    void textAndArmyColoursAreLegibleInBothThemes() {
        for (const Appearance appearance : {Appearance::Light, Appearance::Dark}) {
            theme::apply(appearance);
            for (const Tone ground : {Tone::Paper, Tone::Card}) {
                for (const Tone text : {Tone::Ink, Tone::Muted, Tone::Accent, Tone::Good, Tone::Warning, Tone::Danger})
                    QVERIFY(theme::contrast(theme::colour(text), theme::colour(ground)) >= 4.5);
                for (const char* army : {"#000000", "#ffffff", "#ffff00", "#000080"})
                    QVERIFY(theme::contrast(theme::legible(QColor(army)), theme::colour(ground)) >= 4.5);
            }
        }
    }

    void fileNamesAreSafeOnEverySystem() {
        QCOMPARE(fileNameFor("<b>R&D</b> %1", "pdf"), "b R&D b %1.pdf");
        QCOMPARE(fileNameFor("../..", "csv"), "Untitled.csv");
        QCOMPARE(fileNameFor("Nul", "csv"), "Nul_.csv");
        QCOMPARE(fileNameFor("Conquest…  etc.", "pdf"), "Conquest… etc.pdf");
    }
};

QTEST_MAIN(ShellTest)
#include "ShellTest.moc"
