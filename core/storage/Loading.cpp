#include "core/storage/Loading.h"

#include "core/base/PartFiles.h"
#include "core/base/Text.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Decisions.h"
#include "core/storage/FileStore.h"
#include "core/storage/NewFile.h"
#include "core/storage/OldSetups.h"
#include "core/storage/Records.h"
#include "core/storage/Upgrade.h"

#include <QFileInfo>

namespace warledger {
namespace {

using sql::Transaction;

/// A larger file would be slow to open, so it is examined in the background, with the first backup.
constexpr qint64 largestExaminedAtOnce = 8'000'000;

/// The logs of a campaign that is only being read. It holds them all, so that it keeps no writer waiting.
class Snapshot : public Store {
public:
    explicit Snapshot(std::map<BattleId, StoredLog> logs) : m_logs(std::move(logs)) {}

    Status commit(const ChangeSet&) override { return fail(onlyReading().message); }
    Status commitSteps(BattleId, const Battle::Steps&, std::size_t, int) override {
        return fail(onlyReading().message);
    }
    Result<BattleLog> loadLog(BattleId battle) override {
        if (!m_logs.contains(battle))
            return fail(Text::tr("This battle has not begun."));
        return toResult(catchFileError([&] { return decodeLog(m_logs.at(battle)); }));
    }

private:
    std::map<BattleId, StoredLog> m_logs;
};

/// What SQL cannot work out. It runs on the latest schema, so it may use all of today's code.
void finishMigration(sql::Database& database) {
    const std::optional<UndatedFacts> undated = takeUndatedFacts(database);
    if (undated)
        upgradeSetups(database);
    const Campaign before = readUncheckedRecords(database);
    Campaign after = before;

    if (const Status valid = undated ? upgradeToFormat3(after, *undated) : validate(after); !valid)
        sql::throwDamaged(valid.error().message);
    const LogStamps stamps = readLogStamps(database, after);
    recoverAftermaths(after, [&](BattleId battle) {
        return toResult(catchFileError(
            [&] { return decodeLog(readLog(database, battle, stamps.at(battle)).value_or(StoredLog())); }));
    });
    writeRecords(database, changesBetween(before, after));
}

LoadedCampaign loadForReading(const QString& path, const format::Migrations& migrations) {
    sql::Database database(path);
    if (format::recognise(database, migrations) < std::ssize(migrations)) {
        const QTemporaryDir folder;
        const QString copy = folder.filePath("migrated.warledger");
        makeNewFile(copy, [&](const QString& to) {
            database.copyInto(to);
            sql::Database older(to);
            format::migrate(older, migrations, finishMigration);
        });
        LoadedCampaign loaded = loadForReading(copy, migrations);
        loaded.path = path;
        return loaded;
    }
    const Transaction transaction(database, Transaction::Reading);
    format::requireIntact(database);
    Campaign campaign = readRecords(database);
    readFileStamp(database);
    std::map<BattleId, StoredLog> logs;
    for (const auto& [battle, stamp] : readLogStamps(database, campaign))
        logs[battle] = readLog(database, battle, stamp).value_or(StoredLog());
    return {path, std::move(campaign), std::make_unique<Snapshot>(std::move(logs))};
}

void upgrade(sql::Database& database, const QString& path, const format::Migrations& migrations) {
    format::requireIntact(database);
    const FileResult<Backup> backup = Backups::of(path).add(BackupReason::Migration, [&](const QString& to) {
        writeVerifiedCopy([&](const QString& copy) { database.copyInto(copy); }, to);
        return findDamage(to, Backups::of(path)).state();
    });
    if (!backup)
        throwFileError(
            FileProblem::Unwritable,
            fill(Text::tr("The campaign must be backed up before its format is updated, and that failed. %1"),
                 backup.error().message));
    if (const FileStatus status = catchFileError([&] { format::migrate(database, migrations, finishMigration); });
        !status)
        throwFileError(status.error().problem,
                       fill(Text::tr("The campaign's format could not be updated. %1"), status.error().message));
}

LoadedCampaign loadForWriting(const QString& path, const format::Migrations& migrations) {
    if (!QFileInfo(path).isWritable())
        throwFileError(FileProblem::Unwritable, Text::tr("The file is read-only."));
    std::unique_ptr<QLockFile> lock = lockCampaign(path);
    removeAbandonedParts(QFileInfo(path).dir());
    removeAbandonedParts(Backups::of(path).folder());
    sql::Database database(path);
    const bool isOlder = format::recognise(database, migrations) < std::ssize(migrations);
    if (isOlder)
        upgrade(database, path, migrations);

    Transaction transaction(database, Transaction::Reading);
    const bool isSmall = QFileInfo(path).size() <= largestExaminedAtOnce;
    if (isSmall)
        format::requireIntact(database);
    Campaign campaign = readRecords(database, path);
    FileStore::Known known{format::schemaOf(database), readFileStamp(database), readLogStamps(database, campaign),
                           isSmall};
    transaction.commit();
    // Another program may have left it in WAL mode, in which a campaign is more than one file.
    database.run("PRAGMA journal_mode = DELETE");
    return {path, std::move(campaign), std::make_unique<FileStore>(path, std::move(lock), std::move(known)), isOlder};
}

} // namespace

FileError onlyReading() {
    return {{Text::tr("This campaign is open only for reading.")}, FileProblem::Unwritable};
}

FileResult<LoadedCampaign> loadCampaign(const QString& path, Access access, const format::Migrations& migrations) {
    return catchFileError([&] {
        format::requireSignature(path);
        return (access == Access::Write ? loadForWriting : loadForReading)(canonicalPath(path), migrations);
    });
}

} // namespace warledger
