#include "core/campaign/Rosters.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "tests/support/Systems.h"
#include "tests/ui/fight/Battlefield.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTextBlock>

using namespace warledger;
using namespace warledger::test;

namespace {

void pickFromMenu(const Battlefield& field, const QString& name) {
    if (name == "callForHelp")
        return field.click(name);
    field.click("overrule");
    auto* menu = field.find<QMenu>("overruleMenu");
    auto* action = find<QAction>(menu, name);
    menu->close();
    QVERIFY(action->isEnabled());
    action->trigger();
}

/// Opens an overruling's form, has `fillIn` fill it in, and goes ahead. Returns what a form that stays open says.
QString overrule(const Battlefield& field, const QString& name, const std::function<void(QDialog*)>& fillIn) {
    QString refused;
    inDialog([&] { pickFromMenu(field, name); },
             [&](QDialog* dialog) {
                 const QPointer<QDialog> form = dialog;
                 fillIn(dialog);
                 click(dialog, "goAhead");
                 if (form && form->isVisible())
                     refused = visibleText(form);
             });
    return refused;
}

void choose(const QDialog* dialog, const QString& name, const QString& text) {
    auto* choice = find<QComboBox>(dialog, name);
    const int index = choice->findText(text, Qt::MatchStartsWith);
    QVERIFY2(index >= 0, qUtf8Printable(text));
    choice->setCurrentIndex(index);
}

void set(const QDialog* dialog, const QString& name, int value) {
    find<QSpinBox>(dialog, name)->setValue(value);
}

} // namespace

class OverruleTest : public QObject {
    Q_OBJECT
private slots:
    void aPastDieIsMendedFromTheLog() {
        const Battlefield field;
        const Battle published = must(loadBattleFile(dataPath("lonely-wood.json")));
        must(field.document().play(field.id(), [&](Battle& battle) -> Status {
            for (std::size_t entry = 1; battle.round() == 1; ++entry)
                WL_TRY(battle.act(published.entries()[entry]->action));
            return {};
        }));
        settle();
        const Battle before = field.battle();
        const RollKey key{TokenRoll::BattleRoll, 1, FirstSide};
        QCOMPARE(field.state().sides[SecondSide].tokens, 4);

        auto* log = field.find<QTextEdit>("log");
        const QTextCursor line = log->document()->find("d10: ");
        QVERIFY(!line.isNull());
        log->setTextCursor(QTextCursor(line.block()));
        log->ensureCursorVisible();
        inDialog(
            [&] { QTest::mouseClick(log->viewport(), Qt::LeftButton, {}, log->cursorRect().center() + QPoint(30, 0)); },
            [&](QDialog* dialog) {
                VERIFY_CONTAINS(find<QComboBox>(dialog, "die")->currentText(),
                                "Round 1 · Bear and Wolf tribes: battle roll");
                set(dialog, "modifier", -18);
                const QString effects = find<QPlainTextEdit>(dialog, "effects")->toPlainText();
                VERIFY_CONTAINS(effects, "no longer apply");
                VERIFY_CONTAINS(effects, "Lonely Wood: morale (2d6) showed");
                QVERIFY(field.battle().state() == before.state());
                click(dialog, "goAhead");
                VERIFY_CONTAINS(visibleText(dialog), "needs a label");
                typeInto(find(dialog, "label"), "Thin ice");
                click(dialog, "goAhead");
            });
        QCOMPARE(field.state().sides[SecondSide].tokens, 7);
        QCOMPARE(field.battle().round(), 2);
        QCOMPARE(field.battle().entryFor(key)->awaited->bonus.total, before.entryFor(key)->awaited->bonus.total - 18);
        VERIFY_CONTAINS(field.log(), "18 Thin ice");
        QCOMPARE(field.document().undoLabel(), "Mend a die of the Bear and Wolf tribes");
        must(field.document().undo());
        QVERIFY(field.battle().state() == before.state());
    }

    void aModifierStartsOnTheDieInHand() {
        Battlefield field;
        type("\n");
        press(Qt::Key_Down);
        inDialog([] { QTest::keyClick(QApplication::focusWidget(), Qt::Key_M); },
                 [](QDialog*) { type("<b>Mud</b> & %1\t-3\n"); });
        QCOMPARE(field.focus(), "die.attack.1");
        type("9");
        QCOMPARE(field.hero("War bear").now.total, 9 + 5 + 5 - 3);
        VERIFY_CONTAINS(field.log(), "GM: ");
        VERIFY_CONTAINS(field.log(), "3 <b>Mud</b> & %1");
        QVERIFY(field.state().modifiers.front().ended);
    }

    void theMenusLettersAreNotTheBattlesKeys() {
        Battlefield field;
        type("\no");
        const int steps = field.battle().cursor();
        inDialog([&] { QTest::keyClick(field.find("overruleMenu"), Qt::Key_N); },
                 [](QDialog* form) { QCOMPARE(form->windowTitle(), "Add a note"); });
        QCOMPARE(field.battle().cursor(), steps);
    }

    void aStandingModifierIsListedAndLifted() {
        Battlefield field;
        QVERIFY(!overrule(field, "addModifier", [](QDialog*) {}).isEmpty());
        QVERIFY(field.state().modifiers.empty());
        const auto unpaid = [](QDialog* form) {
            typeInto(find(form, "label"), "Unpaid");
            set(form, "value", -2);
            choose(form, "what", "Morale");
            choose(form, "who", "Lonely Wood");
        };
        QCOMPARE(overrule(field, "addModifier", unpaid), "");
        VERIFY_CONTAINS(field.text(), "Unpaid: −2 morale for Lonely Wood, the whole battle");
        field.click("liftModifier.0");
        QVERIFY(field.state().modifiers[0].ended);
        QCOMPARE(overrule(field, "addModifier", unpaid), "");
        pickFromMenu(field, "lift.1");
        QVERIFY(field.state().modifiers[1].ended);
    }

    void figuresAreSet() {
        Battlefield field;
        const auto jon = [](int hp) {
            return [hp](QDialog* form) {
                choose(form, "hero", "Jon");
                set(form, "hp", hp);
                set(form, "potions", 3);
            };
        };
        VERIFY_CONTAINS(overrule(field, "setSupplies", jon(29)), "28");
        QCOMPARE(overrule(field, "setSupplies", jon(5)), "");
        QCOMPARE(field.label("hp.5"), "5/28");
        QCOMPARE(field.hero("Jon").potions, 3);
        overrule(field, "setTokens", [](QDialog* form) { set(form, "tokens", 4); });
        QCOMPARE(field.find("standing.0")->accessibleDescription(), "4 of 10 tokens");
        overrule(field, "awardPlans", [](QDialog* form) { set(form, "plans", 2); });
        QCOMPARE(field.state().sides[FirstSide].now.plans, 2);
        field.click("next");
        overrule(field, "changeEngagement", [](QDialog* form) { choose(form, "level", "Reserves"); });
        QCOMPARE(field.hero("Hrolf").engagement, Engagement::Reserves);
    }

    void typedReinforcementsAreReadAsOnARoster() {
        Battlefield field;
        must(field.document().change("Descending", [](Campaign& war) -> Status {
            Settings settings = war.settings();
            settings.descendingAc = true;
            war.put(settings);
            return {};
        }));
        overrule(field, "callForHelp", [](QDialog* form) {
            find<QPlainTextEdit>(form, "typedTroops")->setPlainText("7 woodcutters: AC 10, HD 1, wibble");
            VERIFY_CONTAINS(find<QLabel>(form, "doubts")->text(), "wibble");
        });
        QCOMPARE(must(field.document().battle(field.id())).forces().troops.back().stats.ac, 9);
    }

    void reinforcementsComeFromAnArmyOrAreTyped() {
        Battlefield field;
        must(field.document().change("Allies", [](Campaign& war) -> Status {
            const ArmyId elves = must(addArmy(war, {.name = "Elves", .colour = "#2f7d4f"}, {}));
            WL_TRY(addTroop(war, elves, {.name = "Archers", .count = 30}));
            return {};
        }));
        VERIFY_CONTAINS(overrule(field, "callForHelp", [](QDialog*) {}), "Pick somebody");
        const QString refused = overrule(field, "callForHelp", [](QDialog* form) {
            choose(form, "side", "Lonely Wood");
            choose(form, "army", "Elves");
            set(form, "send.0", 14);
            find<QPlainTextEdit>(form, "typedTroops")->setPlainText("7 woodcutters, worth 1");
            QCOMPARE(find<QLabel>(form, "brings")->text(), "Strength 21 brings 3 tokens.");
        });
        QCOMPARE(refused, "");
        QCOMPARE(field.find("standing.1")->accessibleDescription(), "10 of 10 tokens");

        overrule(field, "declare", [](QDialog* form) { choose(form, "fate.0", "Routed"); });
        typeInto(field.find("lost.5"), "4\t");
        field.click("next");
        QCOMPARE(field.roster("Elves"), "26 Archers");
        QCOMPARE(field.campaign().find(field.id())->winner(), SecondSide);
    }

    void aNewHeroGetsARow() {
        Battlefield field;
        const auto named = [](const QString& name) {
            return [name](QDialog* form) {
                typeInto(find(form, "name"), name);
                set(form, "attack", 7);
                set(form, "hp", 40);
            };
        };
        QVERIFY(!overrule(field, "addHero", named("")).isEmpty());
        QCOMPARE(overrule(field, "addHero", named("Troll")), "");
        QCOMPARE(field.label("hp.8"), "40/40");
        field.click("next");
        typeInto(field.find("die.attack.8"), "9");
        QCOMPARE(field.hero("Troll").now.total, 16);
    }

    void anyTwoEnemiesCanDuel() {
        Battlefield field;
        type("\n" + QString("20").repeated(2) + "r\n");
        overrule(field, "startDuel", [](QDialog* form) {
            choose(form, "hero", "Hrolf");
            choose(form, "foe", "Leif");
        });
        QCOMPARE(field.label("duelTitle"), "Hrolf faces Leif");
        field.reopen();
        type("99\n");
        VERIFY_CONTAINS(field.text(), "not 99");
        QVERIFY(field.state().meeting);
        type("9\n0\n\n");
        QVERIFY(!field.state().meeting);
        QCOMPARE(field.hero("Hrolf").hp, 9);
        QCOMPARE(field.hero("Leif").hp, 0);
    }

    void aWithdrawalIsOrdered() {
        Battlefield field;
        overrule(field, "withdraw", [](QDialog*) {});
        QCOMPARE(field.find("standing.0")->accessibleDescription(), "10 of 10 tokens, withdrawing");
        field.click("finishRound");
        QCOMPARE(field.state().fates[FirstSide], Fate::Withdrew);
    }

    void aSurrenderOffersTheSurvivorsAsCaptives() {
        Battlefield field;
        overrule(field, "surrender", [](QDialog* form) { choose(form, "side", "Lonely Wood"); });
        QCOMPARE(field.label("losses.1"), "Lost 65 of 65: 65 captured.");
        field.click("captive.1");
        QCOMPARE(field.label("losses.1"), "Lost none of 65.");
        field.click("battleUndo");
        QCOMPARE(field.battle().phase(), TokenPhase::Engage);
    }

    void aNoteIsLogged() {
        Battlefield field;
        overrule(field, "addNote", [](QDialog* form) {
            typeInto(find(form, "text"), "The miller is a spy");
            click(form, "secret");
        });
        VERIFY_CONTAINS(field.log(), "Secret: The miller is a spy");
    }
};

QTEST_MAIN(OverruleTest)
#include "OverruleTest.moc"
