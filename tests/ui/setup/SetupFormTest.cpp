#include "core/battle/Muster.h"
#include "tests/support/Systems.h"
#include "tests/ui/setup/Marches.h"
#include "ui/odds/SetupOdds.h"
#include "ui/widgets/SheetView.h"

#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr int patience = 80'000;

const BattleRecord& onlyBattle(const Desk& desk) {
    if (desk.campaign().battles().size() != 1)
        throw std::runtime_error("there should be one battle");
    return *desk.campaign().battles().begin();
}

const BattleSetup& draft(const Desk& desk) {
    return onlyBattle(desk).draft.value();
}

QString said(const Desk& desk, const QString& label) {
    return desk.find<QLabel>(label)->text();
}

void toggleRow(QTableView* table, int row) {
    table->setFocus();
    table->setCurrentIndex(table->model()->index(row, 0));
    press(Qt::Key_Space);
}

} // namespace

class SetupFormTest : public QObject {
    Q_OBJECT

private slots:
    void twoArmiesBeginInTwoKeys() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        QCOMPARE(said(desk, "figure1"), "6 tokens");
        QCOMPARE(said(desk, "figure2"), "10 tokens");
        QCOMPARE(said(desk, "strengthWorking1"), "60 × 1 + 30 × 1 = 90");
        QCOMPARE(said(desk, "tokenWorking1"), "10 × 90 ÷ 140 = 6.43, rounded to 6");
        QCOMPARE(desk.find<QComboBox>("general1")->currentText(), "Brand");
        press(Qt::Key_Return);
        QCOMPARE(onlyBattle(desk).status, BattleStatus::UnderWay);
        QCOMPARE(onlyBattle(desk).name, "Dale against the Horde");
        QVERIFY(desk.find("battleScreen"));
    }

    void anEmptyCampaignIsToldWhatToDo() {
        Desk desk;
        desk.trigger("newBattleAction");
        VERIFY_CONTAINS(visibleText(desk.find("setupWarnings")), "Armies page");
        QVERIFY(!desk.find("beginBattle")->isEnabled());
        desk.click("system.units");
        QCOMPARE(draft(desk).system, units::id);
    }

    void everyEditIsStoredAtOnce() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        chooseFromMenu(desk, "addAlly1", "Abbey");
        typeInto(desk.find<QTableView>("troops1"), 0, 2, "20");
        desk.click("obstacle1");
        desk.click("homes1");
        typeInto(desk.find("magic2"), "2\n");
        typeInto(desk.find("morale2"), "9\n");
        choose(desk.find<QComboBox>("deputy1"), "Mira");
        QAbstractItemModel* heroes = desk.find<QTableView>("heroes1")->model();
        QVERIFY(heroes->setData(heroes->index(1, 2), static_cast<int>(Engagement::Reserves)));
        desk.click("overrule2");
        typeInto(desk.find("tokens2"), "12\n");
        typeInto(desk.find("battlePlace"), "Grey Ford\n");
        typeInto(desk.find("battleDate"), "+3\n");
        QCOMPARE(said(desk, "figure1"), "5 tokens");
        VERIFY_CONTAINS(said(desk, "moraleWorking1"), "13 before losses");
        VERIFY_CONTAINS(said(desk, "rollWorking2"), "d10 +8");

        desk.restart();
        const BattleSetup& setup = draft(desk);
        QCOMPARE(onlyBattle(desk).name, "Battle of Grey Ford");
        QCOMPARE(onlyBattle(desk).day, 4);
        QCOMPARE(setup.sides[FirstSide].armies, (std::vector{war.dale, war.abbey}));
        QCOMPARE(setup.forces.headcount(FirstSide), 70);
        QVERIFY(setup.sides[FirstSide].options.get<TokenSide>().obstacle &&
                setup.sides[FirstSide].options.get<TokenSide>().homes);
        QCOMPARE(setup.forces.heroes[setup.sides[FirstSide].deputy.value()].name, "Mira");
        QCOMPARE(setup.forces.heroes[setup.sides[FirstSide].deputy.value()].engagement, Engagement::Reserves);
        QCOMPARE(setup.sides[SecondSide].morale, 9);
        QCOMPARE(setup.sides[SecondSide].options.get<TokenSide>().tokens, 12);
    }

    void aBadCountIsRefusedBesideTheTable_data() {
        QTest::addColumn<QString>("typed");
        for (const char* typed : {"-4", "61", "many", "2.5"})
            QTest::newRow(typed) << typed;
    }
    void aBadCountIsRefusedBesideTheTable() {
        QFETCH(QString, typed);
        Desk desk(Marches().campaign);
        desk.trigger("newBattleAction");
        auto* troops = desk.find<QTableView>("troops1");
        typeInto(troops, 0, 2, typed);
        VERIFY_CONTAINS(said(desk, "forcesError1"), "from 0 to 60");
        QCOMPARE(troops->model()->index(0, 2).data().toString(), "60");
        QCOMPARE(draft(desk).forces.headcount(FirstSide), 90);
    }

    void aSideWithNoTroopsCannotBegin() {
        Desk desk(Marches().campaign);
        desk.trigger("newBattleAction");
        toggleRow(desk.find<QTableView>("troops1"), 0);
        toggleRow(desk.find<QTableView>("troops1"), 1);
        QVERIFY(!desk.find("beginBattle")->isEnabled());
        VERIFY_CONTAINS(said(desk, "readiness"), "Dale");
        toggleRow(desk.find<QTableView>("troops1"), 1);
        QCOMPARE(draft(desk).forces.headcount(FirstSide), 30);
        QVERIFY(desk.find("beginBattle")->isEnabled());
    }

    void thePlanFollowsTheRostersButKeepsAChosenCount() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        typeInto(desk.find<QTableView>("troops1"), 0, 2, "20");
        toggleRow(desk.find<QTableView>("heroes1"), 0);
        must(desk.document().change("Recruit", [&](Campaign& campaign) -> Status {
            WL_TRY(setCount(campaign, war.spears, 80));
            return setCount(campaign, war.bows, 50);
        }));
        QCOMPARE(said(desk, "strengthWorking1"), "20 × 1 + 50 × 1 = 70");
        desk.click("beginBattle");
        const Battle battle = must(desk.document().battle(onlyBattle(desk).id));
        QCOMPARE(battle.forces().headcount(FirstSide), 70);
        QCOMPARE(battle.forces().heroes.size(), 1U);
        QVERIFY(!battle.setup().sides[FirstSide].general);
    }

    void pickingTheFoesArmySwapsTheSides() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        choose(desk.find<QComboBox>("army1.1"), "Horde");
        QCOMPARE(onlyBattle(desk).name, "Horde against Dale");
        QCOMPARE(draft(desk).forces.headcount(FirstSide), 140);
        QCOMPARE(desk.find<QComboBox>("general2")->currentText(), "Brand");
        must(desk.document().undo());
        QCOMPARE(said(desk, "figure1"), "6 tokens");
    }

    void aUnitBattleSharesTheForm() {
        Desk desk(Marches().campaign);
        desk.trigger("newBattleAction");
        typeInto(desk.find<QTableView>("troops2"), 0, 2, "80");
        desk.click("system.units");
        choose(desk.find<QComboBox>("sizing"), "Size by creature");
        QCOMPARE(said(desk, "figure2"), "6 HD");
        QCOMPARE(said(desk, "stackWorking2"), "Orcs: 80 ÷ (20 a unit × scale 1) × 1 HD = 4 HD\nAC 13 · +0 · ML 6");
        QCOMPARE(desk.find<QComboBox>("commander1")->currentText(), "Brand");

        chooseFromMenu(desk, "split2", "Into 2");
        desk.click("hideUnit2");
        typeInto(desk.find<QTableView>("stacks2"), 1, 0, "Red Hand");
        typeInto(desk.find("scale"), "2\n");
        typeInto(desk.find("mission"), "Slay the chief\n");
        const std::vector<BattleUnit> units = draft(desk).forces.units;
        QCOMPARE(units.size(), 5U);
        QVERIFY(units[2].hidden && !units[3].hidden);
        QCOMPARE(units[3].name, "Red Hand");
        QCOMPARE(units[3].startHd(), 1);
        QCOMPARE(draft(desk).mission, (Mission{"Slay the chief", FirstSide}));

        desk.find<SheetView>("stacks2")->setCurrentId(2);
        chooseFromMenu(desk, "merge2", "With Orcs 1");
        QCOMPARE(draft(desk).forces.units.size(), 4U);
        toggleRow(desk.find<QTableView>("troops1"), 1);
        VERIFY_CONTAINS(visibleText(desk.find("setupWarnings")), "can ever attack the Riders");

        desk.click("system.tokens");
        QCOMPARE(said(desk, "strengthWorking2"), "80 × 1 + 40 × 1 = 120");
    }

    void stacksOutlastAnAllyAndAnEditToTheRoster() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        desk.click("system.units");
        choose(desk.find<QComboBox>("sizing"), "Size by creature");
        chooseFromMenu(desk, "split2", "Into 2");
        desk.click("hideUnit2");
        chooseFromMenu(desk, "addAlly1", "Abbey");
        Troop orcs = *desk.campaign().find(war.orcs);
        orcs.name = "Uruks";
        orcs.stats.ac = 16;
        must(desk.document().put("Edit", orcs));
        desk.click("beginBattle");
        const std::vector<BattleUnit> units = must(desk.document().battle(onlyBattle(desk).id)).forces().units;
        QStringList names;
        for (const BattleUnit& unit : units)
            names << unit.name;
        QCOMPARE(names, (QStringList{"Spears", "Bows", "Monks", "Uruks 1", "Uruks 2", "Riders"}));
        QVERIFY(units[3].hidden && !units[4].hidden);
        QCOMPARE(units[3].creature.ac, 16);
        QCOMPARE(units[3].count(), 50);
    }

    void theOddsStayInViewAndFollowAnEdit() {
        Desk desk(Marches().campaign);
        desk.trigger("newBattleAction");
        const auto* odds = desk.find<SetupOdds>("setupOdds");
        const auto chance = [odds] { return odds->live().forecast().value().chances().win[FirstSide]; };
        QTRY_VERIFY_WITH_TIMEOUT(odds->live().isCurrent(), patience);
        const double before = chance();
        desk.click("obstacle1");
        QTRY_VERIFY_WITH_TIMEOUT(visibleText(odds).contains("The obstacle"), patience);
        QVERIFY(chance() > before + 0.02);
        desk.click("showHouseRules");
        QTRY_VERIFY(!desk.find("maxRounds")->visibleRegion().isEmpty());
        QVERIFY(!desk.find("oddsBar")->visibleRegion().isEmpty());
    }

    void theFormSaysWhatBeginningWouldMean() {
        Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        typeInto(desk.find("battleDate"), "+3\n");
        QCOMPARE(said(desk, "readiness"), "Beginning it moves the calendar on to Day 4.");
        desk.click("beginBattle");
        desk.trigger("newBattleAction");
        VERIFY_CONTAINS(said(desk, "readiness"), "“Dale against the Horde” is still under way");
    }

    void aBattlesHouseRulesLeaveTheCampaignsAlone() {
        Desk desk(Marches().campaign);
        desk.trigger("newBattleAction");
        desk.click("system.units");
        desk.click("showHouseRules");
        desk.click("lastStand");
        QVERIFY(draft(desk).houseRules.get<UnitRules>().lastStand);
        QVERIFY(!desk.campaign().settings().houseRules.get<UnitRules>().lastStand);
        desk.click("resetHouseRules");
        QVERIFY(!draft(desk).houseRules.get<UnitRules>().lastStand);
    }

    void theBalancersCountIsApplied() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        emit desk.find<SetupOdds>("setupOdds")->countChosen(TroopIx(2), 50);
        QCOMPARE(draft(desk).forces.headcount(SecondSide), 90);
        QCOMPARE(countOn(desk.campaign(), war.orcs, 1), 100);
        inDialog([&] { emit desk.find<SetupOdds>("setupOdds")->countChosen(TroopIx(0), 75); },
                 [](QDialog* dialog) { click(dialog, "accept"); });
        QCOMPARE(said(desk, "strengthWorking1"), "75 × 1 + 30 × 1 = 105");
        QCOMPARE(countOn(desk.campaign(), war.spears, 1), 75);
    }

    void oneRollFightsTheWholeBattle() {
        Desk desk(Marches().campaign);
        desk.trigger("newBattleAction");
        emit desk.find<SetupOdds>("setupOdds")->oneRollMade({FirstSide, {{Grade::Draw, 1, 100}}}, 50);
        settle();
        const Battle battle = must(desk.document().battle(onlyBattle(desk).id));
        QVERIFY(battle.isOver());
        QVERIFY(!winnerOf(battle.progress().fates));
        QVERIFY(desk.find("aftermathEditor"));
    }

    void namesStayText() {
        const QString name = "<b>R&D</b> %1";
        Marches war;
        Army army = *war.campaign.find(war.dale);
        army.name = name;
        war.campaign.put(army);
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        QCOMPARE(desk.find<QLineEdit>("battleName")->text(), name + " against the Horde");
        QCOMPARE(desk.find<QComboBox>("army1.1")->currentText(), name);
        for (const QLabel* label : desk.find("setupForm")->findChildren<QLabel*>())
            QVERIFY(!label->text().contains(name) || label->textFormat() == Qt::PlainText);
    }
};

QTEST_MAIN(SetupFormTest)
#include "SetupFormTest.moc"
