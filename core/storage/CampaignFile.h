#pragma once

#include "core/campaign/Document.h"
#include "core/storage/Damage.h"

#include <QFuture>
#include <QTimer>

namespace warledger {

class FileStore;
struct LoadedCampaign;
namespace sql {
class Database;
}

enum class Access : quint8 {
    Write, ///< for one window or command at a time
    Read   ///< a snapshot, even of a campaign that is open elsewhere; every change is refused
};

/// A campaign file that is open, with its Document. While it is open for writing it holds the file's lock, watches for
/// the file being replaced, and backs it up: on opening, every ten minutes and on closing, if it has changed.
class CampaignFile : public QObject {
    Q_OBJECT

public:
    using Opened = FileResult<std::unique_ptr<CampaignFile>>;

    /// Writes a new campaign file, and opens it for writing.
    static Opened create(const QString& path, const Campaign& campaign = {});
    /// A file that is refused is left as it was. One in an older format is backed up and migrated if it is for writing.
    static Opened open(const QString& path, Access access = Access::Write);
    /// Opens the file with the given migrations in place of format::migrations().
    static Opened open(const QString& path, Access access,
                       const std::vector<std::function<void(sql::Database&)>>& migrations);
    /// open() for writing, with the file read on another thread, so that a window can be built meanwhile. The
    /// function that it returns waits for the file, and is to be called once. The first backUpInBackground() is left
    /// to the caller, for when that window has been painted.
    static std::function<Opened()> beginOpening(const QString& path);
    ~CampaignFile() override;

    Document& document() const { return *m_document; }
    /// Absolute, with links followed.
    const QString& path() const { return m_path; }
    /// Whether this opening brought the file up from an older format.
    bool wasUpgraded() const { return m_wasUpgraded; }

    /// Why the last write failed or the next one will. It clears when that is no longer so.
    const std::optional<FileError>& problem() const { return m_problem; }
    /// What `check` would find wrong. It is looked for with each backup, on opening, and when another program has
    /// written to the file. A damaged campaign can still be changed.
    Damage damage() const;
    /// Replaces each damaged log with the copy that damage() found in a backup, as one correction.
    Status repair();
    /// Looks whether the file is still there and still this campaign. A timer does so too.
    void inspect();
    /// Writes the campaign as the Document has it into a new file, and carries on there with the history of undo.
    /// It works when the old file is full, gone or replaced.
    FileStatus carryOnIn(const QString& path);

    /// Makes and verifies a backup now. If the file is gone or replaced, the backup is a Rescue, written from memory.
    FileResult<Backup> backUp(BackupReason reason = BackupReason::Requested);
    /// Starts an automatic backup on another thread, unless the newest one is up to date. Edits do not wait for it.
    void backUpInBackground();
    /// Waits for the background backup, and makes another if the campaign has changed since. The destructor does so
    /// too, but cannot return a failure.
    FileStatus finishBackups();

    /// `hook` runs inside each write, just before the commit. If it throws, nothing is written.
    void setBeforeCommitHook(std::function<void()> hook);

signals:
    void problemChanged();
    /// Emitted when carryOnIn() has moved the campaign to a new file.
    void pathChanged();
    /// An automatic backup has been made or found up to date, or, with a message, has failed. damage() is then
    /// up to date.
    void backupFinished(const QString& failure);

private:
    CampaignFile(QString path, const Campaign& campaign, std::unique_ptr<Store> store);
    static Opened finishOpening(FileResult<LoadedCampaign> loaded);
    enum class Chore : quint8 { None, CheckBackups, BackUp }; ///< each includes those before it
    void startInBackground(Chore chore);
    void adopt(FileStore& store);
    void setProblem(std::optional<FileError> problem);
    void writeOpenCampaign(const QString& emptyFile, qint64 stamp) const;

    QString m_path;
    bool m_wasUpgraded = false;
    std::unique_ptr<Document> m_document;
    FileStore* m_store = nullptr; ///< the Document's; null when only reading
    std::optional<FileError> m_problem;
    QFuture<void> m_backup;
    bool m_isBusy = false;           ///< in the background
    Chore m_nextChore = Chore::None; ///< asked for meanwhile
    QTimer m_backupTimer;
    QTimer m_watchTimer;
};

/// Writes a campaign, with its attached logs, as a new file. That appears whole or not at all, and never overwrites.
FileStatus writeCampaign(const QString& path, const Campaign& campaign);
/// Whether opening it for writing would update its format. False for what cannot be opened at all.
bool isOfOlderFormat(const QString& path);
/// Copies a campaign, even one that is open elsewhere, or a backup, into a new file, and verifies the copy.
FileStatus copyCampaign(const QString& from, const QString& to);

} // namespace warledger
