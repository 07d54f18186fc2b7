// Refereeing a war by post from the window.

#include "ui/campaign/DispatchTab.h"
#include "core/base/Files.h"
#include "tests/core/report/PostalWar.h"
#include "tests/ui/support/Desk.h"
#include "ui/campaign/MapCanvas.h"
#include "ui/campaign/MapTab.h"
#include "ui/war/Orders.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QListWidget>
#include <QTabWidget>

using namespace warledger;
using namespace warledger::test;

namespace {

struct PostalDesk : SmallWar {
    HeroId ada = must(addHero(war, {.army = guard, .name = "Ada @everyone"}));
    HeroId gor = must(addHero(war, {.army = orcs, .name = "Gor"}));
    std::optional<Desk> desk;

    explicit PostalDesk(bool isSetUp = true) {
        QImage land(200, 200, QImage::Format_RGB32);
        land.fill(Qt::white);
        QBuffer png;
        land.save(&png, "png");
        must(setMap(war, png.data()));
        if (isSetUp) {
            setCommanders(war, {ada, gor});
            war.put(PostRules{.sight = Decimal::whole(24)});
        }
        desk.emplace(war).workspace().showSection(Section::Campaign);
        settle();
    }
    template <class Tab>
    Tab* show() {
        auto* tab = desk->window().findChild<Tab*>();
        desk->find<QTabWidget>("campaignTabs")->setCurrentWidget(tab);
        settle();
        tab->setFocus();
        return tab;
    }
    bool hasTab() const {
        auto* tabs = desk->find<QTabWidget>("campaignTabs");
        return tabs->isTabVisible(tabs->indexOf(tabs->findChild<DispatchTab*>()));
    }
};

} // namespace

class DispatchTabTest : public QObject {
    Q_OBJECT

private slots:
    void itTakesNoRoomUntilThereIsACommander() {
        PostalDesk w(false);
        QVERIFY(!w.hasTab());
        inDialog([&] { editCommanders(w.desk->workspace()); },
                 [](QDialog* form) {
                     find<QListWidget>(form, "commanders")->item(1)->setCheckState(Qt::Checked);
                     typeInto(find(form, "sight"), "15");
                     click(form, "accept");
                 });
        settle();
        QVERIFY(w.hasTab());
        QCOMPARE(commandersOf(w.desk->campaign()), std::vector{w.gor});
        QCOMPARE(postRulesOf(w.desk->campaign()).sight, Decimal::whole(15));
    }

    void oneKeyCopiesTheTextAndOneThePicture() {
        PostalDesk w;
        w.show<DispatchTab>();
        typeInto(w.desk->find("ownLine"), QString("Rain. ").repeated(5) + '\n');
        must(w.desk->document().put({}, Commander{w.ada, QString("Rain. ").repeated(400).trimmed()}));
        w.show<DispatchTab>();
        type("c");
        const QString first = QApplication::clipboard()->text();
        QVERIFY(first.size() <= 2'000 && !first.contains("@everyone"));
        VERIFY_CONTAINS(first, "Riders (Crown), about twenty, at Ford.");
        QVERIFY(w.desk->campaign().table<SentDispatch>().isEmpty());
        type("c");
        QVERIFY(QApplication::clipboard()->text().endsWith("Rain."));
        QCOMPARE(w.desk->campaign().table<SentDispatch>().of(w.ada).size(), 1U);
        type("p");
        QCOMPARE(QApplication::clipboard()->image().width(), 1'200);

        must(w.desk->document().change({}, [&](Campaign& war) { return moveArmy(war, w.riders, w.camp, 1); }));
        must(w.desk->document().change({}, [&](Campaign& war) {
            war.erase<March>(war.marches().of(w.riders).front()->id);
            return advanceTo(war, 2);
        }));
        QTRY_VERIFY(w.desk->find<QComboBox>("whichDispatch")->itemText(1).endsWith("no longer true"));
    }

    void aLetterIsSentAndAllDispatchesSaved() {
        PostalDesk w;
        auto* tab = w.show<DispatchTab>();
        inDialog([] { type("l"); },
                 [](QDialog* form) {
                     VERIFY_CONTAINS(visibleText(form), "48 miles at 48 a day");
                     typeInto(find(form, "text"), "Yield");
                     click(form, "accept");
                 });
        w.desk->click("nextDay");
        settle();
        tab->saveAll(w.desk->path({}));
        const QString name = "Dispatch for Gor, " + w.desk->campaign().dateText(2);
        VERIFY_CONTAINS(QString::fromUtf8(must(readFile(w.desk->path(name + ".txt"), 1 << 20))), "“Yield”");
        QVERIFY(!QImage(w.desk->path(name + ".png")).isNull());
        QCOMPARE(w.desk->campaign().table<SentDispatch>().size(), 2);
        w.desk->trigger("undoAction");
        QVERIFY(w.desk->campaign().table<SentDispatch>().isEmpty());
    }

    void theTruthStandsBesideWhatWasBelieved() {
        PostalDesk w;
        w.show<MapTab>()->setEdition(Edition(w.ada));
        settle();
        const auto shows = [&](const QString& map) {
            return !w.desk->find<MapCanvas>(map)->labelsInSight().filter("Orcs").isEmpty();
        };
        w.desk->click("besideTruth");
        QVERIFY(shows("trueMap") && !shows("warMap"));
        w.show<MapTab>()->setEdition(Edition(w.gor));
        settle();
        QVERIFY(!w.desk->window().findChild<MapCanvas*>("trueMap")->isVisible());
    }
};

QTEST_MAIN(DispatchTabTest)
#include "DispatchTabTest.moc"
