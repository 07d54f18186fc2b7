#include "core/base/Files.h"

#include "core/base/Cut.h"
#include "core/base/FileBatch.h"
#include "core/base/Text.h"
#include "core/base/platform/FileSystem.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QThread>

#include <filesystem>

namespace warledger {

QString causeOf(const QIODevice& file) {
    const QString cause = file.errorString().trimmed();
    return cause.endsWith('.') ? cause.chopped(1) : cause;
}

QString fileNameFor(const QString& title, const QString& suffix) {
    constexpr int longest = 60;
    static const QRegularExpression refused(R"([<>:"/\\|?*\x00-\x1f])");
    static const QRegularExpression ends(R"(^[. ]+|[. ]+$)");
    static const QRegularExpression device(R"(^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    QString name = cutTo(QString(title).replace(refused, " ").simplified(), longest);
    name.remove(ends).replace(device, "\\1_");
    return (name.isEmpty() ? Text::tr("Untitled") : name) + '.' + suffix;
}

Result<QByteArray> readFile(const QString& path, qint64 maxBytes) {
    if (QFileInfo(path).isDir())
        return fail(Text::tr("This is a folder, not a file."));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(fill(Text::tr("The file cannot be read: %1."), causeOf(file)));
    // A pipe has no size to ask for, so the limit is also kept while reading.
    constexpr qint64 chunk = 1 << 20;
    QByteArray bytes;
    while (file.size() <= maxBytes && bytes.size() <= maxBytes) {
        const QByteArray more = file.read(chunk);
        if (file.error() != QFile::NoError)
            return fail(fill(Text::tr("The file cannot be read: %1."), causeOf(file)));
        if (more.isEmpty())
            return bytes;
        bytes += more;
    }
    return fail(fill(Text::tr("The file is larger than the limit of %1 MB."), maxBytes / 1'000'000));
}

Status mayReplace(const QString& path, const QByteArray& bytes) {
    const QFileInfo info(path);
    if (!info.exists())
        return {};
    if (!info.isFile())
        return fail(info.isDir() ? Text::tr("This is a folder, not a file.")
                                 : Text::tr("This is a device or a pipe, not a file."));
    if (!info.isWritable())
        return fail(Text::tr("The file cannot be written: it is read-only."));
    if (isKeptByAnotherProgram(path))
        return fail(Text::tr("The file is open in another program. Close it there, or choose another name."));
    // One slip in a file name must not turn a campaign, or a backup, into a report.
    const QByteArray database = "SQLite format 3";
    QFile old(path);
    if (old.open(QIODevice::ReadOnly) && old.read(database.size()) == database && !bytes.startsWith(database))
        return fail(Text::tr("This file is a campaign or another database, and will not be replaced."));
    return {};
}

Status writeFile(const QString& path, const QByteArray& bytes) {
    FileBatch batch;
    WL_TRY(batch.add(path, bytes));
    return batch.commit();
}

Status renameFile(const QString& from, const QString& to) {
    constexpr int longestPause = 1'600; // milliseconds
    for (int pause = 25;; pause *= 2) {
        std::error_code error; // QFile::rename() does not replace
        std::filesystem::rename(QFileInfo(from).filesystemFilePath(), QFileInfo(to).filesystemFilePath(), error);
        if (!error)
            return {};
        if (pause > longestPause || (error != std::errc::permission_denied &&
                                     error != std::errc::device_or_resource_busy && openFilesCanBeReplaced))
            return fail(
                fill(Text::tr("The file cannot be written: %1."), QString::fromLocal8Bit(error.message().c_str())));
        QThread::msleep(pause);
    }
}

} // namespace warledger
