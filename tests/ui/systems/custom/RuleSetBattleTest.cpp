// Rule sets in the window: choosing and editing one, its columns in the rosters, and fighting with typed dice.
#include "core/systems/custom/Library.h"
#include "tests/ui/setup/Marches.h"

#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTabWidget>

using namespace warledger;
using namespace warledger::test;

namespace {

void planUnder(const Desk& desk, const QString& ruleSet) {
    desk.trigger("newBattleAction");
    desk.find<QAbstractButton>("system.custom")->click();
    settle();
    choose(desk.find<QComboBox>("ruleSet"), ruleSet);
}

Battle battleOn(const Desk& desk) {
    return must(desk.document().battle(desk.workspace().battleOnScreen()));
}

int columnTitled(const QAbstractItemView* view, const QString& title) {
    for (int column = 0; column < view->model()->columnCount(); ++column) {
        if (view->model()->headerData(column, Qt::Horizontal) == title)
            return column;
    }
    return -1;
}

} // namespace

class RuleSetBattleTest : public QObject {
    Q_OBJECT

private slots:
    void valuesAreColumnsOnlyWhileARuleSetIsInUse() {
        const Marches war;
        Desk desk(war.campaign);
        planUnder(desk, "Strongholds");
        auto* values = desk.find<QTableView>("troopValues1");
        const int defense = columnTitled(values, "Defense");
        QCOMPARE(values->model()->index(0, defense).data(), "11");
        typeInto(values, 0, defense, "15");

        desk.workspace().showSection(Section::Armies);
        settle();
        auto* roster = desk.find<QTableView>("troops");
        QCOMPARE(roster->model()->index(0, columnTitled(roster, "Defense")).data(), "15");
        typeInto(roster, 1, columnTitled(roster, "Size"), "d10");
        QCOMPARE(desk.campaign().find(war.bows)->stats.options.get<ruleset::RuleSetValues>().entries.at(0).value, "10");

        desk.workspace().showSection(Section::Battles);
        settle();
        desk.find<QAbstractButton>("system.tokens")->click();
        desk.workspace().showSection(Section::Armies);
        settle();
        QCOMPARE(columnTitled(roster, "Defense"), -1);
    }

    void aCopyIsEditedAndABegunBattleKeepsItsOwn() {
        const Marches war;
        Desk desk(war.campaign);
        planUnder(desk, "Savage");
        desk.click("editRuleSet");
        auto* editor = desk.find<QDialog>("ruleSetEditor");
        editor->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(editor));
        typeInto(find(editor, "setting.The stronger side's tokens"), "20\n");
        find<QTabWidget>(editor, "ruleSetTabs")->setCurrentIndex(1);
        auto* text = find<QPlainTextEdit>(editor, "ruleSetText");
        const QString good = text->toPlainText();
        VERIFY_CONTAINS(good, "mostTokens: {value: 20,");
        text->setPlainText(QString(good).replace("feats += 1", "faets += 1"));
        click(editor, "accept");
        VERIFY_CONTAINS(find<QListWidget>(editor, "ruleSetMistakes")->item(0)->text(), "Did you mean “feats”?");
        text->setPlainText(good);
        click(editor, "accept");
        settle();
        QCOMPARE(desk.find<QComboBox>("ruleSet")->currentText(), "Our Savage Worlds");
        QCOMPARE(desk.find<QLabel>("figure2")->text(), "20 of 20 tokens");

        desk.click("beginBattle");
        const BattleId id = desk.workspace().battleOnScreen();
        must(desk.document().change("Edit", [&](Campaign& campaign) {
            return custom::replaceRuleSet(campaign, good, QString(good).replace("value: 20,", "value: 5,"));
        }));
        desk.restart();
        QCOMPARE(must(desk.document().battle(id)).state()->track(SecondSide).start, 20);
        QCOMPARE(custom::ruleSetsOf(desk.campaign()).size(), ruleset::presets().size() + 1);
        Campaign campaign = desk.campaign();
        VERIFY_CONTAINS(refusal(custom::replaceRuleSet(campaign, {}, good)), "already a rule set called");
    }

    void explodingDiceAreTypedOneAfterAnother() {
        const Marches war;
        Desk desk(war.campaign);
        planUnder(desk, "Savage");
        desk.click("beginBattle");
        type("82");
        VERIFY_CONTAINS(desk.text(), "The d8 explodes");
        type("3");
        press(Qt::Key_2);
        type("22\n");
        VERIFY_CONTAINS(desk.text(), "+ 2 support");
        desk.trigger("undoAction");
        desk.trigger("undoAction");
        QCOMPARE(battleOn(desk).pendingRolls().size(), 1U);
    }

    void anOrderIsGivenByClickingItsTarget() {
        const Marches war;
        Desk desk(war.campaign);
        planUnder(desk, "Strongholds");
        desk.click("beginBattle");
        type("203\n");
        settle();
        QTest::mouseClick(desk.find("member.3"), Qt::LeftButton);
        QCOMPARE(desk.find<QLabel>("question")->text(), "Bows to choose");
        QTest::mouseClick(desk.find("member.5"), Qt::LeftButton);
        settle();
        VERIFY_CONTAINS(desk.find<QLabel>("questionDetail")->text(), "lowest of 2 × d20");
        type("191512");
        QCOMPARE(battleOn(desk).state()->track(SecondSide).left, 11);
    }
};

QTEST_MAIN(RuleSetBattleTest)
#include "RuleSetBattleTest.moc"
