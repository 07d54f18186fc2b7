#pragma once

#include "core/campaign/Store.h"
#include "core/storage/Damage.h"
#include "core/storage/Format.h"
#include "core/storage/Logs.h"

#include <QFile>
#include <QLockFile>
#include <QTemporaryDir>

#include <atomic>
#include <mutex>

namespace warledger {

/// Takes the lock that allows writing to a campaign file. Throws if a running program holds it.
std::unique_ptr<QLockFile> lockCampaign(const QString& path);

/// A Document's store in a campaign file. Writes come from the Document's thread; the rest may come from any.
///
/// Every transaction has a connection of its own, and starts by comparing the file's stamp with the last one written.
/// So it always deals with the file that is at the path now, and never writes over work that it has not seen.
class FileStore : public Store {
public:
    /// What was found when the file was read.
    struct Known {
        format::Schema schema;
        Stamp stamp = 0;
        LogStamps logs;
        bool isExamined = false; ///< every page has been checked
    };
    FileStore(QString path, std::unique_ptr<QLockFile> lock, Known known);

    Status commit(const ChangeSet& changes) override;
    Status commitSteps(BattleId battle, const Battle::Steps& steps, std::size_t kept, int cursor) override;
    Result<BattleLog> loadLog(BattleId battle) override;

    /// `observer` is called after each write, with its success or failure.
    void observeWrites(std::function<void(const FileStatus&)> observer) { m_observer = std::move(observer); }
    /// `hook` runs inside each write, just before the commit. If it throws, nothing is written.
    void setBeforeCommitHook(std::function<void()> hook) { m_beforeCommit = std::move(hook); }
    /// `observer` is called on the thread of backUpAside(), after each piece that it copies.
    void observeCopying(std::function<void()> observer) { m_copyObserver = std::move(observer); }
    /// Fails if the file is gone, or no longer holds what this store last wrote.
    FileStatus inspect();
    /// The log as it was last written. If the file no longer has it, it is sought in the one that was at the path
    /// before, and in the backups. Throws.
    StoredLog storedLog(BattleId battle);
    /// Gives up the lock, for a store that is about to be replaced.
    void unlock() { m_lock->unlock(); }

    /// Makes a backup on the Document's thread. One before a Correction is left unchecked, so that the edit need not
    /// wait.
    FileResult<Backup> backUp(BackupReason reason);
    /// Makes an automatic backup unless the newest is up to date. It is called on a background thread, and never blocks
    /// a write. The first time, and after another program has touched the file, it looks for damage even if no backup
    /// is needed. If SQLite's own pages are damaged, the store refuses all further writes.
    FileStatus backUpAside();
    /// Checks the unchecked backups, and returns true if one of them is damaged. Any thread may call it.
    bool checkPendingBackups();
    /// Whether the newest backup has the last write.
    bool isBackedUp() const;
    /// Whether another program has written to the file since this was last asked.
    bool takeOutsideChange();
    /// The damage that the latest check of the file, or of a new backup of it, found.
    Damage damage() const;
    Stamp stamp() const { return m_stamp; }

private:
    /// A log that has been written since the file was opened, and so may be in no backup.
    struct WrittenLog {
        QByteArray setup;
        Battle::Steps steps;
        int cursor = 1;
    };

    void requireFile();
    void requireOurs(sql::Database& database);
    Status write(const std::function<void(sql::Database&, Stamp)>& body, const std::function<void(Stamp)>& afterwards);
    void holdFile();
    BackupState examine(const QString& copy);
    void noteFileTime();
    bool tryToCopy(const QString& to);
    QString salvageHeldFile();

    const QString m_path;
    const std::unique_ptr<QLockFile> m_lock;
    const format::Schema m_schema;
    const Backups m_backups;
    std::function<void(const FileStatus&)> m_observer;
    std::function<void()> m_beforeCommit;
    std::function<void()> m_copyObserver;

    std::mutex m_fileMutex; ///< held throughout a write, and by another thread only for a glance at the file
    std::atomic<quint64> m_writesBegun = 0;
    std::atomic<Stamp> m_stamp;
    std::atomic<bool> m_isExamined;        ///< every page has been checked
    std::atomic<bool> m_isAudited = false; ///< findDamage() has seen the file since another program last could write
    QDateTime m_fileTime;                  ///< of the last change to the file that is known
    bool m_hasOutsideChange = false;

    mutable std::mutex m_mutex; ///< guards the rest
    std::optional<FileError> m_pageDamage;
    Damage m_damage;
    LogStamps m_logStamps;
    std::map<BattleId, WrittenLog> m_written;
    QFile m_held; ///< kept open, so that the contents outlive the file's name
    std::unique_ptr<QTemporaryDir> m_salvage;
};

/// Copies a campaign into an empty file, and verifies that copy. Throws.
void writeVerifiedCopy(const std::function<void(const QString&)>& copy, const QString& to);

} // namespace warledger
