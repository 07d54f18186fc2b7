#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Outcome.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Flags.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "tests/support/Systems.h"
#include "tests/ui/setup/Marches.h"
#include "ui/battlelist/BattleCommands.h"

#include <QAbstractItemModelTester>
#include <QDialog>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Records a victory of the Dale's on that day, with all its spears taking part and `lost` of them killed.
BattleId recordVictory(Marches& war, const QString& name, Day day, Count lost) {
    const BattleSetup setup = newSetup(war.campaign, name, tokens::id, {{{war.dale}, {war.horde}}}, day);
    const BattleId id = must(planBattle(war.campaign, setup, day));
    Aftermath aftermath = proposeResult(war.campaign, id, {Fate::Held, Fate::Routed});
    aftermath.troops.front().losses.dead = lost;
    must(applyResult(war.campaign, aftermath));
    return id;
}

QStringList listed(const Desk& desk) {
    const QAbstractItemModel* model = desk.find<QTableView>("battleList")->model();
    QStringList names;
    for (int row = 0; row < model->rowCount(); ++row)
        names << model->index(row, 1).data().toString();
    return names;
}

void command(const Desk& desk, const QString& item, const std::function<void(QDialog*)>& answer) {
    inDialog([&] { chooseFromMenu(desk, "battleMenu", item); }, answer);
}

} // namespace

class BattleListTest : public QObject {
    Q_OBJECT

private slots:
    void searchesFiltersAndOpens() {
        Marches war;
        recordVictory(war, "Grey Ford", 1, 5);
        recordVictory(war, "Élan Bridge", 2, 5);
        must(planBattle(war.campaign, newSetup(war.campaign, "The siege", units::id, {{{war.abbey}, {war.horde}}}, 9),
                        9));
        Desk desk(war.campaign);
        desk.workspace().showSection(Section::Battles);
        const QAbstractItemModelTester tester(desk.find<QTableView>("battleList")->model());
        QCOMPARE(listed(desk), (QStringList{"The siege", "Élan Bridge", "Grey Ford"}));
        typeInto(desk.find("battleSearch"), "elan");
        QCOMPARE(listed(desk), QStringList{"Élan Bridge"});
        choose(desk.find<QComboBox>("statusFilter"), "Planned");
        desk.click("clearFilters");
        choose(desk.find<QComboBox>("armyFilter"), "Abbey");
        QCOMPARE(listed(desk), QStringList{"The siege"});

        desk.find("battleList")->setFocus();
        press(Qt::Key_Return);
        QVERIFY(desk.find("setupForm"));
        desk.click("planForLater");
        VERIFY_CONTAINS(desk.text(), "1 of 3 battles");
    }

    void recordsAResultAloneAndReopensIt() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        inDialog([&] { desk.click("recordResult"); },
                 [](QDialog* dialog) {
                     typeInto(find(dialog, "lost.0"), "12\t");
                     choose(find<QComboBox>(dialog, "fate1"), "Dale: Routed");
                     choose(find<QComboBox>(dialog, "fate2"), "Horde: Held");
                     click(dialog, "accept");
                 });
        QCOMPARE(countOn(desk.campaign(), war.spears, 1), 48);
        VERIFY_CONTAINS(visibleText(desk.find("resultView")), "Horde won");

        inDialog([&] { desk.click("reopen"); },
                 [](QDialog* dialog) {
                     VERIFY_CONTAINS(visibleText(dialog), "48 → 60");
                     click(dialog, "accept");
                 });
        QCOMPARE(countOn(desk.campaign(), war.spears, 1), 60);
        QVERIFY(desk.find("setupForm"));
    }

    void aCorrectionIsPreviewedAndFlagsWhatFollows() {
        Marches war;
        const BattleId first = recordVictory(war, "Grey Ford", 2, 5);
        const BattleId second = recordVictory(war, "The bridge", 5, 30);
        Desk desk(war.campaign);
        desk.workspace().showBattle(second);
        command(desk, "Change the date", [](QDialog* dialog) {
            typeInto(find(dialog, "newDate"), "never");
            click(dialog, "accept");
            QVERIFY(dialog->isVisible());
            typeInto(find(dialog, "newDate"), "Day 1");
            VERIFY_CONTAINS(visibleText(find(dialog, "consequences")->parentWidget()), "Grey Ford");
            click(dialog, "accept");
        });
        QCOMPARE(desk.campaign().find(second)->day, 1);
        QCOMPARE(flaggedBattles(desk.campaign()), std::vector{first});

        desk.click("allBattles");
        choose(desk.find<QComboBox>("statusFilter"), "Flagged");
        QCOMPARE(listed(desk), QStringList{"Grey Ford"});
        desk.workspace().showBattle(first);
        VERIFY_CONTAINS(visibleText(desk.find("battleFlag")), "30 more took the field");

        desk.workspace().showBattle(second);
        command(desk, "Delete", [](QDialog*) {});
        QVERIFY(desk.campaign().find(second));
        command(desk, "Delete", [](QDialog* dialog) {
            VERIFY_CONTAINS(visibleText(dialog), "No longer flagged");
            click(dialog, "accept");
        });
        QVERIFY(flaggedBattles(desk.campaign()).empty());
        QCOMPARE(countOn(desk.campaign(), war.spears, 9), 55);
        must(desk.document().undo());
        VERIFY_CONTAINS(desk.text(), "Undone: Delete");
        desk.click("allBattles");
        QCOMPARE(listed(desk), QStringList{"Grey Ford"});
        QCOMPARE(audit(must(desk.document().withLogs())).errors, QStringList());
    }

    void anAcceptedFlagComesBackOnlyIfItGetsWorse() {
        Marches war;
        const BattleId battle = recordVictory(war, "Grey Ford", 5, 5);
        must(desert(war.campaign, {war.spears, 10, 2}));
        Desk desk(war.campaign);
        desk.workspace().showBattle(battle);
        inDialog([&] { click(desk.find("battleFlag"), "noticeAction"); },
                 [](QDialog* dialog) {
                     VERIFY_CONTAINS(visibleText(dialog), "10 more took the field");
                     click(dialog, "accept");
                 });
        QVERIFY(!desk.text().contains("Flagged"));
        desk.restart();
        QVERIFY(flaggedBattles(desk.campaign()).empty());
        QCOMPARE(audit(desk.campaign()).warnings, QStringList());

        Campaign changed = desk.campaign();
        must(reinforce(changed, {war.spears, 4, 3}));
        QVERIFY(flaggedBattles(changed).empty());
        must(desert(changed, {war.spears, 5, 4}));
        VERIFY_CONTAINS(flagsOf(changed, battle).value(0), "11 more took the field");

        desk.workspace().showBattle(battle);
        chooseFromMenu(desk, "battleMenu", "Flag it again");
        VERIFY_CONTAINS(desk.text(), "Flagged, because you changed something before it");
    }

    void threeBattlesAreFoughtAndTheFirstCorrected() {
        const Marches war;
        Desk desk(war.campaign);
        const auto plan = [&](const QString& name, const QString& date) {
            desk.trigger("newBattleAction");
            typeInto(desk.find("battleName"), name + '\n');
            typeInto(desk.find("battleDate"), date + '\n');
            return battlesInOrder(desk.campaign()).back()->id;
        };
        const auto typeLosses = [&](const QWidget* root, const QList<int>& losses) {
            for (int line = 0; line < losses.size(); ++line)
                typeInto(find(root, fill("lost.%1", line)), toText(losses[line]) + '\t');
        };
        const auto fight = [&](BattleId id, const QList<int>& losses) {
            desk.click("beginBattle");
            while (!must(desk.document().battle(id)).progress().ending)
                desk.click("finishRound");
            if (!must(desk.document().battle(id)).isOver()) {
                type("r");
                desk.click("next");
            }
            typeLosses(&desk.window(), losses);
            applyAftermathOn(desk.window());
        };
        const auto rosters = [&] {
            QList<Count> counts;
            for (const TroopId line : {war.spears, war.bows, war.monks, war.orcs, war.riders})
                counts << countOn(desk.campaign(), line, desk.campaign().today());
            return counts;
        };

        const BattleId ford = plan("The ford", "Day 1");
        fight(ford, {10, 0, 20, 0});
        const BattleId hill = plan("The hill", "+2");
        desk.click("system.units");
        chooseFromMenu(desk, "addAlly1", "Abbey");
        typeInto(desk.find("scale"), "4\n");
        fight(hill, {40, 5, 8, 30, 10});
        // Whatever the dice did, a hero comes to the next battle with no hp left.
        must(desk.document().change(
            "Hurt", [](Campaign& campaign) { return setCondition(campaign, campaign.heroes().begin()->id, {}); }));
        const BattleId gate = plan("The gate", "+2");
        inDialog([&] { desk.click("recordResult"); },
                 [&](QDialog* dialog) {
                     typeLosses(dialog, {4, 1});
                     click(dialog, "accept");
                 });
        QCOMPARE(rosters(), (QList<Count>{6, 24, 12, 50, 30}));
        QVERIFY(flaggedBattles(desk.campaign()).empty());
        const Battle asFought = must(desk.document().battle(hill));

        desk.workspace().showBattle(ford);
        inDialog([&] { desk.click("reopen"); },
                 [](QDialog* dialog) {
                     VERIFY_CONTAINS(visibleText(dialog), "Spears of Dale: 6 → 16");
                     click(dialog, "accept");
                 });
        typeLosses(&desk.window(), {25, 0, 5, 0});
        desk.click("next");
        VERIFY_CONTAINS(desk.text(), "Now flagged: The hill, The gate.");
        QCOMPARE(flaggedBattles(desk.campaign()), (std::vector{hill, gate}));
        QCOMPARE(rosters(), (QList<Count>{0, 24, 12, 65, 30}));
        QVERIFY(must(desk.document().battle(hill)).forces() == asFought.forces());
        QVERIFY(must(desk.document().battle(hill)).state() == asFought.state());
        QCOMPARE(audit(must(desk.document().withLogs())).errors, QStringList());
        desk.workspace().showBattle(hill);
        VERIFY_CONTAINS(visibleText(desk.find("battleFlag")), "Spears of Dale: 15 more took the field");
        desk.click("allBattles");
        choose(desk.find<QComboBox>("statusFilter"), "Flagged");
        QCOMPARE(listed(desk), (QStringList{"The gate", "The hill"}));

        // The applying, each figure that was typed, and the reopening.
        while (desk.document().redoLabel() != "Reopen the battle")
            desk.trigger("undoAction");
        desk.restart();
        QCOMPARE(rosters(), (QList<Count>{6, 24, 12, 50, 30}));
        QVERIFY(flaggedBattles(desk.campaign()).empty());
    }

    void aBattleIsRenamedAndTakenBackToItsSetUp() {
        Marches war;
        const BattleId id = war.begin(war.setup(units::id));
        Desk desk(war.campaign);
        desk.workspace().showBattle(id);
        command(desk, "Name and place", [](QDialog* dialog) {
            typeInto(find(dialog, "battleName"), "Last stand\tHigh Pass");
            click(dialog, "accept");
        });
        VERIFY_CONTAINS(desk.text(), "High Pass");
        desk.click("finishRound");
        command(desk, "Back to the set-up", [](QDialog* dialog) { click(dialog, "accept"); });
        QVERIFY(desk.find("setupForm"));
        QCOMPARE(desk.campaign().nameOf(id), "Last stand");
        must(desk.document().undo());
        settle();
        QVERIFY(desk.find("unitPanel"));
        QCOMPARE(must(desk.document().battle(id)).round(), 2);
    }

    void aBattleFileComesInAndGoesOut() {
        Desk desk;
        must(importBattle(desk.workspace(), dataPath("lonely-wood.json")));
        settle();
        const BattleId id = desk.workspace().battleOnScreen();
        QCOMPARE(desk.campaign().armies().size(), 2);
        must(exportBattle(desk.document(), id, desk.path("out.json")));
        Battle exported = must(loadBattleFile(desk.path("out.json")));
        Battle original = must(loadBattleFile(dataPath("lonely-wood.json")));
        must(autoPlay(exported, Reach::Battle));
        must(autoPlay(original, Reach::Battle));
        QCOMPARE(battleResultJson(exported), battleResultJson(original));

        must(writeFile(desk.path("junk.json"), "{\"format\": 3"));
        VERIFY_CONTAINS(refusal(importBattle(desk.workspace(), desk.path("junk.json"))), "junk.json");
        QCOMPARE(desk.campaign().battles().size(), 1);
        VERIFY_CONTAINS(refusal(exportBattle(desk.document(), id, desk.path("nowhere/out.json"))), "out.json");
    }
};

QTEST_MAIN(BattleListTest)
#include "BattleListTest.moc"
