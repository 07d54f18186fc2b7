#include "core/exchange/battlefile/BattleFile.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"
#include "ui/odds/OddsViews.h"
#include "ui/odds/SetupOdds.h"
#include "ui/preferences/Preferences.h"
#include "ui/systems/tokens/Adviser.h"
#include "ui/widgets/Panels.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr int patience = 120'000;

Battle lonelyWood() {
    return must(loadBattleFile(dataPath("lonely-wood-setup.json")));
}

} // namespace

class OddsTest : public QObject {
    Q_OBJECT
private slots:
    void init() { Preferences::instance().setShowOdds(true); }

    void onlyTheLastEditIsAnswered() {
        OddsStrip strip;
        Battle battle = lonelyWood();
        std::vector<double> shown;
        connect(&strip.live(), &LiveForecast::changed, this,
                [&] { shown.push_back(strip.findChild<OddsBar*>()->chances().value().win[SecondSide]); });
        strip.setBattle(battle);
        must(battle.act(action::SetTokens{FirstSide, 1}));
        strip.setBattle(battle);
        QTRY_VERIFY_WITH_TIMEOUT(strip.live().isFinal(), patience);
        QCOMPARE(strip.live().forecast().value().runs, 100'000);
        QVERIFY(std::ranges::min(shown) > 0.9);
    }

    void aSetUpsOddsCountWhatTheBattleWillBeginWith() {
        SetupOdds odds;
        odds.show();
        const auto chance = [&] { return odds.findChild<OddsBar*>()->chances(); };
        odds.setSetup(lonelyWood().setup());
        QTRY_VERIFY_WITH_TIMEOUT(chance(), patience);
        QVERIFY(chance()->win[SecondSide] > 0.45);
        odds.setSetup(lonelyWood().setup(), [](Battle& battle) {
            return battle.act(action::AddModifier{
                .label = "hunger", .what = TokenModified::BattleRoll, .side = SecondSide, .value = -9});
        });
        QTRY_VERIFY_WITH_TIMEOUT(chance() && chance()->win[SecondSide] < 0.45, patience);
    }

    void theBarsLabelsNeverCollide() {
        OddsBar bar;
        const BattleSetup setup = lonelyWood().setup();
        for (const Chances chances :
             {Chances{{1, 0}, 0}, Chances{{0.999, 0.0005}, 0.0005}, Chances{{0.33, 0.33}, 0.34}}) {
            bar.setChances(chances, setup);
            for (int width = bar.minimumSizeHint().width(); width < 3 * bar.sizeHint().width(); width += 3) {
                bar.resize(width, bar.sizeHint().height());
                const auto [first, second, draw] = bar.labels();
                QVERIFY(first.box.right() < draw.box.left() && draw.box.right() < second.box.left());
            }
            VERIFY_CONTAINS(bar.labels().front().text, "to win");
        }
    }

    void hiddenOddsAreNotShown() {
        OddsStrip strip;
        strip.show();
        strip.findChild<QPushButton*>("oddsToggle")->click();
        strip.setBattle(lonelyWood());
        QVERIFY(!strip.findChild<OddsBar*>()->isVisible() && !Preferences::instance().showOdds());
        strip.findChild<QPushButton*>("oddsToggle")->click();
        QTRY_VERIFY_WITH_TIMEOUT(strip.live().isFinal(), patience);
        VERIFY_CONTAINS(strip.findChild<OddsBar*>()->accessibleDescription(), "Lonely Wood wins 54%");
    }

    void theGridGetsAdvice() {
        EngagementAdviser adviser;
        adviser.setBattle(lonelyWood());
        QTRY_VERIFY_WITH_TIMEOUT(!adviser.text(HeroIx(4), Engagement::Thick).isEmpty(), patience);
        VERIFY_CONTAINS(adviser.text(HeroIx(4), Engagement::Reserves), "win −");
        QVERIFY(adviser.text(HeroIx(4), Engagement::Engaged).startsWith("falls"));
    }

    void aLopsidedBattleIsOfferedInOneRoll() {
        SetupOdds odds;
        odds.show();
        BattleSetup setup = lonelyWood().setup();
        setup.forces.troops[0].count = 5000;
        odds.setSetup(setup);
        QTRY_VERIFY_WITH_TIMEOUT(odds.findChild<Notice*>("lopsided")->isVisible(), patience);
        QTRY_VERIFY_WITH_TIMEOUT(odds.findChild<QLabel*>("oddsWhy")->text().contains("a strength of 50"), patience);
        Battle battle = must(Battle::begin(setup));
        connect(&odds, &SetupOdds::oneRollMade, this,
                [&](const OneRollTable& table, int roll) { must(playInOneRoll(battle, table, roll)); });
        odds.findChild<QPushButton*>("openOneRoll")->click();
        auto* fight = odds.findChild<QPushButton*>("oneRollFight");
        QTRY_VERIFY_WITH_TIMEOUT(fight->isEnabled(), patience);
        odds.findChild<QLineEdit*>("oneRollDie")->setText("101");
        fight->click();
        VERIFY_CONTAINS(odds.findChild<ErrorLine*>()->text(), "1 to 100");
        odds.findChild<QLineEdit*>("oneRollDie")->setText("50");
        fight->click();
        QTRY_VERIFY(battle.isOver());
        QVERIFY(winnerOf(battle.progress().fates) == FirstSide);
    }

    void theBalancersAnswerIsAppliedOnRequest() {
        SetupOdds odds;
        odds.setSetup(lonelyWood().setup());
        std::optional<Count> chosen;
        connect(&odds, &SetupOdds::countChosen, this, [&](TroopIx /*troop*/, Count count) { chosen = count; });
        odds.findChild<QPushButton*>("openBalancer")->click();
        odds.findChild<QComboBox*>("balanceTroop")->setCurrentIndex(3);
        odds.findChild<QSpinBox*>("balanceChance")->setValue(35);
        auto* apply = odds.findChild<QPushButton*>("balanceApply");
        QTRY_VERIFY_WITH_TIMEOUT(apply->isEnabled(), patience);
        VERIFY_CONTAINS(odds.findChild<QLabel*>("balanceAnswer")->text(), "Militia, Lonely Wood would win");
        apply->click();
        QTRY_VERIFY(chosen);
        QVERIFY(chosen < 40);
    }
};

QTEST_MAIN(OddsTest)
#include "OddsTest.moc"
