#include "ui/report/ReportDialog.h"
#include "core/example/Example.h"
#include "tests/ui/support/Desk.h"

#include <QComboBox>
#include <QFileDialog>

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
