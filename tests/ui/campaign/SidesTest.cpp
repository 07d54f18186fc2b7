// Saying in the window who is on whose side, and looking at the war with their eyes.

#include "core/base/Files.h"
#include "core/campaign/Corrections.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Players.h"
#include "core/storage/CampaignFile.h"
#include "tests/core/campaign/SmallWar.h"
#include "tests/ui/support/Desk.h"
#include "ui/campaign/EventsTab.h"
#include "ui/players/PlayerScreenPresenter.h"
#include "ui/report/Reports.h"
#include "ui/war/Orders.h"

#include <QComboBox>
#include <QDialog>
#include <QMenu>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>
#include <QTest>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Presses the button with that text, of a notice or of anything else.
void pressButton(const QWidget* root, const QString& text) {
    for (QPushButton* button : root->findChildren<QPushButton*>()) {
        if (button->isVisible() && button->text() == text)
            return button->click();
    }
    throw std::runtime_error("no button says " + text.toStdString());
}

void pickFrom(QMenu* menu, const QString& text) {
    emit menu->aboutToShow();
    for (QAction* action : menu->actions()) {
        if (action->text() == text)
            return action->trigger();
    }
    throw std::runtime_error("no item says " + text.toStdString());
}

HeroId addPc(const Desk& desk, ArmyId army, const QString& name) {
    const HeroId id = must(desk.document().make(
        {}, [&](Campaign& war) { return addHero(war, {.army = army, .name = name, .stats = {.pc = true}}); }));
    settle();
    return id;
}

} // namespace

class SidesTest : public QObject {
    Q_OBJECT

private slots:
    void aFactionThatIsTypedOverChangesToday() {
        SmallWar w;
        must(advanceTo(w.war, 9));
        const Desk desk(w.war);
        desk.workspace().showArmy(w.riders);
        typeInto(desk.find("faction"), "Horde\n");
        QCOMPARE(factionOf(desk.campaign(), w.riders, 8), w.crown);
        VERIFY_CONTAINS(desk.text(), "The Riders change sides today. Their earlier battles still count for the Crown.");
        pressButton(desk.find("notice"), "Date it from the start");
        QCOMPARE(factionOf(desk.campaign(), w.riders, 1), w.horde);
    }

    void wallsAreDatedUnlessTheyWereAlwaysThere() {
        SmallWar w;
        must(advanceTo(w.war, 9));
        const Desk desk(w.war);
        for (const PlaceId place : {w.ford, w.camp}) {
            editPlace(desk.workspace(), place);
            settle();
            press(Qt::Key_Right);
            press(Qt::Key_Space);
        }
        QVERIFY(!hasWalls(desk.campaign(), w.camp, 8));
        desk.find<QTabWidget>("campaignTabs")->setCurrentWidget(desk.window().findChild<EventsTab*>());
        settle();
        auto* events = desk.find<QTableView>("events");
        for (int row = 0; row < events->model()->rowCount(); ++row) {
            if (events->model()->index(row, 1).data().toString().contains(
                    QRegularExpression("Camp.*wall|[Ww]all.*Camp")))
                events->selectRow(row);
        }
        inDialog([&] { desk.click("changeEvent"); },
                 [](QDialog* form) {
                     click(form, "alwaysSo");
                     click(form, "accept");
                 });
        QVERIFY(hasWalls(desk.campaign(), w.ford, 9) && !hasWalls(desk.campaign(), w.ford, 8));
        QVERIFY(hasWalls(desk.campaign(), w.camp, 1));
    }

    void aPlaceWithAHistoryIsRemovedOnlyAfterAPreview() {
        SmallWar w;
        w.rate(RateKind::Income, w.keep, 10);
        must(advanceTo(w.war, 11));
        const Desk desk(w.war);
        inDialog([&] { askToRemovePlaces(desk.workspace(), {w.keep}); },
                 [](QDialog* dialog) {
                     VERIFY_CONTAINS(visibleText(dialog), "Crown: 100 gp → nothing");
                     VERIFY_CONTAINS(visibleText(dialog), "Crown held Keep.");
                 });
        QVERIFY(desk.campaign().find(w.keep));
        inDialog([&] { askToRemovePlaces(desk.workspace(), {w.keep}); },
                 [](QDialog* dialog) { click(dialog, "accept"); });
        QVERIFY(!desk.campaign().find(w.keep));
    }

    void whatNoLongerFitsIsOfferedToBeTakenBack() {
        SmallWar w;
        const HeroId leif = must(addHero(w.war, {.army = w.guard, .name = "Leif"}));
        w.count({.faction = w.crown}, 500);
        must(holdCaptive(w.war, leif, {w.horde}, 2));
        must(advanceTo(w.war, 9));
        must(freeCaptive(w.war, leif, HeroChange::Ransomed, 5, Decimal::whole(200), w.crown));
        const Desk desk(w.war);
        must(desk.document().change({}, [&](Campaign& war) { return killHero(war, leif, 3); }));
        VERIFY_CONTAINS(visibleText(desk.find("warQuestions")), "Leif was ransomed for 200 gp on Day 5, but was dead");
        pressButton(desk.find("warQuestions"), "Take it back");
        QCOMPARE(desk.campaign().table<AccountEntry>().size(), 1);
        QVERIFY(!desk.text().contains("but was dead"));
    }

    void theFirstPcMarksASideAndALaterOneIsAskedAbout() {
        const SmallWar w;
        const Desk desk(w.war);
        desk.workspace().showArmy(w.guard);
        addPc(desk, w.guard, "Leif");
        VERIFY_CONTAINS(desk.text(), "The players’ side is the Crown.");
        VERIFY_CONTAINS(desk.text(), "Faction: the players’");

        const HeroId jon = addPc(desk, w.orcs, "Jon");
        VERIFY_CONTAINS(desk.text(), "Jon is a PC with the Orcs, which are not an army of the players’.");
        const auto answer = [&](const QString& choice) {
            inDialog([&] { pressButton(desk.find("warQuestions"), "Say why…"); },
                     [&](QDialog* form) {
                         click(form, choice);
                         click(form, "accept");
                     });
        };
        answer("undercover");
        QCOMPARE(desk.campaign().find(jon)->undercoverFor, w.crown);
        QVERIFY(!desk.text().contains("Jon is a PC") && !isPlayersArmy(desk.campaign(), w.orcs));
        must(desk.document().undo());
        answer("playersSide");
        QVERIFY(isPlayersArmy(desk.campaign(), w.orcs));

        inDialog([&] { editFaction(desk.workspace(), "Horde"); },
                 [](QDialog* form) {
                     pickFrom(find<QPushButton>(form, "rivals")->menu(), "Crown");
                     click(form, "accept");
                 });
        QVERIFY(areDeclaredRivals(desk.campaign(), w.crown, w.horde));
    }

    void anOlderCampaignSaysWhoThePlayersAre() {
        const Desk desk;
        must(writeFile(desk.path("old.warledger"), readData("formats/v2-example.warledger")));
        desk.window().openCampaign(desk.path("old.warledger"));
        settle();
        VERIFY_CONTAINS(desk.text(), "The players’ side is the Lake Towns.");
    }

    void viewAsShowsOnlyWhatTheyKnow() {
        SmallWar w;
        must(markAsPlayers(w.war, w.crown));
        w.count({.faction = w.horde}, 777);
        w.war.put(JournalNote{.text = "The reeve is a traitor", .secret = true});
        must(w.march(w.orcs, 1, {w.ford}));
        const Desk desk(w.war);
        const auto everyTab = [&] {
            desk.workspace().showSection(Section::Campaign);
            auto* tabs = desk.find<QTabWidget>("campaignTabs");
            QString text;
            for (int tab = tabs->count(); tab-- > 0;) {
                if (!tabs->isTabVisible(tab))
                    continue;
                tabs->setCurrentIndex(tab);
                settle();
                text += desk.text();
            }
            return text;
        };
        const QRegularExpression secret("Orcs|777|traitor");
        QVERIFY(everyTab().contains(secret));
        pickFrom(desk.find<QPushButton>("viewAs")->menu(), "All the players");
        VERIFY_CONTAINS(everyTab(), "Riders");
        QVERIFY2(!everyTab().contains(secret), qUtf8Printable(everyTab()));
        pickFrom(desk.find<QPushButton>("viewAs")->menu(), "Horde");
        VERIFY_CONTAINS(everyTab(), "777 gp");
        QVERIFY(!everyTab().contains(QRegularExpression("Riders|traitor")));
        pressButton(desk.find("viewingAs"), "Back to the GM’s view");
        VERIFY_CONTAINS(everyTab(), "traitor");
    }

    void thePreviewAndThePlayerScreenOfferEachFaction() {
        const SmallWar w;
        const Desk desk(w.war);
        inDialog([&] { showReport(desk.workspace(), {.kind = ReportKind::Muster, .army = w.orcs}); },
                 [](QDialog* dialog) {
                     auto* edition = find<QComboBox>(dialog, "reportEdition");
                     edition->setCurrentIndex(edition->findText("For Crown"));
                     VERIFY_CONTAINS(visibleText(dialog), "have not seen this army");
                     edition->setCurrentIndex(edition->findText("For Horde"));
                     VERIFY_CONTAINS(visibleText(dialog), "1 page");
                 });
        desk.trigger("playerScreenAction");
        const auto* presenter = desk.workspace().findChild<PlayerScreenPresenter*>();
        VERIFY_CONTAINS(presenter->status(), "only the campaign’s title");
        auto* reader = desk.find<QComboBox>("playersEdition");
        reader->setCurrentIndex(reader->findText("For Horde"));
        emit reader->activated(reader->currentIndex());
        VERIFY_CONTAINS(presenter->status(), "the chart of the war");
    }
};

QTEST_MAIN(SidesTest)
#include "SidesTest.moc"
