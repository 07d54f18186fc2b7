#include "core/storage/Backups.h"

#include "core/base/Cut.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/platform/FileSystem.h"
#include "core/storage/NewFile.h"

#include <QCryptographicHash>
#include <QDir>
#include <QScopeGuard>

#include <algorithm>
#include <array>
#include <limits>
#include <set>

namespace warledger {
namespace {

constexpr qsizetype hashLength = 12;

QDir backupRoot() {
    return {localDataFolder() + "/backups"};
}

constexpr const char* damagedEnding = "-damaged";

/// "20260314T193000.250Z-automatic.warledger", or "...-automatic-damaged.warledger"
QString fileNameOf(const QDateTime& time, BackupReason reason, BackupState state) {
    return time.toUTC().toString(Qt::ISODateWithMs).remove('-').remove(':') + '-' + enumKey(reason) +
           (state == BackupState::Damaged ? damagedEnding : "") + ".warledger";
}

/// An empty file of this name marks a backup as unchecked, so that one that proves sound need not be renamed.
QString uncheckedMarkOf(const QString& path) {
    return path + ".unchecked";
}

std::optional<Backup> backupAt(const QFileInfo& file) {
    const QString name = file.completeBaseName();
    const QDateTime time = QDateTime::fromString(name.section('-', 0, 0), "yyyyMMdd'T'HHmmss.zzzt");
    const std::optional<BackupReason> reason = enumFromKey<BackupReason>(name.section('-', 1, 1));
    const bool isDamaged = name.endsWith(damagedEnding);
    if (!time.isValid() || !reason || name.count('-') != (isDamaged ? 2 : 1))
        return std::nullopt;
    return Backup{file.filePath(), time, *reason, file.size(),
                  isDamaged                                         ? BackupState::Damaged
                  : QFile::exists(uncheckedMarkOf(file.filePath())) ? BackupState::Unchecked
                                                                    : BackupState::Sound};
}

/// Is asked about backups from the newest to the oldest, and says which of them to keep.
class Thinning {
public:
    bool keeps(const Backup& backup) {
        constexpr int latest = 10;
        // Periods are counted, not dated, so a campaign that rests for a year loses none by resting.
        constexpr std::array<std::size_t, 4> periodsKept{14, 8, 12, std::numeric_limits<std::size_t>::max()};
        bool isKept =
            ++m_seen <= latest || backup.reason == BackupReason::Migration || backup.reason == BackupReason::Rescue;
        if (backup.reason == BackupReason::Correction && ++m_corrections <= latest)
            isKept = true;
        const QDate date = backup.time.toLocalTime().date();
        const std::array<qint64, 4> periods{date.toJulianDay(), date.toJulianDay() / 7, date.year() * 12 + date.month(),
                                            date.year()};
        for (std::size_t kind = 0; kind < periods.size(); ++kind) {
            if (m_periods[kind].size() < periodsKept[kind] && m_periods[kind].insert(periods[kind]).second)
                isKept = true;
        }
        return isKept;
    }

private:
    std::array<std::set<qint64>, 4> m_periods;
    int m_seen = 0;
    int m_corrections = 0;
};

} // namespace

QString canonicalPath(const QString& path) {
    const QFileInfo info(path);
    if (info.exists())
        return info.canonicalFilePath();
    const QString folder = info.absoluteDir().canonicalPath();
    return folder.isEmpty() ? info.absoluteFilePath() : QDir(folder).filePath(info.fileName());
}

Backups Backups::of(const QString& campaignPath) {
    const QString path = canonicalPath(campaignPath);
    const QByteArray hash = QCryptographicHash::hash(pathIdentity(path).toUtf8(), QCryptographicHash::Sha256).toHex();
    const QString ending = '-' + QString::fromLatin1(hash.left(hashLength));
    // Only the hash says whose a folder is. The name before it is for people.
    const QStringList found = backupRoot().entryList({'*' + ending}, QDir::Dirs | QDir::Hidden);
    return Backups(backupRoot().filePath(found.value(0, cutTo(QFileInfo(path).completeBaseName(), 50) + ending)));
}

std::vector<Backups> Backups::all() {
    std::vector<Backups> found;
    for (const QFileInfo& folder :
         backupRoot().entryInfoList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Time)) {
        if (Backups backups(folder.filePath()); !backups.list().empty())
            found.push_back(std::move(backups));
    }
    return found;
}

QString Backups::name() const {
    return QFileInfo(m_folder).fileName().section('-', 0, -2);
}

std::vector<Backup> Backups::list() const {
    std::vector<Backup> backups;
    for (const QFileInfo& file :
         QDir(m_folder).entryInfoList({"*.warledger"}, QDir::Files, QDir::Name | QDir::Reversed)) {
        if (const std::optional<Backup> backup = backupAt(file))
            backups.push_back(*backup);
    }
    return backups;
}

FileResult<Backup> Backups::add(BackupReason reason, const std::function<BackupState(const QString&)>& write) const {
    return catchFileError([&] {
        const QDir folder(m_folder);
        if (!folder.mkpath("."))
            throwFileError(FileProblem::Unwritable,
                           fill(Text::tr("The folder %1 cannot be made."), QDir::toNativeSeparators(m_folder)));
        // The newest must sort first even if the clock has been put back, or thinning would take it.
        QDateTime time = QDateTime::currentDateTimeUtc();
        if (const std::vector<Backup> earlier = list(); !earlier.empty())
            time = std::max(time, earlier.front().time.addMSecs(1));
        const auto pathFor = [&](BackupState state) { return folder.filePath(fileNameOf(time, reason, state)); };
        BackupState state = BackupState::Unchecked;
        // The mark comes first and goes last, so that a kill never leaves a backup that only seems sound.
        const QString mark = uncheckedMarkOf(pathFor(state));
        auto unmark = qScopeGuard([&] { QFile::remove(mark); });
        makeNewFile(pathFor(state), [&](const QString& temporary) {
            state = write(temporary);
            if (QFile file(mark); state != BackupState::Sound && !file.open(QIODevice::WriteOnly))
                throwFileError(FileProblem::Unwritable,
                               fill(Text::tr("The file cannot be written: %1."), causeOf(file)));
        });
        if (state == BackupState::Damaged && !renameFile(pathFor(BackupState::Unchecked), pathFor(state)))
            state = BackupState::Unchecked;
        if (state == BackupState::Unchecked)
            unmark.dismiss();
        thin();
        return Backup{pathFor(state), time, reason, QFileInfo(pathFor(state)).size(), state};
    });
}

bool Backups::checkPending(const std::function<BackupState(const QString&)>& check) const {
    bool foundDamage = false;
    for (const Backup& backup : list()) {
        if (backup.state != BackupState::Unchecked)
            continue;
        const BackupState state = check(backup.path);
        foundDamage = foundDamage || state == BackupState::Damaged;
        if (state == BackupState::Sound ||
            (state == BackupState::Damaged &&
             renameFile(backup.path, QDir(m_folder).filePath(fileNameOf(backup.time, backup.reason, state)))))
            QFile::remove(uncheckedMarkOf(backup.path));
        thin();
    }
    return foundDamage;
}

void Backups::thin() const {
    for (const Backup& surplus : surplusBackups(list()))
        QFile::remove(surplus.path);
}

std::vector<Backup> surplusBackups(const std::vector<Backup>& backups) {
    Thinning ofSound;
    Thinning ofAll;
    std::vector<Backup> surplus;
    for (const Backup& backup : backups) {
        if (backup.state == BackupState::Unchecked)
            continue;
        const bool isKeptAmongAll = ofAll.keeps(backup);
        if (!(backup.state == BackupState::Sound ? ofSound.keeps(backup) : isKeptAmongAll))
            surplus.push_back(backup);
    }
    return surplus;
}

} // namespace warledger
