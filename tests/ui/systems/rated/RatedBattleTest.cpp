#include "core/campaign/Ledger.h"
#include "tests/support/Systems.h"
#include "tests/ui/setup/Marches.h"

#include <QLabel>
#include <QTextEdit>

using namespace warledger;
using namespace warledger::test;

namespace {

QString said(const Desk& desk, const QString& label) {
    return desk.find<QLabel>(label)->text();
}

void tick(const Desk& desk, const QString& name) {
    desk.find<QAbstractButton>(name)->click();
    settle();
}

} // namespace

class RatedBattleTest : public QObject {
    Q_OBJECT
private slots:
    void setUpDoesTheSums() {
        const Marches war;
        Desk desk(war.campaign);
        desk.trigger("newBattleAction");
        tick(desk, "system.rated");
        VERIFY_CONTAINS(said(desk, "goodFor"), "thousands of troops");
        VERIFY_CONTAINS(desk.text(), "mounted, swift");
        // Brand's 6 and 2, 4 for Mira as a champion, 2 for the troops' HD and 5 for weapons; then a tenth twice, for
        // the bows.
        VERIFY_CONTAINS(desk.text(), "Basic rating 19: untrained");
        QCOMPARE(said(desk, "figure1"), "d100 +23");
        const QString odds = said(desk, "lossOdds1");

        tick(desk, "showCircumstances1");
        tick(desk, "favourable1");
        tick(desk, "unfavourable1");
        QCOMPARE(said(desk, "figure1"), "d100 −2");
        QVERIFY(said(desk, "lossOdds1") != odds);
        tick(desk, "showRecord1");
        typeInto(desk.find("trainingWeeks1"), "15\n");
        QCOMPARE(said(desk, "figure1"), "d100 +17");
        QCOMPARE(desk.campaign().find(war.dale)->options.bySystem.get<rated::Drill>().trainingWeeks, 15);
        must(desk.document().undo());
        settle();
        QCOMPARE(desk.campaign().find(war.dale)->options.bySystem.get<rated::Drill>().trainingWeeks, 0);

        choose(desk.find<QComboBox>("rating2"), "Good");
        VERIFY_CONTAINS(desk.text(), "Basic rating 90: good");
        tick(desk, "system.tokens");
        QCOMPARE(said(desk, "figure1"), "6 tokens");
    }

    void aBattleIsFoughtFromTheKeyboard() {
        Marches war;
        const BattleId id = war.begin(war.setup(rated::id));
        Desk desk(war.campaign);
        desk.workspace().showBattle(id);
        settle();
        const auto log = [&] { return desk.find<QTextEdit>("log")->toPlainText(); };
        tick(desk, "someScouting.0");
        tick(desk, "planKnown.0");
        QCOMPARE(said(desk, "bonus.0"), "d100 +69");
        QCOMPARE(log().count("The PCs had a hand"), 1);
        type("\n");
        QCOMPARE(said(desk, "odds.4.5"), "no battle");
        VERIFY_CONTAINS(desk.text(), "6 Withdraw");
        type("4");
        QVERIFY(!desk.find<QPushButton>("next")->isEnabled());
        type("1");
        QVERIFY(!log().contains("trap"));
        type("\n");
        VERIFY_CONTAINS(log(), "Dale chose to trap (+20), and the Horde to overrun (+20% losses).");

        type("0500");
        QCOMPARE(said(desk, "total.0"), "Total 94");
        QCOMPARE(said(desk, "verdict"), "The Horde wins the roll by 29: the row 25–30.");
        type("\ny");
        QCOMPARE(said(desk, "result.0"), "Loses 15% (14), is moderately fatigued and retreats 1 hex");
        type("\n");
        QCOMPARE(said(desk, "losses.0"), "Lost 14 of 90: 7 dead, 7 wounded.");
        typeInto(desk.find("effectDay.0.1"), "day 9\n");
        press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(rosterOn(desk.campaign(), war.dale, 1).headcount, 76);

        const auto fatigueOn = [&](Day day) {
            BattleSetup next = newSetup(desk.campaign(), "Again", rated::id, {{{war.dale}, {war.horde}}}, day);
            refreshSetup(desk.campaign(), next, day);
            return next.sides[FirstSide].options.get<rated::RatedSide>().past.fatigue;
        };
        QCOMPARE(fatigueOn(8), rated::Fatigue::Moderate);
        QCOMPARE(fatigueOn(9), rated::Fatigue::None);
    }
};

QTEST_MAIN(RatedBattleTest)
#include "RatedBattleTest.moc"
