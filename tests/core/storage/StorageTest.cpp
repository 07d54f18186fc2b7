#include "core/base/platform/FileSystem.h"
#include "core/storage/FileStore.h"
#include "tests/core/storage/Scratch.h"

#include <QRandomGenerator>
#include <QSemaphore>

using namespace warledger;
using namespace warledger::test;

namespace {

template <class T>
std::optional<FileProblem> problemOf(const FileResult<T>& result) {
    return result ? std::nullopt : std::optional(result.error().problem);
}

} // namespace

class StorageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<CampaignFile> reopen() {
        std::unique_ptr<CampaignFile> file = must(CampaignFile::open(m_path));
        if (const QString failure = firstBackupOf(*file); !failure.isEmpty())
            throw std::runtime_error(failure.toStdString());
        return file;
    }

    /// Windows leaves the lock file, which is open, and so the folder too.
    bool removeCampaignFolder() {
        return m_scratch->folder().removeRecursively() ||
               (!openFilesCanBeReplaced && m_scratch->files() == QStringList{"war.warledger.lock"});
    }

    Campaign m_war;
    BattleId m_ford;
    BattleId m_bridge;
    std::optional<Scratch> m_scratch;
    QString m_path;

private slots:
    void initTestCase() {
        m_war = smallWar();
        m_ford = battleNamed(m_war, "Ford");
        m_bridge = battleNamed(m_war, "Bridge");
    }
    void init() {
        m_path = m_scratch.emplace().path();
        must(writeCampaign(m_path, m_war));
    }
    void cleanup() { m_scratch.reset(); }

    void everyChangeIsInTheFileAtOnce() {
        auto file = reopen();
        Document& document = file->document();
        QCOMPARE(contentsOf(document), must(exportCampaign(m_war)));
        const auto isStored = [&](const Status& status) {
            must(status);
            return contentsOf(m_path) == contentsOf(document);
        };
        QVERIFY(isStored(writeNote(document, "<b>R&D</b> %1 '); DROP TABLE armies; -- Þórr 軍 🐉")));
        QVERIFY(isStored(playOn(document, m_bridge, Reach::Battle)));
        QVERIFY(isStored(applyLosses(document, m_bridge)));
        QVERIFY(isStored(document.correct("Delete", [&](Campaign& war) { return deleteBattle(war, m_ford); })));
        QVERIFY(isStored(document.undo()));
        QVERIFY(isStored(document.undo()));
        QVERIFY(isStored(document.play(m_bridge, [](Battle& battle) {
            battle.undo();
            return Status();
        })));

        file.reset();
        QCOMPARE(m_scratch->files(), QStringList{"war.warledger"});
        QVERIFY(must(reopen()->document().battle(m_bridge)).canRedo());
    }

    void aNewFileIsWholeOrAbsentAndNeverOverwrites() {
        const QByteArray before = bytesOf(m_path);
        QCOMPARE(problemOf(CampaignFile::create(m_path)), FileProblem::Exists);
        QCOMPARE(bytesOf(m_path), before);
        QCOMPARE(problemOf(CampaignFile::create(m_scratch->path("nowhere/new.warledger"))), FileProblem::Missing);
        QCOMPARE(m_scratch->files(), QStringList{"war.warledger"});

        // Windows allows no question mark in a name.
        const QString query = QSysInfo::kernelType() == "winnt" ? "&mode=ro" : "?mode=ro";
        const QString odd = m_scratch->path("Þórr's 100% war" + query + " #1; %1.warledger");
        must(writeNote(must(CampaignFile::create(odd))->document(), "Here"));
        QCOMPARE(checkedCampaign(Backups::of(odd).list().at(0).path).journal().size(), 1);
    }

    void aFullDiskLeavesNoPartOfANewFile() {
        SKIP_WITHOUT_FULL_DISK();
        const FileStatus cramped = [&] {
            const FullDisk full(20'000);
            return writeCampaign(m_scratch->path("new.warledger"), m_war);
        }();
        QCOMPARE(problemOf(cramped), FileProblem::Unwritable);
        QCOMPARE(m_scratch->files(), QStringList{"war.warledger"});
    }

    void aFullDiskChangesNothing_data() {
        QTest::addColumn<qint64>("room");
        QTest::newRow("no room for the journal") << qint64{0};
        QTest::newRow("no room for the file to grow") << qint64{-1};
    }
    void aFullDiskChangesNothing() {
        SKIP_WITHOUT_FULL_DISK();
        QFETCH(qint64, room);
        const auto file = reopen();
        Document& document = file->document();
        const QByteArray before = contentsOf(document);
        QSignalSpy failures(&document, &Document::writeFailed);
        QSignalSpy changes(&document, &Document::battleChanged);
        const QStringList refusals = [&] {
            const FullDisk full(room < 0 ? QFileInfo(m_path).size() : room);
            return QStringList{refusal(writeNote(document, QString(90'000, 'x'))),
                               refusal(document.play(m_bridge, [](Battle& battle) {
                                   return battle.act(action::Note{QString(90'000, 'x')});
                               }))};
        }();
        for (const QString& message : refusals)
            VERIFY_CONTAINS(message, "not saved");
        QCOMPARE(failures.size(), 2);
        QCOMPARE(changes.size(), 0);
        file->inspect();
        QCOMPARE(file->problem().value().problem, FileProblem::Unwritable);
        QCOMPARE(contentsOf(document), before);
        QCOMPARE(contentsOf(m_path), before);

        must(writeNote(document, "Room again"));
        QVERIFY(!file->problem());
    }

    void aReadOnlyFileCanBeReadButNotWritten() {
        const auto file = reopen();
        const QFile::Permissions readable = QFile::ReadOwner | QFile::ReadGroup | QFile::ReadOther;
        const QFile::Permissions open =
            readable | QFile::WriteOwner | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther;
        QVERIFY(QFile::setPermissions(m_path, readable) && QFile::setPermissions(m_scratch->outside(""), open));
        const OrdinaryUser user;
        if (!QFile(m_path).open(QIODevice::ReadOnly) || QFile(m_path).open(QIODevice::ReadWrite))
            QSKIP("No ordinary user can reach the temporary folder.");
        VERIFY_CONTAINS(refusal(writeNote(file->document(), "Lost?")), "read-only");
        QVERIFY(file->document().campaign().journal().isEmpty());
        QCOMPARE(problemOf(CampaignFile::open(m_path)), FileProblem::Unwritable);
        QCOMPARE(contentsOf(m_path), must(exportCampaign(m_war)));
    }

    void theGmCarriesOnWhenTheFolderVanishes() {
        const auto file = reopen();
        Document& document = file->document();
        must(playOn(document, m_bridge, Reach::Round));
        must(writeNote(document, "Kept"));
        const QByteArray before = contentsOf(m_path);
        QVERIFY(removeCampaignFolder());
        if (openFilesCanBeReplaced) // then the file is held, and not even a backup is needed
            QVERIFY(QDir(Backups::of(m_path).folder()).removeRecursively());

        VERIFY_CONTAINS(refusal(writeNote(document, "Refused")), "moved or deleted");
        QCOMPARE(file->problem().value().problem, FileProblem::Missing);
        const QString copy = m_scratch->outside("copy.warledger");
        must(file->carryOnIn(copy));
        QCOMPARE(file->path(), copy);
        QVERIFY(!file->problem());
        QCOMPARE(contentsOf(copy), before);
        must(document.undo());
        QVERIFY(checkedCampaign(copy).journal().isEmpty());
    }

    void closingOnAVanishedFileRescuesTheCampaign() {
        auto file = reopen();
        must(playOn(file->document(), m_bridge, Reach::Round));
        const QByteArray before = contentsOf(m_path);
        QVERIFY(removeCampaignFolder());
        file.reset();
        QCOMPARE(contentsOf(newestGoodBackup(m_path).value().path), before);
    }

    void aDeletedFileCanBeMadeAgainInItsPlace() {
        const auto file = reopen();
        QVERIFY(QFile::remove(m_path));
        must(file->carryOnIn(m_path));
        QCOMPARE(contentsOf(m_path), must(exportCampaign(m_war)));
        QCOMPARE(problemOf(CampaignFile::open(m_path)), FileProblem::InUse);
    }

    void aSecondOpeningMayOnlyRead() {
        const auto first = reopen();
        const QString link = aliasOf(m_path, m_scratch->outside("link.warledger"));
        QCOMPARE(Backups::of(link).list().size(), 1);
        QCOMPARE(problemOf(CampaignFile::open(m_path)), FileProblem::InUse);
        QCOMPARE(problemOf(CampaignFile::open(link)), FileProblem::InUse);

        const auto reader = must(CampaignFile::open(m_path, Access::Read));
        VERIFY_CONTAINS(refusal(writeNote(reader->document(), "No")), "only for reading");
        must(playOn(first->document(), m_bridge, Reach::Round));
        QCOMPARE(contentsOf(reader->document()), must(exportCampaign(m_war)));
    }

    void aLockThatNobodyHoldsIsCleared() {
        for (const QByteArray lock : {"", "1\nwarledger\nanother-laptop\n"}) {
            must(writeFile(m_path + ".lock", lock));
            QCOMPARE(refusal(CampaignFile::open(m_path)), "(accepted)");
        }
    }

    void aReplacedFileIsNoticedAndBothVersionsSurvive_data() {
        QTest::addColumn<bool>("inPlace");
        QTest::newRow("renamed over") << false;
        QTest::newRow("written over") << true;
    }
    void aReplacedFileIsNoticedAndBothVersionsSurvive() {
        QFETCH(bool, inPlace);
        const QString other = m_scratch->outside("laptop.warledger");
        QVERIFY(QFile::copy(m_path, other));
        must(must(CampaignFile::open(other))->document().change("Delete", [&](Campaign& war) {
            return deleteBattle(war, m_ford);
        }));
        const QByteArray theirs = bytesOf(other);
        const auto file = reopen();
        must(playOn(file->document(), m_bridge, Reach::Round));
        const QByteArray ours = contentsOf(m_path);

        inPlace ? overwrite(m_path, theirs) : must(writeFile(m_path, theirs));
        QSignalSpy noticed(file.get(), &CampaignFile::problemChanged);
        file->inspect();
        QCOMPARE(noticed.size(), 1);
        QCOMPARE(file->problem().value().problem, FileProblem::Replaced);
        VERIFY_CONTAINS(refusal(writeNote(file->document(), "Over theirs")), "replaced");
        must(file->carryOnIn(m_scratch->path("mine.warledger")));
        QCOMPARE(contentsOf(file->path()), ours);
        QCOMPARE(bytesOf(m_path), theirs);
    }

    void anIdenticalReplacementIsNoTrouble() {
        const auto file = reopen();
        must(writeFile(m_path, bytesOf(m_path)));
        must(writeNote(file->document(), "Still here"));
        QCOMPARE(checkedCampaign(m_path).journal().size(), 1);
    }

    void backupsFollowChanges() {
        const Backups backups = Backups::of(m_path);
        reopen();
        auto file = reopen();
        QCOMPARE(backups.list().size(), 1);
        QCOMPARE(backups.name(), "war");

        must(writeNote(file->document(), "Before"));
        const QByteArray before = contentsOf(m_path);
        must(file->document().correct("Delete", [&](Campaign& war) { return deleteBattle(war, m_ford); }));
        QCOMPARE(backups.list().front().reason, BackupReason::Correction);
        QCOMPARE(contentsOf(backups.list().front().path), before);
        file.reset();
        QCOMPARE(backups.list().size(), 3);
        QCOMPARE(contentsOf(backups.list().front().path), contentsOf(m_path));

        file = reopen();
        for (int more = 0; more < 12; ++more)
            must(file->backUp());
        // Ten, the correction's, and one more if midnight has just passed.
        QVERIFY(backups.list().size() == 11 || backups.list().size() == 12);
    }

    void noEditWaitsForABackup() {
        QSemaphore copying;
        QSemaphore mayGoOn;
        std::atomic<int> pieces = 0;
        std::atomic<bool> wasWaitedFor = false;
        const auto file = reopen();
        Document& document = file->document();
        must(writeNote(document, "Before"));
        static_cast<FileStore&>(document.store()).observeCopying([&] {
            if (pieces++ > 0)
                return;
            copying.release();
            wasWaitedFor = !mayGoOn.tryAcquire(1, 30'000);
        });
        file->backUpInBackground();
        QVERIFY(copying.tryAcquire(1, 120'000));
        must(playOn(document, m_bridge, Reach::Round));
        must(document.correct("Delete", [&](Campaign& war) { return deleteBattle(war, m_ford); }));
        file->backUpInBackground();
        mayGoOn.release();
        QCOMPARE(firstBackupOf(*file), "");
        QVERIFY(!wasWaitedFor);
        // The copy that the edits cut across was made again.
        const Backup newest = Backups::of(m_path).list().front();
        QCOMPARE(newest.reason, BackupReason::Automatic);
        QCOMPARE(contentsOf(newest.path), contentsOf(document));
    }

    void aFailedBackupIsReportedAndStopsACorrection() {
        m_scratch->blockBackups();
        auto file = must(CampaignFile::open(m_path));
        VERIFY_CONTAINS(firstBackupOf(*file), "cannot be made");
        VERIFY_CONTAINS(
            refusal(file->document().correct("Delete", [&](Campaign& war) { return deleteBattle(war, m_ford); })),
            "backup");
        QCOMPARE(contentsOf(m_path), must(exportCampaign(m_war)));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("The backup failed"));
    }

    void thinningKeepsFewerOfOlderBackups() {
        const QDateTime last(QDate(2026, 6, 30), QTime(22, 0));
        std::vector<Backup> backups;
        for (int hours = 0; hours < 24 * 800; hours += 2)
            backups.push_back({QString::number(hours), last.addSecs(qint64{-3600} * hours)});
        backups[5000].reason = BackupReason::Migration;
        backups[5001].reason = BackupReason::Correction;
        QSet<QString> removed;
        for (const Backup& backup : surplusBackups(backups))
            removed += backup.path;
        std::erase_if(backups, [&](const Backup& backup) { return removed.contains(backup.path); });

        // 10 of today; 13 more days; 5 more weeks; 10 more months, as May ends with a week; 2024; the two marked.
        QCOMPARE(backups.size(), 10 + 13 + 5 + 10 + 1 + 2);
        QCOMPARE(backups[10].time.date(), QDate(2026, 6, 29));
        QCOMPARE(backups.back().time.date(), QDate(2024, 12, 31));
        QVERIFY(surplusBackups(backups).empty());
    }

    void theNewestGoodBackupIsOffered() {
        must(writeNote(reopen()->document(), "One"));
        const QByteArray good = contentsOf(m_path);
        must(writeNote(reopen()->document(), "Two"));
        editByHand(Backups::of(m_path).list().front().path, "UPDATE steps SET step = '{'");
        overwrite(m_path, bytesOf(m_path).left(30'000));

        QCOMPARE(problemOf(CampaignFile::open(m_path)), FileProblem::Damaged);
        const QString backup = newestGoodBackup(m_path).value().path;
        QCOMPARE(problemOf(copyCampaign(backup, m_path)), FileProblem::Exists);
        must(copyCampaign(backup, m_scratch->path("restored.warledger")));
        QCOMPARE(contentsOf(m_scratch->path("restored.warledger")), good);
    }

    void otherFilesAreRefusedUnchanged() {
        const QByteArray whole = bytesOf(m_path);
        const std::vector<std::tuple<QByteArray, FileProblem, QString>> cases{
            {"", FileProblem::NotACampaign, "empty"},
            {"40 militia\n", FileProblem::NotACampaign, "not a Warledger campaign"},
            {QByteArray(whole).replace(68, 4, "ANKI"), FileProblem::NotACampaign, "another program's database"},
            {whole.left(50), FileProblem::Damaged, "cut off"},
            {whole.left(4096), FileProblem::Damaged, "damaged"},
            {whole.chopped(4096), FileProblem::Damaged, "damaged"}};
        for (const auto& [bytes, problem, words] : cases) {
            overwrite(m_path, bytes);
            for (const Access access : {Access::Write, Access::Read}) {
                QCOMPARE(problemOf(CampaignFile::open(m_path, access)), problem);
                VERIFY_CONTAINS(refusal(CampaignFile::open(m_path, access)), words);
            }
            QCOMPARE(bytesOf(m_path), bytes);
        }
        QCOMPARE(problemOf(CampaignFile::open(m_scratch->path("absent.warledger"))), FileProblem::Missing);
        QCOMPARE(problemOf(CampaignFile::open(m_scratch->folder().path())), FileProblem::NotACampaign);
        QCOMPARE(m_scratch->files(), QStringList{"war.warledger"});

        QVERIFY(QFile::resize(m_path, format::largestFile + 1));
        VERIFY_CONTAINS(refusal(CampaignFile::open(m_path)), "limit of 500 MB");
    }

    void aHandEditedFileGetsAMessage_data() {
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* edit, const char* words) {
            QTest::newRow(QByteArray(edit).simplified().constData()) << edit << words;
        };
        row("PRAGMA user_version = 99", "newer Warledger");
        row("PRAGMA user_version = 0", "no format version");
        row("CREATE TRIGGER t AFTER UPDATE ON revision BEGIN DELETE FROM journal; END", "trigger t");
        row("DROP TABLE journal;\nCREATE VIEW journal AS WITH RECURSIVE n(id) AS "
            "(SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n",
            "table journal is missing");
        row("ALTER TABLE armies ADD COLUMN motto TEXT", "table armies has been altered");
        row("DELETE FROM settings", "settings are missing");
        row("DELETE FROM revision", "revision is empty");
        row("DELETE FROM armies", "armies that is not there");
        row("UPDATE armies SET hidden = 2", "column hidden");
        row("UPDATE armies SET morale = 9223372036854775807", "column morale");
        row("UPDATE armies SET notes = hex(zeroblob(25000001)) WHERE name = 'North'", "larger than 50 MB");
        row("INSERT INTO map VALUES (1, zeroblob(20000001))", "map's size");
        row("INSERT INTO journal VALUES (0, 1, NULL, 'x', 0)", "column id");
        row("INSERT INTO places (id, name, onMap, x, y, hidden) VALUES (900, 'Far', 1, 1e999, 0, 0)", "column x");
        row("UPDATE troopLedger SET kind = 'eaten'", "\"eaten\" is unknown");
        row("UPDATE troopLedger SET change = -change", "of troopLedger");
        row("UPDATE troops SET mergedInto = id", "merged into");
        row("UPDATE troops SET stats = '{\"wroth\": 1}'", "unknown key \"wroth\"");
        row("UPDATE troops SET stats = printf('%.9999c', '[')", "not JSON");
        row("UPDATE settings SET calendar = '{\"kind\": \"custom\"}'", "month");
        row("DELETE FROM steps;\nDELETE FROM setups;\nDELETE FROM logs",
            "Ford: The campaign is damaged: a battle's log is missing");
        row("DELETE FROM setups", "set-up");
        row("DELETE FROM steps WHERE number = 1", "step 1");
        row("UPDATE steps SET step = '{\"entries\": 3}'", "Ford");
        row("UPDATE logs SET cursor = 999", "Ford");
        row("UPDATE steps SET step = replace(step, '\"hero\":0', '\"hero\":77')", "Ford");
    }
    void aHandEditedFileGetsAMessage() {
        QFETCH(QString, edit);
        QFETCH(QString, words);
        editByHand(m_path, edit);
        const QByteArray edited = bytesOf(m_path);
        const FileResult<CheckedCampaign> checked = checkCampaign(m_path);
        VERIFY_CONTAINS(checked ? checked->audit.errors.join('\n') : checked.error().message, words);
        // What is wrong with a log does not stop the opening, and the first backup finds just what the check does.
        if (const CampaignFile::Opened file = CampaignFile::open(m_path)) {
            QVERIFY(!(*file)->document().battle(m_ford));
            QCOMPARE(firstBackupOf(**file), "");
            QCOMPARE((*file)->damage().describe(), checked.value().damage.describe());
            QCOMPARE(Backups::of(m_path).list().at(0).state, BackupState::Damaged);
        }
        QVERIFY(bytesOf(m_path) == edited);
    }

    void scrambledBytesNeverCrash() {
        const QByteArray whole = bytesOf(m_path);
        QRandomGenerator random(9);
        int refused = 0;
        for (int trial = 0; trial < 100; ++trial) {
            QByteArray bytes = whole;
            for (int count = 0; count < 4; ++count)
                bytes[random.bounded(static_cast<int>(bytes.size()))] = static_cast<char>(random.bounded(256));
            overwrite(m_path, bytes);
            const FileResult<CheckedCampaign> checked = checkCampaign(m_path);
            refused += !checked || !checked->audit.errors.isEmpty() ? 1 : 0;
            QVERIFY(bytesOf(m_path) == bytes);
        }
        QVERIFY(refused > 0);
    }

    void damageInALargeFileIsFoundInTheBackground() {
        editByHand(m_path, "UPDATE steps SET step = step || printf('%.3000000c', ' ')");
        QByteArray bytes = bytesOf(m_path);
        bytes.replace(bytes.size() / 2, 8192, QByteArray(8192, '\xff'));
        overwrite(m_path, bytes);
        auto file = must(CampaignFile::open(m_path));
        VERIFY_CONTAINS(firstBackupOf(*file), "damaged");
        VERIFY_CONTAINS(refusal(writeNote(file->document(), "Into the wreck")), "damaged");
        QVERIFY(bytesOf(m_path) == bytes);
        file.reset();
        const std::vector<Backup> backups = Backups::of(m_path).list();
        QCOMPARE(backups.size(), 1);
        QCOMPARE(backups.front().state, BackupState::Damaged);
        QCOMPARE(must(checkCampaign(backups.front().path)).damage.battles.size(), 1);
    }
};

QTEST_GUILESS_MAIN(StorageTest)
#include "StorageTest.moc"
