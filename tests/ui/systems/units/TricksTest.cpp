#include "core/battle/Muster.h"
#include "core/campaign/war/Lives.h"
#include "core/exchange/roster/Catalogue.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Systems.h"
#include "tests/ui/setup/Marches.h"
#include "ui/armies/TroopSheet.h"
#include "ui/preferences/Preferences.h"
#include "ui/systems/units/UnitCard.h"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QSpinBox>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Spears, Bows, a dragon and catapults against Orcs and Riders behind a wall. The window waits for initiative.
struct Assault {
    Assault() : id(begin()), desk(war.campaign) {
        desk.workspace().showBattle(id);
        settle();
    }
    BattleId begin() {
        must(addTroop(war.campaign, war.dale, {"Dragon", 1, Catalogue().find("Dragons")->stats}));
        must(addTroop(war.campaign, war.dale, {"Catapults", 2, Catalogue().find("Catapults")->stats}));
        BattleSetup setup = war.setup(units::id);
        rescaleUnits(setup, Sizing::ByCreature, 1);
        setup.sides[SecondSide].options.edit<UnitSide>().walls = true;
        return war.begin(setup);
    }
    Battle battle() const { return must(desk.document().battle(id)); }
    int hitsOn(const QString& name) const {
        const Battle now = battle();
        return unitState(now)->units[unitNamed(now, name)].hits;
    }
    void pick(const QString& name) const { desk.click("unitCard" + QString::number(unitNamed(battle(), name).value)); }
    QString said(const QString& label) const { return desk.find<QLabel>(label)->text(); }

    Marches war;
    BattleId id;
    Desk desk;
};

void pressEach(const QString& text) {
    for (const QChar key : text)
        type(key);
}

} // namespace

class TricksTest : public QObject {
    Q_OBJECT

private slots:
    void aBreathIsOneKey() {
        const Assault field;
        pressEach("62");
        field.pick("Dragon");
        QCOMPARE(field.said("turnDetail"), "B: Breath on Riders and Orcs.");
        pressEach("b");
        QCOMPARE(field.hitsOn("Orcs") + field.hitsOn("Riders"), 4);
        pressEach("3");
        QCOMPARE(unitState(field.battle())->turn, SecondSide);
        VERIFY_CONTAINS(field.desk.find<UnitCard>("unitCard2")->face().notes.join(' '), "(ready in round 4)");
    }

    void withShiftTheGmPicksTheTargets() {
        const Assault field;
        pressEach("62");
        field.pick("Dragon");
        press(Qt::Key_B, Qt::ShiftModifier);
        settle();
        field.desk.find<QListWidget>("abilityTargets")->item(1)->setCheckState(Qt::Unchecked);
        field.desk.click("goAhead");
        QCOMPARE(field.hitsOn("Orcs"), 2);
        QCOMPARE(field.hitsOn("Riders"), 0);
    }

    void aFlankIsOneKeyAndCanBeTakenBack() {
        const Assault field;
        pressEach("62k");
        QCOMPARE(field.said("turnPrompt"), "Spears → the flank of the Orcs: hit on 14 or over");
        pressEach("k");
        QCOMPARE(field.said("turnPrompt"), "Spears → Orcs: hit on 16 or over");
        pressEach("k14");
        QCOMPARE(field.hitsOn("Orcs"), 1);
    }

    void enginesBatterTheWall() {
        const Assault field;
        pressEach("62");
        field.pick("Catapults");
        pressEach("d");
        QCOMPARE(field.said("turnPrompt"), "Catapults → the wall: hit on 10 or over");
        pressEach("15");
        QCOMPARE(field.said("ground"), "Wall: 3 hits left");
    }

    void aModifierIsProposedForTheRollToCome() {
        const Assault field;
        pressEach("26");
        field.pick("Riders");
        pressEach("m");
        QCOMPARE(field.desk.find<QComboBox>("who")->currentText(), "Riders");
        QCOMPARE(field.desk.find<QComboBox>("what")->currentText(), "Attack");
        QCOMPARE(field.desk.find<QComboBox>("lasting")->currentText(), "One roll");
        choose(field.desk.find<QComboBox>("what"), "Morale");
        QCOMPARE(field.desk.find<QComboBox>("who")->currentText(), "Riders");
        choose(field.desk.find<QComboBox>("what"), "Initiative");
        QCOMPARE(field.desk.find<QComboBox>("who")->currentText(), "Horde (the whole side)");
    }

    void aSpellIsRemembered() {
        const Assault field;
        pressEach("62c");
        typeInto(field.desk.find("spellName"), "Sleep");
        field.desk.find<QSpinBox>("spellLevel")->setValue(3);
        choose(field.desk.find<QComboBox>("effect"), "Disarray");
        field.desk.click("goAhead");
        QCOMPARE(shortForm(heroOn(field.desk.campaign(), field.war.mira, 1).stats.spells), "Sleep: disarray, level 3");
        must(field.desk.document().undo());
        settle();
        field.desk.window().activateWindow();
        field.desk.click("castSpell");
        QCOMPARE(field.desk.find<QComboBox>("knownSpell")->currentText(), "Sleep: disarray, level 3 (Mira)");
        field.desk.click("goAhead");
        QCOMPARE(field.battle().suppliesOf(heroNamed(field.battle(), "Mira")).spellSlots[2], 1);
    }

    void aLineGainsAbilitiesOnlyWhenAsked() {
        const Marches war;
        Desk desk(war.campaign);
        desk.workspace().showArmy(war.horde);
        settle();
        const auto abilities = [&] { return shortForm(desk.campaign().find(war.orcs)->stats.abilities); };
        auto* troops = desk.find<QTableView>("troops");
        QVERIFY(troops->isColumnHidden(TroopSheet::Tricks));
        troops->selectAll();
        desk.trigger("catalogueAbilities");
        QCOMPARE(abilities(), "Night sight: sees in the dark");
        QVERIFY(!troops->isColumnHidden(TroopSheet::Tricks));

        troops->setCurrentIndex(troops->model()->index(0, 0));
        desk.trigger("troopAbilities");
        desk.click("removeAbility");
        chooseFromMenu(desk, "addAbility", "One of your own");
        typeInto(desk.find("abilityName"), "Spears");
        choose(desk.find<QComboBox>("abilityEffect"), "May strike back");
        desk.click("accept");
        VERIFY_CONTAINS(desk.text(), "Say which kinds");
        desk.click("abilityKind.cavalry");
        desk.click("accept");
        QCOMPARE(abilities(), "Spears: strikes back at cavalry");
    }

    void aRuinousWinIsMendedInAClick() {
        Campaign campaign;
        const ArmyId north = must(addArmy(campaign, "North"));
        const ArmyId south = must(addArmy(campaign, "South"));
        for (const ArmyId army : {north, south})
            must(addTroop(campaign, army, {"Zombies", 6, {.attack = 5, .mindless = true}}));
        const BattleId id =
            must(planBattle(campaign, newSetup(campaign, "Ruin", units::id, {{{north}, {south}}}, 1), 1));
        Desk desk(campaign);
        Preferences::instance().setShowOdds(true);
        desk.workspace().showBattle(id);
        QTRY_VERIFY_WITH_TIMEOUT(desk.text().contains("of its troops, all dead."), 30'000);
        VERIFY_CONTAINS(desk.find<QLabel>("oddsCost")->text(), "On average, North loses");
        QVERIFY(!desk.text().contains("roster order"));
        desk.click("oddsMethod");
        VERIFY_CONTAINS(desk.text(), "roster order");
        desk.click("remedyWounded");
        QCOMPARE(desk.campaign().settings().recovery.wounded.percent, 50);
        desk.click("remedy1");
        QVERIFY(desk.campaign().find(id)->draft->houseRules.get<UnitRules>().unitRecovery);
    }
};

QTEST_MAIN(TricksTest)
#include "TricksTest.moc"
