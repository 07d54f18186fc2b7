#include "ui/campaign/MapTab.h"
#include "core/campaign/war/Routes.h"
#include "core/exchange/sheets/SheetRules.h"
#include "tests/core/report/WideWorld.h"
#include "tests/ui/support/Desk.h"
#include "ui/campaign/MapCanvas.h"
#include "ui/war/Orders.h"

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QTabWidget>
#include <QTableView>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Counts the dialogs that open while it exists.
class DialogCount : public QObject {
public:
    DialogCount() { QCoreApplication::instance()->installEventFilter(this); }
    int count = 0;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        count += event->type() == QEvent::Show && qobject_cast<QDialog*>(watched) ? 1 : 0;
        return false;
    }
};

Campaign withPicture(Campaign war) {
    must(setMap(war, pictureOfLand({800, 500})));
    return war;
}

void openMapTab(const Desk& desk) {
    desk.workspace().showSection(Section::Campaign);
    desk.find<QTabWidget>("campaignTabs")->setCurrentIndex(1);
    settle();
}

MapCanvas* openMap(const Desk& desk) {
    openMapTab(desk);
    return desk.find<MapCanvas>("warMap");
}

void clickAt(MapCanvas* map, const std::vector<QPointF>& positions) {
    for (const QPointF position : positions) {
        QTest::mouseClick(map, Qt::LeftButton, {}, map->pointOf(position));
        settle();
    }
}

bool isShown(const Desk& desk, const QString& name) {
    return std::ranges::any_of(desk.window().findChildren<QWidget*>(name), &QWidget::isVisible);
}

/// Through the window, whose own shortcut for Paste reads rosters.
void pasteInWindow(const Desk& desk, const QString& text) {
    QGuiApplication::clipboard()->setText(text);
    QTest::keyClick(desk.window().windowHandle(), Qt::Key_V, Qt::ControlModifier);
    settle();
}

} // namespace

class MapTabTest : public QObject {
    Q_OBJECT

private slots:
    void eightPlacesAndTwelveRoutesTakeTwoDialogs() {
        const Desk desk;
        QVERIFY(QImage::fromData(pictureOfLand({800, 500})).save(desk.path("map.png")));
        openMapTab(desk);
        const DialogCount dialogs;
        inDialog([&] { desk.click("loadMap"); }, [&](QDialog*) { type(desk.path("map.png") + '\n'); });
        auto* map = desk.find<MapCanvas>("warMap");
        desk.trigger("setScale");
        inDialog([&] { drag(map, map->pointOf({0.1, 0.1}), map->pointOf({0.6, 0.1})); },
                 [](QDialog*) { type("50\n"); });
        desk.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&desk.window()));
        std::vector<QPointF> at;
        for (const double y : {0.25, 0.75}) {
            for (const double x : {0.1, 0.35, 0.6, 0.85}) {
                QTest::mouseDClick(map, Qt::LeftButton, {}, map->pointOf(at.emplace_back(x, y)));
                type(fillExactly("Town %1\n", at.size()));
            }
        }
        desk.trigger("drawRoute");
        clickAt(map, {at[0], {0.22, 0.05}, at[1], at[2], at[3], at[7], at[6], at[5], at[4], at[0], at[5], at[1]});
        press(Qt::Key_Escape);
        desk.find<QComboBox>("routeKind")->setCurrentText("Trail");
        drag(map, map->pointOf(at[2]), map->pointOf(at[6]));
        drag(map, map->pointOf(at[2]), map->pointOf(at[7]));
        desk.click("putToolDown");

        const Campaign& war = desk.campaign();
        QCOMPARE(war.places().size(), 8);
        QCOMPARE(war.table<Route>().size(), 12);
        QCOMPARE(dialogs.count, 2);
        QVERIFY(war.table<Junction>().isEmpty());
        QCOMPARE(std::ranges::count(war.table<Route>(), 1, &Route::kind), 2);
        // 25 miles as the crow flies, and 17.3 + 18.0 round the bend.
        QVERIFY(std::abs(lengthOf(war, *war.table<Route>().begin()).value() - 35.3) < 0.5);
    }

    void routesAreJoinedBentAndRemovedOnTheMap() {
        const SmallWar w;
        const Desk desk(withPicture(w.war));
        MapCanvas* map = openMap(desk);
        const auto routes = [&] { return desk.campaign().table<Route>().size(); };
        editRoutes(desk.workspace(), w.keep);
        settle();
        clickAt(map, {{0.2, 0.9}, {0.5, 0.1}});
        press(Qt::Key_Backspace);
        clickAt(map, {{0.4, 0.51}, {0.6, 0.2}});
        press(Qt::Key_Return);
        press(Qt::Key_Escape);
        QVERIFY(!isShown(desk, "routeKind"));
        QCOMPARE(desk.campaign().table<Junction>().size(), 2);
        // The drawn road has taken the place of the straight one as far as the junction.
        QCOMPARE(routes(), 4);
        const PlaceId fork = desk.campaign().table<Junction>().begin()->id;
        const auto bends = [&] { return routeBetween(desk.campaign(), w.keep, fork)->bends; };
        QCOMPARE(bends().size(), 1U);

        // A drag bends a route only once it is selected.
        drag(map, map->pointOf({0.3, 0.7}), map->pointOf({0.4, 0.9}));
        QCOMPARE(bends().size(), 1U);
        clickAt(map, {{0.3, 0.7}});
        drag(map, map->pointOf({0.3, 0.7}), map->pointOf({0.4, 0.9}));
        drag(map, map->pointOf({0.2, 0.9}), map->pointOf({0.1, 0.9}));
        QCOMPARE(bends().size(), 2U);
        QVERIFY(std::abs(bends()[0].x - 0.1) < 0.01 && std::abs(bends()[1].x - 0.4) < 0.01);
        QTest::mouseDClick(map, Qt::LeftButton, {}, map->pointOf({0.4, 0.9}));
        QCOMPARE(bends().size(), 1U);
        drag(map, map->pointOf({0.4, 0.5}), map->pointOf({0.35, 0.35}));
        QVERIFY(std::abs(pointOf(desk.campaign(), fork)->y() - 0.35) < 0.01);
        press(Qt::Key_Delete);
        QCOMPARE(routes(), 3);
        desk.trigger("undoAction");
        QCOMPARE(routes(), 4);
    }

    void theSheetsTakeLinesTablesAndSeveralRowsAtOnce() {
        const SmallWar w;
        const Desk desk(w.war);
        const Campaign& war = desk.campaign();
        openMapTab(desk);
        const DialogCount dialogs;
        desk.trigger("setUpPlaces");
        type("Tor, walled, held by Horde\n");
        QVERIFY(hasWalls(war, findPlace(war, "Tor"), 1));
        pasteInWindow(desk, "Name\tWalls\nFen\tno\nMill\tperhaps\n");
        VERIFY_CONTAINS(desk.text(), "Nothing was pasted. Row 3: Walls");
        QCOMPARE(war.places().size(), 4);
        pasteInWindow(desk, "Name\tRiver\nFen\tOuse\nMill\tOuse\n");
        VERIFY_CONTAINS(desk.text(), "Rows pasted: 2. Columns that are not used: River.");

        auto* places = desk.find<QTableView>("places");
        press(Qt::Key_Right);
        press(Qt::Key_Down, Qt::ShiftModifier);
        type("Crown\n");
        const auto heldByCrown = [&] {
            return std::ranges::count(war.places(), w.crown,
                                      [&](const Place& place) { return holderOf(war, place.id, 1); });
        };
        QCOMPARE(heldByCrown(), 3);
        desk.trigger("undoAction");
        QCOMPARE(heldByCrown(), 1);
        places->setCurrentIndex(places->model()->index(4, 0));
        press(Qt::Key_Down, Qt::ShiftModifier);
        press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "Fen\nMill\n");
        press(Qt::Key_Delete);
        QCOMPARE(war.places().size(), 4);

        desk.trigger("setUpRoutes");
        desk.find<QTabBar>("mapSheetTabs")->setCurrentIndex(2);
        typeInto(desk.find<QTableView>("routeKinds"), 4, 0, "Pass, 50%");
        typeInto(desk.find<QTableView>("routeKinds"), 4, kindColumn::Pace, "4");
        desk.trigger("setUpRoutes");
        type("Tor to Keep, pass, 10\n");
        QCOMPARE(desk.find<QTableView>("routes")->model()->index(2, routeColumn::Days).data().toString(), "2.5");

        editWages(desk.workspace(), w.riders);
        settle();
        press(Qt::Key_Down, Qt::ShiftModifier);
        type("2 a week\n");
        QCOMPARE(war.table<Rate>().size(), 2);
        QCOMPARE(rateText(*rateOn(war, {.day = 1, .troop = w.lineOf(w.orcs)})), "2 a week");
        QCOMPARE(dialogs.count, 0);
    }

    void whatIsNotAskedForTakesNoRoomAndNoNoticeCoversTheSlider() {
        const Desk desk(withPicture(SmallWar().war));
        openMap(desk);
        for (const char* name : {"mapFinder", "routeKind", "routes", "mapSheetTabs", "wages", "newPlaceName"})
            QVERIFY2(!isShown(desk, name), name);
        QVERIFY(desk.find<QTableView>("places")->isColumnHidden(placeColumn::Income));
        desk.workspace().notify(QString("A long notice. ").repeated(30), NoticeKind::Warning);
        settle();
        const auto areaOf = [&](const char* name) {
            return QRect(desk.find(name)->mapTo(&desk.window(), QPoint()), desk.find(name)->size());
        };
        for (const char* name : {"mapSlider", "replayWar", "mapDate"})
            QVERIFY2(!areaOf("notice").intersects(areaOf(name)), name);
    }

    void typingANameGoesThereButOnlyWhereTheEditionKnowsIt() {
        Campaign war = withPicture(wideWorld(600, 3));
        war.put(Place{.name = "Zed's Lair", .onMap = true, .x = 0.8, .y = 0.3, .hidden = true});
        const Desk desk(war);
        MapCanvas* map = openMap(desk);
        QVERIFY(!map->labelsInSight().contains("Zed's Lair"));
        map->setFocus();
        type("zed\n");
        QVERIFY(map->labelsInSight().contains("Zed's Lair"));
        QVERIFY((map->pointOf({0.8, 0.3}) - map->rect().center()).manhattanLength() < 4);
        type("zed");
        VERIFY_CONTAINS(desk.text(), "Zed's Lair");

        desk.window().findChild<MapTab*>()->setEdition(Audience::Players);
        settle();
        QVERIFY(!desk.text().contains("Zed") && !map->labelsInSight().contains("Zed's Lair"));
        type("zed");
        VERIFY_CONTAINS(desk.text(), "No such name");
        press(Qt::Key_Escape);
        const Place& other = *war.places().begin();
        type(other.name + '\n');
        press(Qt::Key_Right);
        drag(map, map->pointOf({other.x, other.y}), map->rect().center());
        QVERIFY(changesBetween(war, desk.campaign()).isEmpty());
    }
};

QTEST_MAIN(MapTabTest)
#include "MapTabTest.moc"
