#include "core/base/Files.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/Support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

using namespace warledger;
using namespace warledger::test;

class BattleCommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    const QString m_played = dataPath("lonely-wood.json");
    const QString m_setup = dataPath("lonely-wood-setup.json");

    QString write(const QString& name, const QByteArray& bytes) {
        must(writeFile(m_folder.filePath(name), bytes));
        return m_folder.filePath(name);
    }

private slots:
    void playPrintsACasesResult() {
        for (const QJsonObject& each : {readCases("tokens.jsonl")[0], readCases("units.jsonl")[29]}) {
            const Run run =
                runCli({"play", write("case.json", QJsonDocument(each["battle"].toObject()).toJson()), "--json"});
            QCOMPARE(run.errors, "");
            QJsonObject result = run.json();
            QVERIFY(result.take("tale").isArray());
            QCOMPARE(result, each["expect"].toObject());
        }
    }

    void playTellsPeopleTheSums() {
        const QString text = QString::fromUtf8(runCli({"play", m_played}).output);
        VERIFY_CONTAINS(text, "− 1 foe's obstacle = 18");
        VERIFY_CONTAINS(text, "Militia: 23 of 40");
    }

    void aSeedDecidesTheMissingRolls() {
        const QByteArray first = runCli({"play", m_setup, "--seed", "7"}).output;
        QCOMPARE(runCli({"play", m_setup, "--seed", "7"}).output, first);
        QVERIFY(runCli({"play", m_setup, "--seed", "8"}).output != first);
    }

    void playRecordsAndPrints() {
        const QString campaign = m_folder.filePath("new.warledger");
        const QString pdf = m_folder.filePath("report.pdf");
        QCOMPARE(runCli({"play", m_played, "--into", campaign, "--pdf", pdf}).exitCode, 0);
        VERIFY_CONTAINS(pdfText(pdf), "Sister Maren");
        QCOMPARE(runCli({"check", campaign}).exitCode, 0);

        // The armies have had their losses, so the same troops cannot fight again.
        const QByteArray before = runCli({"export", campaign}).output;
        const Run again = runCli({"play", m_played, "--into", campaign, "--pdf", m_folder.filePath("second.pdf")});
        QCOMPARE(again.exitCode, 1);
        VERIFY_CONTAINS(again.errors, "Warriors");
        QVERIFY(!QFile::exists(m_folder.filePath("second.pdf")));
        QCOMPARE(runCli({"export", campaign}).output, before);
    }

    void aReportNeverReplacesACampaign() {
        const QString campaign = m_folder.filePath("precious.warledger");
        QCOMPARE(runCli({"play", m_played, "--into", campaign}).exitCode, 0);
        QCOMPARE(runCli({"play", m_played, "--pdf", campaign}).exitCode, 1);
        QCOMPARE(runCli({"check", campaign}).exitCode, 0);
    }

    void refusalsAndWrongUsageDiffer() {
        const QString bad = write("bad.json", readData("lonely-wood.json").replace("\"Jon\": 8", "\"Jon\": 21"));
        const Run refused = runCli({"play", bad, "--json", "--into", m_folder.filePath("never.warledger")});
        QCOMPARE(refused.exitCode, 1);
        QVERIFY(refused.output.isEmpty() && !QFile::exists(m_folder.filePath("never.warledger")));
        VERIFY_CONTAINS(refused.errors, "bad.json: round 1, attack, Jon: 21");
        for (const QStringList& wrong :
             {QStringList{}, QStringList{"play"}, QStringList{"fight", bad}, QStringList{"play", bad, "--speed"},
              QStringList{"odds", m_setup, "--runs", "0"}})
            QCOMPARE(runCli(wrong).exitCode, 2);
    }

    void oddsAreTheSameOnAnyNumberOfThreads() {
        const Run one = runCli({"odds", m_setup, "--json", "--seed", "3", "--threads", "1"});
        QCOMPARE(one.errors, "");
        QCOMPARE(runCli({"odds", m_setup, "--json", "--seed", "3", "--threads", "5"}).output, one.output);
        const QJsonValue odds = one.json();
        QCOMPARE(odds["runs"].toInt(), 100'000);
        QVERIFY(std::abs(odds["win"][1].toDouble() - 0.5425) < 0.01);
        QVERIFY(std::abs(odds["margin"].toDouble() - 0.0031) < 0.0001);
        QCOMPARE(runCli({"odds", m_played, "--json", "--runs", "10"}).json().value("win").toArray(),
                 (QJsonArray{1, 0}));
    }
};

QTEST_GUILESS_MAIN(BattleCommandsTest)
#include "BattleCommandsTest.moc"
