#include "core/storage/Backups.h"

#include "core/base/Cut.h"
#include "core/base/Text.h"
#include "core/base/platform/FileSystem.h"
#include "core/storage/NewFile.h"

#include <QCryptographicHash>
#include <QDir>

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

/// "20260314T193000.250Z-automatic.warledger"
QString fileNameOf(const QDateTime& time, BackupReason reason) {
    return time.toUTC().toString(Qt::ISODateWithMs).remove('-').remove(':') + '-' + enumKey(reason) + ".warledger";
}

std::optional<Backup> backupAt(const QFileInfo& file) {
    const QString name = file.completeBaseName();
    const QDateTime time = QDateTime::fromString(name.section('-', 0, 0), "yyyyMMdd'T'HHmmss.zzzt");
    const std::optional<BackupReason> reason = enumFromKey<BackupReason>(name.section('-', 1));
    if (!time.isValid() || !reason)
        return std::nullopt;
    return Backup{file.filePath(), time, *reason, file.size()};
}

/// A crash in the middle of a backup leaves its temporary file.
void removeLeftovers(const QDir& folder) {
    for (const QFileInfo& file : folder.entryInfoList({".warledger-*.part*"}, QDir::Files | QDir::Hidden)) {
        if (file.lastModified().secsTo(QDateTime::currentDateTimeUtc()) > 3600)
            QFile::remove(file.filePath());
    }
}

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

FileResult<Backup> Backups::add(BackupReason reason, const std::function<void(const QString&)>& write) const {
    return catchFileError([&] {
        const QDir folder(m_folder);
        if (!folder.mkpath("."))
            throwFileError(FileProblem::Unwritable,
                           fill(Text::tr("The folder %1 cannot be made."), QDir::toNativeSeparators(m_folder)));
        // The newest must sort first even if the clock has been put back, or thinning would take it.
        QDateTime time = QDateTime::currentDateTimeUtc();
        if (const std::vector<Backup> earlier = list(); !earlier.empty())
            time = std::max(time, earlier.front().time.addMSecs(1));
        const QString path = folder.filePath(fileNameOf(time, reason));
        makeNewFile(path, write);

        for (const Backup& surplus : surplusBackups(list()))
            QFile::remove(surplus.path);
        removeLeftovers(folder);
        return Backup{path, time, reason, QFileInfo(path).size()};
    });
}

std::vector<Backup> surplusBackups(const std::vector<Backup>& backups) {
    constexpr int latest = 10;
    // Periods are counted, not dated, so a campaign that rests for a year loses none by resting.
    constexpr std::array<std::size_t, 4> periodsKept{14, 8, 12, std::numeric_limits<std::size_t>::max()};
    std::array<std::set<qint64>, 4> periodsSeen;
    int seen = 0;
    int corrections = 0;

    std::vector<Backup> surplus;
    for (const Backup& backup : backups) {
        bool isKept =
            ++seen <= latest || backup.reason == BackupReason::Migration || backup.reason == BackupReason::Rescue;
        if (backup.reason == BackupReason::Correction && ++corrections <= latest)
            isKept = true;
        const QDate date = backup.time.toLocalTime().date();
        const std::array<qint64, 4> periods{date.toJulianDay(), date.toJulianDay() / 7, date.year() * 12 + date.month(),
                                            date.year()};
        for (std::size_t kind = 0; kind < periods.size(); ++kind) {
            if (periodsSeen[kind].size() < periodsKept[kind] && periodsSeen[kind].insert(periods[kind]).second)
                isKept = true;
        }
        if (!isKept)
            surplus.push_back(backup);
    }
    return surplus;
}

} // namespace warledger
