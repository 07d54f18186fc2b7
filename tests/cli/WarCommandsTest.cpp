// `status`, `advance` and `restore`, given names and figures that the window would not make.

#include "tests/core/campaign/SmallWar.h"
#include "tests/core/storage/Scratch.h"

#include <QJsonArray>

using namespace warledger;
using namespace warledger::test;

class WarCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void restoreRefusesWhatTheWindowWould_data() {
        QTest::addColumn<QString>("words");
        for (const char* words : {"takes 400000 days", "Two places are called", "Two routes join", "truce with itself"})
            QTest::newRow(words) << QString(words);
    }
    void restoreRefusesWhatTheWindowWould() {
        QFETCH(QString, words);
        SmallWar w;
        if (words.contains("days"))
            w.war.put(MarchOrder{{}, w.orcs, 1, {{w.ford, 400'001}}});
        else if (words.contains("places"))
            w.war.put(Place{.name = "keep "});
        else if (words.contains("routes"))
            w.war.put(Route{{}, w.ford, w.keep});
        else
            w.war.put(Pact{{}, w.crown, w.crown});
        const Scratch scratch;
        must(writeFile(scratch.path("war.json"), must(exportCampaign(w.war))));
        const Run run = runCli({"restore", scratch.path("war.json"), scratch.path()});
        QCOMPARE(run.exitCode, 1);
        VERIFY_CONTAINS(run.errors, words);
        QVERIFY(!QFile::exists(scratch.path()));

        // A campaign that has it already still opens.
        must(writeCampaign(scratch.path(), w.war));
        const Run checked = runCli({"check", scratch.path()});
        QCOMPARE(checked.exitCode, 0);
        VERIFY_CONTAINS(QString::fromUtf8(checked.output), words);
    }

    void namesCannotDriveTheTerminal() {
        const QString name = QString("Red\x1b[2J\a\r\nDue") + QChar(0x9b) + QChar(0x7f) + QChar(0x202e) + "cap";
        SmallWar w;
        must(w.march(w.muster(name, name, "10 trolls", w.camp), 1, {w.ford}));
        const Scratch scratch;
        must(writeCampaign(scratch.path(), w.war));
        static const QRegularExpression control(R"((?!\n)[\p{Cc}\x{202a}-\x{202e}]|\nDue\S)");
        const Run json = runCli({"status", scratch.path(), "--json"});
        QCOMPARE(json.json().value("armies").toArray().last()["name"], name);
        for (const Run& run :
             {json, runCli({"status", scratch.path()}), runCli({"advance", scratch.path(), "--days", "3"})}) {
            VERIFY_CONTAINS(QString::fromUtf8(run.output), "Red");
            QVERIFY2(!QString::fromUtf8(run.output).contains(control), run.output.toPercentEncoding(" "));
        }
        const QString errors = runCli({"status", scratch.path("no\x1b[2J.warledger")}).errors;
        VERIFY_CONTAINS(errors, "[2J");
        QVERIFY(!errors.contains(control));
    }
};

QTEST_GUILESS_MAIN(WarCommandsTest)
#include "WarCommandsTest.moc"
