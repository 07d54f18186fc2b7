#include "core/campaign/Aftermath.h"
#include "core/campaign/Audit.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Upkeep.h"
#include "core/exchange/sheets/SheetRules.h"
#include "tests/core/campaign/SmallWar.h"
#include "tests/ui/setup/Marches.h"
#include "ui/campaign/MapCanvas.h"
#include "ui/campaign/MapTab.h"
#include "ui/war/Orders.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QLabel>
#include <QMenu>
#include <QTabWidget>

using namespace warledger;
using namespace warledger::test;

namespace {

QStringList tabsOf(const Desk& desk) {
    desk.workspace().showSection(Section::Campaign);
    const auto* tabs = desk.find<QTabWidget>("campaignTabs");
    QStringList titles;
    for (int tab = 0; tab < tabs->count(); ++tab) {
        if (tabs->isTabVisible(tab))
            titles << tabs->tabText(tab);
    }
    return titles;
}

void openTab(const Desk& desk, const QString& title) {
    desk.workspace().showSection(Section::Campaign);
    auto* tabs = desk.find<QTabWidget>("campaignTabs");
    for (int tab = 0; tab < tabs->count(); ++tab) {
        if (tabs->tabText(tab) == title)
            tabs->setCurrentIndex(tab);
    }
    settle();
}

void fillIn(QDialog* form, const std::vector<std::pair<QString, QString>>& fields) {
    for (const auto& [name, text] : fields)
        typeInto(find(form, name), text);
}

/// Fills the form in, and fails unless it is accepted.
void order(const Desk& desk, const QString& action, const std::vector<std::pair<QString, QString>>& fields) {
    inDialog([&] { desk.trigger(action); },
             [&](QDialog* form) {
                 fillIn(form, fields);
                 click(form, "accept");
                 if (form->isVisible())
                     throw std::runtime_error(visibleText(form).toStdString());
             });
}

/// The refusal, provided that it stands right under that field.
QString refusalUnder(QDialog* form, const QString& field) {
    click(form, "accept");
    const auto* error = find<QLabel>(form, "formError");
    const QWidget* blamed = find(form, field);
    const int gap = error->mapTo(form, QPoint()).y() - blamed->mapTo(form, QPoint(0, blamed->height())).y();
    return gap >= 0 && gap < blamed->height() ? error->text() : "(elsewhere)";
}

void chooseRow(QTableView* table, const QString& text) {
    for (int row = 0; row < table->model()->rowCount(); ++row) {
        for (int column = 0; column < table->model()->columnCount(); ++column) {
            if (table->model()->index(row, column).data().toString().contains(text))
                return table->setCurrentIndex(table->model()->index(row, 0));
        }
    }
    throw std::runtime_error("no row says " + text.toStdString());
}

} // namespace

class WarFormsTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsNotUsedTakesNoRoom() {
        Campaign war;
        musterArmy(war, "Town", {"40 militia"});
        const Desk desk(war);
        QCOMPARE(tabsOf(desk), (QStringList{"Overview", "War map", "Journal", "Search"}));
        for (const char* word : {"Next event", "Where everyone is", "Food", "Coin", "Places"})
            QVERIFY2(!desk.text().contains(word), word);

        order(desk, "orderMarch", {{"from", "Mill"}, {"goal", "Far hills"}, {"arrives", "Day 6"}});
        VERIFY_CONTAINS(desk.text(), "Marching from Mill to the Far hills, arrives Day 6");
        QVERIFY(!desk.text().contains("Food"));
        order(desk, "orderFood", {{"amount", "3 days"}});
        VERIFY_CONTAINS(desk.text(), "120 rations");
        QCOMPARE(tabsOf(desk),
                 (QStringList{"Overview", "War map", "Journal", "Orders", "Events", "Food and coin", "Search"}));
        press(Qt::Key_F8);
        VERIFY_CONTAINS(desk.text(), "It is now Day 4. Town: the food runs out.");
    }

    void badInputIsRefusedBesideItsField() {
        SmallWar w;
        must(w.march(w.guard, 3, {w.camp}));
        const Desk desk(w.war);
        openTab(desk, "Overview");
        inDialog([&] { desk.trigger("orderMarch"); },
                 [](QDialog* form) {
                     VERIFY_CONTAINS(refusalUnder(form, "goal"), "Pick a place");
                     fillIn(form, {{"goal", "Camp"}, {"pace", "-4"}});
                     VERIFY_CONTAINS(refusalUnder(form, "pace"), "more than 0");
                     fillIn(form, {{"pace", "12"}});
                     VERIFY_CONTAINS(visibleText(form), "Ford: 24 miles at 12 a day, 2 days");
                     VERIFY_CONTAINS(refusalUnder(form, "departs"), "would overlap");
                     fillIn(form, {{"arrives", "+99999999"}});
                     VERIFY_CONTAINS(refusalUnder(form, "arrives"), "within 500000 days");
                     fillIn(form, {{"arrives", "+20000"}});
                     VERIFY_CONTAINS(refusalUnder(form, "arrives"), "10000 days at most");
                 });
        inDialog([&] { desk.trigger("orderCoin"); },
                 [](QDialog* form) {
                     fillIn(form, {{"amount", "-5"}});
                     VERIFY_CONTAINS(refusalUnder(form, "amount"), "from 0 to");
                 });
        QVERIFY(changesBetween(w.war, desk.campaign()).isEmpty());
    }

    void aMeetingLeadsToABattleARetreatAndANewHolder() {
        SmallWar w;
        must(setHolder(w.war, w.ford, w.crown, 1));
        must(w.march(w.orcs, 1, {w.keep}));
        Desk desk(w.war);
        openTab(desk, "Overview");
        inDialog([&] { desk.click("advanceDate"); },
                 [](QDialog* dialog) {
                     type("30");
                     VERIFY_CONTAINS(visibleText(dialog), "It will stop on Day 3");
                     click(dialog, "accept");
                 });
        QCOMPARE(desk.campaign().today(), 3);
        desk.click("answerDue");
        const BattleRecord planned = *desk.campaign().battles().begin();
        QCOMPARE(planned.name, "Battle of Ford");
        QCOMPARE(planned.sides[FirstSide].armies, std::vector{w.orcs});
        must(desk.document().change("Result", [&](Campaign& war) {
            return applyResult(war, proposeResult(war, planned.id, {Fate::Held, Fate::Routed}));
        }));
        settle();
        desk.click("takeAfterBattle");
        inDialog([&] { desk.click("retreat"); }, [](QDialog*) { type("\n"); });
        QVERIFY(!desk.text().contains("Retreat:"));

        desk.restart();
        w.war = desk.campaign();
        QCOMPARE(holderOf(w.war, w.ford, 3), w.horde);
        QCOMPARE(w.where(w.orcs, 9), "at Ford");
        QCOMPARE(w.due(9), QStringList{"5 Riders: arrival at Keep"});
        must(deleteBattle(w.war, planned.id));
        QCOMPARE(holderOf(w.war, w.ford, 3), w.crown);
        QCOMPARE(w.where(w.riders, 9), "at Ford");
        QCOMPARE(audit(w.war).errors, QStringList());
    }

    void aMeetingIsDismissedAndThatIsTakenBack() {
        SmallWar w;
        must(moveArmy(w.war, w.orcs, w.ford, 1));
        Desk desk(w.war);
        openTab(desk, "Overview");
        VERIFY_CONTAINS(desk.text(), "Meeting at Ford");
        desk.click("otherAnswers");
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        for (QAction* action : menu->actions()) {
            if (action->text() == "They do not fight")
                action->trigger();
        }
        menu->close();
        desk.restart();
        openTab(desk, "Overview");
        QVERIFY(!desk.text().contains("Meeting at Ford"));

        openTab(desk, "Events");
        chooseRow(desk.find<QTableView>("events"), "No battle between Orcs and Riders.");
        desk.click("removeEvent");
        openTab(desk, "Overview");
        VERIFY_CONTAINS(desk.text(), "Meeting at Ford");
    }

    void anAbandonedSiegeIsEndedOnTheDayItWasLeft() {
        SmallWar w;
        must(moveArmy(w.war, w.orcs, w.keep, 1));
        const SiegeId siege = must(putSiege(w.war, {{}, w.keep, 1, w.horde, w.crown}));
        must(moveArmy(w.war, w.orcs, w.camp, 3));
        must(advanceTo(w.war, 6));
        const Desk desk(w.war);
        openTab(desk, "Overview");
        VERIFY_CONTAINS(desk.text(), "The siege of Keep should end: no besieger is left");
        inDialog([&] { desk.click("answerDue"); }, [](QDialog* form) { click(form, "accept"); });
        QCOMPARE(desk.campaign().table<Siege>().find(siege)->ends, 3);
        QCOMPARE(holderOf(desk.campaign(), w.keep, 6), w.crown);
        QVERIFY(!desk.text().contains("should end"));
    }

    void aSiegeIsLaidAndEnded() {
        SmallWar w;
        must(moveArmy(w.war, w.orcs, w.keep, 1));
        const Desk desk(w.war);
        openTab(desk, "Overview");
        desk.trigger("setUpPlaces");
        type("Keep, income 300, eats 100\n");
        openTab(desk, "Overview");
        order(desk, "orderSiege", {{"place", "Keep"}});
        chooseRow(desk.find<QTableView>("situation"), "Besieged by the Horde since today");
        inDialog([&] { chooseFromMenu(desk, "rowOrders", "Food"); }, [](QDialog*) { type("10 days\n"); });
        VERIFY_CONTAINS(visibleText(desk.find("situation")), "2,000 rations");
        desk.click("nextEvent");
        QCOMPARE(desk.campaign().today(), 11);
        inDialog([&] { chooseFromMenu(desk, "rowOrders", "End the siege"); },
                 [](QDialog* form) {
                     choose(find<QComboBox>(form, "outcome"), "Surrendered");
                     click(form, "accept");
                 });
        QCOMPARE(holderOf(desk.campaign(), w.keep, 11), w.horde);

        desk.trigger("setUpPlaces");
        typeInto(desk.find("mapDate"), "Day 2\n");
        typeInto(desk.find<QTableView>("places"), 0, placeColumn::Income, "600");
        QCOMPARE(holderOf(desk.campaign(), w.keep, 2), w.crown);

        openTab(desk, "Events");
        chooseRow(desk.find<QTableView>("events"), "Keep surrendered to the Horde");
        desk.click("removeEvent");
        QCOMPARE(holderOf(desk.campaign(), w.keep, 11), w.crown);
        openTab(desk, "Food and coin");
        chooseRow(desk.find<QTableView>("accounts"), "Keep");
        chooseRow(desk.find<QTableView>("statement"), "Counted");
        inDialog([&] { desk.click("changeEntry"); }, [](QDialog*) { type("2600\n"); });
        VERIFY_CONTAINS(visibleText(desk.find("accounts")), "600 rations");
    }

    void theMapIsMeasuredAndMarchedOn() {
        SmallWar w;
        QImage image(800, 400, QImage::Format_RGB32);
        image.fill(Qt::gray);
        const Desk desk(w.war);
        QVERIFY(image.save(desk.path("map.png")));
        openTab(desk, "War map");
        desk.window().findChild<MapTab*>()->loadImage(desk.path("map.png"));
        settle();
        auto* map = desk.find<MapCanvas>("warMap");
        desk.trigger("setScale");
        inDialog([&] { drag(map, map->pointOf({0.2, 0.1}), map->pointOf({0.2, 0.9})); },
                 [](QDialog*) { type("48\n"); });
        QVERIFY(std::abs(desk.campaign().settings().war.mapWidth - 120) < 1);
        inDialog([&] { emit map->armyMoved(w.orcs, w.ford); }, [](QDialog* form) { click(form, "accept"); });
        QVERIFY(desk.campaign().table<MarchOrder>().begin()->stops == (std::vector<Waypoint>{{w.ford, 5}}));
        typeInto(desk.find("mapDate"), "+2\n");
        VERIFY_CONTAINS(visibleText(desk.find("marches")), "to Ford");
    }

    void aHeroGainsALevelAndIsRansomed() {
        SmallWar w;
        const HeroId leif =
            must(addHero(w.war, {.army = w.guard, .name = "Leif", .stats = {.attack = 4, .fighterLevel = 3}}));
        w.count({.faction = w.crown}, 500);
        must(advanceTo(w.war, 10));
        const Desk desk(w.war);
        desk.workspace().showHero(leif);
        const auto happen = [&](const QString& what, const std::vector<std::pair<QString, QString>>& fields) {
            inDialog([&] { chooseFromMenu(desk, "heroLife", what); },
                     [&](QDialog* form) {
                         fillIn(form, fields);
                         click(form, "accept");
                     });
        };
        happen("Gains a level", {{"attack", "17"}});
        happen("Is captured", {{"captor", "Horde"}, {"place", "Camp"}, {"ransom", "120"}, {"due", "+5"}});
        VERIFY_CONTAINS(visibleText(desk.find("service")), "Leif reached level 4");
        desk.workspace().showArmy(w.guard);
        VERIFY_CONTAINS(visibleText(desk.find("heroes")), "+17");
        typeInto(desk.find("rosterDate"), "-1\n");
        QVERIFY(!visibleText(desk.find("heroes")).contains("+17"));

        openTab(desk, "Overview");
        desk.trigger("nextEventAction");
        inDialog([&] { desk.click("answerDue"); }, [](QDialog* form) { click(form, "accept"); });
        QCOMPARE(lifeOf(desk.campaign(), leif).back().day, 15);
        VERIFY_CONTAINS(visibleText(desk.find("warScore")), "380 gp");
    }

    void hungerIsAppliedOrWavedAwayWithOneClickAndAStandingOrderEndsIt() {
        SmallWar w;
        w.count({.army = w.orcs}, 0);
        const Desk desk(w.war);
        openTab(desk, "Overview");
        order(desk, "setUpHardship", {{"hungerPercent", "10\t"}});
        desk.trigger("nextEventAction");
        VERIFY_CONTAINS(desk.text(), "Orcs, 7 days without food: 20 desert");
        desk.click("secondAnswer");
        desk.trigger("nextEventAction");
        QCOMPARE(countOn(desk.campaign(), w.lineOf(w.orcs), 15), 200);
        desk.click("answerDue");
        QCOMPARE(countOn(desk.campaign(), w.lineOf(w.orcs), 15), 180);

        inDialog([&] { askForSupply(desk.workspace(), w.orcs); },
                 [](QDialog* form) {
                     VERIFY_CONTAINS(visibleText(form), "The stores of Camp are not counted");
                     click(form, "accept");
                 });
        VERIFY_CONTAINS(desk.text(), "Supplied from Camp");
        openTab(desk, "Events");
        VERIFY_CONTAINS(desk.text(), "Orcs began to draw their food from Camp.");
        VERIFY_CONTAINS(desk.text(), "Hunger cost the Orcs 20 deserters.");
    }

    void aCalendarIsPickedOrPasted() {
        const Desk desk;
        openTab(desk, "Overview");
        inDialog([&] { desk.trigger("calendarAction"); },
                 [](QDialog* dialog) {
                     choose(find<QComboBox>(dialog, "calendarKind"), "The Galifar");
                     typeInto(find(dialog, "todayDay"), "3\t");
                     click(dialog, "accept");
                 });
        VERIFY_CONTAINS(desk.text(), "Today is Zol, 3 Zarantyr 998 YK");
        QGuiApplication::clipboard()->setText("Thaw\t20\nLeap feast\t0+1\n");
        inDialog([&] { desk.trigger("calendarAction"); },
                 [](QDialog* dialog) {
                     click(dialog, "pasteMonths");
                     click(dialog, "accept");
                     VERIFY_CONTAINS(visibleText(dialog), "say how often leap years come");
                     typeInto(find(dialog, "leapEvery"), "2\t");
                     click(dialog, "accept");
                 });
        QCOMPARE(desk.campaign().dateText(19), "Leap feast 998 YK");
        inDialog([&] { desk.trigger("calendarAction"); },
                 [](QDialog* dialog) {
                     typeInto(find(dialog, "leapExceptions"), "not every 499");
                     click(dialog, "accept");
                 });
        QCOMPARE(desk.campaign().dateText(19), "1 Thaw 999 YK");
    }
};

QTEST_MAIN(WarFormsTest)
#include "WarFormsTest.moc"
