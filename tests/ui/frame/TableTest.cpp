// What a GM does at the table and before it, from one end of the window to the other.

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Lives.h"
#include "core/storage/CampaignFile.h"
#include "tests/ui/fight/Battlefield.h"
#include "tests/ui/setup/Marches.h"
#include "ui/armies/CopyArmy.h"
#include "ui/armies/TroopSheet.h"
#include "ui/widgets/SheetView.h"

#include <QDialog>
#include <QHeaderView>

using namespace warledger;
using namespace warledger::test;

namespace {

/// "60 Spears, 30 Bows; Brand, Mira"
QString rosterText(const Campaign& campaign, const QString& name) {
    const ArmyId army = armyNamed(campaign, name)->id;
    QStringList lines;
    for (const RosterLine& line : rosterOn(campaign, army, campaign.today()).lines)
        lines << toText(line.count) + ' ' + line.troop.name;
    QStringList heroes;
    for (const Hero& hero : heroesOn(campaign, army, campaign.today()))
        heroes << hero.name;
    return lines.join(", ") + "; " + heroes.join(", ");
}

Battle battleOn(const Desk& desk) {
    return must(desk.document().battle(desk.workspace().battleOnScreen()));
}

void keys(const QString& text) {
    for (const QChar key : text)
        type(key);
}

} // namespace

class TableTest : public QObject {
    Q_OBJECT

private slots:
    void lonelyWoodsArmiesTakeUnder200KeysAndNoClick() {
        Desk desk;
        // ↓ takes the first completion, and + is the key for a new army.
        const QString typed = "Bear and Wolf tribes\n50 warr↓\n10 ve↓\n\tHrolf 6 38 lv4\nWar bear 5 34\nUlla 3 18\n"
                              "Wolf shaman 2 16\n+Lonely Wood\n20 warr↓\n40 mi↓\n5 ve↓\n\tLeif 4 24 pc lv4\n"
                              "Jon 5 28 pc\nKiernan 1 11 pc\nSister Maren 2 19\n";
        for (const QChar key : typed) {
            if (key == u'↓')
                press(Qt::Key_Down);
            else if (key == '+')
                desk.trigger("newArmyAction");
            else
                type(key);
        }
        QCOMPARE(rosterText(desk.campaign(), "Bear and Wolf tribes"),
                 "50 Warriors, 10 Veterans; Hrolf, War bear, Ulla, Wolf shaman");
        QCOMPARE(rosterText(desk.campaign(), "Lonely Wood"),
                 "20 Warriors, 40 Militia, 5 Veterans; Leif, Jon, Kiernan, Sister Maren");
        desk.trigger("newBattleAction");
        const BattleSetup made = *desk.campaign().battles().begin()->draft;
        const BattleSetup published = must(battleFrom(readObject("lonely-wood-setup.json"))).setup();
        for (HeroIx hero; hero < published.forces.heroes.size(); ++hero)
            QVERIFY(made.forces.heroes.at(hero).stats == published.forces.heroes[hero].stats);
        for (const Side side : bothSides) {
            QVERIFY(made.forces.strength(side) == published.forces.strength(side));
            QVERIFY(made.sides[side].general == published.sides[side].general);
        }
        qInfo("%lld keys", typed.size());
        QVERIFY(typed.size() < 200);
    }

    void rostersBend() {
        const Marches war;
        Desk desk(war.campaign);
        desk.workspace().showArmy(war.dale);
        auto* troops = desk.find<SheetView>("troops");
        troops->setFocus();
        troops->setCurrentId(war.spears.value, TroopSheet::Number);
        press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        type("7\n");
        QCOMPARE(rosterText(desk.campaign(), "Dale"), "60 Spears, 7 Spears 2, 30 Bows; Brand, Mira");
        press(Qt::Key_Up, Qt::AltModifier);
        press(Qt::Key_Up, Qt::AltModifier);
        press(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(rosterText(desk.campaign(), "Dale"), "30 Bows, 60 Spears, 7 Spears 2; Brand, Mira");
        emit troops->horizontalHeader()->sectionClicked(TroopSheet::Number);
        QCOMPARE(rosterText(desk.campaign(), "Dale"), "7 Spears 2, 30 Bows, 60 Spears; Brand, Mira");
        emit troops->horizontalHeader()->sectionClicked(TroopSheet::Number);

        press(Qt::Key_Down, Qt::ShiftModifier);
        type("45\n");
        QCOMPARE(rosterText(desk.campaign(), "Dale"), "45 Spears, 45 Bows, 7 Spears 2; Brand, Mira");
        QCOMPARE(desk.document().undoLabel(), "Change 2 rows");
        must(desk.document().undo());

        desk.find<SheetView>("heroes")->setCurrentId(war.brand.value);
        desk.trigger("heroes.duplicate");
        desk.trigger("heroes.moveDown");
        desk.trigger("duplicateArmy");
        desk.restart();
        QCOMPARE(rosterText(desk.campaign(), "Dale"), "60 Spears, 30 Bows, 7 Spears 2; Brand, Mira, Brand 2");
        QCOMPARE(rosterText(desk.campaign(), "Dale 2"), "60 Spears, 30 Bows, 7 Spears 2; Brand 3, Mira 2, Brand 4");
    }

    void anArmyComesFromAnotherCampaign() {
        const Marches war;
        Desk desk;
        QVERIFY(writeCampaign(desk.path("Other.warledger"), war.campaign));
        askToCopyArmies(desk.workspace(), desk.path("Other.warledger"));
        settle();
        click(desk.find("copyArmies"), "accept");
        QCOMPARE(rosterText(desk.campaign(), "Dale"), "60 Spears, 30 Bows; Brand, Mira");
        QVERIFY(desk.campaign().troops().begin()->stats == war.campaign.find(war.spears)->stats);
        QCOMPARE(desk.campaign().armies().size(), 1);
    }

    void aUnitBattleIsSizedAndItsHelpPlanned() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        desk.click("system.units");
        VERIFY_CONTAINS(desk.find<QLabel>("proportions")->text(),
                        "90 against 140 (39% to 61%). On the field they are 18 against 28");
        typeInto(desk.find<QTableView>("stacks1"), 0, 3, "9");
        QCOMPARE(desk.find<QLabel>("figure1")->text(), "21 HD");
        choose(desk.find<QComboBox>("successor1"), "Mira");
        desk.click("planHelp2");
        type("round 2\n");
        desk.click("beginBattle");
        QCOMPARE(battleOn(desk).forces().headcount(SecondSide), 100);
        VERIFY_CONTAINS(desk.find("callForHelp")->toolTip(), "Round 2, Horde: 40 × Riders");
        keys("f");
        QCOMPARE(battleOn(desk).forces().headcount(SecondSide), 140);
        chooseFromMenu(desk, "commander1", "The commander falls");
        const QString log = desk.find<QTextEdit>("log")->toPlainText();
        VERIFY_CONTAINS(log, "Help came to the Horde: 40 Riders.");
        VERIFY_CONTAINS(log, "Mira took command.");
        chooseFromMenu(desk, "commander2", "The side withdraws");
        applyAftermathOn(desk.window());
        QVERIFY(careerOf(desk.campaign(), war.mira).battles.at(0).commanded);
    }

    void aSideThatCanTouchNobodyIsOfferedTheEnding() {
        Marches war;
        BattleSetup setup = war.setup(units::id);
        setTroopCount(setup, TroopIx(1), 0);
        setTroopCount(setup, TroopIx(2), 0);
        setup.forces.heroes[1].stats.pc = true;
        setup.mission = {"Light the beacon", FirstSide};
        const BattleId id = war.begin(setup);
        Desk desk(war.campaign);
        desk.workspace().showBattle(id);
        settle();
        VERIFY_CONTAINS(desk.find<QLabel>("turnDetail")->text(), "No enemy left is within reach of Dale");
        chooseFromMenu(desk, "mission", "Won, but");
        keys("w");
        QVERIFY(outcomeOf(battleOn(desk)).winner == SecondSide);
        applyAftermathOn(desk.window());
        QCOMPARE(missionText(careerOf(desk.campaign(), war.brand).battles.at(0)), QString());
        desk.workspace().showHero(war.mira);
        VERIFY_CONTAINS(desk.text(), "Accomplished the mission: Light the beacon");
    }

    void aHiddenHeroIsRevealedFromTheBattle() {
        Marches war;
        Hero mira = *war.campaign.find(war.mira);
        mira.hidden = true;
        war.campaign.put(mira);
        const BattleId id = war.begin(war.setup(tokens::id));
        Desk desk(war.campaign);
        desk.workspace().showBattle(id);
        settle();
        desk.click("reveal");
        QCOMPARE(desk.find<QMenu>("revealMenu")->actions().size(), 1);
        QTest::keyClick(desk.find<QMenu>("revealMenu"), Qt::Key_Return);
        settle();
        QVERIFY(!desk.campaign().find(war.mira)->hidden);
        QVERIFY(desk.window().findChild<QWidget*>("reveal")->isHidden());
    }

    void aHeroWhoIsDownIsNotGivenCommand() {
        Marches war;
        must(setCondition(war.campaign, war.brand, {.supplies = {.hp = 0}}));
        QVERIFY(!war.setup(units::id).sides[FirstSide].general);
    }

    void duelDiceFollowOneAnotherAndNoNoticeMovesThem() {
        const Battlefield field;
        keys("\nr\n");
        const QWidget* box = QApplication::focusWidget();
        const QPoint place = box->mapTo(&field.window(), QPoint());
        field.workspace().notify("The campaign is backed up.");
        settle();
        QVERIFY(field.find("notice")->isVisible());
        QCOMPARE(box->mapTo(&field.window(), QPoint()), place);
        keys("16");
        QVERIFY(field.hero("Leif").now.duel == tokens::DuelStage::HasChance);
        QVERIFY(field.hero("Jon").now.duel == tokens::DuelStage::NoChance);
    }

    void aLongAftermathShowsItsLinesAsTheyAreWanted() {
        const Battlefield field([](BattleSetup& setup) {
            for (int line = 0; line < 60; ++line)
                setup.forces.troops.push_back({.name = fill("Band %1", line), .side = SecondSide, .count = 2});
        });
        must(field.document().play(field.id(), [](Battle& battle) { return autoPlay(battle, Reach::Battle); }));
        settle();
        QVERIFY(!field.window().findChild<QWidget*>("lost.64"));
        field.click("moreLosses.1");
        typeInto(field.find("lost.64"), "2\t");
        applyAftermathOn(field.window());
        QVERIFY(field.roster("Lonely Wood").endsWith(" 0 Band 59"));
    }
};

QTEST_MAIN(TableTest)
#include "TableTest.moc"
