#include "core/storage/FileStore.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/platform/FileSystem.h"
#include "core/storage/Records.h"

#include <QFileInfo>
#include <QScopeGuard>

namespace warledger {
namespace {

using sql::Transaction;

constexpr qint64 copyChunk = 1 << 20;

/// Runs `read` on a file that may be anything by now, unless its schema is another.
template <class Read>
auto peek(const QString& path, const format::Schema& schema, const Read& read) {
    return catchFileError([&] {
        if (!QFileInfo(path).isFile())
            throwFileError(FileProblem::Missing, Text::tr("There is no such file."));
        sql::Database database(path);
        const Transaction transaction(database, Transaction::Reading);
        if (format::schemaOf(database) != schema)
            throwFileError(FileProblem::Replaced, Text::tr("The file has been replaced."));
        return read(database);
    });
}

} // namespace

std::unique_ptr<QLockFile> lockCampaign(const QString& path) {
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    lock->setStaleLockTime(0); // a game night is long
    // The system refuses to remove a lock file that a living program holds. So this clears only one that a crash has
    // left, or that a sync program has brought from another computer.
    if (lock->tryLock(0) ||
        (lock->error() == QLockFile::LockFailedError && lock->removeStaleLockFile() && lock->tryLock(0)))
        return lock;
    if (lock->error() == QLockFile::LockFailedError)
        throwFileError(FileProblem::InUse, Text::tr("This campaign is open in another Warledger window or command."));
    throwFileError(FileProblem::Unwritable, Text::tr("The campaign's folder is read-only, or its disk is full."));
}

void writeVerifiedCopy(const std::function<void(const QString&)>& copy, const QString& to) {
    copy(to);
    format::requireSignature(to);
    sql::Database database(to);
    format::requireIntact(database);
}

FileStore::FileStore(QString path, std::unique_ptr<QLockFile> lock, Known known)
    : m_path(std::move(path)), m_lock(std::move(lock)), m_schema(std::move(known.schema)),
      m_backups(Backups::of(m_path)), m_stamp(known.stamp), m_isExamined(known.isExamined),
      m_fileTime(QFileInfo(m_path).lastModified()), m_logStamps(std::move(known.logs)), m_held(m_path) {
    holdFile();
}

void FileStore::holdFile() {
    m_salvage.reset();
    m_held.close();
    // Without it, a rescue still has the backups. Where holding the file would keep a sync program from bringing a
    // newer version, the GM would play on in the old one unwarned.
    [[maybe_unused]] const bool isHeld =
        openFilesCanBeReplaced && m_held.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
}

void FileStore::requireFile() {
    if (!QFileInfo(m_path).isFile())
        throwFileError(FileProblem::Missing,
                       Text::tr("The file has been moved or deleted, or its drive is unplugged."));
    const std::lock_guard guard(m_mutex);
    if (m_pageDamage)
        throw FileError(*m_pageDamage);
}

void FileStore::requireOurs(sql::Database& database) {
    if (format::schemaOf(database) != m_schema || readFileStamp(database) != m_stamp)
        throwFileError(FileProblem::Replaced,
                       Text::tr("Another program, such as one that syncs files, has replaced the file with a different "
                                "version of it."));
}

Status FileStore::write(const std::function<void(sql::Database&, Stamp)>& body,
                        const std::function<void(Stamp)>& afterwards) {
    const FileStatus status = catchFileError([&] {
        const std::lock_guard fileGuard(m_fileMutex);
        ++m_writesBegun;
        requireFile();
        noteFileTime();
        const auto noteOwnWrite = qScopeGuard([&] { m_fileTime = QFileInfo(m_path).lastModified(); });
        const Stamp stamp = newStamp();
        sql::Database database(m_path);
        Transaction transaction(database, Transaction::Writing);
        requireOurs(database);
        format::limitSize(database);
        body(database, stamp);
        writeFileStamp(database, stamp);
        if (m_beforeCommit)
            m_beforeCommit();
        transaction.commit();

        const std::lock_guard guard(m_mutex);
        m_stamp = stamp;
        afterwards(stamp);
        holdFile();
    });
    if (m_observer)
        m_observer(status);
    if (!status)
        return fail(fill(Text::tr("This was not saved. %1"), status.error().message));
    return {};
}

Status FileStore::commit(const ChangeSet& changes) {
    std::map<BattleId, WrittenLog> written;
    return write(
        [&](sql::Database& database, Stamp stamp) {
            writeRecords(database, changes);
            for (const BattleId battle : changes.removedLogs)
                removeLog(database, battle);
            for (const auto& [battle, log] : changes.logs) {
                const StoredLog stored = encodeLog(*log);
                writeLog(database, battle, stored, stamp);
                written[battle] = {stored.setup, log->steps, log->cursor};
            }
        },
        [&](Stamp stamp) {
            for (const BattleId battle : changes.removedLogs) {
                m_logStamps.erase(battle);
                m_written.erase(battle);
            }
            for (auto& [battle, log] : written) {
                m_logStamps[battle] = stamp;
                m_written[battle] = std::move(log);
            }
        });
}

Status FileStore::commitSteps(BattleId battle, const Battle::Steps& steps, std::size_t kept, int cursor) {
    QByteArray setup;
    return write(
        [&](sql::Database& database, Stamp stamp) {
            setup = readSetup(database, battle);
            writeSteps(database, battle, kept, encodeSteps(steps, kept), cursor, stamp);
        },
        [&](Stamp stamp) {
            m_logStamps[battle] = stamp;
            m_written[battle] = {setup, steps, cursor};
        });
}

Result<BattleLog> FileStore::loadLog(BattleId battle) {
    return toResult(catchFileError([&] { return decodeLog(storedLog(battle)); }));
}

StoredLog FileStore::storedLog(BattleId battle) {
    Stamp stamp = 0;
    {
        const std::lock_guard guard(m_mutex);
        if (const auto written = m_written.find(battle); written != m_written.end())
            return {written->second.setup, encodeSteps(written->second.steps, 0), written->second.cursor};
        if (!m_logStamps.contains(battle))
            throw Error{Text::tr("This battle has not begun.")};
        stamp = m_logStamps.at(battle);
    }
    const auto seekIn = [&](const QString& path) {
        return peek(path, m_schema, [&](sql::Database& database) { return readLog(database, battle, stamp); });
    };
    const FileResult<std::optional<StoredLog>> inFile = seekIn(m_path);
    if (inFile && *inFile)
        return **inFile;
    if (const auto held = seekIn(salvageHeldFile()); held && *held)
        return **held;
    for (const Backup& backup : m_backups.list()) {
        if (const auto kept = seekIn(backup.path); kept && *kept)
            return **kept;
    }
    if (!inFile && inFile.error().problem == FileProblem::Damaged)
        throw FileError(inFile.error());
    // A file that is still ours, and lacks the log, is damaged. One that is gone or replaced may yet come back.
    throwFileError(inspect() ? FileProblem::Damaged : FileProblem::Missing,
                   Text::tr("The dice of a battle are no longer in the file, nor in any backup."));
}

QString FileStore::salvageHeldFile() {
    const std::lock_guard guard(m_mutex);
    const QString name = "held.warledger";
    if (m_salvage)
        return m_salvage->filePath(name);
    auto folder = std::make_unique<QTemporaryDir>();
    QFile copy(folder->filePath(name));
    if (!folder->isValid() || !m_held.isOpen() || !m_held.seek(0) || !copy.open(QIODevice::WriteOnly))
        return {};
    for (QByteArray bytes = m_held.read(copyChunk); !bytes.isEmpty(); bytes = m_held.read(copyChunk)) {
        if (copy.write(bytes) != bytes.size() || !copy.flush())
            return {};
    }
    m_salvage = std::move(folder);
    return copy.fileName();
}

FileStatus FileStore::inspect() {
    return catchFileError([&] {
        requireFile();
        sql::Database database(m_path);
        const Transaction transaction(database, Transaction::Reading);
        requireOurs(database);
    });
}

/// Copies the file's bytes under no lock, as SQLite's would hold up a write. False if one began meanwhile.
bool FileStore::tryToCopy(const QString& to) {
    std::unique_lock fileGuard(m_fileMutex);
    orThrow(inspect());
    const quint64 writes = m_writesBegun;
    QFile file(m_path);
    QFile copy(to);
    const auto require = [](bool good, const QFile& culprit) {
        if (!good)
            throwFileError(
                FileProblem::Unwritable,
                fill(Text::tr("The campaign cannot be copied to the temporary folder: %1."), causeOf(culprit)));
    };
    require(file.open(QIODevice::ReadOnly), file);
    require(copy.open(QIODevice::WriteOnly), copy);
    {
        // Closing a file drops every POSIX lock that the process has on it, so that must not happen during a write.
        fileGuard.unlock();
        const auto relock = qScopeGuard([&] { fileGuard.lock(); });
        for (QByteArray bytes; m_writesBegun == writes && !(bytes = file.read(copyChunk)).isEmpty();) {
            require(copy.write(bytes) == bytes.size() && copy.flush(), copy);
            if (m_copyObserver)
                m_copyObserver();
        }
    }
    require(file.error() == QFile::NoError, file);
    orThrow(inspect());
    return m_writesBegun == writes;
}

FileStatus FileStore::backUpAside() {
    return catchFileError([&] {
        checkPendingBackups();
        if (m_isExamined && m_isAudited && isBackedUp())
            return;
        const QTemporaryDir folder;
        if (!folder.isValid())
            throwFileError(FileProblem::Unwritable, Text::tr("The temporary folder cannot be written."));
        const QString snapshot = folder.filePath("snapshot.warledger");
        while (!tryToCopy(snapshot)) {
        }
        if (!m_isExamined.exchange(true)) {
            const FileStatus examined = peek(snapshot, m_schema, format::requireIntact);
            if (!examined && examined.error().problem == FileProblem::Damaged) {
                const std::lock_guard guard(m_mutex);
                m_pageDamage = examined.error();
            }
            orThrow(examined);
        }
        // An edit by hand leaves the stamp as it was, whether it does damage or mends it.
        if (isBackedUp()) {
            const bool isSound = examine(snapshot) == BackupState::Sound;
            const std::vector<Backup> backups = m_backups.list();
            if (!isSound || (!backups.empty() && backups.front().state != BackupState::Damaged))
                return;
        }
        const FileResult<Backup> backup = m_backups.add(BackupReason::Automatic, [&](const QString& to) {
            writeVerifiedCopy([&](const QString& copy) { sql::Database(snapshot).copyInto(copy); }, to);
            return examine(to);
        });
        if (!backup) // the GM must hear of damage all the more
            examine(snapshot);
        orThrow(backup);
    });
}

/// Looks for damage in a copy of the file as it is now, and keeps what it finds.
BackupState FileStore::examine(const QString& copy) {
    m_isAudited = true;
    Damage found = findDamage(copy, m_backups);
    findSpares(found, copy, m_backups);
    const std::lock_guard guard(m_mutex);
    m_damage = std::move(found);
    return m_damage.state();
}

Damage FileStore::damage() const {
    const std::lock_guard guard(m_mutex);
    return m_damage;
}

bool FileStore::checkPendingBackups() {
    const bool foundDamage = m_backups.checkPending([&](const QString& path) {
        return catchFileError([&] { return findDamage(path, m_backups).state(); }).value_or(BackupState::Unchecked);
    });
    if (foundDamage)
        m_isAudited = false;
    return foundDamage;
}

void FileStore::noteFileTime() {
    const QDateTime time = QFileInfo(m_path).lastModified();
    if (std::exchange(m_fileTime, time) == time)
        return;
    m_hasOutsideChange = true;
    m_isExamined = false;
    m_isAudited = false;
}

bool FileStore::takeOutsideChange() {
    noteFileTime();
    return std::exchange(m_hasOutsideChange, false);
}

FileResult<Backup> FileStore::backUp(BackupReason reason) {
    const auto copy = [&](const QString& to) {
        const std::lock_guard fileGuard(m_fileMutex);
        orThrow(inspect());
        sql::Database(m_path).copyInto(to);
    };
    return m_backups.add(reason, [&](const QString& to) {
        writeVerifiedCopy(copy, to);
        return reason == BackupReason::Correction ? BackupState::Unchecked : examine(to);
    });
}

bool FileStore::isBackedUp() const {
    const std::vector<Backup> backups = m_backups.list();
    return !backups.empty() && peek(backups.front().path, m_schema, readFileStamp) == stamp();
}

} // namespace warledger
