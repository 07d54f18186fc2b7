#include "core/campaign/Rosters.h"
#include "tests/ui/support/Desk.h"
#include "ui/import/ImportDialog.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFile>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QStandardPaths>
#include <QTableView>

using namespace warledger;
using namespace warledger::test;

namespace {

void finishReading(QDialog* dialog) {
    QVERIFY(QTest::qWaitFor([&] { return !qobject_cast<ImportDialog*>(dialog)->isReading(); }, 60'000));
    settle();
}

void choose(QDialog* dialog, const QString& name, const QString& text) {
    auto* list = dialog->findChild<QComboBox*>(name);
    list->setCurrentText(text);
    emit list->activated(list->currentIndex());
    finishReading(dialog);
}

QString rosterOf(const Desk& desk, const QString& army) {
    QStringList lines;
    for (const RosterLine& line :
         rosterOn(desk.campaign(), armyNamed(desk.campaign(), army)->id, desk.campaign().today()).lines)
        lines.append(
            QString("%1 %2 AC %3")
                .arg(QString::number(line.count), line.troop.name, QString::number(line.troop.stats.creature().ac)));
    return lines.join(", ");
}

void paste(const Desk& desk, const QString& text, const std::function<void(QDialog*)>& answer) {
    QApplication::clipboard()->setText(text);
    inDialog([&] { desk.trigger("pasteRosterAction"); },
             [&](QDialog* dialog) {
                 finishReading(dialog);
                 answer(dialog);
             });
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QFile::remove(Catalogue::storagePath()); }
    void initTestCase() { QStandardPaths::setTestModeEnabled(true); }

    void pasteMendAndUndo() {
        const Desk desk;
        paste(desk, "Unit\tQty\tAC\tRank\n<b>R&D</b> %1\t20\t6\t3\nMilitia\tlots\t8\t4", [](QDialog* dialog) {
            auto* table = find<QTableView>(dialog, "importTroops");
            const QAbstractItemModelTester tester(table->model());
            VERIFY_CONTAINS(visibleText(dialog), "Row 3 (Militia), column Qty: \"lots\" is not a number.");
            VERIFY_CONTAINS(visibleText(dialog), "1 row with an error is left out");
            QCOMPARE(table->model()->index(0, 4).data().toString(), "13");
            QCOMPARE(table->model()->index(0, 7).data(RowsModel::MarkRole).toInt(), int{CellMark::Default});
            typeInto(table, 1, 1, "40");
            choose(dialog, "importArmour", "Ascending");
            choose(dialog, "importColumn3", "HD");
            QCOMPARE(table->model()->index(1, 5).data().toString(), "4");
            QVERIFY(!visibleText(dialog).contains("lots"));
            click(dialog, "accept");
            VERIFY_CONTAINS(visibleText(dialog), "Give the new army a name.");
            typeInto(find(dialog, "importArmyName"), "Town");
            click(dialog, "accept");
        });
        QCOMPARE(rosterOf(desk, "Town"), "20 <b>R&D</b> %1 AC 6, 40 Militia AC 8");
        desk.trigger("undoAction");
        QVERIFY(desk.campaign().armies().isEmpty() && !desk.document().canUndo());
    }

    void pickFromABestiaryOrKeepItAll() {
        Campaign campaign;
        const ArmyId army = must(addArmy(campaign, "Horde"));
        const Desk desk(campaign);
        desk.workspace().showArmy(army);
        QString bestiary = "Name,AC,HD\nMire ogre,15,4\n";
        for (int number = 0; number < 200; ++number)
            bestiary += QString("Beast %1,12,1\n").arg(number);
        paste(desk, bestiary, [](QDialog* dialog) {
            QVERIFY(!find<QPushButton>(dialog, "accept")->isEnabled());
            type("ogre\n6\n");
            click(dialog, "accept");
        });
        QCOMPARE(rosterOf(desk, "Horde"), "6 Mire ogre AC 15");

        paste(desk, bestiary, [](QDialog* dialog) {
            choose(dialog, "importTarget", "My catalogue");
            click(dialog, "accept");
        });
        QCOMPARE(must(Catalogue::load()).find("Beast 199")->stats.ac, 12);
        inDialog([&] { desk.trigger("catalogueAction"); },
                 [](QDialog* dialog) {
                     typeInto(find(dialog, "catalogueNew"), "Bog lurkers: AC 14, HD 2\n");
                     typeInto(find(dialog, "catalogueSearch"), "Militia");
                     typeInto(find<QTableView>(dialog, "catalogueTable"), 0, 1, "0.75");
                 });
        QCOMPARE(must(Catalogue::load()).find("bog lurker")->stats.ac, 14);
        QCOMPARE(must(Catalogue::load()).find("Militia")->stats.worth.toString(), "0.75");
    }

    void dropInAnotherEncodingThenExport() {
        const Desk desk;
        QFile file(desk.path("North.csv"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("Name;No.\nJ\xf6tunn;5\n") > 0 && file.flush());
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(file.fileName())});
        inDialog(
            [&] {
                drop(&desk.window(), {9, 9}, data);
                QApplication::sendPostedEvents();
            },
            [](QDialog* dialog) {
                finishReading(dialog);
                VERIFY_CONTAINS(visibleText(dialog), "Choose the encoding");
                choose(dialog, "importEncoding", "windows-1252");
                click(dialog, "accept");
            });
        QCOMPARE(rosterOf(desk, "North"), "5 Jötunn AC 13");

        inDialog([&] { desk.trigger("exportTroops"); },
                 [&](QDialog* dialog) {
                     dialog->findChild<QLineEdit*>("fileNameEdit")->setText(desk.path("out"));
                     dialog->accept();
                 });
        QFile out(desk.path("out.csv"));
        QVERIFY(out.open(QIODevice::ReadOnly));
        VERIFY_CONTAINS(QString::fromUtf8(out.readAll()), "\"Jötunn\",5,1,");
    }
};

QTEST_MAIN(ImportTest)
#include "ImportTest.moc"
