// A fact that is typed over holds from its day, and the past stays put.

#include "core/base/Text.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Corrections.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Battlefield.h"
#include "core/campaign/war/Dated.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "core/example/Example.h"
#include "core/view/CampaignView.h"
#include "core/view/EventEdits.h"
#include "tests/core/campaign/SmallWar.h"

#include <QTest>

using namespace warledger;
using namespace warledger::test;

namespace {

QString recordOf(const Campaign& war, const QString& faction) {
    const std::vector<Score> scores = warScore(war);
    const Score& score = *std::ranges::find(scores, findFaction(war, faction), &Score::faction);
    return fill("%1-%2-%3", score.won, score.drawn, score.lost);
}

QString heldBy(const Campaign& war, const Account& account) {
    const ArmyPositions positions(war);
    return amountText(SupplyAccounts(positions).outlookOn(account, war.today()).value().held);
}

WarEvent eventOf(const Campaign& war, WarEvent::Kind kind) {
    const std::vector<WarEvent> events = happeningsOf(war, Audience::Gm, latestDay);
    const auto found = std::ranges::find(events, kind, &WarEvent::kind);
    return found == events.end() ? WarEvent() : *found;
}

} // namespace

class DatedFactsTest : public QObject {
    Q_OBJECT

    const Campaign m_example = must(exampleCampaign());

private slots:
    void anArmyThatChangesSidesLeavesItsPastBehind() {
        Campaign war = m_example;
        const ArmyId riders = armyNamed(war, "Stonebridge Riders")->id;
        const Account town{.place = findPlace(war, "Harrowmere")};
        must(setFaction(war, riders, "The Northern Host", war.today()));
        QCOMPARE(recordOf(war, "The Northern Host"), "2-0-4");
        QCOMPARE(heldBy(war, town), heldBy(m_example, town));
        const WarEvent turning = eventOf(war, WarEvent::Kind::Allegiance);
        QCOMPARE(turning.text, "The Stonebridge Riders went over from the Lake Towns to the Northern Host.");
        QCOMPARE(turning.day, war.today());

        Campaign takenBack = war;
        must(takeBackEvent(takenBack, turning));
        QVERIFY(changesBetween(m_example, takenBack).isEmpty());
        must(redateEvent(war, turning, always));
        QCOMPARE(recordOf(war, "The Northern Host"), "3-0-5");
        QVERIFY(heldBy(war, town) != heldBy(m_example, town));
        QCOMPARE(eventOf(war, WarEvent::Kind::Allegiance).text, "");
        QCOMPARE(audit(war).errors, QStringList());
    }

    void aBattleEarlierOnTheSameDayStaysWithTheOldSide() {
        SmallWar w;
        must(advanceTo(w.war, 5));
        w.fight(w.riders, w.orcs, w.ford);
        must(setFaction(w.war, w.riders, "Horde", 5));
        QCOMPARE(recordOf(w.war, "Crown") + ' ' + recordOf(w.war, "Horde"), "1-0-0 0-0-1");
    }

    void aNewArmyWasAlwaysOfItsFaction() {
        SmallWar w;
        must(advanceTo(w.war, 5));
        const ArmyId elves = musterArmy(w.war, "Elves", {"10 elves"});
        must(setFaction(w.war, elves, "Crown", 5));
        QCOMPARE(factionOf(w.war, elves, always), w.crown);
        QVERIFY(!findFaction(w.war, "Elves"));
    }

    void wallsAndHomesHoldFromTheirDay() {
        SmallWar w;
        must(advanceTo(w.war, 9));
        must(setWalls(w.war, w.keep, false, 9));
        must(setHome(w.war, w.guard, w.keep, 9));
        const auto defenders = [&](Day day) {
            const SideSituation side =
                situationAt(ArmyPositions(w.war), w.keep, day, {std::vector{w.orcs}, {w.guard}})[SecondSide];
            return fill("%1 %2", int{side.behindWalls}, int{side.atHome});
        };
        QCOMPARE(defenders(8) + ", " + defenders(9), "1 0, 0 1");
        QCOMPARE(eventOf(w.war, WarEvent::Kind::Walls).text, "Keep lost its walls.");
        must(redateEvent(w.war, eventOf(w.war, WarEvent::Kind::Home), always));
        must(redateEvent(w.war, eventOf(w.war, WarEvent::Kind::Walls), 7));
        QCOMPARE(defenders(6) + ", " + defenders(7), "1 1, 0 1");
    }

    void aRetiredArmyIsNeitherFedNorPaidUntilItReturns() {
        SmallWar w;
        w.count({.army = w.guard}, 5'000);
        w.count({.faction = w.crown}, 5'000);
        w.wage(w.guard, 1, 1);
        must(advanceTo(w.war, 3));
        must(removeArmy(w.war, w.guard));
        must(advanceTo(w.war, 23));
        must(returnArmy(w.war, w.guard, 23));
        QCOMPARE(w.held({.army = w.guard}, 23) + ' ' + w.held({.faction = w.crown}, 23), "4800 4800");
        QCOMPARE(w.held({.army = w.guard}, 24), "4700");
        QCOMPARE(QStringList({w.where(w.guard, 2), w.where(w.guard, 22), w.where(w.guard, 23)}),
                 QStringList({"at Keep", "", "at Keep"}));
    }

    void anArmyCannotReturnToANameThatIsTaken() {
        SmallWar w;
        must(advanceTo(w.war, 3));
        must(removeArmy(w.war, w.guard));
        must(addArmy(w.war, "Guard"));
        VERIFY_CONTAINS(
            refusal(Document::inMemory(w.war)->change({}, [&](Campaign& war) { return returnArmy(war, w.guard, 3); })),
            "already an army called Guard");
    }

    void aMergerWaitsForItsDay() {
        SmallWar w;
        const HeroId captain = must(addHero(w.war, {.army = w.riders, .name = "Captain"}));
        must(mergeArmies(w.war, w.guard, w.riders, 21));
        QCOMPARE(situationOf(w.war, w.riders).value().headcount.value, 20);
        QVERIFY(armyNamed(w.war, "Riders"));
        QCOMPARE(warScore(w.war).front().headcount, 120);
        QCOMPARE(heroOn(w.war, captain, 20).army, w.riders);
        must(advanceTo(w.war, 21));
        QVERIFY(!situationOf(w.war, w.riders));
        QCOMPARE(situationOf(w.war, w.guard).value().headcount.value, 120);
        QCOMPARE(eventOf(w.war, WarEvent::Kind::Retirement).text, "The Riders were merged into the Guard.");
    }

    void whatHasEatenIsRetiredAndNotRefunded() {
        SmallWar w;
        const Account keep{.place = w.keep};
        w.count(keep, 5'000);
        must(advanceTo(w.war, 11));
        for (const Document::Edit& edit :
             std::vector<Document::Edit>{[&](Campaign& war) { return removeArmy(war, w.guard); },
                                         [&](Campaign& war) { return removeTroop(war, w.lineOf(w.guard)); },
                                         [&](Campaign& war) { return setCount(war, w.lineOf(w.guard), 10); }}) {
            Campaign after = w.war;
            must(edit(after));
            QCOMPARE(heldBy(after, keep), "4,000");
        }
    }

    void removingAPlaceIsPreviewed() {
        const PlaceId town = findPlace(m_example, "Harrowmere");
        QVERIFY(firstDayAt(m_example, town));
        Campaign after = m_example;
        must(removePlace(after, town));
        const QString accounts = consequencesBetween(m_example, after).accounts.join('\n');
        VERIFY_CONTAINS(accounts,
                        "The Lake Towns: " + heldBy(m_example, {.faction = findFaction(m_example, "The Lake Towns")}) +
                            " gp → −");
        VERIFY_CONTAINS(accounts, "rations → nothing");
        VERIFY_CONTAINS(eventsLostBetween(m_example, after).join('\n'), "The Northern Host laid siege to Harrowmere.");
    }

    void aCorrectionListsWhatNoLongerFits() {
        SmallWar w;
        const HeroId leif = must(addHero(w.war, {.army = w.guard, .name = "Leif"}));
        w.count({.faction = w.crown}, 500);
        const BattleId battle = w.fight(w.orcs, w.guard, w.keep,
                                        [](Aftermath& result) { result.heroes.front().fate = HeroFate::Captured; });
        must(advanceTo(w.war, 9));
        must(freeCaptive(w.war, leif, HeroChange::Ransomed, 5, Decimal::whole(200), w.crown));
        QVERIFY(misfitsIn(w.war).empty());

        must(reopenBattle(w.war, battle));
        QVERIFY(misfitsIn(w.war).empty());
        const Campaign reopened = w.war;
        Aftermath result = proposeResult(w.war, battle, {Fate::Held, Fate::Routed});
        result.heroes.front().fate = HeroFate::Dead;
        must(applyResult(w.war, result));
        QCOMPARE(conditionOf(w.war, leif, 9).status, HeroStatus::Dead);
        QCOMPARE(lifeOf(w.war, leif).back().text, "Leif died at Battle 1");
        const std::vector<Misfit> misfits = newMisfits(reopened, w.war);
        QCOMPARE(misfits.size(), 1U);
        QCOMPARE(misfits.front().text, "Leif was ransomed for 200 gp on Day 5, but was dead by then.");
        QVERIFY(audit(w.war).warnings.contains(misfits.front().text));
        QCOMPARE(w.held({.faction = w.crown}, 9), "300");
        must(takeBack(w.war, misfits));
        QCOMPARE(w.held({.faction = w.crown}, 9), "500");
        QVERIFY(misfitsIn(w.war).empty());

        // The GM can still raise the dead on purpose.
        must(setCondition(w.war, leif, {conditionOf(w.war, leif, 9).supplies, HeroStatus::Active}));
        QCOMPARE(lifeOf(w.war, leif).back().text, "Leif came back to life");
        QVERIFY(misfitsIn(w.war).empty());
    }
};

QTEST_MAIN(DatedFactsTest)
#include "DatedFactsTest.moc"
