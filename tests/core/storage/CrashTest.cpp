// This program runs itself, with --write or --migrate, as the writer that it kills.

#include "tests/core/storage/Scratch.h"

#include <QCoreApplication>
#include <QProcess>
#include <QRandomGenerator>
#include <QThread>

#include <cstdio>

using namespace warledger;
using namespace warledger::test;

namespace {

/// One transaction of an endless war, which depends only on the campaign and the number.
Status takeTurn(Document& document, int turn) {
    const Campaign& campaign = document.campaign();
    const BattleId battle = battleNamed(campaign, "Again");
    switch (turn % 12) {
    case 0:
        return document.change("Begin", [&](Campaign& war) {
            return joinBattle(war, "Again", static_cast<quint64>(turn)).map([](BattleId) {});
        });
    case 1: return playOn(document, battle, Reach::Round);
    case 2:
        return document.play(battle, [](Battle& fought) {
            fought.undo();
            return Status();
        });
    case 3: return playOn(document, battle, Reach::Round);
    case 4:
        return document.play(battle, [](Battle& fought) {
            return fought.together([](Battle& ending) -> Status {
                if (!ending.progress().ending)
                    WL_TRY(ending.act(action::Surrender{SecondSide}));
                return autoPlay(ending, Reach::Battle);
            });
        });
    case 5:
    case 8:
        return document.change("Draft", [&](Campaign& war) {
            Aftermath aftermath = proposeAftermath(war, battle, must(document.battle(battle)));
            aftermath.troops[0].losses = {.dead = turn % 7, .wounded = turn % 5};
            return keepDraft(war, aftermath);
        });
    case 6:
    case 9: return applyLosses(document, battle);
    case 7: return document.change("Reopen", [&](Campaign& war) { return reopenBattle(war, battle); });
    case 10: // many pages, so that a kill can fall between them
        return document.put("Note",
                            JournalNote{.id = campaign.journal().begin()->id,
                                        .text = QString::number(turn).repeated(9000).left(turn * 7919 % 9000 + 1)});
    default: return document.change("Delete", [&](Campaign& war) { return deleteBattle(war, battle); });
    }
}

void acknowledge() {
    std::fputc('+', stdout);
    std::fflush(stdout);
}

/// Acknowledges the opening, and then each turn.
[[noreturn]] void writeForEver(const QString& path, int turn) {
    const std::unique_ptr<CampaignFile> file = must(CampaignFile::open(path));
    for (;; ++turn) {
        acknowledge();
        must(takeTurn(file->document(), turn));
    }
}

/// Acknowledges just before the opening, and just after.
[[noreturn]] void migrate(const QString& path) {
    acknowledge();
    const std::unique_ptr<CampaignFile> file = must(CampaignFile::open(path));
    for (acknowledge();;)
        QThread::sleep(1);
}

class Writer {
public:
    Writer(const QString& path, int firstTurn, const QString& task = "--write") {
        m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        m_process.start(QCoreApplication::applicationFilePath(), {task, path, QString::number(firstTurn)});
    }
    bool waitForTurns(int turns) {
        while (m_process.bytesAvailable() <= turns) {
            if (!m_process.waitForReadyRead(120'000)) {
                qWarning() << "The writer:" << m_process.state() << m_process.exitCode() << m_process.errorString();
                return false;
            }
        }
        return true;
    }
    bool hasAcknowledged(int turns) {
        m_process.waitForReadyRead(0);
        return m_process.bytesAvailable() > turns;
    }
    /// Sends SIGKILL, and returns how many turns had been acknowledged.
    int kill() {
        m_process.kill();
        m_process.waitForFinished(-1);
        return static_cast<int>(m_process.readAll().size()) - 1;
    }

private:
    QProcess m_process;
};

Campaign peace() {
    Campaign campaign;
    for (const QString name : {"North", "South"})
        must(addTroop(campaign, must(addArmy(campaign, name)), {"Spears", 100}));
    campaign.put(JournalNote{.text = "Peace"});
    return campaign;
}

} // namespace

class CrashTest : public QObject {
    Q_OBJECT
private slots:
    void aKilledWriterLosesNothingAndLeavesNoHalf() {
        const Scratch scratch;
        Campaign campaign = peace();
        must(writeCampaign(scratch.path(), campaign));
        QRandomGenerator random(5);
        int turn = 0;
        int insideTransactions = 0;

        for (int kill = 0; kill < 200; ++kill) {
            Writer writer(scratch.path(), turn);
            QVERIFY(writer.waitForTurns(random.bounded(2)));
            QThread::usleep(random.bounded(8000));
            const int acknowledged = writer.kill();
            insideTransactions += QFile::exists(scratch.path() + "-journal") ? 1 : 0;

            const std::unique_ptr<Document> model = Document::inMemory(campaign);
            for (int taken = 0; taken < acknowledged; ++taken)
                must(takeTurn(*model, turn++));
            campaign = checkedCampaign(scratch.path());
            const QByteArray found = must(exportCampaign(campaign));
            // The kill may fall between a commit and its acknowledgement.
            if (found != contentsOf(*model))
                must(takeTurn(*model, turn++));
            QCOMPARE(found, contentsOf(*model));
        }
        qInfo("%d turns; %d of the kills fell inside a transaction", turn, insideTransactions);
        QVERIFY(insideTransactions > 0);
        for (const Backup& backup : Backups::of(scratch.path()).list())
            QCOMPARE(checkedCampaign(backup.path).armies().size(), 2);
    }

    void aKilledMigrationLeavesOneFormatOrTheOther_data() {
        QTest::addColumn<QString>("fixture");
        QTest::newRow("from 1") << "formats/v1";
        QTest::newRow("from 2") << "formats/v2";
    }

    void aKilledMigrationLeavesOneFormatOrTheOther() {
        QFETCH(const QString, fixture);
        const Scratch scratch;
        const QByteArray original = readData(fixture + ".warledger");
        const QByteArray expected = must(exportCampaign(must(restoreCampaign(readData(fixture + ".json")))));
        QRandomGenerator random(5);
        int insideTransactions = 0;
        for (int kill = 0; kill < 30; ++kill) {
            const QString path = scratch.path(QString::number(kill) + ".warledger");
            must(writeFile(path, original));
            Writer writer(path, 0, "--migrate");
            QVERIFY(writer.waitForTurns(0));
            // Two kills in three wait for the transaction to begin.
            while (kill % 3 != 0 && !QFile::exists(path + "-journal") && !writer.hasAcknowledged(1))
                QThread::usleep(100);
            QThread::usleep(random.bounded(1 << (kill / 2 + 2)));
            writer.kill();
            const bool wasWriting = QFile::exists(path + "-journal");
            insideTransactions += wasWriting ? 1 : 0;

            QCOMPARE(contentsOf(path), expected);
            if (isOfOlderFormat(path))
                QVERIFY(bytesOf(path) == original);
            if (wasWriting || !isOfOlderFormat(path))
                QVERIFY(isOfOlderFormat(Backups::of(path).list().back().path));
            QCOMPARE(contentsOf(must(CampaignFile::open(path))->document()), expected);
        }
        qInfo("%d of the kills fell inside the migration", insideTransactions);
        QVERIFY(insideTransactions > 0);
    }

    void anotherProcessIsKeptOutUntilTheFirstDies() {
        const Scratch scratch;
        must(writeCampaign(scratch.path(), peace()));
        Writer writer(scratch.path(), 0);
        QVERIFY(writer.waitForTurns(1));
        const CampaignFile::Opened second = CampaignFile::open(scratch.path());
        writer.kill();
        QVERIFY(!second);
        QCOMPARE(second.error().problem, FileProblem::InUse);

        QVERIFY(QFile::exists(scratch.path() + ".lock"));
        must(writeNote(must(CampaignFile::open(scratch.path()))->document(), "Back again"));
        QCOMPARE(checkedCampaign(scratch.path()).journal().size(), 2);
        QVERIFY(!QFile::exists(scratch.path() + ".lock"));
    }
};

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    try {
        if (arguments.value(1) == "--write")
            writeForEver(arguments.value(2), arguments.value(3).toInt());
        if (arguments.value(1) == "--migrate")
            migrate(arguments.value(2));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "The writer stopped: %s\n", error.what());
        return 1;
    }
    CrashTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "CrashTest.moc"
