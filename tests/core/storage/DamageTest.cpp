// A campaign that opens, and has something wrong inside it.

#include "core/base/FileBatch.h"
#include "core/storage/Format.h"
#include "tests/core/storage/Scratch.h"

#include <QJsonArray>

using namespace warledger;
using namespace warledger::test;

class DamageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<CampaignFile> reopen() {
        std::unique_ptr<CampaignFile> file = must(CampaignFile::open(m_path));
        if (const QString failure = firstBackupOf(*file); !failure.isEmpty())
            throw std::runtime_error(failure.toStdString());
        return file;
    }

    QStringList backupsThatAre(BackupState state) const {
        QStringList paths;
        for (const Backup& backup : Backups::of(m_path).list()) {
            if (backup.state == state)
                paths << backup.path;
        }
        return paths;
    }

    /// The backups whose marks differ from what the check says of them.
    QStringList wronglyMarked() const {
        QStringList paths;
        for (const Backup& backup : Backups::of(m_path).list()) {
            if (backup.state != must(checkCampaign(backup.path)).damage.state())
                paths << backup.path;
        }
        return paths;
    }

    Campaign m_war;
    QByteArray m_whole;
    BattleId m_ford;
    BattleId m_bridge;
    std::optional<Scratch> m_scratch;
    QString m_path;

private slots:
    void initTestCase() {
        m_war = smallWar();
        m_whole = must(exportCampaign(m_war));
        m_ford = battleNamed(m_war, "Ford");
        m_bridge = battleNamed(m_war, "Bridge");
    }
    void init() {
        m_path = m_scratch.emplace().path();
        must(writeCampaign(m_path, m_war));
    }
    void cleanup() { m_scratch.reset(); }

    void twelveAdvancesTellOfDamageAndKeepTheSoundBackups() {
        for (int day = 0; day < 2; ++day)
            QCOMPARE(runCli({"advance", m_path, "--days", "1"}).errors, "");
        const QStringList sound = backupsThatAre(BackupState::Sound);
        QVERIFY(sound.size() >= 2);
        damageLog(m_path, m_ford);
        for (int day = 0; day < 12; ++day) {
            const Run run = runCli({"advance", m_path, "--days", "1"});
            QCOMPARE(run.exitCode, 0);
            VERIFY_CONTAINS(run.errors, "The dice of “Ford” are damaged, but the backup of");
            VERIFY_CONTAINS(run.errors, "warledger-cli repair");
        }
        QCOMPARE(backupsThatAre(BackupState::Sound), sound);
        QCOMPARE(wronglyMarked(), QStringList());
        const QStringList damaged = backupsThatAre(BackupState::Damaged);
        QVERIFY(damaged.size() == 10 || damaged.size() == 11); // one more if midnight has just passed
        QCOMPARE(must(checkCampaign(damaged.first())).campaign.today(), m_war.today() + 14);
        VERIFY_CONTAINS(runCli({"check", m_path}).errors, "warledger-cli repair");

        const Run repaired = runCli({"repair", m_path, "--json"});
        QCOMPARE(repaired.errors, "");
        QCOMPARE(repaired.json().value("repaired").toArray().at(0)["battle"], "Ford");
        const Campaign mended = checkedCampaign(m_path);
        QCOMPARE(mended.today(), m_war.today() + 14);
        QCOMPARE(mended.attachedLogs().at(m_ford)->steps.size(), m_war.attachedLogs().at(m_ford)->steps.size());
        QCOMPARE(Backups::of(m_path).list().front().state, BackupState::Sound);
        QCOMPARE(wronglyMarked(), QStringList());
        VERIFY_CONTAINS(QString::fromUtf8(runCli({"repair", m_path}).output), "needs no repair");
    }

    void damageIsFoundOnOpeningEvenIfTheBackupIsUpToDate_data() {
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("words");
        QTest::newRow("a step") << "UPDATE steps SET step = 'X' WHERE number = 1" << "“Ford”";
        QTest::newRow("a gap") << "DELETE FROM steps WHERE number = 1" << "“Ford”";
        QTest::newRow("a set-up") << "DELETE FROM setups" << "“Ford”";
        QTest::newRow("a cursor") << "UPDATE logs SET cursor = 1 WHERE battle = " + QString::number(m_ford.value)
                                  << "“Ford”";
        QTest::newRow("a whole log") << "DELETE FROM steps;\nDELETE FROM setups;\nDELETE FROM logs" << "“Ford”";
        QTest::newRow("a ledger") << "UPDATE troopLedger SET change = change - 1 WHERE kind = 'dead'" << "Spears";
    }
    void damageIsFoundOnOpeningEvenIfTheBackupIsUpToDate() {
        QFETCH(QString, edit);
        QFETCH(QString, words);
        reopen();
        QVERIFY(reopen()->damage().isEmpty());
        editByHand(m_path, edit);
        const auto file = reopen();
        VERIFY_CONTAINS(file->damage().describe(), words);
        QCOMPARE(must(file->backUp()).state, BackupState::Damaged);
        QCOMPARE(wronglyMarked(), QStringList());
        if (words == "“Ford”") {
            must(file->repair());
            QCOMPARE(contentsOf(m_path), m_whole);
        }
    }

    void damageToAnOpenFileIsNoticed() {
        const auto file = reopen();
        damageLog(m_path, m_ford);
        // Not every file system tells two moments in one second apart.
        QFile touched(m_path);
        QVERIFY(touched.open(QIODevice::ReadWrite) &&
                touched.setFileTime(QDateTime::currentDateTime().addSecs(5), QFile::FileModificationTime));
        touched.close();
        must(writeNote(file->document(), "Meanwhile"));
        file->inspect();
        QCOMPARE(firstBackupOf(*file), "");
        QCOMPARE(file->damage().battles.at(0).id, m_ford);
    }

    void aCorrectionDoesNotWaitForItsBackupToBeChecked() {
        const auto file = reopen();
        must(writeNote(file->document(), "Before"));
        QCOMPARE(must(file->backUp(BackupReason::Correction)).state, BackupState::Unchecked);
        QCOMPARE(backupsThatAre(BackupState::Unchecked).size(), 1);
        must(file->finishBackups());
        QCOMPARE(backupsThatAre(BackupState::Sound).size(), 2);
    }

    void aDamagedBattleCanBeDeletedAndComesBackDamaged() {
        damageLog(m_path, m_ford);
        auto file = reopen();
        VERIFY_CONTAINS(file->damage().describe(), "no backup has them");
        must(file->document().correct("Delete", [&](Campaign& war) { return deleteBattle(war, m_ford); }));
        QTRY_VERIFY_WITH_TIMEOUT(file->damage().isEmpty(), 60'000);
        QCOMPARE(checkedCampaign(m_path).battles().size(), 1);
        must(file->document().undo());
        QTRY_VERIFY_WITH_TIMEOUT(!file->damage().isEmpty(), 60'000);
        must(file->carryOnIn(m_scratch->path("copy.warledger")));
        QCOMPARE(must(checkCampaign(file->path())).damage.battles.at(0).id, m_ford);
        file.reset();
        QCOMPARE(wronglyMarked(), QStringList());
    }

    void aDamagedCampaignIsMigrated_data() {
        QTest::addColumn<int>("version");
        for (int version = 1; version < std::ssize(format::migrations()); ++version)
            QTest::addRow("from %d", version) << version;
    }
    void aDamagedCampaignIsMigrated() {
        QFETCH(int, version);
        const QByteArray original = readData(QString("formats/v%1.warledger").arg(version));
        overwrite(m_path, original);
        const Campaign whole = checkedCampaign(m_path);
        must(Backups::of(m_path).add(BackupReason::Automatic, [&](const QString& to) {
            overwrite(to, original);
            return BackupState::Sound;
        }));
        const BattleId battle = whole.attachedLogs().begin()->first;
        damageLog(m_path, battle);

        const auto file = reopen();
        QVERIFY(!isOfOlderFormat(m_path));
        QCOMPARE(wronglyMarked(), QStringList());
        QCOMPARE(backupsThatAre(BackupState::Damaged).size(), 2);
        QCOMPARE(file->damage().battles.size(), 1);
        must(file->repair());
        QCOMPARE(checkedCampaign(m_path).attachedLogs().at(battle)->steps.size(),
                 whole.attachedLogs().at(battle)->steps.size());
    }

    void theExportTakesUnchangedDiceFromABackup() {
        reopen();
        damageLog(m_path, m_ford);
        const Run run = runCli({"export", m_path});
        QCOMPARE(run.exitCode, 0);
        VERIFY_CONTAINS(run.errors, "the dice of “Ford” from the backup");
        QCOMPARE(run.output, m_whole);
    }

    void anExportWithoutSomeDiceCanBeRestored() {
        damageLog(m_path, m_ford);
        const Run run = runCli({"export", m_path});
        QCOMPARE(run.exitCode, 0);
        VERIFY_CONTAINS(run.errors, "“Ford” without its dice");
        must(writeFile(m_scratch->path("war.json"), run.output));
        const QString restored = m_scratch->path("restored.warledger");
        const Run restoring = runCli({"restore", m_scratch->path("war.json"), restored});
        QCOMPARE(restoring.exitCode, 0);
        VERIFY_CONTAINS(restoring.errors, "“Ford” without its dice");
        QCOMPARE(runCli({"export", restored}).output, run.output);
        QVERIFY(must(checkCampaign(restored)).campaign.attachedLogs().contains(m_bridge));

        const QByteArray before = bytesOf(m_path);
        const Run repair = runCli({"repair", m_path});
        QCOMPARE(repair.exitCode, 1);
        VERIFY_CONTAINS(repair.errors, "no backup has them");
        QVERIFY(bytesOf(m_path) == before);
    }

    void olderDiceAreOfferedAsOlderAndNeverExported() {
        {
            const auto file = reopen();
            must(playOn(file->document(), m_bridge, Reach::Round));
            damageLog(m_path, m_bridge);
        }
        const Run run = runCli({"export", m_path});
        VERIFY_CONTAINS(run.errors, "as they were then");
        VERIFY_CONTAINS(QString::fromUtf8(run.output), "\"lost\": true");
        VERIFY_CONTAINS(QString::fromUtf8(runCli({"repair", m_path}).output), "as they were in the backup");
        QCOMPARE(contentsOf(m_path), m_whole);
    }

    void theChronicleTellsTheRest() {
        reopen();
        const QString page = m_scratch->path("chronicle.html");
        for (const BattleId battle : {m_ford, m_bridge}) {
            damageLog(m_path, battle);
            const Run run = runCli({"report", m_path, "--html", page});
            QCOMPARE(run.exitCode, 0);
            VERIFY_CONTAINS(run.errors, "warledger-cli repair");
            const QString text = QString::fromUtf8(bytesOf(page));
            QVERIFY(text.contains("Ford") && text.contains("Bridge"));
            QCOMPARE(text.count("dice are damaged"), battle == m_ford ? 1 : 2);
        }
        QCOMPARE(runCli({"report", m_path, "--players", "--html", page}).exitCode, 0);
        QVERIFY(!bytesOf(page).contains("damaged"));
        QCOMPARE(runCli({"report", m_path, "--previously", "--html", page}).exitCode, 0);
        const Run one = runCli({"report", m_path, "--battle", "Ford", "--html", page});
        QCOMPARE(one.exitCode, 1);
        VERIFY_CONTAINS(one.errors, "warledger-cli repair");
    }

    void noNumberOfOtherBackupsDisplacesASoundOne() {
        const QDateTime last(QDate(2026, 6, 30), QTime(22, 0));
        std::vector<Backup> all;
        std::vector<Backup> sound;
        for (int hours = 0; hours < 24 * 800; hours += 5) {
            const auto state = hours < 24 * 400 || hours % 2 == 0 ? BackupState::Damaged
                               : hours % 7 == 0                   ? BackupState::Unchecked
                                                                  : BackupState::Sound;
            all.push_back(
                {.path = QString::number(hours), .time = last.addSecs(qint64{-3600} * hours), .state = state});
            if (state == BackupState::Sound)
                sound.push_back(all.back());
        }
        const std::vector<Backup> surplus = surplusBackups(all);
        const auto count = [](const std::vector<Backup>& backups, BackupState state) {
            return std::ranges::count(backups, state, &Backup::state);
        };
        QCOMPARE(count(surplus, BackupState::Sound), std::ssize(surplusBackups(sound)));
        QCOMPARE(count(surplus, BackupState::Unchecked), 0);
        QVERIFY(count(all, BackupState::Damaged) - count(surplus, BackupState::Damaged) <= 10 + 14 + 8 + 12 + 3);
    }

    void whatAKilledWriteLeftIsClearedAway() {
        reopen();
        const QDir backups(Backups::of(m_path).folder());
        const auto leaveParts = [](const QDir& folder) {
            for (const QString name : {".warledger-a1.part", ".warledger-a1.part-journal", ".warledger-b2-1.part"})
                must(writeFile(folder.filePath(name), "half"));
            must(writeFile(folder.filePath(".warledger-b2.lock"), "2000000000\nwarledger\n\n"));
        };
        const auto partsIn = [](const QDir& folder) {
            return folder.entryList({".warledger-*"}, QDir::Files | QDir::Hidden);
        };
        leaveParts(m_scratch->folder());
        leaveParts(backups);
        reopen();
        QCOMPARE(partsIn(m_scratch->folder()) + partsIn(backups), QStringList());

        // A write that is still going on is left alone, and so is a file that only looks alike.
        must(writeFile(m_scratch->path(".warledger-notes.txt"), "mine"));
        FileBatch batch;
        must(batch.add(m_scratch->path("slow.html"), "whole"));
        leaveParts(m_scratch->folder());
        QCOMPARE(runCli({"report", m_path, "--html", m_scratch->path("war.html")}).exitCode, 0);
        must(batch.commit());
        QCOMPARE(bytesOf(m_scratch->path("slow.html")), "whole");
        QCOMPARE(partsIn(m_scratch->folder()), QStringList{".warledger-notes.txt"});
    }
};

QTEST_GUILESS_MAIN(DamageTest)
#include "DamageTest.moc"
