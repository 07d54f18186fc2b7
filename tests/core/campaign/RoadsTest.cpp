#include "core/campaign/Audit.h"
#include "core/campaign/war/Battlefield.h"
#include "core/campaign/war/OrderLines.h"
#include "core/example/Example.h"
#include "core/storage/Archive.h"
#include "core/view/CampaignView.h"
#include "core/view/MapView.h"
#include "tests/core/campaign/SmallWar.h"

#include <QRandomGenerator>
#include <set>

using namespace warledger;
using namespace warledger::test;

namespace {

constexpr int road = 0;
constexpr int trail = 1;
constexpr int river = 2;

/// The small war, 60 miles each way, with North and South 24 miles from the middle of the road from Ford to Camp.
struct Crossroads : SmallWar {
    PlaceId north = war.put(Place{.name = "North", .onMap = true, .x = 0.7, .y = 0.1});
    PlaceId south = war.put(Place{.name = "South", .onMap = true, .x = 0.7, .y = 0.9});

    RouteId join(PlaceId one, PlaceId other, int kind = road, std::vector<MapPoint> bends = {}) {
        return must(putRoute(war, {{}, one, other, {}, {}, kind, std::move(bends)}));
    }
    void bend(PlaceId one, PlaceId other, std::vector<MapPoint> bends) { join(one, other, road, std::move(bends)); }
    MarchPlan plan(ArmyId army, PlaceId goal, bool byWater = false, Day day = 1) const {
        return must(planMarch(ArmyPositions(war), army, day, {goal}, paceOf(war, army), {byWater}));
    }
    /// "Ford 3, Keep 5"
    QString stopsOf(const MarchPlan& plan) const {
        QStringList stops;
        for (const Waypoint& stop : plan.stops)
            stops << war.nameOf(stop.place) + ' ' + QString::number(stop.day);
        return stops.join(", ");
    }
    bool isAt(ArmyId army, Day day, QPointF point) const {
        return isOneSpot(ArmyPositions(war).positionOn(army, day).point.value(), point);
    }
    std::vector<Meeting> meetings() const { return meetingsOf(ArmyPositions(war), 1, 99); }
};

/// Whether the paths that the two armies walk on that day cross, by holding every piece against every other.
bool walksCross(const ArmyPositions& positions, ArmyId one, ArmyId other, Day day) {
    const auto walkOf = [&](ArmyId army) {
        const Stretch* leg = positions.stretchOn(army, day - 1);
        return leg->moving ? partOf(leg->path(), leg->doneBy(day - 1), leg->doneBy(day), leg->extent) : Path();
    };
    const Path first = walkOf(one);
    const Path second = walkOf(other);
    for (std::size_t a = 1; a < first.size(); ++a) {
        for (std::size_t b = 1; b < second.size(); ++b) {
            if (QLineF(first[a - 1], first[a]).intersects({second[b - 1], second[b]}) == QLineF::BoundedIntersection)
                return true;
        }
    }
    return false;
}

} // namespace

class RoadsTest : public QObject {
    Q_OBJECT

private slots:
    void aFlagFollowsTheBends() {
        Crossroads w;
        // Two sides of 15 miles, in place of 24 straight.
        w.bend(w.ford, w.camp, {{0.7, 0.35}});
        QCOMPARE(lengthOf(w.war, *routeBetween(w.war, w.camp, w.ford)).value(), 30.0);
        QCOMPARE(w.plan(w.orcs, w.ford).working, QStringList{"Ford: 30 miles at 12 a day, 2.5 days"});
        must(orderMarch(w.war, {{}, w.orcs, 1, must(arrivingOn(w.plan(w.orcs, w.ford).stops, 1, 5))}));
        QVERIFY(w.isAt(w.orcs, 2, {0.8, 0.425}));
        QVERIFY(w.isAt(w.orcs, 3, {0.7, 0.35}));
        const MapView map = mapViewOf(w.war, Audience::Gm, 2);
        QVERIFY(map.places.back().armies.at(0).way == (Path{{0.7, 0.35}, {0.5, 0.5}}));

        // Turned on the road, it goes back the way that it came.
        must(haltMarch(w.war, w.orcs, 4));
        const MarchPlan back = w.plan(w.orcs, w.camp, false, 10);
        QCOMPARE(back.working, QStringList{"Camp: 22.5 miles at 12 a day, 1.9 days"});
        QVERIFY(back.stops.at(0).bends == (std::vector<MapPoint>{{0.7, 0.35}}));
    }

    void redrawingARouteMovesOnlyTheMarchesThatAreNotOver() {
        Crossroads w;
        must(w.march(w.orcs, 1, {w.ford}));
        must(w.march(w.orcs, 3, {w.camp}));
        must(advanceTo(w.war, 3));
        w.bend(w.ford, w.camp, {{0.7, 0.9}});
        QVERIFY(w.isAt(w.orcs, 2, {0.7, 0.5}));
        QVERIFY(w.isAt(w.orcs, 4, {0.7, 0.9}));
        QCOMPARE(w.where(w.orcs, 5), "at Camp");
        w.bend(w.camp, w.ford, {{0.7, 0.1}});
        QVERIFY(w.isAt(w.orcs, 4, {0.7, 0.1}));
    }

    void eachKindHasItsPaceAndOnlyTheOrderedTakeToWater() {
        Crossroads w;
        w.join(w.camp, w.north, trail);
        w.join(w.camp, w.keep, river);
        QCOMPARE(w.plan(w.orcs, w.north).working, QStringList{"North (Trail): 26.8 miles at 9 a day, 3 days"});
        QCOMPARE(w.stopsOf(w.plan(w.orcs, w.keep)), "Ford 3, Keep 5");
        QCOMPARE(w.stopsOf(w.plan(w.orcs, w.keep, true)), "Keep 3");
        const int canal = must(putRouteKind(w.war, {"Canal", 100, true, Decimal::whole(2)}));
        w.join(w.camp, w.south, canal);
        QCOMPARE(w.stopsOf(w.plan(w.orcs, w.south, true)), "South 15");
        VERIFY_CONTAINS(w.plan(w.orcs, w.south).warnings.join(' '), "The only routes to South are by water");
        VERIFY_CONTAINS(refusal(putRouteKind(w.war, {" road"})), "already a kind");
        VERIFY_CONTAINS(refusal(removeRouteKind(w.war, trail)), "Some routes");
        must(removeRouteKind(w.war, 3));
        QCOMPARE(kindOf(w.war, *routeBetween(w.war, w.camp, w.south)).name, "Canal");
    }

    void aWayFollowsEveryChangeToTheMap() {
        SmallWar w;
        const auto arrival = [&] {
            return must(planMarch(ArmyPositions(w.war), w.guard, 1, {w.camp}, Decimal::whole(12))).stops.back().day;
        };
        const PlaceId junction = must(makeJunction(w.war, routeBetween(w.war, w.ford, w.camp)->id, {0.7, 0.5}));
        QCOMPARE(arrival(), 5);
        must(setScale(w.war, {0, 0}, {1, 0}, 1, Decimal::whole(120)));
        QCOMPARE(arrival(), 9);
        w.change(w.camp, [](Place& place) { place.x = 0.8; });
        QCOMPARE(arrival(), 8);
        w.war.put(Junction{junction, 0.9, 0.5});
        QCOMPARE(arrival(), 10);
        must(putRoute(w.war, {.first = w.keep, .second = w.camp, .days = Decimal::whole(2)}));
        QCOMPARE(arrival(), 3);
    }

    void aJunctionJoinsRoutesAndHasNoName() {
        Crossroads w;
        const qsizetype places = w.war.places().size();
        const PlaceId junction = must(makeJunction(w.war, routeBetween(w.war, w.ford, w.camp)->id, {0.7, 0.48}));
        const RouteId spur = w.join(junction, w.north);
        must(validate(w.war));
        QCOMPARE(w.war.places().size(), places);
        QCOMPARE(w.plan(w.orcs, w.north).working, QStringList{"North: 36 miles at 12 a day, 3 days"});
        must(w.march(w.orcs, 1, {w.north}));
        QVERIFY(w.isAt(w.orcs, 2, {0.7, 0.5}));
        QCOMPARE(w.where(w.orcs, 2), "between Camp and North");
        // From the spur it turns for the Ford at the junction, and not by way of either end of its march.
        QCOMPARE(w.plan(w.orcs, w.ford, false, 3).working, QStringList{"Ford: 24 miles at 12 a day, 2 days"});
        must(w.march(w.orcs, 3, {w.ford}, true));
        QVERIFY(!ArmyPositions(w.war).positionOn(w.orcs, 3).place());
        QVERIFY(w.isAt(w.orcs, 4, {0.7, 0.5}));

        must(removeRoute(w.war, spur));
        must(removePlace(w.war, w.ford));
        must(removePlace(w.war, w.camp));
        QVERIFY(w.war.table<Junction>().isEmpty());
    }

    void theWayGoesRoundTheEnemysWalls() {
        Crossroads w;
        must(setWalls(w.war, w.ford, true, always));
        must(setHolder(w.war, w.ford, w.crown, 1));
        QCOMPARE(w.plan(w.orcs, w.keep).warnings,
                 QStringList{"No route goes round the walls of Ford, which the enemy holds."});
        QCOMPARE(w.plan(w.orcs, w.ford).warnings, QStringList());
        w.join(w.camp, w.north);
        w.join(w.north, w.keep);
        QCOMPARE(w.stopsOf(w.plan(w.orcs, w.keep)), "North 4, Keep 7");
        QCOMPARE(w.plan(w.orcs, w.keep).warnings, QStringList());
        QCOMPARE(w.stopsOf(w.plan(w.guard, w.camp)), "Ford 3, Camp 5");

        // The Camp is nearer to the Keep than the South is, but lies beyond the Ford.
        Crossroads beaten;
        must(moveArmy(beaten.war, beaten.orcs, beaten.keep, 1));
        must(setHolder(beaten.war, beaten.south, beaten.horde, 1));
        must(setHolder(beaten.war, beaten.ford, beaten.crown, 1));
        beaten.bend(beaten.keep, beaten.south, {{0.1, 0.9}});
        QCOMPARE(likelyRefuge(ArmyPositions(beaten.war), beaten.orcs, 1), beaten.camp);
        must(setWalls(beaten.war, beaten.ford, true, always));
        QCOMPARE(likelyRefuge(ArmyPositions(beaten.war), beaten.orcs, 1), beaten.south);

        must(putPact(w.war, {{}, w.horde, w.crown, 1}));
        QCOMPARE(w.stopsOf(w.plan(w.orcs, w.keep)), "Ford 3, Keep 5");
    }

    void aLegOfUnknownLengthIsAskedFor() {
        Crossroads w;
        const PlaceId far = must(placeNamed(w.war, "Far"));
        const RouteId route = w.join(w.ford, far);
        QCOMPARE(w.plan(w.orcs, far).unknown.at(0).route, route);
        const MarchPlan told = must(
            planMarch(ArmyPositions(w.war), w.orcs, 1, {far}, Decimal::whole(12), {false, {{far, Decimal::whole(7)}}}));
        QVERIFY(told.unknown.empty());
        QCOMPARE(w.stopsOf(told), "Ford 3, Far 10");
        QCOMPARE(must(sendArmy(w.war, w.orcs, {far})).unknown.size(), 1U);
        QVERIFY(w.war.table<MarchOrder>().isEmpty());
    }

    void armiesWhoseWaysCrossOnOneDayMeet() {
        Crossroads w;
        must(moveArmy(w.war, w.guard, w.north, 1));
        must(moveArmy(w.war, w.riders, w.keep, 1));
        // Both pass the middle of the road on day 3, the orcs at noon and the guard in the evening.
        must(orderMarch(w.war, {{}, w.orcs, 1, {{w.ford, 4}}}));
        Campaign late = w.war;
        must(orderMarch(w.war, {{}, w.guard, 1, {{w.south, 5}}}));
        must(orderMarch(late, {{}, w.guard, 1, {{w.south, 6}}}));
        QVERIFY(meetingsOf(ArmyPositions(late), 1, 99).empty());
        QCOMPARE(w.meetings().size(), 1U);
        QCOMPARE(w.due(3), QStringList{"3 Meeting between Camp and Ford: Orcs against Guard"});

        Campaign migrated = w.war;
        Settings settings = migrated.settings();
        settings.war.crossingsFrom = 4;
        migrated.put(settings);
        QVERIFY(meetingsOf(ArmyPositions(migrated), 1, 99).empty());

        must(haltFor(w.war, w.meetings().front()));
        QVERIFY(w.isAt(w.orcs, 9, {0.7, 0.5}) && w.isAt(w.guard, 9, {0.7, 0.5}));
        QCOMPARE(w.meetings().size(), 1U);
        QCOMPARE(meetingsOf(ArmyPositions(w.war), 9, 9).size(), 1U);
        must(planBattleOf(w.war, w.meetings().front()));
        QVERIFY(w.meetings().empty());
    }

    void aMarchOfSeveralLegsInADayIsHaltedWhereItMeets() {
        Crossroads w;
        must(orderMarch(w.war, {{}, w.orcs, 1, {{w.ford, 2}, {w.keep, 2}}}));
        Campaign passing = w.war;
        for (const Meeting& meeting : w.meetings()) {
            if (meeting.where.place() == w.ford)
                must(haltFor(passing, meeting));
        }
        QCOMPARE(ArmyPositions(passing).positionOn(w.orcs, 9).place(), w.ford);

        must(moveArmy(w.war, w.riders, w.north, 1));
        must(orderMarch(w.war, {{}, w.guard, 1, {{w.ford, 3}}}));
        QCOMPARE(w.meetings().size(), 1U);
        must(haltFor(w.war, w.meetings().front()));
        must(validate(w.war));
        QVERIFY(w.isAt(w.orcs, 9, {0.2, 0.5}) && w.isAt(w.guard, 9, {0.2, 0.5}));
    }

    void armiesMeetOnASharedRoadButNotOnWaysSideBySide() {
        Crossroads w;
        w.join(w.ford, w.camp, river, {{0.7, 0.7}});
        Crossroads both = w;
        must(both.march(both.orcs, 1, {both.ford}));
        must(orderMarch(both.war, {{}, both.riders, 1, both.plan(both.riders, both.camp, true).stops, 0, {}, true}));
        QVERIFY(both.meetings().empty());

        const PlaceId junction = must(makeJunction(w.war, routeBetween(w.war, w.ford, w.camp, road)->id, {0.8, 0.5}));
        w.join(junction, w.north);
        Crossroads headOn = w;
        must(headOn.march(headOn.riders, 1, {headOn.north}));
        must(headOn.march(headOn.orcs, 1, {headOn.ford}));
        QCOMPARE(headOn.meetings().size(), 1U);
        must(haltFor(headOn.war, headOn.meetings().front()));
        QVERIFY(headOn.isAt(headOn.orcs, 9, ArmyPositions(headOn.war).positionOn(headOn.riders, 9).point.value()));

        // One that follows a day behind, on a road that bends, never meets the other.
        w.bend(w.camp, w.south, {{0.95, 0.6}, {0.8, 0.7}, {0.9, 0.8}});
        must(moveArmy(w.war, w.riders, w.camp, 2));
        must(w.march(w.orcs, 1, {w.south}));
        must(w.march(w.riders, 2, {w.south}));
        QCOMPARE(w.meetings().size(), 1U);
        QCOMPARE(w.meetings().front().where.place(), w.south);
    }

    void theCrossingsAreThoseThatComparingEveryPairFinds() {
        QRandomGenerator random(7);
        Campaign war;
        const auto point = [&] { return MapPoint{random.generateDouble(), random.generateDouble()}; };
        const auto place = [&] {
            const MapPoint at = point();
            return war.put(Place{{}, fill("Place %1", war.places().size()), true, at.x, at.y});
        };
        std::vector<ArmyId> armies;
        for (int number = 0; number < 24; ++number) {
            armies.push_back(musterArmy(war, fill("Army %1", number), {"10 men"}));
            must(moveArmy(war, armies.back(), place(), 1));
            const Day day = random.bounded(1, 4);
            must(
                orderMarch(war, {{}, armies.back(), day, {{place(), day + random.bounded(1, 9), {point(), point()}}}}));
        }
        const ArmyPositions positions(war);
        std::set<std::pair<Day, std::pair<ArmyId, ArmyId>>> expected;
        for (Day day = 2; day < 13; ++day) {
            for (const ArmyId one : armies) {
                for (const ArmyId other : armies) {
                    if (one < other && walksCross(positions, one, other, day))
                        expected.insert({day, {one, other}});
                }
            }
        }
        decltype(expected) found;
        for (const Meeting& meeting : meetingsOf(positions, 1, 99)) {
            const auto [one, other] = std::pair(meeting.armies[FirstSide].at(0), meeting.armies[SecondSide].at(0));
            found.emplace(meeting.day, std::minmax(one, other));
            Campaign halted = war;
            must(haltFor(halted, meeting));
            const ArmyPositions after(halted);
            QVERIFY(isOneSpot(after.positionOn(one, 99).point.value(), after.positionOn(other, 99).point.value()));
        }
        QVERIFY(expected.size() > 50);
        QVERIFY(found == expected);
    }

    void nextEventPassesAQuietArrival() {
        Crossroads w;
        must(sendArmy(w.war, w.guard, {w.ford, false, true}));
        must(sendArmy(w.war, w.orcs, {w.north}));
        QCOMPARE(w.due(3), QStringList{"3 Guard: arrival at Ford"});
        QCOMPARE(nextEventIn(dueBy(w.war), 1), 4);
    }

    void anOrderOnTheSheetChangesNoEarlierDay() {
        Crossroads w;
        must(sendArmy(w.war, w.orcs, {w.keep}));
        must(sendArmy(w.war, w.orcs, {w.keep, false, false, 9}));
        QCOMPARE(w.war.table<MarchOrder>().size(), 1);
        must(advanceTo(w.war, 3));
        must(sendArmy(w.war, w.orcs, {w.keep, false, false, 6}));
        QVERIFY(w.isAt(w.orcs, 2, {0.8, 0.5}) && w.isAt(w.orcs, 3, {0.7, 0.5}));
        QCOMPARE(w.where(w.orcs, 6), "at Keep");
        must(stopArmy(w.war, w.orcs));
        QVERIFY(w.isAt(w.orcs, 99, {0.7, 0.5}));
    }

    void anArmyWithEmptyStoresIsFedByItsOwnTownOnly() {
        Crossroads w;
        w.count({.place = w.keep}, 900);
        w.count({.army = w.guard}, 0);
        w.count({.army = w.riders}, 0);
        const ArmyPositions positions(w.war);
        const std::vector<OrderLine> lines = orderLinesOf(SupplyAccounts(positions));
        QVERIFY(lines.at(0).isFedThere && !lines.at(0).runsOut);
        QVERIFY(!lines.at(1).isFedThere && lines.at(1).runsOut == 1);
    }

    void theExamplesMarchesKeepToItsRoads() {
        const Campaign war = must(exampleCampaign());
        const ArmyPositions positions(war);
        int legs = 0;
        for (const auto& [army, track] : positions.tracks()) {
            for (const Stretch& leg : track) {
                if (!leg.moving)
                    continue;
                ++legs;
                const Route* route = routeBetween(war, leg.start.from, leg.finish.to);
                QVERIFY(route && !route->bends.empty() && !kindOf(war, *route).water);
                for (int tenth = 0; tenth <= 10; ++tenth)
                    QVERIFY(nearestOn(pathOf(war, *route), leg.after(tenth / 10.0).point.value(), {1, 1}).distance <
                            sameSpot);
            }
        }
        QVERIFY(legs >= 8);
    }

    void aMigratedWarKeepsItsMarchesAndItsQuietPast() {
        const QByteArray exported = readData("formats/v2-example.json");
        const Campaign war = must(restoreCampaign(exported));
        QCOMPARE(war.settings().war.crossingsFrom, war.today() + 1);
        const MarchOrder& last = *war.table<MarchOrder>().of(armyNamed(war, "The Rime Court")->id).back();
        QVERIFY(last.stops ==
                (std::vector<Waypoint>{{findPlace(war, "Otter Ford"), 54}, {findPlace(war, "Harrowmere"), 59}}));
    }
};

QTEST_MAIN(RoadsTest)
#include "RoadsTest.moc"
