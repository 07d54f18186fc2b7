// One history and one aftermath, as a GM meets them in the example war.

#include "core/base/Text.h"
#include "core/campaign/Flags.h"
#include "core/campaign/war/Factions.h"
#include "core/example/Example.h"
#include "tests/core/storage/Scratch.h"
#include "tests/ui/support/Desk.h"
#include "ui/frame/CampaignFrame.h"

#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QSpinBox>

using namespace warledger;
using namespace warledger::test;

namespace {

void undo() {
    press(Qt::Key_Z, Qt::ControlModifier);
}

void redo() {
    press(Qt::Key_Y, Qt::ControlModifier);
}

class War : public Desk {
public:
    War(const Campaign& example, const QString& name) : Desk(example), id(battleNamed(example, name)) { open(); }

    void open() const {
        workspace().showBattle(id);
        settle();
    }
    void leaveFor(Section section) const {
        workspace().showSection(section);
        settle();
    }
    void reopen() const {
        inDialog([this] { click("reopen"); }, [](QDialog* dialog) { test::click(dialog, "accept"); });
    }
    Battle battle() const { return must(document().battle(id)); }
    bool isApplied() const { return campaign().find(id)->isDecided(); }
    QString undoText() const { return find<QAction>("undoAction")->text(); }
    Section section() const { return window().frame()->section(); }
    int lost(int line) const { return find<QSpinBox>(fill("lost.%1", line))->value(); }
    QComboBox* fateOf(const QString& name) const {
        const std::vector<BattleHero> heroes = battle().forces().heroes;
        return find<QComboBox>(
            fill("heroFate.%1", std::ranges::find(heroes, name, &BattleHero::name) - heroes.begin()));
    }
    void choose(const QString& name, const QString& letter) const {
        fateOf(name)->setFocus();
        type(letter);
    }
    void endWith(const Action& ending) const {
        must(document().play(id, [&](Battle& fought) -> Status {
            WL_TRY(fought.act(ending));
            return autoPlay(fought, Reach::Battle);
        }));
        settle();
    }

    const BattleId id;
};

} // namespace

class RecordTest : public QObject {
    Q_OBJECT

    Campaign m_example;

private slots:
    void initTestCase() { m_example = must(exampleCampaign()); }

    void undoFromAnotherPageTakesBackOneDieAndShowsIt() {
        War war(m_example, "Lonely Wood");
        war.click("beginBattle");
        war.click("next");
        type("2\n3\n4\n");
        const int cursor = war.battle().cursor();
        QVERIFY(cursor >= 5);
        war.leaveFor(Section::Armies);
        const QString named = war.undoText();
        VERIFY_CONTAINS(named, ": attack");
        undo();
        QCOMPARE(war.battle().cursor(), cursor - 1);
        QCOMPARE(war.section(), Section::Battles);
        VERIFY_CONTAINS(war.find<Notice>("notice")->text(), named.section(": ", 1));
        redo();
        QCOMPARE(war.battle().cursor(), cursor);

        // And from the battle, an edit made elsewhere.
        const ArmyId army = std::next(war.campaign().armies().begin(), 2)->id;
        war.workspace().showArmy(army);
        typeInto(war.find("faction"), "Rebels\n");
        war.workspace().showArmy(war.campaign().armies().begin()->id);
        war.open();
        undo();
        QCOMPARE(war.battle().cursor(), cursor);
        QCOMPARE(war.workspace().armyOnScreen(), army);
        QCOMPARE(factionOf(war.campaign(), army, latestDay), factionOf(m_example, army, latestDay));

        war.restart();
        QCOMPARE(war.undoText(), named);
        undo();
        undo();
        QCOMPARE(war.battle().cursor(), cursor - 2);
    }

    void undoAfterReopeningDoesWhatTheMenuSays() {
        const War war(m_example, "Otter Ford");
        const QByteArray before = contentsOf(war.document());
        war.reopen();
        QCOMPARE(war.undoText(), "&Undo: Reopen the battle");
        undo();
        QCOMPARE(contentsOf(war.document()), before);
        QVERIFY(war.find("aftermathSummary"));
    }

    void aReopenedBattleHasTheKeyboard() {
        const War war(m_example, "Otter Ford");
        war.find("reopen")->setFocus();
        war.reopen();
        const int cursor = war.battle().cursor();
        press(Qt::Key_F6);
        QCOMPARE(war.battle().cursor(), cursor - 1);
    }

    void aReplayIsUndoneStepByStepBackToTheOldEnding() {
        const War war(m_example, "Barrow Field");
        const QByteArray before = contentsOf(war.document());
        const QString page = war.text();
        war.reopen();
        while (war.battle().canUndo())
            war.click("battleUndo");
        war.click("finishRound");
        war.click("finishRound");
        war.leaveFor(Section::Armies);
        for (int step = 0; step < 100 && !war.isApplied(); ++step)
            undo();
        QCOMPARE(contentsOf(war.document()), before);
        for (const QString& line : page.split('\n'))
            VERIFY_CONTAINS(war.text(), line);
    }

    void anAftermathsEditsAreStoredAndUndoneOneByOne() {
        War war(m_example, "Otter Ford");
        war.reopen();
        QCOMPARE(war.fateOf("Grim Half-hand")->currentText(), "Dead");
        const int first = war.lost(0);
        typeInto(war.find("lost.0"), "3\t");
        typeInto(war.find("lost.1"), "1\t");
        war.choose("Jon", "f");
        const auto figures = [&] {
            return fill("%1 %2 %3", war.lost(0), war.lost(1), war.fateOf("Jon")->currentText());
        };
        QCOMPARE(war.undoText(), "&Undo: Jon: fate");
        undo();
        QCOMPARE(figures(), "3 1 Lives");
        undo();
        undo();
        QCOMPARE(war.lost(0), first);
        for (int step = 0; step < 3; ++step)
            redo();
        QCOMPARE(figures(), "3 1 Fled");

        war.click("allBattles");
        war.open();
        QCOMPARE(figures(), "3 1 Fled");
        war.restart();
        QCOMPARE(figures(), "3 1 Fled");
        war.click("next");
        VERIFY_CONTAINS(war.text(), "Jon: fled");
        war.reopen();
        QCOMPARE(figures(), "3 1 Fled");
    }

    void aFigureStillBeingTypedSurvivesLeaving() {
        const War war(m_example, "Otter Ford");
        war.reopen();
        typeInto(war.find("lost.0"), "2");
        war.click("allBattles");
        war.open();
        QCOMPARE(war.lost(0), 2);
    }

    void decisionsThatNoLongerApplyAreListed() {
        const War war(m_example, "Otter Ford");
        war.reopen();
        while (war.battle().canUndo())
            war.click("battleUndo");
        war.endWith(action::Declare{{Fate::Destroyed, Fate::Held}});
        VERIFY_CONTAINS(war.find<Notice>("aftermathRemarks")->text(), "Grim Half-hand: you had “dead”");
        VERIFY_CONTAINS(war.text(), "declared destroyed, so all");
        QCOMPARE(war.lost(0), war.battle().forces().troops[0].count);
    }

    void aDeathInThePastFlagsLaterBattles() {
        const War war(m_example, "Otter Ford");
        war.reopen();
        war.choose("Leif", "d");
        war.click("next");
        VERIFY_CONTAINS(war.find<Notice>("notice")->text(), "Barrow Field");
        war.workspace().showBattle(battleNamed(m_example, "Barrow Field"));
        VERIFY_CONTAINS(war.find<Notice>("battleFlag")->text(),
                        "Leif fought here, but had been dead since Otter Ford.");
        VERIFY_CONTAINS(QString::fromUtf8(runCli({"check", war.campaignPath()}).output),
                        "Barrow Field is flagged. Leif");
    }

    void theCaptivesBoxFollowsTheFigures() {
        const War war(m_example, "Lonely Wood");
        war.click("beginBattle");
        war.endWith(action::Surrender{FirstSide});
        const auto isTicked = [&] { return war.find<QCheckBox>("captive.0")->isChecked(); };
        QVERIFY(isTicked());
        war.click("captive.0");
        war.click("next");
        undo();
        QVERIFY(!isTicked());
        VERIFY_CONTAINS(war.text(), "Lost none of");
        war.click("captive.0");
        typeInto(war.find("lost.0"), "1\t");
        QVERIFY(!isTicked());
    }

    void aFallenHerosFateMustBeChosen() {
        const War war(m_example, "Lonely Wood");
        war.click("beginBattle");
        must(war.document().play(war.id, [](Battle& battle) { return battle.act(action::SetHp{HeroIx(0), 0}); }));
        war.endWith(action::Withdraw{FirstSide});
        const BattleHero fallen = war.battle().forces().heroes[0];
        war.click("next");
        QVERIFY(!war.isApplied());
        VERIFY_CONTAINS(war.text(), fallen.name + " fell. Choose a fate");
        QCOMPARE(QApplication::focusWidget(), war.fateOf(fallen.name));
        type("f");
        applyAftermathOn(war.window());
        QVERIFY(war.isApplied());
        QCOMPARE(conditionOf(war.campaign(), fallen.origin, war.campaign().today()).status, HeroStatus::Active);
        war.workspace().showHero(fallen.origin);
        VERIFY_CONTAINS(war.text(), "Fell, and fled");
    }

    void aResultWithoutDiceKeepsItsDraftAndItsDecisions() {
        const War war(m_example, "The fall of Greywatch");
        war.reopen();
        QString shown;
        inDialog([&] { war.click("recordResult"); },
                 [&](QDialog* dialog) {
                     shown = visibleText(dialog);
                     typeInto(find(dialog, "lost.0"), "13\t");
                 });
        VERIFY_CONTAINS(shown.toLower(), "greywatch garrison: routed");
        QVERIFY(!shown.contains("Lost none"));
        int typed = 0;
        inDialog([&] { war.click("recordResult"); },
                 [&](QDialog* dialog) { typed = find<QSpinBox>(dialog, "lost.0")->value(); });
        QCOMPARE(typed, 13);
    }
};

QTEST_MAIN(RecordTest)
#include "RecordTest.moc"
