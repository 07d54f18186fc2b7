#include "core/campaign/Audit.h"
#include "core/campaign/war/RouteDrawing.h"
#include "core/campaign/war/Routes.h"
#include "core/exchange/sheets/SheetInput.h"
#include "tests/core/report/WideWorld.h"

using namespace warledger;
using namespace warledger::test;

namespace {

/// The whole sheet, with bars for tabs and without the headings.
QStringList linesOf(const SheetRules& rules, const Campaign& war, Day day = 1) {
    std::vector<int> columns(rules.columns(war).size());
    std::iota(columns.begin(), columns.end(), 0);
    return tableText(rules, war, day, rules.rows(war, day), columns)
        .replace('\t', '|')
        .split('\n', Qt::SkipEmptyParts)
        .mid(1);
}

/// The notes, or the refusal.
QString paste(const SheetRules& rules, Campaign& war, const QString& text, const PasteTarget& target = {},
              Day day = 1) {
    Campaign changed = war;
    SheetEdit edit{changed, day, values::DecimalMark::Point};
    const Result<SheetRules::Ids> rows = enterTable(rules, edit, text, target);
    if (!rows)
        return rows.error().message;
    must(validate(changed));
    war = changed;
    return edit.notes.join(' ');
}

} // namespace

class WarSheetsTest : public QObject {
    Q_OBJECT

private slots:
    void placesArePastedAsPeopleWriteThem_data() {
        QTest::addColumn<QString>("text");
        const QString tabs =
            "Name\tHeld by\tWalls\tPeople\tIncome\nOtter Ford\tCrown\tyes\t1200\t90.5\nGrey Tor\t\tno\t\t\n";
        QTest::newRow("tabs") << tabs;
        QTest::newRow("Windows") << QChar(0xFEFF) + QString(tabs).replace("\n", "\r\n");
        QTest::newRow("old Mac") << QString(tabs).replace('\n', '\r');
        QTest::newRow("title and gaps") << "My towns\n\n" + QString(tabs).replace("\n", "\n\t\t\n") +
                                               "Total\t\t\t1200\n";
        QTest::newRow("a margin") << '\t' + QString(tabs).replace("\n", "\n\t");
        QTest::newRow("headings twice") << QString(tabs).replace("Grey", tabs.section('\n', 0, 0) + "\nGrey");
        QTest::newRow("a code fence") << "```csv\n" + QString(tabs).replace('\t', ',') + "```\n";
        QTest::newRow("a stray tab") << QString(tabs).replace('\t', ',').replace("Otter Ford", "Otter\tFord");
        QTest::newRow("an exponent") << QString(tabs).replace("90.5", "9.05E+01");
        QTest::newRow("a NUL") << QString(tabs).replace("Tor", QString("Tor") + QChar(0));
        QTest::newRow("no headings") << tabs.section('\n', 1);
        QTest::newRow("commas") << "TOWN,Population,Owner,Taxes,Fortified,Notes\n\"Otter Ford\",\"1,200\",crown,90.5 "
                                   "gp,TRUE,\"wet,\nflat\"\nGrey Tor,,-,,FALSE,";
        QTest::newRow("semicolons")
            << "Place;Faction;Walled;Pop.;Income (gp/month)\nOtter Ford;Crown;x;1.200;90,5\nGrey Tor;;;;\n";
        QTest::newRow("Markdown") << "| Place | Holder | Walls | People | Monthly income |\n|---|---|:-:|--:|--:|\n| "
                                     "Otter  Ford | Crown | ✓ | 1 200 | 90½ |\n| Grey Tor | nobody | | | |";
        QTest::newRow("typed lines") << "- Otter Ford, Crown, walled, 1,200 people, income 90.5 a month\n- Grey Tor";
    }
    void placesArePastedAsPeopleWriteThem() {
        QFETCH(QString, text);
        SmallWar w;
        const QString said = paste(placeRules(), w.war, text);
        QVERIFY2(w.war.places().size() == 5, qUtf8Printable(said));
        QCOMPARE(linesOf(placeRules(), w.war).mid(3),
                 (QStringList{"Otter Ford|Crown|yes|1200|90.5 a month|||||", "Grey Tor|||||||||"}));
    }

    void whatIsLeftOutOrRefusedIsNamed_data() {
        QTest::addColumn<int>("sheet");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("said");
        const auto add = [](int sheet, const char* text, const char* said) {
            QTest::newRow(said) << sheet << text << said;
        };
        add(0, "Name\tRiver\nTor\tOuse", "Columns that are not used: River.");
        add(0, "Name\tHolder\nTor\tCorwn", "Corwn is a new faction.");
        add(0, "Name\tWalls\nTor\tno\nFen\tsome", "Row 3: Walls: “some” is neither yes nor no.");
        add(0, "Name\tIncome\nTor\t5 sp", "Row 2: Income: “5 sp” is not understood: this is counted in gp.");
        add(0, "Name\tIncome\nTor\t5 every 3 days", "A rate is for a day, a week");
        add(0, "Name\tIncome\nTor\t-5", "An amount must be from 0");
        add(0, "Name,Income\nTor,1,200", "Row 2: It has 3 cells under 2 headings");
        add(0, "Name,Walls\n\"Tor,yes\nFen,no", "a quote mark");
        add(0, "Name\tWalls\nTor\tyes\ntor\tno", "Row 3: Row 2 has the same name");
        add(0, "Name\tWalls\n\tyes", "Row 2: There is nothing under “Place”.");
        add(0, "Hold\tWalls\tIncome\nTor\tyes\t4", "needs a column headed “Place”");
        add(1, "To,Kind,Days\nCamp,Road,2", "needs a column headed “From”");
        add(0, "Name\tOwner\tFaction\nTor\tA\tB", "both mean “Held by”");
        add(0, "Name\tHome of\nTor\tElves", "There is no army called Elves.");
        add(0, "Name\tWalls\n", "There are no rows");
        add(0, "Tor, damp\nFen", "Row 1: “damp” is not understood");
        add(1, "From\tTo\tLength (km)\nKeep\tCamp\t30", "“30 km” is not understood: this is counted in miles.");
        add(1, "From\tTo\tKind\nKeep\tCamp\tcanal", "“canal” is no kind of route");
        add(1, "From\tTo\nKeep\tKeep", "two different places");
        add(1, "From\tTo\nKeep\tFrod", "Frod is a new place.");
        add(1, "From\tTo\tDays\nKeep\tCamp\t0", "more than 0");
        add(1, "From\tTo\tDays\nKeep\tCamp\t2\nCamp\tKeep\t3", "Row 2 has the same name, and says something else");
        add(2, "Troops\tWage\nelves\t3", "Row 2: No army has troops called elves.");
    }
    void whatIsLeftOutOrRefusedIsNamed() {
        QFETCH(int, sheet);
        QFETCH(QString, text);
        QFETCH(QString, said);
        SmallWar w;
        VERIFY_CONTAINS(paste(sheet == 0 ? placeRules() : sheet == 1 ? routeRules() : wageRules(), w.war, text), said);
    }

    void pastedCoordinatesPutPlacesOnTheMap() {
        SmallWar w;
        const QString table = "Name\tX (px)\ty\nTor\t100\t25%\nFen\t\t\nKeep\t\t50";
        QCOMPARE(paste(placeRules(), w.war, table), "Columns that are not used: X (px), y.");
        must(setMap(w.war, pictureOfLand({400, 200})));
        VERIFY_CONTAINS(paste(placeRules(), w.war, table), "from the top left");
        QCOMPARE(pointOf(w.war, findPlace(w.war, "Tor")), QPointF(0.25, 0.25));
        QCOMPARE(pointOf(w.war, w.keep), QPointF(0.1, 0.25));
        QVERIFY(!pointOf(w.war, findPlace(w.war, "Fen")));
        for (const char* cell : {"401", "-3", "0.35", "120%"})
            VERIFY_CONTAINS(paste(placeRules(), w.war, QString("Name\tX\nTor\t") + cell), "is no spot on the map");
        VERIFY_CONTAINS(paste(placeRules(), w.war, "Name\tX (miles)\nTor\t3"), "counted in pixels");
    }

    void routesAndTheirKindsAreTyped() {
        SmallWar w;
        w.war.put(Place{.name = "Stairs to Hell"});
        QCOMPARE(paste(routeKindRules(), w.war, "Pass, 50%\nCanal, 30 miles a day, by water\nTrail, 60%"), "");
        QCOMPARE(linesOf(routeKindRules(), w.war).mid(4), (QStringList{"Pass|50%|", "Canal|30 miles a day|yes"}));
        QCOMPARE(paste(routeRules(), w.war,
                       "Keep-Camp, pass\nStairs to Hell to Ford, 2 days\nFord, Keep, 18 mi\nCamp → Ford, canal, 45"),
                 "");
        QCOMPARE(linesOf(routeRules(), w.war),
                 (QStringList{"Keep|Ford|Road|18|", "Ford|Camp|Road||", "Keep|Camp|Pass||",
                              "Stairs to Hell|Ford|Road||2", "Camp|Ford|Canal|45|"}));
        const auto days = [&](PlaceId from, int kind) {
            return routeRules()
                .valueOf(w.war, 1, routeBetween(w.war, from, w.camp, kind)->id.value, routeColumn::Days)
                .text;
        };
        QCOMPARE(days(w.keep, 4), "8");
        QCOMPARE(days(w.ford, 5), "1.5");
        SheetEdit edit{w.war};
        VERIFY_CONTAINS(refusal(routeRules().set(edit, routeBetween(w.war, w.ford, w.camp, 5)->id.value,
                                                 routeColumn::Kind, "Road")),
                        "already have");
    }

    void wagesHoldFromTheirDay() {
        SmallWar w;
        musterArmy(w.war, "2nd Watch", {"10 guards", "5 cooks"});
        QCOMPARE(paste(wageRules(), w.war, "guards 3 a month\nOrcs: 1/week, eats 2\n2nd Watch 4"), "");
        QCOMPARE(paste(wageRules(), w.war, "Unit\tArmy\tPay\tPer\nguards\tGuard\t0.5\tday", {}, 9), "");
        const auto wages = [&](Day day) { return linesOf(wageRules(), w.war, day).join('\n').toLower(); };
        QCOMPARE(wages(8), "guards|guard|100|3 a month|\nriders|riders|20||\norcs|orcs|200|1 a week|2 a day\n"
                           "guards|2nd watch|10|4 a month|\ncooks|2nd watch|5|4 a month|");
        QCOMPARE(wages(9), wages(8).replace("3 a month", "0.5 a day"));
    }

    void aBlockFillsTheCellsUnderTheCursor() {
        SmallWar w;
        const PasteTarget target{{w.ford.value, w.camp.value}, placeColumn::Grows};
        QCOMPARE(paste(placeRules(), w.war, "50\t20\tGuard, Riders\n7 a week\n", target), "");
        QCOMPARE(linesOf(placeRules(), w.war).mid(1),
                 (QStringList{"Ford|||||50 a day|20 a day|Guard; Riders|yes|", "Camp|Horde||||7 a week|||yes|"}));
        VERIFY_CONTAINS(paste(placeRules(), w.war, "1\n2\n3", target), "Row 3: The sheet has no row that far down");
    }

    void whatIsCopiedPastesBackTheSame() {
        Campaign world = wideWorld(40, 0);
        QCOMPARE(paste(placeRules(), world, "Name\tIncome\tSecret\n=Odd \"one\", too\t1.125 a week\tyes"), "");
        QCOMPARE(paste(routeKindRules(), world, "Canal, 30, water"), "");
        Campaign copy;
        for (const SheetRules* rules : {&placeRules(), &routeKindRules(), &routeRules()}) {
            std::vector<int> columns(rules->columns(world).size());
            std::iota(columns.begin(), columns.end(), 0);
            paste(*rules, copy, tableText(*rules, world, 1, rules->rows(world, 1), columns));
            QCOMPARE(linesOf(*rules, copy), linesOf(*rules, world));
        }
        QVERIFY(findPlace(copy, "=Odd \"one\", too"));
    }

    void aDrawnRouteCutsTheRouteThatItJoins() {
        SmallWar w;
        // Both ends lie on the road from the Keep to the Ford.
        const PlaceId end = must(drawRoute(w.war, {{}, {0.2, 0.51}, true}, {{0.3, 0.2}}, {{}, {0.4, 0.49}, true}, 1));
        QCOMPARE(pointOf(w.war, end).value(), QPointF(0.4, 0.5));
        QCOMPARE(w.war.table<Route>().size(), 5);
        QCOMPARE(lengthOf(w.war, *routeBetween(w.war, end, w.ford)).value(), 6.0);
        QCOMPARE(paste(routeRules(), w.war, fillExactly("Junction %1 to Camp, 40", end.value)), "");
        must(drawRoute(w.war, {w.camp}, {{0.7, 0.9}}, {end}, 0));
        QVERIFY(routeBetween(w.war, end, w.camp)->length == Decimal::whole(40));
        QCOMPARE(routeBetween(w.war, end, w.camp)->bends.size(), 1U);
        must(validate(w.war));
    }
};

QTEST_MAIN(WarSheetsTest)
#include "WarSheetsTest.moc"
