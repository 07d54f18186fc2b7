#include "core/base/Files.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Players.h"
#include "tests/core/exchange/Workbooks.h"
#include "tests/ui/support/Desk.h"
#include "ui/import/ImportDialog.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFile>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>
#include <QStandardPaths>
#include <QTabWidget>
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

void dropFiles(const Desk& desk, const QStringList& paths, const std::function<void(QDialog*)>& answer) {
    QMimeData data;
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls.append(QUrl::fromLocalFile(path));
    data.setUrls(urls);
    inDialog(
        [&] {
            drop(&desk.window(), {9, 9}, data);
            QApplication::sendPostedEvents();
        },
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

    void aRefusedSourceIsMappedByHandWithArmourFromZero() {
        const Desk desk;
        paste(desk, "Name,Armor,HD,Attack,Defence\nLevy,None,d6 Wild,poor,0\nFoot,Mail,d8 Extra,fair,5",
              [](QDialog* dialog) {
                  VERIFY_CONTAINS(visibleText(dialog), "4 of the 6 figures cannot be read");
                  QVERIFY(!visibleText(dialog).contains("Tick the rows"));
                  choose(dialog, "importColumn2", "Not used");
                  VERIFY_CONTAINS(visibleText(dialog), "as in ACKS");
                  choose(dialog, "importArmour", "Up from 0");
                  typeInto(find(dialog, "importArmyName"), "Town");
                  click(dialog, "accept");
              });
        QCOMPARE(rosterOf(desk, "Town"), "1 Levy AC 10, 1 Foot AC 15");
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

    void chooseASheetThenDropSeveralFiles() {
        const Desk desk;
        must(writeFile(desk.path("Host.xlsx"),
                       zipped(xlsxParts({{"Blank", ""},
                                         {"North", xlsxRows({{"Name", "Count"}, {"Pikes", "30"}})},
                                         {"South", xlsxRows({{"Name", "Count"}, {"Bows", "20"}})}}))));
        dropFiles(desk, {desk.path("Host.xlsx")}, [](QDialog* dialog) {
            QCOMPARE(find<QComboBox>(dialog, "importSheet")->currentText(), "North");
            choose(dialog, "importSheet", "Blank");
            VERIFY_CONTAINS(visibleText(dialog), "It is empty");
            QVERIFY(!find<QPushButton>(dialog, "accept")->isEnabled());
            choose(dialog, "importSheet", "South");
            click(dialog, "accept");
        });
        QCOMPARE(rosterOf(desk, "Host"), "20 Bows AC 13");

        must(writeFile(desk.path("more.txt"), "5 Eels: AC 16, HD 2"));
        dropFiles(desk, {desk.path("Host.xlsx"), desk.path("more.txt")},
                  [](QDialog* dialog) { click(dialog, "accept"); });
        QCOMPARE(rosterOf(desk, "Host"), "20 Bows AC 13, 30 Pikes AC 13, 5 Eels AC 16");
    }

    void heroesWhoAreThereAlreadyAreUpdatedUnlessDeclined() {
        Campaign campaign;
        const HeroId leif = must(addHero(campaign, {.name = "Leif", .stats = {.attack = 1, .maxHp = 9}}));
        const Desk desk(campaign);
        paste(desk, "Hero,Attack,hp\nLeif,+4,24", [](QDialog* dialog) {
            QCOMPARE(find<QCheckBox>(dialog, "importUpdate")->text(), "Update Leif, who is already in the campaign");
            click(dialog, "accept");
        });
        QCOMPARE(std::ranges::distance(desk.campaign().heroes()), 1);
        QCOMPARE(desk.campaign().find(leif)->stats.maxHp, 24);
        desk.trigger("undoAction");
        paste(desk, "Hero,Attack,hp\nLeif,+4,24", [](QDialog* dialog) {
            find<QCheckBox>(dialog, "importUpdate")->setChecked(false);
            click(dialog, "accept");
        });
        QCOMPARE(std::ranges::distance(desk.campaign().heroes()), 2);
        QCOMPARE(desk.campaign().find(leif)->stats.maxHp, 9);
    }

    void aHeroWithoutHpIsShownAsWhatTheArmyMakesThem() {
        Campaign campaign;
        must(addArmy(campaign, Army{.name = "Town"}, "Free Folk"));
        must(addArmy(campaign, "Host"));
        must(markAsPlayers(campaign, findFaction(campaign, "Free Folk")));
        const Desk desk(campaign);
        paste(desk, "Name,Class,Level\nHerald,Wizard,7", [](QDialog* dialog) {
            const QModelIndex pc = find<QTableView>(dialog, "importHeroes")->model()->index(0, 1);
            auto* tabs = find<QTabWidget>(dialog, "importTabs");
            for (int turn = 0; turn < 3; ++turn) {
                QTest::keyClick(tabs, Qt::Key_Tab, Qt::ControlModifier);
                QVERIFY(tabs->isTabVisible(tabs->currentIndex()));
            }
            choose(dialog, "importTarget", "Town");
            QCOMPARE(pc.data().toString(), "PC");
            choose(dialog, "importTarget", "Host");
            QCOMPARE(pc.data().toString(), "NPC");
            click(dialog, "accept");
        });
        QCOMPARE(desk.campaign().heroes().begin()->name, "Herald");
        QVERIFY(!desk.campaign().heroes().begin()->stats.pc);
    }

    void aTableOfArmiesMakesThemInTheirFactions() {
        const Desk desk;
        paste(desk, "Army,Faction,Pikes,Archers\nNorth,Crown,90,40\nSouth,Horde,30,",
              [](QDialog* dialog) { click(dialog, "accept"); });
        QCOMPARE(rosterOf(desk, "North"), "90 Pikes AC 13, 40 Archers AC 12");
        QCOMPARE(factionText(desk.campaign(), armyNamed(desk.campaign(), "South")->id, desk.campaign().today()),
                 "Horde");
    }

    void aTypedLineIsExplainedBeforeEnter() {
        Campaign campaign;
        must(addHero(campaign, {.name = "Ulf"}));
        const Desk desk(campaign);
        desk.workspace().showSection(Section::Heroes);
        settle();
        auto* heroes = find<QTableView>(&desk.window(), "heroes");
        heroes->setCurrentIndex(heroes->model()->index(1, 0));
        heroes->setFocus();
        type("Hilda THAC0 17 hp 28 general bold");
        const auto* said = find<QListWidget>(&desk.window(), "suggestions");
        QCOMPARE(said->count(), 2);
        QCOMPARE(said->item(0)->text(), "Hilda · attack +2 · hp 28 · general · an NPC, unless you add “pc”");
        VERIFY_CONTAINS(said->item(1)->text(), "\"bold\" is not understood");
        type("\n");
        QCOMPARE(heroes->model()->rowCount(), 3);
        QVERIFY(std::ranges::any_of(desk.campaign().heroes(), [](const Hero& hero) {
            return hero.name == "Hilda" && hero.general && hero.stats.attack == 2 && hero.stats.maxHp == 28;
        }));
    }

    void dropInAnotherEncodingThenExport() {
        const Desk desk;
        QFile file(desk.path("North.csv"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("Name;No.\nJ\xf6tunn;5\n") > 0 && file.flush());
        dropFiles(desk, {file.fileName()}, [](QDialog* dialog) {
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
