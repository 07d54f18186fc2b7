#include "core/base/Text.h"
#include "core/campaign/CampaignCircumstances.h"
#include "core/systems/tokens/Choices.h"
#include "tests/ui/setup/Marches.h"
#include "ui/odds/RulesPreview.h"

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTabWidget>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr int longEnough = 60'000;

BattleSetup planOf(const Desk& desk) {
    return desk.campaign().battles().begin()->draft.value();
}

QString figureIn(const QWidget* root, const QString& name) {
    return find<QLabel>(root, name)->text();
}

} // namespace

class OwnRulesTest : public QObject {
    Q_OBJECT
private slots:
    void thePreviewFollowsTheTypingAndOneClickGoesBack() {
        Marches war;
        war.begin(war.setup(tokens::id));
        Desk desk(war.campaign);
        const auto rules = [&] { return desk.campaign().settings().houseRules.get<TokenRules>(); };
        inDialog([&] { desk.trigger("settingsAction"); },
                 [&](QDialog* dialog) {
                     find<QTabWidget>(dialog, "settingsTabs")->setCurrentIndex(1);
                     const auto* preview = find<RulesPreview>(dialog, "rulesPreview");
                     click(dialog, "section.battleDice");
                     typeInto(find(dialog, "battleDice"), "d100");
                     QCOMPARE(rules().battleDice.sides, 10); // it is not entered yet
                     QTRY_VERIFY_WITH_TIMEOUT(preview->isCurrent(), longEnough);
                     QVERIFY(figureIn(preview, "new.3").toDouble() < figureIn(preview, "old.3").toDouble() - 0.3);
                     type("x\n");
                     VERIFY_CONTAINS(figureIn(dialog, "battleDice.error"), "like d12 or 2d6");
                     typeInto(find(dialog, "battleDice"), "1D12\n");
                     QCOMPARE(rules().battleDice.toString(), "d12");
                     QCOMPARE(find<QLineEdit>(dialog, "battleDice")->text(), "d12");

                     click(dialog, "section.attackDice");
                     auto* bands = find<QTableView>(dialog, "attackBands");
                     typeInto(bands, 1, 0, "18");
                     QCOMPARE(rules().attackBands[2], (AttackBand{18, 1, 2})); // the row has moved to its place
                     typeInto(bands, 1, 0, "21");
                     VERIFY_CONTAINS(figureIn(dialog, "attackBands.error"), "Two rows have “21”");
                     press(Qt::Key_Escape);
                     click(dialog, "publishedRules");
                 });
        QVERIFY(desk.campaign().settings().houseRules == HouseRules());
        must(desk.document().undo());
        QCOMPARE(rules().battleDice.toString(), "d12");
    }

    void aFourthLevelReachesTheSetupAndThePanel() {
        Desk desk(Marches().campaign);
        desk.trigger("newBattleAction");
        desk.click("showHouseRules");
        desk.click("section.levels");
        desk.click("levels.add");
        auto* levels = desk.find<QTableView>("levels");
        typeInto(levels, 3, 0, "Forlorn hope");
        typeInto(levels, 3, 1, "+9");
        QCOMPARE(planOf(desk).houseRules.get<TokenRules>().levels.back(), (EngagementLevel{"Forlorn hope", 9, 1, 4}));
        QAbstractItemModel* heroes = desk.find<QTableView>("heroes1")->model();
        QVERIFY(heroes->setData(heroes->index(0, 2), 3));
        QCOMPARE(heroes->index(0, 2).data().toString(), "Forlorn hope");

        desk.click("beginBattle");
        VERIFY_CONTAINS(desk.text(), "Key 4: +9 to attack");
        type("44");
        const Battle battle = must(desk.document().battle(desk.campaign().battles().begin()->id));
        for (const tokens::HeroState& hero : tokenState(battle)->heroes)
            QCOMPARE(hero.engagement, Engagement::Fourth);
    }

    void aCircumstanceIsMadeOnceAndOfferedAgain() {
        Marches war;
        war.campaign.put(Place{.name = "Tor"});
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        QCOMPARE(visibleText(desk.find("circumstancesCard")).split('\n', Qt::SkipEmptyParts).size(),
                 2); // a heading and a button
        typeInto(desk.find<QComboBox>("battlePlace")->lineEdit(), "Tor\n");
        desk.click("showCircumstances");
        inDialog([&] { desk.click("newCircumstance"); },
                 [](QDialog* dialog) {
                     click(dialog, "accept");
                     VERIFY_CONTAINS(visibleText(dialog), "A name is needed");
                     typeInto(find(dialog, "circumstanceName"), "High <b>ground");
                     typeInto(find<QTableView>(dialog, "effects"), 0, 1, "2");
                     find<QListWidget>(dialog, "circumstancePlaces")->item(0)->setCheckState(Qt::Checked);
                     click(dialog, "accept");
                 });
        const CircumstanceId id = desk.campaign().table<CampaignCircumstance>().begin()->id;
        const QString key = fill("circumstance%1.", id.value);
        QVERIFY(desk.find<QCheckBox>(key + '2')->isChecked());
        VERIFY_CONTAINS(desk.find<QLabel>("rollWorking2")->text(), "+2 High <b>ground");
        desk.click(key + '1');
        QVERIFY(hasCircumstance(planOf(desk), id, FirstSide));
        must(desk.document().undo());
        QVERIFY(!desk.find<QCheckBox>(key + '1')->isChecked());
        desk.click("system.units");
        VERIFY_CONTAINS(desk.text(), "No effect in a unit battle yet");

        desk.restart();
        desk.trigger("newBattleAction");
        desk.click("system.tokens");
        desk.click("showCircumstances");
        desk.click(key + '1');
        VERIFY_CONTAINS(desk.find<QLabel>("rollWorking1")->text(), "+2 High <b>ground");
        inDialog([&] { desk.click(key + "edit"); }, [](QDialog* dialog) { click(dialog, "deleteCircumstance"); });
        QVERIFY(!desk.text().contains("High <b>ground"));
    }
};

QTEST_MAIN(OwnRulesTest)
#include "OwnRulesTest.moc"
