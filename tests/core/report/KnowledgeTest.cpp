// What each edition knows, case by case.

#include "core/view/knowledge/Knowledge.h"
#include "core/base/Text.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/Sieges.h"
#include "core/example/Example.h"
#include "core/report/Compose.h"
#include "core/report/Markup.h"
#include "core/view/CampaignView.h"
#include "tests/core/campaign/SmallWar.h"
#include "tests/core/storage/Scratch.h"

#include <QTest>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Leif, of the Guard, is a PC.
struct PlayersWar : SmallWar {
    HeroId leif = must(addHero(war, {.army = guard, .name = "Leif", .stats = {.pc = true}}));

    QString print(ReportOrder order, Edition edition = Audience::Players) const {
        order.audience = edition.audience;
        order.faction = edition.faction;
        const Result<Report> report = compose(*Document::inMemory(war), order);
        return report ? must(htmlOf(*report)).remove(QRegularExpression("(?s)<style>.*</style>|<[^>]*>"))
                      : report.error().message;
    }
    QString handouts(Edition edition = Audience::Players) const {
        return print({ReportKind::Chronicle}, edition) + print({ReportKind::Situation}, edition) +
               print({ReportKind::Previously}, edition);
    }
    /// "Guard 100, Orcs 200"
    QString armies(Edition edition = Audience::Players) const {
        QStringList known;
        for (const ArmySituation& army : situationOf(war, edition).armies)
            known << army.name + ' ' + army.headcount.text() + (army.food ? " fed" : "");
        return known.join(", ");
    }
    void hide(ArmyId army) {
        change(army, [](Army& row) { row.hidden = true; });
    }
};

} // namespace

class KnowledgeTest : public QObject {
    Q_OBJECT

private slots:
    void anArmyIsKnownAsItWasLastSeen() {
        PlayersWar w;
        QCOMPARE(w.armies(), "Guard 100, Riders 20");
        QVERIFY(!w.handouts().contains("Orcs"));
        VERIFY_CONTAINS(w.print({.kind = ReportKind::Muster, .army = w.orcs}), "have not seen this army");

        w.fight(w.riders, w.orcs, {});
        must(advanceTo(w.war, 8));
        must(reinforce(w.war, {w.lineOf(w.orcs), 500, 4}));
        must(addTroop(w.war, w.orcs, {"Trolls", 9}));
        must(addHero(w.war, {.army = w.orcs, .name = "Gorbag"}));
        QCOMPARE(w.armies(), "Guard 100, Riders 20, Orcs 150");
        QCOMPARE(situationOf(w.war, Audience::Players).find(w.orcs)->where, "Last seen on Day 1");
        QVERIFY(!w.handouts().contains(QRegularExpression("Trolls|Gorbag|650|659")));

        w.war.put(Sighting{{}, w.orcs, 8});
        QCOMPARE(w.armies(), "Guard 100, Riders 20, Orcs 659");
        VERIFY_CONTAINS(w.handouts(), "Gorbag");
    }

    void anArmyThatIsRevealedIsSeenButNotPlaced() {
        PlayersWar w;
        w.hide(w.orcs);
        Army orcs = *w.war.find(w.orcs);
        orcs.hidden = false;
        must(putArmy(w.war, orcs));
        QCOMPARE(situationOf(w.war, Audience::Players).find(w.orcs)->where, "Seen today");
    }

    void nothingDatedAfterTodayIsKnown() {
        PlayersWar w;
        w.count({.army = w.guard}, 1'000);
        const QString before = w.handouts();
        must(advanceTo(w.war, 6));
        must(addHero(w.war, {.army = w.guard, .name = "Latecomer"}));
        must(addTroop(w.war, w.guard, {"Archers", 30}));
        must(setFaction(w.war, musterArmy(w.war, "New levy", {"70 levies"}), "Crown", 6));
        must(desert(w.war, {w.lineOf(w.guard), 50, 3}));
        const BattleId battle = w.fight(w.orcs, w.riders, w.ford);
        must(putSiege(w.war, {{}, w.keep, 6, must(factionNamed(w.war, "Latecomers")), w.crown}));
        must(advanceTo(w.war, 1));
        QCOMPARE(w.handouts(), before);
        VERIFY_CONTAINS(w.print({.kind = ReportKind::Battle, .battle = battle}), "fought after today");
    }

    void aPlannedBattlesSheetsShowBothSidesAsTheyAreToday() {
        PlayersWar w;
        must(reinforce(w.war, {w.lineOf(w.orcs), 577, 5}));
        must(addHero(w.war, {.army = w.orcs, .name = "Latecomer", .joined = 4}));
        const BattleId id =
            must(planBattle(w.war, newSetup(w.war, "Ford", systems().front(), {std::vector{w.orcs}, {w.guard}}, 9), 9));
        for (const ReportKind kind : {ReportKind::Cards, ReportKind::Worksheet}) {
            const QString sheet = w.print({.kind = kind, .battle = id});
            VERIFY_CONTAINS(sheet, "Orcs");
            QVERIFY(!sheet.contains(QRegularExpression(R"(\b777\b|Latecomer)")));
        }
        const QString own = w.print({.kind = ReportKind::Cards, .battle = id}, Audience::Gm);
        VERIFY_CONTAINS(own, "777");
        VERIFY_CONTAINS(own, "Latecomer");
        QCOMPARE(w.armies(), "Guard 100, Riders 20");
    }

    void secretPlacesAndBattlesLeaveNoTrace() {
        PlayersWar w;
        const QString before = w.handouts();
        const PlaceId lair = w.war.put(Place{.name = "Lair", .hidden = true});
        must(setHolder(w.war, lair, must(factionNamed(w.war, "The Cabal")), 1));
        w.war.put(Sighting{{}, w.orcs, 1, lair});
        QCOMPARE(w.handouts(), before);

        must(addHero(w.war, {.army = w.riders, .name = "Tancred"}));
        const BattleId ambush =
            w.fight(w.orcs, w.riders, w.ford, [](Aftermath& result) { result.heroes.front().fate = HeroFate::Dead; });
        w.change(ambush, [](BattleRecord& battle) { battle.hidden = true; });
        VERIFY_CONTAINS(w.handouts(), "Tancred died.");
        QVERIFY(!w.handouts().contains(QRegularExpression("unknown|Battle 1")));
    }

    void aHiddenArmysColourIsNotShown() {
        PlayersWar w;
        w.change(w.orcs, [](Army& army) { army.colour = "#123456"; });
        w.hide(w.orcs);
        const auto document = Document::inMemory(w.war);
        BattleSetup setup = newSetup(w.war, "Night", systems().front(), {std::vector{w.orcs}, {w.guard}}, 1);
        setup.seed = 3;
        const BattleId id = must(fightBattle(*document, setup, 1));
        for (const Audience audience : {Audience::Gm, Audience::Players}) {
            const bool isGm = audience == Audience::Gm;
            QCOMPARE(viewOf(document->campaign(), audience).battles.at(0).sides[FirstSide].colour == QColor("#123456"),
                     isGm);
            QCOMPARE(viewOf(document->campaign(), id, must(document->battle(id)), audience).sides[FirstSide].colour ==
                         QColor("#123456"),
                     isGm);
        }
    }

    void aHerosSecrecyFollowsTheArmyOfTheDay() {
        PlayersWar w;
        const ArmyId cabal = w.muster("Cabal", "Cabal", "5 assassins", w.camp);
        w.hide(cabal);
        for (const auto& [name, from, to] :
             {std::tuple("Traitor", w.guard, cabal), std::tuple("Convert", cabal, w.guard)}) {
            Hero hero = *w.war.find(must(addHero(w.war, {.army = from, .name = name})));
            hero.army = to;
            must(putHero(w.war, hero, 10));
        }
        VERIFY_CONTAINS(w.handouts(), "Traitor");
        QVERIFY(!w.handouts().contains("Convert"));
        must(advanceTo(w.war, 10));
        VERIFY_CONTAINS(w.handouts(), "Traitor left the Guard.");
        VERIFY_CONTAINS(w.handouts(), "Convert joined the Guard.");
        QVERIFY(!w.handouts().contains(QRegularExpression("Cabal|unknown")));
    }

    void eachDistinctiveWordOfAHiddenNameIsHidden() {
        PlayersWar w;
        must(addHero(w.war, {.name = "Sir Aldous Crane of the Ford", .hidden = true}));
        w.war.put(JournalNote{.text = "Crane flees the Ford with Sir Leif. ALDOUS's cranes stay."});
        QCOMPARE(viewOf(w.war, Audience::Players).journal.at(0).text,
                 "[unknown] flees the Ford with Sir Leif. [unknown]'s cranes stay.");
        must(addHero(w.war, {.army = w.guard, .name = "Mary Crane"}));
        QCOMPARE(viewOf(w.war, Audience::Players).journal.at(0).text,
                 "Crane flees the Ford with Sir Leif. [unknown]'s cranes stay.");
    }

    void aRoughArmyHasOneSize() {
        for (Count count = 101; count < 3'000; count += 83) {
            PlayersWar w;
            must(setCount(w.war, w.lineOf(w.orcs), count));
            must(addTroop(w.war, w.orcs, {"Wolves", count / 3}));
            w.change(w.orcs, [](Army& army) { army.roughStrength = true; });
            w.fight(w.guard, w.orcs, w.ford);
            const CampaignView view = viewOf(w.war, Audience::Players);
            const Headcount left = tollOf(view.battles.at(0).sides[SecondSide].troops).left;
            QVERIFY(left.rough);
            QCOMPARE(view.find(w.orcs)->headcount, left);
            QCOMPARE(view.find(w.orcs)->history.back().headcount, left.value);
            QCOMPARE(view.situation.find(w.orcs)->headcount, left);
            QCOMPARE(std::ranges::find(view.scores, w.horde, &ScoreView::faction)->headcount, left);
        }
    }

    void onlyTheFirstPcMarksAFaction() {
        PlayersWar w;
        w.count({.army = w.orcs}, 5'000);
        w.count({.faction = w.horde}, 777);
        const ArmyId wolves = w.muster("Wolves", "Horde", "40 wolves", w.camp);
        const HeroId spy = must(addHero(w.war, {.army = w.orcs, .name = "Jon", .stats = {.pc = true}}));
        QVERIFY(playersFactions(w.war) == std::set{w.crown});
        QCOMPARE(strayPcs(w.war).at(0).id, spy);
        QCOMPARE(w.armies(), "Guard 100, Riders 20");

        must(setUndercover(w.war, spy, w.crown));
        must(w.march(w.orcs, 1, {w.ford}));
        QVERIFY(strayPcs(w.war).empty());
        QCOMPARE(w.armies(), "Guard 100, Riders 20, Orcs 200 fed");
        QCOMPARE(situationOf(w.war, Audience::Players).find(w.orcs)->marchingTo, "Ford");
        QVERIFY(!w.handouts().contains(QRegularExpression("777|Wolves")));
        QVERIFY(forcesOf(w.war, w.orcs, FirstSide, 1).heroes.empty());
        VERIFY_CONTAINS(w.handouts(Edition(w.horde)), "Jon");
        QVERIFY(!w.handouts(Edition(w.horde)).contains("ndercover"));

        // A spy who moves on has to be asked about again, and what they knew of the old army goes stale.
        must(advanceTo(w.war, 2));
        Hero moved = heroOn(w.war, spy, 2);
        moved.army = wolves;
        must(putHero(w.war, moved, 2));
        must(reinforce(w.war, {w.lineOf(w.orcs), 50, 2}));
        QCOMPARE(strayPcs(w.war).size(), 1U);
        QCOMPARE(w.armies(), "Guard 100, Riders 20, Orcs 200");
    }

    void aPcOnTheOtherSideShowsNoneOfItsStatistics() {
        PlayersWar w;
        must(addHero(w.war, {.army = w.orcs, .name = "Jon", .stats = {.pc = true}}));
        const BattleId id =
            must(planBattle(w.war, newSetup(w.war, "Ford", systems().front(), {std::vector{w.orcs}, {w.guard}}, 1), 1));
        const auto shownTo = [&](Edition edition) {
            const BattleViewer viewer(w.war, edition);
            const BattleView view = viewer(id, must(viewer.planned(id)));
            return fill("%1%2", int{view.sides[FirstSide].showsStatistics},
                        int{view.sides[SecondSide].showsStatistics});
        };
        QCOMPARE(shownTo(Audience::Players) + ' ' + shownTo(Edition(w.horde)), "01 10");
    }

    void thePlayersPoolWhatTheyKnowUnlessTheyAreRivals() {
        PlayersWar w;
        const PlaceId port = w.war.put(Place{.name = "Port"});
        const ArmyId marines = w.muster("Marines", "League", "60 marines", port);
        const FactionId league = findFaction(w.war, "League");
        w.muster("Pirates", "Pirates", "30 pirates", port);
        must(markAsPlayers(w.war, league));
        const QString pooled = "Guard 100, Riders 20, Marines 60, Pirates 30";
        QCOMPARE(w.armies(), pooled);
        QCOMPARE(w.armies(Edition(w.crown)), pooled);

        declareRivals(w.war, w.crown, league, true);
        QCOMPARE(w.armies(Edition(w.crown)), "Guard 100, Riders 20");
        QCOMPARE(w.armies(Edition(league)), "Marines 60, Pirates 30");
        QCOMPARE(w.armies(), "");
        w.war.put(Sighting{{}, w.orcs, 1, w.camp, league});
        QCOMPARE(w.armies(Edition(league)) + "; " + w.armies(), "Orcs 200, Marines 60, Pirates 30; ");

        declareRivals(w.war, w.crown, league, false);
        w.count({.army = marines}, 900);
        w.fight(marines, w.riders, w.ford);
        QCOMPARE(w.armies(), "Riders 15, Marines 60");
        QCOMPARE(w.armies(Edition(w.crown)), "Guard 100, Riders 15, Marines 60");
        VERIFY_CONTAINS(w.armies(Edition(league)), "Marines 60 fed");
        VERIFY_CONTAINS(w.print({ReportKind::Situation}, Edition(league)), "Edition for League");
    }

    void aTurncoatTakesItsSecretsAlong() {
        PlayersWar w;
        w.count({.army = w.riders}, 1'000);
        w.count({.army = w.orcs}, 9'000);
        must(advanceTo(w.war, 5));
        must(setFaction(w.war, w.riders, "Horde", 5));
        must(setFaction(w.war, w.orcs, "Crown", 5));
        must(reinforce(w.war, {w.lineOf(w.riders), 7, 5}));
        QCOMPARE(w.armies(), "Guard 100, Riders 20, Orcs 200 fed");
        QCOMPARE(situationOf(w.war, Audience::Players).find(w.orcs)->food->amount, "8,200 rations");
        VERIFY_CONTAINS(w.handouts(), "The Riders went over from the Crown to the Horde.");
    }

    void theCommandLineTakesAFactionsName() {
        const Scratch scratch;
        must(writeCampaign(scratch.path(), must(exampleCampaign())));
        const auto status = [&](const QStringList& flags) {
            return QString::fromUtf8(runCli(QStringList{"status", scratch.path()} + flags).output);
        };
        const QString north = status({"--for", "the northern host"});
        VERIFY_CONTAINS(north, "Crane's cutthroats");
        VERIFY_CONTAINS(north, "Marching");
        QVERIFY(!north.contains("9,160") && !status({"--players"}).contains("cutthroats"));
        QCOMPARE(status({"--for", "The Lake Towns"}), status({"--players"}));
        VERIFY_CONTAINS(runCli({"status", scratch.path(), "--for", "Nobody"}).errors,
                        "The Lake Towns, The Northern Host");
        QCOMPARE(runCli({"status", scratch.path(), "--for", "The Lake Towns", "--players"}).exitCode, 2);

        const Run report = runCli({"report", scratch.path(), "--situation", "--for", "The Northern Host", "--html",
                                   scratch.path("north.html"), "--json"});
        QCOMPARE(report.json()["edition"].toString(), "faction");
        VERIFY_CONTAINS(QString::fromUtf8(bytesOf(scratch.path("north.html"))), "Edition for The Northern Host");
    }
};

QTEST_MAIN(KnowledgeTest)
#include "KnowledgeTest.moc"
