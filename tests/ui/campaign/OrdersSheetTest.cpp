#include "ui/campaign/OrdersSheet.h"
#include "tests/core/campaign/SmallWar.h"
#include "tests/ui/support/Desk.h"
#include "ui/war/Orders.h"

#include <QApplication>
#include <QCheckBox>
#include <QDialog>
#include <QTableView>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Counts what is typed, and fails on a dialog.
struct Typist {
    qsizetype keys = 0;

    void type(const QString& text) {
        keys += text.size();
        test::type(text);
        check();
    }
    void press(Qt::Key key, int times = 1, Qt::KeyboardModifiers modifiers = {}) {
        keys += times + (modifiers ? 1 : 0);
        for (int time = 0; time < times; ++time)
            test::press(key, modifiers);
        check();
    }
    static void check() {
        if (QApplication::activeModalWidget())
            throw std::runtime_error("A dialog is open");
    }
};

QString cellOf(const Desk& desk, int row, int column) {
    return desk.find<QTableView>("ordersSheet")->model()->index(row, column).data().toString();
}

/// "Guard: Ford 3, Camp 5"
QStringList marchesIn(const Campaign& war) {
    QStringList marches;
    for (const MarchOrder& order : war.table<MarchOrder>()) {
        QStringList stops;
        for (const Waypoint& stop : order.stops)
            stops << war.nameOf(stop.place) + ' ' + QString::number(stop.day);
        marches << war.nameOf(order.army) + ": " + stops.join(", ");
    }
    marches.sort();
    return marches;
}

} // namespace

class OrdersSheetTest : public QObject {
    Q_OBJECT

private slots:
    void aWeeksOrdersForEightArmiesTakeEightyKeysAndOneUndo() {
        SmallWar w;
        const PlaceId forest = w.war.put(Place{.name = "Forest Gate", .onMap = true, .x = 0.1, .y = 0.1});
        must(putRoute(w.war, {{}, w.keep, forest}));
        must(putRoute(w.war, {.first = w.keep, .second = w.camp, .kind = 2, .bends = {{0.5, 0.6}}}));
        for (const char* name : {"Pikes", "Bows", "Levy", "Scouts", "Train"})
            w.muster(name, "Crown", "50 men", w.keep);
        w.count({.place = w.keep}, 9'000);
        const Desk desk(w.war);

        Typist gm;
        gm.press(Qt::Key_M, 1, Qt::ControlModifier);
        gm.type("cam\nkee\nford\ncam\nfore\nford\nfore\ncam\n");
        // The last army goes by water, and Next event does not stop for it.
        gm.type("\t \t\t \t");
        gm.press(Qt::Key_Up, 7);
        gm.type("7\n7\n7\n7\n7\n7\n7\n10\n");
        QVERIFY2(gm.keys <= 80, qPrintable(QString::number(gm.keys)));
        qInfo("%lld keys", static_cast<long long>(gm.keys));

        QCOMPARE(marchesIn(desk.campaign()),
                 (QStringList{"Bows: Forest Gate 3", "Guard: Ford 3, Camp 5", "Levy: Ford 3", "Orcs: Ford 3",
                              "Pikes: Ford 3, Camp 5", "Riders: Keep 3", "Scouts: Forest Gate 3", "Train: Camp 4"}));
        QCOMPARE(std::ranges::count(desk.campaign().table<MarchOrder>(), true, &MarchOrder::quiet), 1);
        QCOMPARE(cellOf(desk, 0, OrdersSheet::Source), "Keep");
        QCOMPARE(cellOf(desk, 0, OrdersSheet::FoodLeft), "3 days");
        QCOMPARE(cellOf(desk, 2, OrdersSheet::Source), "elsewhere");
        QCOMPARE(cellOf(desk, 7, OrdersSheet::FoodLeft), "7 days");
        const ArmyPositions positions(desk.campaign());
        QCOMPARE(SupplyAccounts(positions).outlookOn({.place = w.keep}, 1)->held,
                 Decimal::whole(9'000 - 700 - 4 * 350 - 500));

        must(desk.document().undo());
        QVERIFY(changesBetween(w.war, desk.campaign()).isEmpty());
        QCOMPARE(cellOf(desk, 0, OrdersSheet::Goal), "stays");
    }

    void aStandingOrderIsTypedAndSaysWhenItIsCut() {
        SmallWar w;
        must(putSiege(w.war, {{}, w.keep, 4, w.horde, w.crown}));
        const Desk desk(w.war);
        desk.trigger("ordersSheetAction");
        auto* sheet = desk.find<QTableView>("ordersSheet");
        typeInto(sheet, 1, OrdersSheet::Supplier, "kee");
        QCOMPARE(supplierOf(desk.campaign(), w.riders, 1), w.keep);
        QCOMPARE(cellOf(desk, 1, OrdersSheet::Supplier), "Keep");
        sheet->setCurrentIndex(sheet->model()->index(1, OrdersSheet::Supplier));
        VERIFY_CONTAINS(desk.text(), "From Day 4 its standing order brings nothing: cut by the siege of Keep.");
        press(Qt::Key_Delete);
        QVERIFY(desk.campaign().table<SupplyOrder>().isEmpty());
    }

    void theSheetAsksWarnsAndRefuses() {
        SmallWar w;
        must(placeNamed(w.war, "Isle"));
        must(setWalls(w.war, w.ford, true, always));
        must(setHolder(w.war, w.ford, w.crown, 1));
        w.count({.place = w.keep}, 300);
        const Desk desk(w.war);
        auto* sheet = (desk.trigger("ordersSheetAction"), desk.find<QTableView>("ordersSheet"));

        type("isl\n");
        QCOMPARE(cellOf(desk, 0, OrdersSheet::Arrives), "when?");
        QVERIFY(desk.campaign().table<MarchOrder>().isEmpty());
        type("+6\n");
        QCOMPARE(marchesIn(desk.campaign()), QStringList{"Guard: Isle 7"});

        typeInto(sheet, 0, OrdersSheet::Load, "4");
        VERIFY_CONTAINS(desk.text(), "Keep has only 300 rations");
        press(Qt::Key_Escape);
        typeInto(sheet, 0, OrdersSheet::Load, "3");
        typeInto(sheet, 0, OrdersSheet::Load, "2");
        QCOMPARE(cellOf(desk, 0, OrdersSheet::FoodLeft), "runs out Day 3");

        typeInto(sheet, 2, OrdersSheet::Goal, "xyz");
        VERIFY_CONTAINS(desk.text(), "No place is called xyz");
        press(Qt::Key_Escape);
        typeInto(sheet, 2, OrdersSheet::Goal, "k");
        VERIFY_CONTAINS(desk.text(), "No route goes round the walls of Ford");
        press(Qt::Key_Delete);
        QCOMPARE(marchesIn(desk.campaign()), QStringList{"Guard: Isle 7"});
    }

    void theFormAsksOnceForARoutesDays() {
        SmallWar w;
        const PlaceId far = must(placeNamed(w.war, "Far"));
        must(putRoute(w.war, {{}, w.ford, far}));
        const Desk desk(w.war);
        inDialog([&] { askToMarch(desk.workspace(), {w.orcs, far}); },
                 [](QDialog* form) {
                     click(form, "accept");
                     VERIFY_CONTAINS(visibleText(form), "Say how many days it takes to Far");
                     typeInto(find(form, "legDays"), "5");
                     find<QCheckBox>(form, "stops")->setChecked(false);
                     click(form, "accept");
                 });
        QCOMPARE(marchesIn(desk.campaign()), QStringList{"Orcs: Ford 3, Far 8"});
        QVERIFY(desk.campaign().table<MarchOrder>().begin()->quiet);
        QVERIFY(routeBetween(desk.campaign(), w.ford, far)->days == Decimal::whole(5));
    }
};

QTEST_MAIN(OrdersSheetTest)
#include "OrdersSheetTest.moc"
