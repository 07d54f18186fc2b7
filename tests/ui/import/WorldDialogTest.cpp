#include "ui/import/WorldDialog.h"
#include "core/base/Files.h"
#include "tests/ui/support/Desk.h"

#include <QListWidget>
#include <QPushButton>

using namespace warledger;
using namespace warledger::test;

class WorldDialogTest : public QObject {
    Q_OBJECT

private slots:
    void aWorldIsThinnedAndBroughtInAsOneStep() {
        const Desk desk;
        const QString path = desk.path("Tinyland Minimal 2025.json");
        must(writeFile(path, readData("worlds/azgaar.json")));
        QImage picture(400, 200, QImage::Format_RGB32);
        picture.fill(0x336699);
        QVERIFY(picture.save(desk.path("Tinyland 2025.png")));
        QVERIFY(isWorldFile(path) && !isWorldFile(desk.path("Tinyland 2025.png")));
        inDialog([&] { bringInWorld(desk.workspace(), {path}); },
                 [](QDialog* dialog) {
                     QTRY_VERIFY(visibleText(dialog).contains("6 places"));
                     VERIFY_CONTAINS(visibleText(dialog), "Not used: fleets");
                     find<QListWidget>(dialog, "worldStates")
                         ->findItems("East", Qt::MatchStartsWith)
                         .first()
                         ->setCheckState(Qt::Unchecked);
                     typeInto(find(dialog, "leastPopulation"), "600\t");
                     VERIFY_CONTAINS(visibleText(dialog), "2 factions, 2 places");
                     click(dialog, "accept");
                 });
        QCOMPARE(desk.campaign().places().size(), 2);
        QCOMPARE(desk.campaign().map()->bytes, must(readFile(desk.path("Tinyland 2025.png"), limits::mapBytes)));
        desk.trigger("undoAction");
        QVERIFY(changesBetween(Campaign(), desk.campaign()).isEmpty());
    }

    void aRefusalStandsInThePreview() {
        const Desk desk;
        must(writeFile(desk.path("odd.json"), "{\"static_data\": {}}"));
        inDialog([&] { bringInWorld(desk.workspace(), {desk.path("odd.json")}); },
                 [](QDialog* dialog) {
                     QTRY_VERIFY(visibleText(dialog).contains("odd.json: static_data: \"year_data\" is missing."));
                     QVERIFY(!find<QPushButton>(dialog, "accept")->isEnabled());
                 });
    }
};

QTEST_MAIN(WorldDialogTest)
#include "WorldDialogTest.moc"
