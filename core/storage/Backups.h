#pragma once

#include "core/base/Reflection.h"
#include "core/storage/FileProblem.h"

#include <QDateTime>

#include <functional>
#include <vector>

namespace warledger {

// A Rescue is written from the open campaign, when its file is gone or replaced.
WL_ENUM(BackupReason, Automatic, Requested, Correction, Migration, Rescue);

enum class BackupState : quint8 {
    Sound,    ///< `warledger-cli check` would pass it
    Damaged,  ///< it is a true copy of a campaign that has an error
    Unchecked ///< it is a true copy, and checkPending() has yet to find out the rest
};

/// A whole campaign file, as it was at some time.
struct Backup {
    QString path;
    QDateTime time;
    BackupReason reason = BackupReason::Automatic;
    qint64 bytes = 0;
    BackupState state = BackupState::Sound;
};

/// The backups of one campaign file. They are kept in the user's data folder, so that they outlive the campaign's
/// own folder, and are found by the campaign's path, so that nothing need be read from a damaged file.
class Backups {
public:
    static Backups of(const QString& campaignPath);
    /// Those of every campaign that has any, the one most lately backed up first.
    static std::vector<Backups> all();

    const QString& folder() const { return m_folder; }
    /// The campaign file's name, without its folder or suffix.
    QString name() const;
    /// Newest first.
    std::vector<Backup> list() const;

    /// Makes a backup, and removes the older ones that are now surplus. `write` must fill the temporary file at `path`
    /// and return its state; only then does the file get its real name.
    FileResult<Backup> add(BackupReason reason, const std::function<BackupState(const QString& path)>& write) const;
    /// Calls `check` on each unchecked backup, records the answer, and removes surplus backups. Returns true if any was
    /// damaged.
    bool checkPending(const std::function<BackupState(const QString& path)>& check) const;

private:
    explicit Backups(QString folder) : m_folder(std::move(folder)) {}
    void thin() const;

    QString m_folder;
};

/// Returns the backups that may be deleted, from a list that is newest first. It keeps the last 10, the last 10 made
/// before a correction, all rescues and migrations, and the last of each of 14 days, 8 weeks, 12 months and all years
/// that have any. A damaged backup never displaces a sound one, and an unchecked one is always kept.
std::vector<Backup> surplusBackups(const std::vector<Backup>& backups);

/// Returns the absolute path with links followed, so that one file always has one name. The file need not exist.
QString canonicalPath(const QString& path);

} // namespace warledger
