#include "core/battle/Muster.h"
#include "core/battle/Outcome.h"
#include "core/view/BattleSecrets.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Systems.h"
#include "tests/ui/setup/Marches.h"
#include "ui/systems/units/UnitCard.h"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>

using namespace warledger;
using namespace warledger::test;

namespace {

/// A unit battle on the screen: Spears (3 HD) and Bows (2) against Orcs (5) and Riders (2).
struct Field {
    explicit Field(const std::function<void(BattleSetup&)>& adjust = {}) : id(begin(adjust)), desk(war.campaign) {
        open();
    }
    BattleId begin(const std::function<void(BattleSetup&)>& adjust) {
        BattleSetup setup = war.setup(units::id);
        rescaleUnits(setup, Sizing::ByCreature, std::nullopt);
        setup.seed = 7;
        if (adjust)
            adjust(setup);
        return war.begin(setup);
    }
    void open() const {
        desk.workspace().showBattle(id);
        settle();
    }

    Battle battle() const { return must(desk.document().battle(id)); }
    units::UnitState unit(const QString& name) const {
        const Battle now = battle();
        return unitState(now)->units[unitNamed(now, name)];
    }
    UnitCard* card(const QString& name) const {
        return desk.find<UnitCard>("unitCard" + QString::number(unitNamed(battle(), name).value));
    }
    QString prompt() const { return desk.find<QLabel>("turnPrompt")->text(); }

    Marches war;
    BattleId id;
    Desk desk;
};

/// Keys one at a time, as a typist gives them.
void keys(const QString& text) {
    for (const QChar key : text)
        type(key);
}

} // namespace

class UnitFieldTest : public QObject {
    Q_OBJECT

private slots:
    void aUnitBattleWithARestartAndThenATokenBattle() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        desk.click("system.units");
        choose(desk.find<QComboBox>("sizing"), "Size by creature");
        desk.click("beginBattle");
        const BattleId id = desk.workspace().battleOnScreen();
        keys("62");  // initiative
        keys("159"); // Spears hit the Orcs, who fail their morale
        keys("12");  // the Orcs fail to rally
        keys("\n");  // Bows aim at them

        desk.restart();
        desk.workspace().showBattle(id);
        settle();
        QCOMPARE(QApplication::focusWidget()->objectName(), "die.unitAttack.1");
        keys("20");   // and rout them
        keys("193");  // Riders hit the Bows, who hold
        keys("61\n"); // the next round: Spears have nobody to attack
        keys("2");
        keys("\n");     // Riders miss
        keys("1812");   // Bows put them in disarray
        keys("61\n12"); // Spears pass, and the Riders do not rally
        keys("17");
        const Battle battle = must(desk.document().battle(id));
        QVERIFY(battle.isOver());
        QCOMPARE(outcomeOf(battle).winner, FirstSide);
        press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(countOn(desk.campaign(), war.bows, 1), 15);
        QCOMPARE(countOn(desk.campaign(), war.orcs, 1), 60);
        QCOMPARE(countOn(desk.campaign(), war.riders, 1), 0);

        desk.trigger("newBattleAction");
        desk.click("system.tokens");
        QCOMPARE(desk.find<QLabel>("strengthWorking1")->text(), "60 × 1 + 15 × 1 = 75");
        QCOMPARE(desk.find<QLabel>("figure2")->text(), "8 tokens");
        desk.click("beginBattle");
        const BattleId second = desk.workspace().battleOnScreen();
        for (int round = 0; round < 30 && !must(desk.document().battle(second)).progress().ending; ++round)
            keys("f");
        if (must(desk.document().battle(second)).phase() == Phase::Recovery)
            keys("r\n");
        const Outcome outcome = outcomeOf(must(desk.document().battle(second)));
        applyAftermathOn(desk.window());
        QCOMPARE(desk.campaign().find(second)->status, BattleStatus::Applied);
        QCOMPARE(rosterOn(desk.campaign(), war.dale, 1).headcount, 75 - outcome.totalCasualties[FirstSide]);
        QCOMPARE(rosterOn(desk.campaign(), war.horde, 1).headcount, 60 - outcome.totalCasualties[SecondSide]);
    }

    void targetsShowTheirNumberOrWhyNot() {
        const Field field;
        keys("33");
        QCOMPARE(field.prompt(), "A tie: roll initiative again");
        keys("61");
        QCOMPARE(field.card("Spears")->face().role, CardRole::Acting);
        QCOMPARE(field.card("Orcs")->face().badge, "12+");
        QCOMPARE(field.card("Riders")->face().role, CardRole::Barred);
        VERIFY_CONTAINS(field.card("Riders")->accessibleDescription().toLower(), "cavalry");
        QCOMPARE(field.card("Riders")->face().brief, "Too fast to catch");
        QCOMPARE(QApplication::focusWidget()->objectName(), "comingDie");
        press(Qt::Key_Down);
        QCOMPARE(field.card("Riders")->face().badge, "15+");
        QCOMPARE(field.battle().cursor(), 5);
    }

    void anIllegalTargetIsRefusedUntilOverruled() {
        const Field field;
        keys("61");
        press(Qt::Key_Right);
        keys("9");
        VERIFY_CONTAINS(field.desk.find<QLabel>("battleError")->text(), "Spears cannot attack the Riders");
        QVERIFY(!field.unit("Spears").acted);
        keys("a21");
        VERIFY_CONTAINS(field.desk.text(), "21");
        QCOMPARE(field.unit("Riders").hits, 0);
        keys("20");
        QCOMPARE(field.unit("Riders").hits, 1);
    }

    void theMouseCanChangeItsMind() {
        const Field field;
        keys("61");
        field.card("Bows")->click();
        field.card("Orcs")->click();
        field.card("Riders")->click();
        QCOMPARE(field.prompt(), "Bows → Riders: hit on 15 or over");
        press(Qt::Key_Escape);
        QCOMPARE(unitState(field.battle())->stage, units::TurnStage::ChooseUnit);
        keys("p");
        QVERIFY(field.unit("Bows").acted);
        field.card("Spears")->click();
        QCOMPARE(field.prompt(), "Orcs → Spears: hit on 14 or over");
    }

    void aClickOnTheFieldLeavesTheKeyboardOnTheDie() {
        const Field field;
        QWindow* window = field.desk.window().windowHandle();
        const auto clickOn = [&](const QWidget* widget, QPoint at) {
            QTest::mouseClick(window, Qt::LeftButton, {}, widget->mapTo(&field.desk.window(), at));
        };
        keys("6");
        clickOn(field.card("Orcs"), field.card("Orcs")->rect().center());
        keys("1");
        const QWidget* ground = field.desk.find("field");
        clickOn(ground, QPoint(ground->width() / 2, ground->height() - 2));
        keys("20");
        QCOMPARE(field.unit("Orcs").hits, 1);
    }

    void meleeLockAsksToBreakOff() {
        const Field field([](BattleSetup& setup) {
            setup.houseRules.edit<UnitRules>().meleeLock = true;
            must(splitUnit(setup, UnitIx(0), 2));
        });
        keys("613");
        VERIFY_CONTAINS(field.card("Orcs")->accessibleDescription(), "Locked in melee with Spears 1");
        press(Qt::Key_Right);
        VERIFY_CONTAINS(field.desk.text(), "must first break away");
        keys("11");
        QCOMPARE(field.prompt(), "Orcs → Spears 1: hit on 14 or over");
    }

    void aHopelessRallyNeedsNoDie() {
        const Field field([](BattleSetup& setup) { setup.forces.units[2].creature.morale = 2; });
        keys("61152");
        QCOMPARE(field.prompt(), "Orcs: in disarray, and rally is hopeless");
        keys("\n");
        QVERIFY(field.unit("Orcs").acted);
        QCOMPARE(field.unit("Orcs").condition, UnitCondition::Disarray);
    }

    void oneKeyPlaysAUnitASideOrTheRound() {
        const Field field;
        keys("61u");
        QVERIFY(field.unit("Spears").acted && !field.unit("Orcs").acted);
        keys("s");
        QVERIFY(field.unit("Orcs").acted && !field.unit("Bows").acted);
        keys("f");
        QCOMPARE(field.battle().round(), 2);
        press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(field.unit("Orcs").acted && !field.unit("Bows").acted);
    }

    void aSpellSpendsSlotsAndItsModifierExpires() {
        const Field field;
        keys("61");
        inDialog(
            [] { keys("c"); },
            [](QDialog* dialog) {
                type("Curse");
                typeInto(find(dialog, "spellLevel"), "4");
                VERIFY_CONTAINS(visibleText(dialog), "It costs 5 slots of level 4");
                click(dialog, "goAhead");
                VERIFY_CONTAINS(visibleText(dialog), "Mira has 0");
                typeInto(find(dialog, "spellLevel"), "3");
                find<QComboBox>(dialog, "effect")->setCurrentIndex(static_cast<int>(action::SpellEffect::Modifier));
                choose(find<QComboBox>(dialog, "modified"), "Armour");
                typeInto(find(dialog, "amount"), "-2");
                typeInto(find(dialog, "rounds"), "1");
                click(dialog, "goAhead");
            });
        QCOMPARE(field.battle().suppliesOf(heroNamed(field.battle(), "Mira")).spellSlots[2], 1);
        QCOMPARE(field.card("Orcs")->face().badge, "10+");
        QCOMPARE(field.card("Orcs")->face().notes, QStringList{"Curse: Armour class −2, to round 1"});
        keys("pppp61");
        QCOMPARE(field.card("Orcs")->face().badge, "12+");
        QVERIFY(field.card("Orcs")->face().notes.isEmpty());
    }

    void theCommanderFallsAndTheMissionEndsIt() {
        const Field field([](BattleSetup& setup) { setup.mission = Mission{"Slay the chief", FirstSide}; });
        keys("1620");
        VERIFY_CONTAINS(field.desk.text(), "9 or under");
        chooseFromMenu(field.desk, "commander1", "The commander falls");
        VERIFY_CONTAINS(field.desk.text(), "7 or under");
        VERIFY_CONTAINS(field.desk.text(), "Brand has fallen");
        chooseFromMenu(field.desk, "mission", "Won, and");
        QCOMPARE(field.battle().progress().ending, Ending::Mission);
        QCOMPARE(outcomeOf(field.battle()).winner, FirstSide);
    }

    void aDeadlockIsOfferedAnEnding() {
        const Field field([](BattleSetup& setup) {
            for (BattleUnit& unit : setup.forces.units)
                unit.creature.kind = UnitKind::Siege, unit.creature.morale = 0, unit.creature.attack = 30;
            setup.sides[FirstSide].general.reset();
        });
        for (UnitIx unit; unit < 4; ++unit)
            must(field.desk.document().play(field.id, [unit](Battle& battle) {
                return battle.act(action::SetUnit{unit, 1, UnitCondition::Disarray});
            }));
        keys("f");
        VERIFY_CONTAINS(field.prompt(), "Deadlock");
        keys("g");
        QCOMPARE(field.battle().round(), 2);
        keys("f\n");
        QCOMPARE(field.battle().progress().ending, Ending::Deadlock);
    }

    void aHiddenUnitIsRevealedInTheFight() {
        const Field field([](BattleSetup& setup) { setup.forces.units[3].hidden = true; });
        const auto playersKnow = [&] {
            return !BattleSecrets(field.battle(), {.audience = Audience::Players}).hides(UnitIx(3));
        };
        keys("61");
        QVERIFY(field.card("Riders")->face().hidden && !playersKnow());
        emit field.card("Riders")->customContextMenuRequested({});
        field.desk.trigger("hideUnit.3");
        QApplication::activePopupWidget()->close();
        QVERIFY(!field.card("Riders")->face().hidden && playersKnow());
        VERIFY_CONTAINS(field.desk.text(), "Riders came into view.");
        field.desk.click("battleUndo");
        QVERIFY(!playersKnow());
    }

    void theTargetThatHelpsMostIsStarred() {
        // The Riders would win alone, since foot cannot reach them, but automatic play shoots at the Orcs.
        const Field field([](BattleSetup& setup) {
            setup.forces.units[1].creature.attack = 10;
            setup.forces.units[2].stack = Decimal::whole(1);
            setup.forces.units[3].stack = Decimal::whole(1);
            setup.forces.units[3].creature.attack = 15;
        });
        keys("61");
        press(Qt::Key_Down);
        QCOMPARE(field.card("Orcs")->face().role, CardRole::Target);
        QTRY_VERIFY_WITH_TIMEOUT(field.card("Riders")->face().helpsMost, 80'000);
        VERIFY_CONTAINS(field.desk.text(), "Attacking the Riders helps most");
    }

    void armourIsShownTheCampaignsWay() {
        const Field field;
        Settings settings = field.desk.campaign().settings();
        settings.descendingAc = true;
        must(field.desk.document().put("AC", settings));
        QCOMPARE(field.card("Spears")->face().statistics, "AC 5 · THAC0 18 · ML 8");
    }

    void thirtyUnitsASideStayInReach() {
        const Field field([](BattleSetup& setup) {
            for (const std::size_t unit : {3, 2, 1, 0})
                must(splitUnit(setup, UnitIx(unit), 15));
        });
        keys("61");
        const auto* view = field.desk.find<QScrollArea>("field");
        const QList<UnitCard*> cards = view->findChildren<UnitCard*>();
        QCOMPARE(cards.size(), 60);
        for (const UnitCard* card : cards) {
            QVERIFY(view->widget()->rect().contains(card->geometry()));
            for (const UnitCard* other : cards)
                QVERIFY(card == other || !card->geometry().intersects(other->geometry()));
        }
        press(Qt::Key_Up);
        QCOMPARE(field.card("Bows 15")->face().role, CardRole::Acting);
        QVERIFY(!field.card("Bows 15")->visibleRegion().isEmpty());
        QCOMPARE(field.desk.window().size(), QSize(1366, 768));
    }
};

QTEST_MAIN(UnitFieldTest)
#include "UnitFieldTest.moc"
