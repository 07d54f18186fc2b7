#include "core/campaign/Heroes.h"
#include "core/view/CampaignView.h"
#include "tests/support/Systems.h"
#include "tests/ui/fight/Battlefield.h"
#include "ui/report/ReportDialog.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QComboBox>
#include <QScrollArea>
#include <QScrollBar>

using namespace warledger;
using namespace warledger::test;

namespace {

/// The first round's attacks and damage, in the order in which the keyboard asks for them. Spaces are for the eye.
const QString firstAttacks = QString("12 4  9 7  10 6  11 5  9 6  8 8  7 2  16 3").remove(' ');

void pressTimes(Qt::Key key, int times) {
    for (int count = 0; count < times; ++count)
        press(key);
}

/// On the duel card, from the hero's hp and back.
void chooseFoe(const Battlefield& field, const QString& name) {
    type("\t");
    const auto* foes = field.find<QComboBox>("duelFoe");
    const int steps = foes->findText(name) - foes->currentIndex();
    pressTimes(steps < 0 ? Qt::Key_Up : Qt::Key_Down, std::abs(steps));
    press(Qt::Key_Backtab);
}

void playLonelyWood(Battlefield& field) {
    type("\n" + firstAttacks + "\n");
    type("2\n");
    chooseFoe(field, "War bear");
    type("p");
    type("3\n");
    chooseFoe(field, "Ulla");
    type("13\n0\n");
    type("\n");
    press(Qt::Key_Down);
    type("6\n\n");
    type("84\n9\n");

    pressTimes(Qt::Key_Down, 4);
    type("2\n");
    type(QString("15  8 6  15 2  5 10  9 7  4 3  6 9\n").remove(' '));
    type("\n\n93\n");
    type("2545261354\n");
}

} // namespace

class TokenBattleTest : public QObject {
    Q_OBJECT
private slots:
    void lonelyWoodIsFoughtFromTheKeyboard() {
        Battlefield field;
        playLonelyWood(field);
        QCOMPARE(field.battle().phase(), Phase::Over);
        QString told;
        for (const BattleView view = viewOf(field.battle(), Audience::Gm);
             const LogLine& line : view.rounds.front().lines)
            told += line.text;
        QCOMPARE(told.count("came face to face"), 2); // however many foes were tried
        QCOMPARE(field.label("losses.1"), "Lost 37 of 65: 37 dead.");
        VERIFY_CONTAINS(field.text(), "(7 lost − 3 recovered) ÷ 7 tokens × 65 troops ≈ 37");
        QCOMPARE(field.roster("Lonely Wood"), "20 Warriors, 40 Militia, 5 Veterans");
        press(Qt::Key_Return, Qt::ControlModifier);
        for (int fallen = 0; fallen < 8 && field.focus().startsWith("heroFate"); ++fallen) {
            type("l");
            press(Qt::Key_Return, Qt::ControlModifier);
        }

        field.reopen();
        QCOMPARE(field.roster("Lonely Wood"), "9 Warriors, 17 Militia, 2 Veterans");
        QCOMPARE(field.roster("Bear and Wolf tribes"), "45 Warriors, 9 Veterans");
        const Battle battle = field.battle();
        QCOMPARE(battle.state(), must(battleFrom(readObject("lonely-wood.json"))).state());
        const HeroId jon = battle.forces().heroes[heroNamed(battle, "Jon")].origin;
        QCOMPARE(conditionOf(field.campaign(), jon, field.campaign().today()).supplies.hp, 12);
        VERIFY_CONTAINS(field.text(), "Militia 40 → 17");

        const QString pdf = field.path("report.pdf");
        QCOMPARE(field.focus(), "battleReport");
        inDialog([] { QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return); },
                 [&](QDialog* preview) {
                     QVERIFY(qobject_cast<ReportDialog*>(preview)->saveAs(ReportDialog::Format::Pdf, pdf));
                 });
        const QString text = pdfText(pdf).simplified();
        for (const char* part :
             {"Lonely Wood", "Bear and Wolf tribes", "Ulla", "= 18", "= 13", "(7 lost − 3 recovered) ÷ 7 tokens"})
            VERIFY_CONTAINS(text, part);
    }

    void theNumberNeededShowsBeforeAndTheSumAfter() {
        Battlefield field;
        type("\n");
        QCOMPARE(field.focus(), "die.attack.0");
        VERIFY_CONTAINS(field.text(), "5+ for +1");
        type("12");
        VERIFY_CONTAINS(field.text(), "12 + 6 attack bonus = 18");
        QCOMPARE(field.box("total.0"), "18");
        QCOMPARE(field.label("bonus.0"), "+2");
        QCOMPARE(field.focus(), "die.damage.0");
    }

    void aBadDieIsRefusedBesideItsField() {
        Battlefield field;
        type("\n");
        const int steps = field.battle().cursor();
        for (const QString bad : {"21", "0", "-3"}) {
            type(bad);
            QCOMPARE(field.focus(), "die.attack.0");
            VERIFY_CONTAINS(visibleText(field.find("die.attack.0")->parentWidget()), "1 to 20");
        }
        typeInto(field.find("total.0"), "27");
        VERIFY_CONTAINS(field.text(), "d20 +6 makes 7 to 26, not 27.");
        type("\n");
        QCOMPARE(field.battle().cursor(), steps);
        type("18");
        QCOMPARE(field.box("die.attack.0"), "12");
        QVERIFY(!field.text().contains("not 27"));
        typeInto(field.find("die.damage.0"), "7");
        VERIFY_CONTAINS(field.label("battleError"), "1 to 6");
    }

    void diceAreTypedInAnyOrderAndOverAgain() {
        Battlefield field;
        type("\n");
        pressTimes(Qt::Key_Down, 5);
        type("1");
        QVERIFY(!field.hero("Jon").now.attacked);
        type("\n");
        QCOMPARE(field.hero("Jon").now.total, 11);
        type("9");
        QCOMPARE(field.hero("Jon").hp, 19);
        QCOMPARE(field.focus(), "die.attack.6");

        typeInto(field.find("die.attack.5"), "20");
        QCOMPARE(field.hero("Jon").now.total, 30);
        QCOMPARE(field.hero("Jon").hp, 28);
        field.find("die.attack.5")->setFocus();
        press(Qt::Key_Delete);
        QVERIFY(!field.hero("Jon").now.attacked);
        QCOMPARE(field.focus(), "die.attack.5");
    }

    void keysRollWhatIsLeft() {
        Battlefield field;
        type("\n1n");
        QCOMPARE(field.hero("Hrolf").now.total, 7);
        QVERIFY(field.hero("Ulla").now.attacked);
        QCOMPARE(field.focus(), "die.attack.4");
        type("r\n\n\n");
        QCOMPARE(field.battle().phase(), TokenPhase::BattleRoll);
        type("0");
        QCOMPARE(field.box("die.battleRoll.0"), "10");
        const int before = field.state().sides[FirstSide].now.total;
        typeInto(field.find("plans.0"), "2");
        QCOMPARE(field.state().sides[FirstSide].now.total, before + 2);
        QCOMPARE(field.focus(), "die.battleRoll.1");
        type("f");
        QVERIFY(field.battle().round() == 2 || field.battle().progress().ending);
    }

    void reopeningResumesAtTheSameDieAndCanStillUndo() {
        Battlefield field;
        type("\n1249");
        const QString log = field.log();
        field.reopen();
        QCOMPARE(field.focus(), "die.damage.1");
        QCOMPARE(field.log(), log);
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(field.focus(), "die.attack.1");
        for (int step = 0; step < 3; ++step)
            press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(field.battle().phase(), TokenPhase::Engage);
        QVERIFY(!field.find("battleUndo")->isEnabled());

        field.reopen();
        for (int step = 0; step < 4; ++step)
            press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(field.log(), log);
    }

    void deedsGiveVengeanceAndAShot() {
        Battlefield field;
        type("\n" + firstAttacks);
        typeInto(field.find("deed.5"), "2");
        typeInto(field.find("deed.7"), "4");
        typeInto(field.find("shot.7"), "11\n");
        QCOMPARE(field.hero("Hrolf").hp, 38 - 4 - 11);
        type("\n");
        QCOMPARE(field.focus(), "meet.5");
        type("\nx");
        QCOMPARE(field.state().sides[FirstSide].refusals, 1);
        VERIFY_CONTAINS(field.text(), "refused the challenge");
    }

    void oneKeyRollsTheDeedsThatAreLeft() {
        Battlefield field;
        type("\n" + firstAttacks);
        typeInto(field.find("deed.0"), "5");
        type("d");
        QCOMPARE(field.hero("Hrolf").now.deed, 5);
        const tokens::State state = field.state();
        for (const tokens::HeroState& hero : state.heroes)
            QCOMPARE(hero.now.deed > 0, hero.now.bonus > 0);
        QVERIFY(!field.find("rollDeeds")->isEnabled());
    }

    void eachSideSeesWhatEveryRollWouldDo() {
        Battlefield field;
        type("\n" + firstAttacks);
        for (const char* step : {"To the duels", "To the calm", "To the battle rolls"}) {
            QCOMPARE(field.find("next")->accessibleName(), step);
            field.click("next");
        }
        QCOMPARE(field.find("scale.1")->accessibleDescription(), "1 takes 1, 2 to 6 takes 2, 7 to 10 takes 3");
        type("84\n");
        QCOMPARE(field.find("scale.1")->accessibleDescription(), "2 to 8 holds, 9 to 12 withdraws");
        type("9");
        QCOMPARE(field.find("next")->accessibleName(), "To round 2");
        const auto* rule = field.find<QTextEdit>("rule");
        QTRY_COMPARE(rule->verticalScrollBar()->maximum(), 0);
    }

    void potionsAreCountedAndUntrackedPcsAreToldTheirDice() {
        Battlefield field([](BattleSetup& setup) {
            setup.forces.heroes[4].supplies.potions = 2;
            setup.forces.heroes[5].stats.tracked = false;
        });
        type("\n" + QString("12 4  9 7  10 6  11 5  9 6  8  7 2  16 3").remove(' '));
        QCOMPARE(field.label("told.5"), "The player takes 2d6");
        field.click("down.5");
        QVERIFY(!field.hero("Jon").isStanding());
        type("\n\n");
        typeInto(field.find("potion.4"), "10\n");
        QCOMPARE(field.hero("Leif").hp, 24);
        QCOMPARE(field.label("potions.4"), "1 potion");

        // Kiernan's potion is only on the player's sheet.
        const int steps = field.battle().cursor();
        typeInto(field.find("potion.6"), "1\n");
        QCOMPARE(field.hero("Kiernan").hp, 10);
        QCOMPARE(field.hero("Kiernan").potions, 0);
        QCOMPARE(field.battle().cursor(), steps + 1);
    }

    void theAftermathIsEditedAndUndoneAsOneStep() {
        Battlefield field;
        playLonelyWood(field);
        typeInto(field.find("lost.3"), "41\t");
        VERIFY_CONTAINS(field.text(), "Militia: 41 cannot be lost, as only 40 took the field.");
        field.click("next");
        QVERIFY(!field.campaign().find(field.id())->isDecided());

        typeInto(field.find("lost.3"), "20\t");
        typeInto(field.find("lost.3.1"), "8\t");
        QCOMPARE(field.label("losses.1"), "Lost 34 of 65: 26 dead, 8 wounded.");
        field.click("returns.1.1");
        typeInto(field.find("returnDay.1.1"), "day 4\t");
        field.find<QComboBox>("heroFate.2")->setCurrentIndex(static_cast<int>(HeroFate::Dead));
        applyAftermathOn(field.window());
        QCOMPARE(field.roster("Lonely Wood"), "9 Warriors, 20 Militia, 2 Veterans");
        QCOMPARE(field.roster("Lonely Wood", 3), "9 Warriors, 28 Militia, 2 Veterans");
        QCOMPARE(fallenHeroes(field.campaign()).size(), 1U);

        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(field.roster("Lonely Wood"), "20 Warriors, 40 Militia, 5 Veterans");
        QCOMPARE(field.label("losses.1"), "Lost 34 of 65: 26 dead, 8 wounded.");
        press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(field.roster("Lonely Wood"), "9 Warriors, 20 Militia, 2 Veterans");
    }

    void eightHeroesFitAndThirtyScroll() {
        const auto overflow = [](const Battlefield& field) {
            return field.find<QScrollArea>("battleStage")->verticalScrollBar()->maximum();
        };
        {
            Battlefield field;
            QCOMPARE(overflow(field), 0);
            type("\n" + firstAttacks);
            QCOMPARE(overflow(field), 0);
        }
        Battlefield field([](BattleSetup& setup) {
            while (setup.forces.heroes.size() < 30) {
                setup.forces.heroes.push_back(setup.forces.heroes[4]);
                setup.forces.heroes.back().name =
                    QString("<b>R&D</b> %1 ") + QString::number(setup.forces.heroes.size());
            }
        });
        type("\nn");
        typeInto(field.find("die.attack.28"), "20");
        QCOMPARE(field.focus(), "die.attack.29");
        QVERIFY(overflow(field) > 0);
        QVERIFY(!field.find("die.attack.29")->visibleRegion().isEmpty());
        VERIFY_CONTAINS(field.log(), "<b>R&D</b> %1 29");
    }

    void aNarrowWindowLeavesTheRoomToTheDice() {
        Battlefield field;
        const auto shown = [&](const char* part) { return field.find<QAbstractButton>(part)->isChecked(); };
        QVERIFY(shown("showLog") && shown("showRule"));
        field.window().resize(1000, 768);
        settle();
        QVERIFY(!shown("showLog") && !shown("showRule"));
        type("l");
        QVERIFY(shown("showLog"));
        type("l");
        field.window().resize(1366, 768);
        settle();
        QVERIFY(shown("showLog") && shown("showRule"));
    }

    void theRuleOfTheStepMarksOurRulings() {
        Battlefield field;
        const bool shownAtFirst = field.find<QAbstractButton>("showRule")->isChecked();
        if (!shownAtFirst)
            type("h");
        VERIFY_CONTAINS(field.find<QTextEdit>("rule")->toPlainText(), "Our ruling");
        type("h");
        QVERIFY(!field.text().contains("Our ruling"));
        if (shownAtFirst)
            type("h");
    }
};

QTEST_MAIN(TokenBattleTest)
#include "TokenBattleTest.moc"
