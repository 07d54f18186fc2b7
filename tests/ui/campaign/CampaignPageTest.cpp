#include "core/base/Files.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Flags.h"
#include "core/campaign/Places.h"
#include "core/example/Example.h"
#include "tests/support/WarSupport.h"
#include "tests/ui/setup/Marches.h"
#include "ui/campaign/ChartWidget.h"
#include "ui/campaign/MapCanvas.h"
#include "ui/campaign/MapTab.h"

#include <QDialog>
#include <QMimeData>
#include <QTabWidget>

using namespace warledger;
using namespace warledger::test;

namespace {

void showTab(const Desk& desk, int tab) {
    desk.workspace().showSection(Section::Campaign);
    desk.find<QTabWidget>("campaignTabs")->setCurrentIndex(tab);
    settle();
}

bool shows(const Desk& desk, const QString& name) {
    return std::ranges::any_of(desk.window().findChildren<QWidget*>(name), &QWidget::isVisible);
}

/// Types over the losses that the dice gave, so that the test does not depend on them.
void applyLosses(const Desk& desk, int town, int horde) {
    typeInto(desk.find("lost.0"), QString::number(town) + '\t');
    typeInto(desk.find("lost.1"), QString::number(horde) + '\t');
    applyAftermathOn(desk.window());
}

BattleId fight(const Desk& desk, const QString& name, int townLosses, int hordeLosses) {
    showTab(desk, 0);
    desk.click("nextDay");
    desk.trigger("newBattleAction");
    typeInto(desk.find("battleName"), name + '\t');
    desk.click("beginBattle");
    while (!shows(desk, "aftermathEditor"))
        desk.click(shows(desk, "finishRound")           ? "finishRound"
                   : desk.find("rollRest")->isEnabled() ? "rollRest"
                                                        : "next");
    applyLosses(desk, townLosses, hordeLosses);
    return desk.workspace().battleOnScreen();
}

const Place& placeCalled(const Desk& desk, const QString& name) {
    return *std::ranges::find(desk.campaign().places(), name, &Place::name);
}

QPoint flagOf(const MapCanvas& map, const Place& place, ArmyId army) {
    const QPoint centre = map.pointOf({place.x, place.y});
    for (int y = -80; y <= 80; y += 8) {
        for (int x = -120; x <= 120; x += 30) {
            if (map.hitAt(centre + QPoint(x, y)).army == army)
                return centre + QPoint(x, y);
        }
    }
    throw std::runtime_error("the army has no flag there");
}

} // namespace

class CampaignPageTest : public QObject {
    Q_OBJECT

private slots:
    void threeBattlesAndACorrection() {
        Campaign war;
        const ArmyId town = musterArmy(war, "Town", {"40 militia"});
        const ArmyId horde = musterArmy(war, "Horde", {"30 orcs"});
        Desk desk(war);
        const auto roster = [&](ArmyId army, Day day) { return rosterOn(desk.campaign(), army, day).headcount; };
        const BattleId first = fight(desk, "Ford", 5, 3);
        const BattleId second = fight(desk, "Hill", 10, 4);
        const BattleId third = fight(desk, "Gate", 20, 5);
        QCOMPARE(roster(town, 4), 5);
        QCOMPARE(roster(horde, 4), 18);

        showTab(desk, 0);
        QVERIFY(!shows(desk, "flaggedBattles"));
        auto* chart = desk.find<ChartWidget>("strengthChart");
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->positionOf(first));
        settle();
        QCOMPARE(desk.workspace().battleOnScreen(), first);
        inDialog([&] { chooseFromMenu(desk, "battleMenu", "Reopen"); },
                 [](QDialog* dialog) {
                     VERIFY_CONTAINS(visibleText(dialog), "Militia of Town: 5 → 10");
                     click(dialog, "accept");
                 });
        applyLosses(desk, 17, 3);

        QCOMPARE(flaggedBattles(desk.campaign()), (std::vector{second, third}));
        QCOMPARE(roster(town, 2), 23);
        QCOMPARE(roster(town, 3), 13);
        QCOMPARE(roster(town, 4), 0);
        QCOMPARE(roster(horde, 4), 18);
        QCOMPARE(must(desk.document().battle(third)).forces().headcount(FirstSide), 25);
        showTab(desk, 0);
        VERIFY_CONTAINS(desk.text(), "Hill and Gate used more troops");
        const Run check = runCli({"check", desk.campaignPath()});
        QCOMPARE(check.exitCode, 0);
        VERIFY_CONTAINS(check.errors + QString::fromUtf8(check.output), "12 more took the field");

        // The applying, each figure that was typed, and the reopening.
        while (desk.document().redoLabel() != "Reopen the battle")
            desk.trigger("undoAction");
        desk.restart();
        QVERIFY(flaggedBattles(desk.campaign()).empty());
        QCOMPARE(roster(town, 4), 5);
    }

    void theCalendarAndRecoveryAreTheGms() {
        Desk desk;
        showTab(desk, 0);
        VERIFY_CONTAINS(desk.text(), "Muster an army");
        desk.click("nextDay");
        inDialog([&] { desk.trigger("calendarAction"); },
                 [](QDialog* dialog) {
                     choose(find<QComboBox>(dialog, "calendarKind"), "My own");
                     click(dialog, "accept");
                     VERIFY_CONTAINS(visibleText(dialog), "at least one month");
                     typeInto(find<QTableView>(dialog, "months"), 0, 0, "Thaw 20");
                     typeInto(find<QTableView>(dialog, "months"), 1, 0, "<b>R&D</b> %1 1");
                     typeInto(find(dialog, "todayDay"), "20\t");
                     typeInto(find(dialog, "todayYear"), "412\t");
                     click(dialog, "accept");
                 });
        QCOMPARE(desk.campaign().dateText(1), "19 Thaw 412");
        desk.click("nextDay");
        VERIFY_CONTAINS(desk.text(), "Today is <b>R&D</b> %1 412");

        inDialog([&] { desk.trigger("recoveryAction"); },
                 [](QDialog* dialog) {
                     typeInto(find(dialog, "woundedPercent"), "60\t7\t50\t");
                     click(dialog, "accept");
                     VERIFY_CONTAINS(visibleText(dialog), "more than all");
                     typeInto(find(dialog, "capturedPercent"), "10\t");
                     click(dialog, "accept");
                 });
        QVERIFY(desk.campaign().settings().recovery == (RecoveryRules{{60, 7}, {10, {}}}));
    }

    void advancingSaysWhatFellDue() {
        Desk desk(must(exampleCampaign()));
        showTab(desk, 0);
        const Day today = desk.campaign().today();
        VERIFY_CONTAINS(visibleText(desk.find("warScore")), "The Lake Towns");
        VERIFY_CONTAINS(visibleText(desk.find("comingUp")), "The siege of Harrowmere");
        inDialog([&] { desk.click("advanceDate"); },
                 [](QDialog* dialog) {
                     type("2");
                     VERIFY_CONTAINS(visibleText(find(dialog, "fallsDue")), "recover");
                     VERIFY_CONTAINS(visibleText(find(dialog, "fallsDue")), "Lancers");
                     click(dialog, "accept");
                 });
        QCOMPARE(desk.campaign().today(), today + 2);
        VERIFY_CONTAINS(desk.text(), "It is now");
        QVERIFY(!visibleText(desk.find("comingUp")).contains("Lancers"));
    }

    void theJournalIsWrittenAndFound() {
        Desk desk;
        showTab(desk, 2);
        desk.click("addNote");
        VERIFY_CONTAINS(desk.text(), "needs some text");
        typeInto(desk.find("noteDate"), "+2\tOld mill\tThe miller is a spy.");
        desk.click("noteSecret");
        desk.click("addNote");
        type("Rain.");
        desk.click("addNote");
        const JournalNote spy = *desk.campaign().journal().begin();
        QVERIFY(spy == (JournalNote{spy.id, 3, placeCalled(desk, "Old mill").id, "The miller is a spy.", true}));

        desk.trigger("findAction");
        type("mill SPY\n");
        QVERIFY(shows(desk, "noteText"));
        desk.click("noteSecret");
        QVERIFY(!desk.campaign().find(spy.id)->secret);
        desk.click("removeNote");
        QCOMPARE(desk.campaign().journal().size(), 1);
        QCOMPARE(desk.campaign().journal().begin()->text, "Rain.");
    }

    void placesAndArmiesAreDraggedOnTheMap() {
        Campaign war;
        const ArmyId town = musterArmy(war, "Town", {"40 militia"});
        Desk desk(war);
        showTab(desk, 1);
        auto* tab = desk.window().findChild<MapTab*>();
        must(writeFile(desk.path("notes.png"), "no picture"));
        tab->loadImage(desk.path("notes.png"));
        VERIFY_CONTAINS(desk.text(), "notes.png: A map must be a PNG or JPEG");
        QImage image(800, 500, QImage::Format_RGB32);
        image.fill(Qt::gray);
        QVERIFY(image.save(desk.path("map.png")));
        tab->loadImage(desk.path("map.png"));
        settle();

        auto* map = desk.find<MapCanvas>("warMap");
        const auto dropRow = [&](const QString& list, QPointF position) {
            const QAbstractItemModel* model = desk.find<QTableView>(list)->model();
            const std::unique_ptr<QMimeData> data(model->mimeData({model->index(0, 0)}));
            drop(map, map->pointOf(position), *data);
        };
        typeInto(desk.find<QTableView>("places"), 0, 0, "Ford");
        dropRow("places", {0.3, 0.3});
        QTest::mouseDClick(map, Qt::LeftButton, {}, map->pointOf({0.6, 0.6}));
        type("Hill\n");
        map->zoomBy(1.5);
        drag(map, map->pointOf({0.6, 0.6}), map->pointOf({0.7, 0.5}));
        QVERIFY(std::abs(placeCalled(desk, "Hill").x - 0.7) < 0.01);

        dropRow("marches", {0.3, 0.3});
        typeInto(desk.find("mapDate"), "+4\n");
        drag(map, flagOf(*map, placeCalled(desk, "Ford"), town), map->pointOf({0.7, 0.5}));
        desk.restart();
        QCOMPARE(armyPlacesOn(desk.campaign(), 4).at(town), placeCalled(desk, "Ford").id);
        QCOMPARE(armyPlacesOn(desk.campaign(), 5).at(town), placeCalled(desk, "Hill").id);
        showTab(desk, 1);
        VERIFY_CONTAINS(visibleText(desk.find("marches")), "Ford");
        desk.find("mapSlider")->setFocus();
        press(Qt::Key_End);
        VERIFY_CONTAINS(visibleText(desk.find("marches")), "Hill");
    }
};

QTEST_MAIN(CampaignPageTest)
#include "CampaignPageTest.moc"
