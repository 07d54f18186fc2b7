#include "core/campaign/Rosters.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"
#include "core/example/Example.h"
#include "tests/ui/support/Desk.h"
#include "ui/armies/TroopSheet.h"
#include "ui/herosheet/HeroSheet.h"
#include "ui/widgets/SheetView.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabWidget>

using namespace warledger;
using namespace warledger::test;

namespace {

/// The Armies page on two small armies, with every sheet's model under test.
struct Barracks : Desk {
    Barracks() {
        type("Town watch\n40 zealots\n");
        trigger("newArmyAction");
        type("Raiders\n30 reavers\n");
        watch = armyNamed(campaign(), "Town watch")->id;
        raiders = armyNamed(campaign(), "Raiders")->id;
        workspace().showArmy(watch);
        for (SheetView* view : window().findChildren<SheetView*>())
            new QAbstractItemModelTester(view->model(), view);
    }

    SheetView* troops() const { return find<SheetView>("troops"); }
    SheetView* heroes() const { return find<SheetView>("heroes"); }
    QString label(const QString& name) const { return find<QLabel>(name)->text(); }
    Count headcount(ArmyId army) const { return rosterOn(campaign(), army, campaign().today()).headcount; }
    const Troop& firstLine() const { return *campaign().troops().of(watch).front(); }
    const Hero& lastHero() const { return *campaign().heroes().of(watch).back(); }
    void advance(Day day) const {
        must(document().change("Advance", [day](Campaign& changed) { return advanceTo(changed, day); }));
    }
    void moveFirstLine(const QString& action, const QString& keys) const {
        troops()->setCurrentId(firstLine().id.value);
        inDialog([&] { trigger(action); }, [&](QDialog*) { type(keys); });
    }

    ArmyId watch;
    ArmyId raiders;
};

QString cell(const SheetView* view, int row, int column) {
    return view->model()->index(row, column).data().toString();
}

bool isMarkedAsDefault(const SheetView* view, int row, int column) {
    return view->model()->index(row, column).data(Qt::FontRole).value<QFont>().italic();
}

} // namespace

class RostersTest : public QObject {
    Q_OBJECT
private slots:
    void typedLinesAddUpAndSurviveARestart() {
        Barracks desk;
        desk.troops()->startNewEntry();
        type("40 militia\n5 veterans\n");
        QCOMPARE(desk.label("headcount"), "85");
        QCOMPARE(desk.label("strength"), "70");
        typeInto(desk.troops(), 0, TroopSheet::Worth, "1/4");
        QCOMPARE(desk.label("strength"), "40");
        QCOMPARE(desk.troops()->currentIndex().row(), 1);

        desk.trigger("undoAction");
        QCOMPARE(desk.label("strength"), "70");
        desk.trigger("redoAction");
        desk.restart();
        QCOMPARE(desk.label("strength"), "40");
    }

    void theCatalogueCompletesAName() {
        Barracks desk;
        desk.troops()->startNewEntry();
        type("12 skel");
        VERIFY_CONTAINS(desk.text(), "12 Skeletons");
        press(Qt::Key_Down);
        type("\n");
        const Troop line = *desk.campaign().troops().of(desk.watch).back();
        QCOMPARE(line.name, "Skeletons");
        QVERIFY(line.stats.mindless);
        QCOMPARE(desk.headcount(desk.watch), 52);
        QVERIFY(desk.window().findChildren<QWidget*>("suggestions").isEmpty());
    }

    void aRefusedValueStaysInItsCell() {
        Barracks desk;
        for (const QString bad : {"-5", "many", "2d6"}) {
            typeInto(desk.troops(), 0, TroopSheet::Number, bad);
            QCOMPARE(desk.find<QLineEdit>("cellEditor")->text(), bad);
            QVERIFY(desk.label("error").contains("count", Qt::CaseInsensitive));
            QCOMPARE(desk.headcount(desk.watch), 40);
            press(Qt::Key_Escape);
        }
        typeInto(desk.troops(), 0, TroopSheet::Number, "-5");
        typeInto(desk.find<QLineEdit>("cellEditor"), "1,200\n");
        QCOMPARE(desk.headcount(desk.watch), 1200);
        QVERIFY(!desk.text().contains("must"));
    }

    void defaultsAreMarkedAndArmourFollowsTheCampaign() {
        Barracks desk;
        QCOMPARE(cell(desk.troops(), 0, TroopSheet::Ac), "13");
        QVERIFY(isMarkedAsDefault(desk.troops(), 0, TroopSheet::Ac));
        inDialog([&] { desk.trigger("settingsAction"); },
                 [](QDialog* dialog) {
                     find(dialog, "armourClass")->setFocus();
                     press(Qt::Key_Down);
                 });
        QCOMPARE(cell(desk.troops(), 0, TroopSheet::Ac), "6");
        QCOMPARE(desk.troops()->model()->headerData(TroopSheet::Attack, Qt::Horizontal), "THAC0");

        typeInto(desk.troops(), 0, TroopSheet::Ac, "4");
        typeInto(desk.troops(), 0, TroopSheet::Attack, "17");
        QCOMPARE(desk.firstLine().stats.ac, 15);
        QCOMPARE(desk.firstLine().stats.attack, 2);
        QVERIFY(!isMarkedAsDefault(desk.troops(), 0, TroopSheet::Ac));

        desk.troops()->setCurrentId(desk.firstLine().id.value, TroopSheet::Ac);
        press(Qt::Key_Delete);
        QVERIFY(!desk.firstLine().stats.ac);
        desk.troops()->setCurrentId(desk.firstLine().id.value, TroopSheet::Hidden);
        press(Qt::Key_Space);
        QVERIFY(desk.firstLine().hidden);
    }

    void aHeroIsOneLine_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("attack");
        QTest::addColumn<int>("hp");
        QTest::newRow("signed") << "Leif +4 24\n" << "Leif" << 4 << 24;
        QTest::newRow("commas") << "Leif the Red, 4, 24 hp\n" << "Leif the Red" << 4 << 24;
        QTest::newRow("numbered") << "Guard 2 -1 hp 6\n" << "Guard 2" << -1 << 6;
        QTest::newRow("cell by cell") << "Guard 2\n3\t12\n" << "Guard 2" << 3 << 12;
        QTest::newRow("untracked") << "Ulla +5\n" << "Ulla" << 5 << 0;
    }
    void aHeroIsOneLine() {
        QFETCH(QString, keys);
        Barracks desk;
        desk.heroes()->startNewEntry();
        type(keys);
        const Hero& hero = desk.lastHero();
        QTEST(hero.name, "name");
        QTEST(hero.stats.attack, "attack");
        QTEST(hero.stats.tracked ? conditionOf(desk.campaign(), hero.id, 1).supplies.hp : 0, "hp");
    }

    void heroesKeepWoundsPotionsAndSlots() {
        Barracks desk;
        desk.heroes()->startNewEntry();
        type("Ulla +2 20\n");
        const HeroId ulla = desk.lastHero().id;
        desk.workspace().showHero(ulla);
        typeInto(desk.heroes(), 0, HeroSheet::Hp, "12");
        typeInto(desk.heroes(), 0, HeroSheet::MaxHp, "26");
        typeInto(desk.heroes(), 0, HeroSheet::Potions, "2");
        typeInto(desk.heroes(), 0, HeroSheet::SpellSlotsLeft, "1/0 of 4/2");
        QCOMPARE(conditionOf(desk.campaign(), ulla, 1).supplies, (HeroSupplies{18, 2, {1, 0}}));
        QCOMPARE(cell(desk.heroes(), 0, HeroSheet::SpellSlotsLeft), "1/0 of 4/2");

        typeInto(desk.heroes(), 0, HeroSheet::Charisma, "16");
        VERIFY_CONTAINS(desk.label("error"), "not the score");
        typeInto(desk.find("cellEditor"), "2\n");
        QCOMPARE(desk.lastHero().stats.charisma, 2);

        typeInto(desk.heroes(), 0, HeroSheet::Standing, "C");
        QCOMPARE(conditionOf(desk.campaign(), ulla, 1).status, HeroStatus::Captured);
        typeInto(desk.heroes(), 0, HeroSheet::Serves, "R");
        QCOMPARE(desk.campaign().find(ulla)->army, desk.raiders);

        desk.heroes()->setCurrentId(ulla.value);
        typeInto(desk.find("heroNotes"), "Owes the miller.");
        desk.restart();
        QCOMPARE(desk.campaign().find(ulla)->notes, "Owes the miller.");
    }

    void theLedgerAccountsForEveryMove() {
        Barracks desk;
        desk.advance(5);
        desk.moveFirstLine("reinforce", "20\n");
        desk.moveFirstLine("desert", "3\tUnpaid\n");
        desk.moveFirstLine("promote", "10\n");
        desk.moveFirstLine("transfer", "7\n");
        QCOMPARE(cell(desk.troops(), 0, TroopSheet::Number), "40");
        QCOMPARE(cell(desk.troops(), 1, TroopSheet::Name), "Veterans");
        QCOMPARE(desk.headcount(desk.watch), 50);
        QCOMPARE(desk.headcount(desk.raiders), 37);

        typeInto(desk.find("rosterDate"), "-1\n");
        QCOMPARE(desk.troops()->model()->rowCount(), 1);
        QVERIFY(!desk.troops()->model()->index(0, TroopSheet::Number).flags().testFlag(Qt::ItemIsEditable));
        desk.click("rosterToday");
        QCOMPARE(desk.troops()->model()->rowCount(), 3);

        desk.find<QTabWidget>("armyTabs")->setCurrentIndex(1);
        VERIFY_CONTAINS(desk.text(), "Unpaid");
        VERIFY_CONTAINS(desk.label("ledgerSummary"), "50 today");
        auto* ledger = desk.find<SheetView>("ledger");
        ledger->setCurrentIndex(ledger->model()->index(2, 0));
        desk.click("removeEntry");
        QCOMPARE(desk.headcount(desk.watch), 53);
    }

    void longNamesLeaveTheLedgersFiguresInView() {
        Campaign war = must(exampleCampaign());
        const QString tail(60, 'x');
        for (Troop troop : Table<Troop>(war.troops())) {
            troop.name += tail;
            war.put(troop);
        }
        for (Place place : Table<Place>(war.places())) {
            place.name += tail;
            war.put(place);
        }
        Desk desk(war);
        desk.workspace().showArmy(armyNamed(war, "Harrowmere Guard")->id);
        desk.find<QTabWidget>("armyTabs")->setCurrentIndex(1);
        settle();
        const auto* ledger = desk.find<SheetView>("ledger");
        QCOMPARE(cell(ledger, 0, 1), "Harrowmere" + tail);
        QCOMPARE(ledger->horizontalHeader()->length(), ledger->viewport()->width());
    }

    void aMoveOfTooManyIsRefusedInItsDialog() {
        Barracks desk;
        desk.troops()->setCurrentId(desk.firstLine().id.value);
        inDialog([&] { desk.trigger("desert"); },
                 [](QDialog* dialog) {
                     type("41\n");
                     VERIFY_CONTAINS(find<QLabel>(dialog, "error")->text(), "40");
                 });
        QCOMPARE(desk.headcount(desk.watch), 40);
    }

    void splittingAndMergingKeepEverySoldier() {
        Barracks desk;
        inDialog([&] { desk.trigger("splitArmy"); },
                 [](QDialog* dialog) {
                     typeInto(find(dialog, "name"), "Rearguard");
                     typeInto(find(dialog, "splitCount"), "15\n");
                 });
        QCOMPARE(desk.find<QLineEdit>("armyName")->text(), "Rearguard");
        QCOMPARE(desk.label("headcount"), "15");
        QCOMPARE(desk.headcount(desk.watch), 25);

        inDialog([&] { desk.trigger("mergeArmy"); }, [](QDialog* dialog) { click(dialog, "accept"); });
        QCOMPARE(desk.find<QLineEdit>("armyName")->text(), "Town watch");
        QCOMPARE(desk.label("headcount"), "40");
        QVERIFY(!desk.text().contains("Rearguard"));
        desk.click("showRetiredArmies");
        VERIFY_CONTAINS(desk.text(), "Rearguard");
    }

    void anArmysOwnFieldsAreStored() {
        Barracks desk;
        typeInto(desk.find("faction"), "The Crown\n");
        typeInto(desk.find("armyMorale"), "9\n");
        desk.find("secrecy")->setFocus();
        press(Qt::Key_Down);
        typeInto(desk.find("armyName"), "Raiders\n");
        VERIFY_CONTAINS(desk.label("error"), "Raiders");
        typeInto(desk.find("armyName"), "Crown levy\n");
        const Army army = *desk.campaign().find(desk.watch);
        QCOMPARE(army.name, "Crown levy");
        QCOMPARE(factionText(desk.campaign(), army.id, latestDay), "The Crown");
        QCOMPARE(army.morale, 9);
        QVERIFY(army.roughStrength && !army.hidden);

        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(desk.find<QLineEdit>("armyName")->text(), "Town watch");
    }

    void thoseWithHistoryAreRetiredNotLost() {
        Desk desk(must(exampleCampaign()));
        const Service service = *desk.campaign().service().begin();
        const Career career = careerOf(desk.campaign(), service.hero);
        const QString battle = desk.campaign().nameOf(service.battle);
        desk.workspace().showHero(service.hero);
        QCOMPARE(desk.find<QLabel>("careerBattles")->text(), QString::number(career.battles.size()));
        VERIFY_CONTAINS(desk.text(), battle);
        desk.click("retireHero");
        QVERIFY(desk.campaign().find(service.hero)->retired);
        desk.click("noticeAction");
        QVERIFY(!desk.campaign().find(service.hero)->retired);

        const ArmyId army = desk.campaign().find(service.battle)->sides[FirstSide].armies.front();
        desk.workspace().showArmy(army);
        desk.trigger("removeArmy");
        QVERIFY(isRetired(desk.campaign(), army));
        desk.workspace().showArmy(army);
        desk.find<QTabWidget>("armyTabs")->setCurrentIndex(2);
        VERIFY_CONTAINS(desk.text(), battle);
    }
};

QTEST_MAIN(RostersTest)
#include "RostersTest.moc"
