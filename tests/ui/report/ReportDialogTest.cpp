#include "ui/report/ReportDialog.h"
#include "core/campaign/Pictures.h"
#include "core/example/Example.h"
#include "core/report/Markup.h"
#include "tests/ui/support/Desk.h"
#include "ui/report/PagesToPrint.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QPrinter>

using namespace warledger;
using namespace warledger::test;

namespace {

void choose(const QDialog* dialog, const QString& name, const QString& start) {
    auto* box = find<QComboBox>(dialog, name);
    const int index = box->findText(start, Qt::MatchStartsWith);
    QVERIFY2(index >= 0, qUtf8Printable(start));
    box->setCurrentIndex(index);
    settle();
}

/// Presses the button, answers the file dialog, and reads what was written.
QString savedText(const Desk& desk, const QDialog* dialog) {
    QFile::remove(desk.path("saved.pdf"));
    inDialog([&] { click(dialog, "savePdf"); },
             [&](QDialog* chooser) {
                 typeInto(find(chooser, "fileNameEdit"), desk.path("saved"));
                 chooser->accept();
             });
    return pdfText(desk.path("saved.pdf"));
}

} // namespace

class ReportDialogTest : public QObject {
    Q_OBJECT

private slots:
    void thePrinterGetsTheChosenPagesInTheirOrder() {
        QPrinter printer;
        QCOMPARE(takePagesToPrint(printer, 3), (QList{0, 1, 2}));
        printer.setPrintRange(QPrinter::PageRange);
        printer.setPageRanges(QPageRanges::fromString("2-4,7,12"));
        printer.setPageOrder(QPrinter::LastPageFirst);
        QCOMPARE(takePagesToPrint(printer, 9), (QList{6, 3, 2, 1}));
    }

    void everyReportIsReachedFromTheMenu() {
        const Desk desk(must(exampleCampaign()));
        inDialog([&] { desk.trigger("printAction"); },
                 [&](QDialog* dialog) {
                     settle();
                     VERIFY_CONTAINS(savedText(desk, dialog), "The chronicle of");
                     VERIFY_CONTAINS(visibleText(dialog), "Saved as “saved.pdf”");
                     choose(dialog, "reportKind", "Battle report");
                     choose(dialog, "reportSubject", "Otter Ford");
                     choose(dialog, "reportEdition", "The players");
                     VERIFY_CONTAINS(savedText(desk, dialog), "Players' edition · Otter Ford");
                     choose(dialog, "reportKind", "Cards");
                     VERIFY_CONTAINS(savedText(desk, dialog), "Cards for Otter Ford");
                     choose(dialog, "reportKind", "Battle worksheet");
                     VERIFY_CONTAINS(savedText(desk, dialog), "Worksheet for Otter Ford");
                     choose(dialog, "reportKind", "Rules reference");
                     choose(dialog, "reportSubject", "Any unit");
                     VERIFY_CONTAINS(savedText(desk, dialog), "The rules of unit battles");
                     choose(dialog, "reportKind", "Muster sheet");
                     choose(dialog, "reportSubject", "Lonely Wood");
                     VERIFY_CONTAINS(savedText(desk, dialog), "Muster of Lonely Wood");
                 });
    }

    void aSetUpIsPrintedAsItsWorksheet() {
        const Desk desk(must(exampleCampaign()));
        desk.workspace().showBattle(
            std::ranges::find(desk.campaign().battles(), BattleStatus::Planned, &BattleRecord::status)->id);
        inDialog([&] { desk.trigger("printAction"); },
                 [&](QDialog* dialog) {
                     QCOMPARE(find<QComboBox>(dialog, "reportKind")->currentText(), "Battle worksheet");
                 });
    }

    void aRangeOfDatesAndTheRolls() {
        const Desk desk(must(exampleCampaign()));
        const BattleRecord& ford =
            *std::ranges::find(desk.campaign().battles(), QString("Otter Ford"), &BattleRecord::name);
        const QString date = desk.campaign().dateText(ford.day);
        inDialog([&] { desk.trigger("printAction"); },
                 [&](QDialog* dialog) {
                     click(dialog, "someDays");
                     typeInto(find(dialog, "reportFrom"), date + '\t');
                     typeInto(find(dialog, "reportTo"), date + '\t');
                     click(dialog, "reportRolls");
                     const QString book = savedText(desk, dialog);
                     VERIFY_CONTAINS(book, "1 battle\n");
                     VERIFY_CONTAINS(book, "Dice and modifiers");
                     choose(dialog, "reportKind", "Previously");
                     VERIFY_CONTAINS(savedText(desk, dialog), "Otter Ford · " + date);
                 });
    }

    void theTaleIsRewrittenFromItsBattle() {
        const Desk desk(must(exampleCampaign()));
        const BattleId ford =
            std::ranges::find(desk.campaign().battles(), QString("Otter Ford"), &BattleRecord::name)->id;
        desk.workspace().showBattle(ford);
        settle();
        const auto inTale = [&](const std::function<void(QDialog*)>& answer) {
            inDialog([&] { desk.click("battleTale"); }, answer);
        };
        inTale([](QDialog* dialog) { click(dialog, "accept"); });
        QVERIFY(!desk.campaign().find(ford)->tale);
        inTale([](QDialog* dialog) {
            auto* editor = find<QPlainTextEdit>(dialog, "tale");
            VERIFY_CONTAINS(editor->toPlainText(), "Otter Ford");
            editor->setPlainText("The river ran red.");
            find<QCheckBox>(dialog, "sameTale")->setChecked(true);
            click(dialog, "accept");
        });
        inDialog([&] { desk.click("battleReport"); },
                 [&](QDialog* dialog) {
                     choose(dialog, "reportEdition", "The players");
                     VERIFY_CONTAINS(savedText(desk, dialog), "The river ran red.");
                 });

        BattleRecord changed = *desk.campaign().find(ford);
        changed.tale->basis = "another battle's";
        must(desk.document().put("Change", changed));
        inTale([](QDialog* dialog) {
            VERIFY_CONTAINS(visibleText(dialog), "The battle has changed since you wrote this");
            click(dialog, "retell");
            click(dialog, "accept");
        });
        QVERIFY(!desk.campaign().find(ford)->tale);
        desk.trigger("undoAction");
        QCOMPARE(desk.campaign().find(ford)->tale.value().text, "The river ran red.");
    }

    void armsTakeAFewClicksAndAPortraitAFile() {
        Desk desk(must(exampleCampaign()));
        const ArmyId army = desk.campaign().armies().begin()->id;
        const HeroId hero = desk.campaign().heroes().begin()->id;
        QImage face(500, 700, QImage::Format_RGB32);
        face.fill(Qt::darkCyan);
        QVERIFY(face.save(desk.path("face.png")));
        const auto pickFace = [&](QDialog* chooser) {
            typeInto(find(chooser, "fileNameEdit"), desk.path("face.png"));
            chooser->accept();
        };
        desk.workspace().showArmy(army);
        settle();
        inDialog([&] { desk.click("arms"); },
                 [](QDialog* dialog) {
                     for (const char* button : {"field.gold", "division.cross", "charge.dragon", "accept"})
                         click(dialog, button);
                 });
        desk.workspace().showHero(hero);
        settle();
        inDialog([&] { desk.click("portrait"); }, pickFace);
        desk.restart();
        const Arms arms = desk.campaign().find(army)->arms.value();
        QCOMPARE(arms, (Arms{Tincture::Gold, Division::Cross, Tincture::Silver, Charge::Dragon, Tincture::Black}));
        QCOMPARE(decodePicture(desk.campaign().find(hero)->portrait.value()).size(), QSize(228, 320));
        VERIFY_CONTAINS(must(htmlOf(must(compose(
                            desk.document(), {.kind = ReportKind::Muster, .army = desk.campaign().find(hero)->army})))),
                        "data:image/png");

        desk.workspace().showArmy(army);
        settle();
        inDialog([&] { desk.click("arms"); }, [](QDialog* dialog) { click(dialog, "noArms"); });
        QVERIFY(emblemOf(*desk.campaign().find(army)).isEmpty());
    }

    void whatCannotBePrintedSaysWhy() {
        const Desk desk;
        inDialog([&] { desk.trigger("printAction"); },
                 [&](QDialog* dialog) {
                     settle();
                     QVERIFY(!qobject_cast<ReportDialog*>(dialog)->saveAs(ReportDialog::Format::Pdf,
                                                                          desk.path("no/such.pdf")));
                     QVERIFY(find(dialog, "reportError")->isVisible());
                     choose(dialog, "reportKind", "Muster sheet");
                     VERIFY_CONTAINS(visibleText(dialog), "There is no army yet");
                     QVERIFY(!find(dialog, "savePdf")->isEnabled());
                 });
    }
};

QTEST_MAIN(ReportDialogTest)
#include "ReportDialogTest.moc"
