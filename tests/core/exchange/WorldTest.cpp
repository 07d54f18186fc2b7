// Worlds and calendars from other tools.

#include "core/exchange/world/World.h"
#include "core/campaign/Audit.h"
#include "core/campaign/war/Routes.h"
#include "tests/core/campaign/SmallWar.h"

#include <QBuffer>
#include <QRandomGenerator>

using namespace warledger;
using namespace warledger::test;

namespace {

QByteArray sample(const QString& name) {
    return readData("worlds/" + name);
}

QByteArray edited(QByteArray text, const std::vector<std::pair<QByteArray, QByteArray>>& edits) {
    for (const auto& [before, after] : edits) {
        if (!text.contains(before))
            throw std::runtime_error("the sample has no " + before.toStdString());
        text.replace(before, after);
    }
    return text;
}

WorldChoice withPicture(int width, int height) {
    QImage image(width, height, QImage::Format_RGB32);
    image.fill(0);
    QBuffer png;
    image.save(&png, "PNG");
    WorldChoice choice;
    must(choice.setPicture(png.data()));
    return choice;
}

struct Brought {
    Campaign war;
    WorldTotals totals;

    explicit Brought(const QByteArray& bytes, const WorldChoice& choice = {}, Campaign into = {})
        : war(std::move(into)) {
        totals = must(addWorlds(war, {must(readWorld(bytes))}, choice));
        const Audit found = audit(war);
        if (const QStringList faults = found.errors + found.warnings; !faults.isEmpty())
            throw std::runtime_error(faults.join('\n').toStdString());
    }
    /// "Aston: West, walled"
    QStringList places() const {
        QStringList lines;
        for (const Place& place : war.places())
            lines << place.name + ": " + war.nameOf(holderOf(war, place.id, 1)) +
                         (hasWalls(war, place.id, 1) ? ", walled" : "");
        return lines;
    }
    /// "Road: * to Aston", with a star for a junction.
    QStringList routes() const {
        QStringList lines;
        for (const Route& route : war.table<Route>()) {
            QStringList ends;
            for (const PlaceId end : {route.first, route.second})
                ends << (isJunction(war, end) ? QString("*") : war.nameOf(end));
            ends.sort();
            lines << kindOf(war, route).name + ": " + ends.join(" to ");
        }
        lines.sort();
        return lines;
    }
    QStringList armies() const {
        QStringList lines;
        for (const auto& [army, place] : armyPlacesOn(war, war.today())) {
            lines << war.nameOf(army) + " at " + war.nameOf(place) + ':';
            for (const RosterLine& line : rosterOn(war, army, war.today()).lines)
                lines.last() += fill(" %1 %2", line.count, line.troop.name);
        }
        return lines;
    }
    QPointF pointOf(const QString& name) const { return warledger::pointOf(war, findPlace(war, name)).value(); }
    QString date(Day day) const { return war.settings().calendar.formatLong(day); }
};

QByteArray fantasyCalendar(const char* yearData, const char* today) {
    return QByteArray(
               R"({"static_data": {"settings": {"year_zero_exists": true}, "year_data": {"global_week": ["A", "B", "C"], )") +
           yearData + R"(}}, "dynamic_data": )" + today + '}';
}

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

private slots:
    void aMapGivesPlacesRoutesAndArmies() {
        const Brought world(sample("azgaar.json"), withPicture(800, 400));
        QCOMPARE(
            world.totals.toString(),
            "3 factions, 6 places (2 walled), 6 routes, 2 armies with 420 soldiers. The scale is 2 miles a pixel.");
        QCOMPARE(world.war.settings().title, "Tinyland");
        QCOMPARE(world.places(), QStringList({"Aston: West, walled", "Ford (West): West", "Ford (East): East, walled",
                                              "Isle: Islands", "ford (East) 2: East", "Bank <b>%1: "}));
        QCOMPARE(world.pointOf("Aston"), QPointF(0.1, 0.5));
        // The sea route calls at Bank, though that has no port, and crosses Bank's trail without meeting it.
        QCOMPARE(world.routes(), QStringList({"Road: * to Ford (East)", "Road: * to Ford (West)",
                                              "Road: Aston to Ford (West)", "Sea: Bank <b>%1 to Ford (East)",
                                              "Sea: Bank <b>%1 to Isle", "Trail: * to ford (East) 2"}));
        const Route* bent = routeBetween(world.war, findPlace(world.war, "Aston"), findPlace(world.war, "Ford (West)"));
        QCOMPARE(lengthOf(world.war, *bent), 200.0);
        QCOMPARE(world.armies(), QStringList({"1st Regiment (West) at Ford (West): 100 Infantry 20 Griffons",
                                              "1st Regiment (East) at ford (East) 2: 300 Infantry"}));
        const Troop& griffons = *std::ranges::find(world.war.troops(), QString("Griffons"), &Troop::name);
        QVERIFY(griffons.stats.kind == UnitKind::Flyer && griffons.stats.worth == Decimal::whole(5));
        VERIFY_CONTAINS(world.totals.unused.join('\n'), "fleets (1) and ships (3)");
        VERIFY_CONTAINS(world.totals.unused.join('\n'), "features, rivers, notes");

        const ArmyPositions positions(world.war);
        const auto areHostile = [&](const char* one, const char* other) {
            return positions.areHostile(findFaction(world.war, one), findFaction(world.war, other), 1);
        };
        QVERIFY(areHostile("West", "East") && !areHostile("West", "Islands") && !areHostile("East", "Islands"));
    }

    void whatIsLeftOutTakesNoRoadAway() {
        const Brought large(sample("azgaar.json"), {.leastPopulation = 5'000});
        QCOMPARE(large.routes(), QStringList({"Road: Aston to Ford (East)", "Sea: Ford (East) to Isle"}));
        QCOMPARE(large.armies().first(), "1st Regiment (West) at Aston: 100 Infantry 20 Griffons");
        const Brought west(sample("azgaar.json"), {.statesLeftOut = {"East", ""}});
        QCOMPARE(west.totals.factions, 2);
        QCOMPARE(west.armies().size(), 1);
        QCOMPARE(west.routes(),
                 QStringList({"Road: * to Ford (West)", "Road: Aston to Ford (West)", "Sea: * to Isle"}));
    }

    void bringingItInTwiceChangesNothing() {
        const Brought once(sample("azgaar.json"));
        const Brought twice(sample("azgaar.json"), {}, once.war);
        QVERIFY(changesBetween(once.war, twice.war).isEmpty());
        VERIFY_CONTAINS(twice.totals.toString(), "Nothing new.");
    }

    void olderExportsGiveTheSame() {
        const QByteArray old =
            edited(sample("azgaar.json"), {{R"(, "width": 400, "height": 200)", ""},
                                           {R"("distanceScale": 2)", R"("distanceScale": "2")"},
                                           {R"("populationRate": 1000)", R"("populationRate": "1000")"},
                                           {R"("routes")", R"("zones")"},
                                           {R"("burgs": [0)", R"("burgs": [{})"},
                                           {R"("pack")", R"("cells")"}});
        const Brought now(sample("azgaar.json"));
        for (const int times : {1, 3}) {
            const Brought then(old, withPicture(400 * times, 200 * times));
            QCOMPARE(then.places(), now.places());
            QCOMPARE(then.armies(), now.armies());
            QCOMPARE(then.pointOf("Isle"), now.pointOf("Isle"));
            QCOMPARE(then.war.settings().war.mapWidth, 800.0);
            VERIFY_CONTAINS(then.totals.warnings.join(' '), "no routes");
        }
    }

    void theUnitAndThePaceGoTogether() {
        const QByteArray metric = edited(sample("azgaar.json"), {{R"("mi")", R"("km")"}});
        const WarRules fresh = Brought(metric).war.settings().war;
        QCOMPARE(fill("%1 %2", fresh.pace, fresh.distanceUnit), "19 km");
        QCOMPARE(Brought(metric, {}, SmallWar().war).totals.scale, "1.243 miles a pixel");
        VERIFY_CONTAINS(Brought(metric, withPicture(300, 300)).totals.warnings.join(' '), "not of the map's shape");
    }

    void theCsvsMayComeOneAfterTheOther() {
        for (const WorldChoice& choice : {WorldChoice(), withPicture(400, 200)}) {
            const Brought burgs(sample("burgs.csv"), choice);
            QCOMPARE(burgs.places(),
                     QStringList({"Aston: West, walled", "Ford (West): West", "Ford (East): East, walled", "Bank: "}));
            const Brought both(sample("regiments.csv"), {}, burgs.war);
            QCOMPARE(both.armies(), QStringList({"1st Regiment (West) at Ford (West): 100 Infantry 20 Cavalry",
                                                 "1st Regiment (East) at Ford (East): 300 Infantry"}));
        }
        const Brought plain(sample("burgs.csv"));
        const Brought resaved(
            "My towns\r\n\r\n" +
            edited(sample("burgs.csv"), {{";", ""}, {",", ";"}, {"120.5", "120,5"}, {"12000", "12.000"}}));
        QVERIFY(changesBetween(plain.war, resaved.war).isEmpty());
        const Brought oldest("State,Id,Name,Infantry,Fleet,Total,Remarks\nWest,0,Guard,7,0,7,tired\n", {}, plain.war);
        QCOMPARE(oldest.armies(), QStringList("Guard at Aston: 7 Infantry"));
    }

    /// Whatever the ways, two places are joined afterwards exactly if they were joined by cells.
    void routesKeepWhatIsJoined() {
        QRandomGenerator random(3);
        for (int turn = 0; turn < 60; ++turn) {
            World world{.size = QSizeF(100, 100)};
            const auto cell = [](int number) { return std::pair(qint64{number}, QPointF(number, number * 7 % 100)); };
            std::map<qint64, qint64> byCells;
            std::map<qint64, qint64> byRoutes;
            const auto rootOf = [](const std::map<qint64, qint64>& parents, qint64 node) {
                while (parents.contains(node))
                    node = parents.at(node);
                return node;
            };
            const auto join = [&](std::map<qint64, qint64>& parents, qint64 one, qint64 other) {
                if (rootOf(parents, one) != rootOf(parents, other))
                    parents.emplace(rootOf(parents, one), rootOf(parents, other));
            };
            for (int town = 0; town < 8; ++town)
                world.towns.push_back({.name = toText(town), .at = cell(town).second, .cell = town});
            for (int ways = 0; ways < 9; ++ways) {
                World::Way& way = world.ways.emplace_back(World::Way{random.bounded(3) == 0 ? "Trail" : "Road"});
                for (int points = random.bounded(1, 6); points > 0; --points) {
                    way.cells.push_back(cell(random.bounded(30)));
                    join(byCells, way.cells.front().first, way.cells.back().first);
                }
            }
            Campaign war;
            must(addWorlds(war, {world}));
            QCOMPARE(audit(war).errors + audit(war).warnings, QStringList());
            for (const Route& route : war.table<Route>())
                join(byRoutes, route.first.value, route.second.value);
            for (const Place& one : war.places()) {
                for (const Place& other : war.places())
                    QCOMPARE(rootOf(byRoutes, one.id.value) == rootOf(byRoutes, other.id.value),
                             rootOf(byCells, one.name.toInt()) == rootOf(byCells, other.name.toInt()));
            }
        }
    }

    void gregorianExportsAgreeWithTheOrdinaryCalendar() {
        for (const auto& [file, year] :
             {std::pair("fantasy-calendar.json", 1896), std::pair("simple-calendar.json", 1996)}) {
            Campaign under;
            must(advanceTo(under, 40));
            const Brought calendar(sample(file), {}, under);
            const Calendar ordinary{CalendarKind::Ordinary, {year, 2, 29}};
            for (Day day = -50'000; day < 50'000; day += 100)
                QCOMPARE(calendar.date(40 + day), ordinary.formatLong(1 + day));
            QVERIFY(!calendar.totals.unused.isEmpty());
        }
    }

    void leapDaysAndMonthsOfFantasyCalendar() {
        const Brought first(
            fantasyCalendar(R"("overflow": false, "timespans": [{"name": "Sun&#39;s &amp; <b>", "length": 9}],
            "leap_days": [{"name": "Holiday", "intercalary": true, "timespan": 0, "day": 0, "interval": "1"}])",
                            R"({"year": 5, "timespan": 0, "day": 2})"));
        QCOMPARE(first.date(1), "A, 2 Sun's & <b> 5");
        QCOMPARE(first.date(11), "A, 2 Sun's & <b> 6");

        const Brought second(fantasyCalendar(R"("overflow": true, "first_day": 2,
            "timespans": [{"name": "Thaw", "length": 4}, {"name": "Thaw", "length": 2, "interval": 3, "offset": 1}],
            "leap_days": [{"name": "Feast", "intercalary": true, "timespan": 0, "day": 4, "interval": "2", "offset": 0}])",
                                             R"({"year": 0, "timespan": 0, "day": 5})"));
        QStringList dates;
        for (const Day day : {0, 1, 2, 6, 8, 12, 17})
            dates << second.date(day);
        QCOMPARE(dates, QStringList({"B, 4 Thaw 0", "Feast 0", "C, 1 Thaw 1", "A, 1 Thaw 2 1", "C, 1 Thaw 2", "Feast 2",
                                     "B, 1 Thaw 4"}));

        const Brought oldest(
            R"({"months": ["Cold", "Warm"], "month_len": [3, 3], "weekdays": [], "year": 4, "month": 2, "day": 4, "year_leap": 4, "month_leap": 2})");
        QCOMPARE(oldest.date(1) + ", " + oldest.date(8), "4 Warm 4, 1 Cold 6");
    }

    void theFirstSimpleCalendarCountsAsDatesAreWritten() {
        const Brought calendar(R"({"currentDate": {"year": 7, "month": 2, "day": 3}, "yearSettings": {"postfix": " AR"},
            "leapYearSettings": {"rule": "custom", "customMod": 4}, "monthSettings": [
            {"name": "Cold", "numericRepresentation": 1, "numberOfDays": 3, "numberOfLeapYearDays": 2},
            {"name": "Meet", "numericRepresentation": -1, "numberOfDays": 0, "numberOfLeapYearDays": 1, "intercalary": true},
            {"name": "Warm", "numericRepresentation": 2, "numberOfDays": 3, "numberOfLeapYearDays": 3}]})");
        QCOMPARE(QStringList({calendar.date(1), calendar.date(4), calendar.date(10), calendar.date(11)}),
                 QStringList({"3 Warm 7 AR", "Meet 8 AR", "3 Cold 9 AR", "1 Warm 9 AR"}));
    }

    void aRefusalNamesItsCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto add = [](const QByteArray& bytes, const char* cause) {
            QTest::newRow(cause) << bytes << QString(cause);
        };
        add(" \n", "empty");
        add(sample("azgaar.json").left(300), "not valid JSON");
        add(R"({"troops": []})", "no world or calendar");
        add("Name,Count\nOrcs,4\n", "neither the columns");
        add("1.99|File can be loaded in azgaar.github.io", "saved map");
        add("\x89PNG\r\n", "a picture");
        add(R"({"info": {}, "cells": {"cells": []}})", "no burgs");
        add(edited(sample("azgaar.json"), {{R"("x": 380)", R"("x": "far")"}}),
            "pack, burgs #6, x: this must be a number");
        add(edited(sample("burgs.csv"), {{"Aston", "Aston, Upper"}}), "Row 2, column");
        add(edited(sample("regiments.csv"), {{"300", "many"}}), "“many” is not a whole number");
        add(edited(sample("fantasy-calendar.json"), {{"1896", "1900"}}), "the year 1900 has no such day");
        add(edited(sample("fantasy-calendar.json"), {{"!100", "?"}}), "interval must be written");
        add(edited(sample("simple-calendar.json"), {{"gregorian", "lunar"}}), "lunar");
        add(QByteArray(50'000'001, ' '), "limit of 50 MB");
    }
    void aRefusalNamesItsCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(refusal(readWorld(bytes)), cause);
    }

    void aWorldThatIsTooLargeCanBeThinned() {
        World world;
        for (int town = 0; town <= limits::places; ++town)
            world.towns.push_back({.name = toText(town), .population = town});
        Campaign war;
        VERIFY_CONTAINS(refusal(addWorlds(war, {world})), "only larger towns");
        war = {};
        QCOMPARE(must(addWorlds(war, {world}, {.leastPopulation = 1})).places, limits::places);
    }
};

QTEST_MAIN(WorldTest)
#include "WorldTest.moc"
