#include "core/base/FileBatch.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/platform/FileSystem.h"

#include <QDir>
#include <QScopeGuard>

namespace warledger {
namespace {

Status writeNewFile(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    bool isSound = file.open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered);
    // A write that runs out of room is only cut short. The next one fails, and says why.
    for (qint64 done = 0; isSound && done < bytes.size();) {
        const qint64 written = file.write(bytes.constData() + done, bytes.size() - done);
        isSound = written > 0;
        done += written;
    }
    if (!isSound || !flushToDisk(file))
        return fail(fill(Text::tr("The file cannot be written: %1."),
                         isSound ? Text::tr("the disk did not take it") : causeOf(file)));
    return {};
}

} // namespace

FileBatch::~FileBatch() {
    for (const Staged& file : m_files)
        QFile::remove(file.temporary);
    m_parts.clear();
    for (const QString& folder : std::as_const(m_folders))
        QDir().rmdir(folder);
}

Status FileBatch::add(const QString& path, const QByteArray& bytes) {
    WL_TRY(mayReplace(path, bytes));
    const QFileInfo named(path);
    const QFileInfo target(named.isSymLink() ? named.symLinkTarget() : named.absoluteFilePath());
    const QString temporary = m_parts.try_emplace(target.path(), target.dir()).first->second.next();
    m_files.push_back({temporary, target.filePath()});
    auto forget = qScopeGuard([&] {
        QFile::remove(temporary);
        m_files.pop_back();
    });
    WL_TRY(writeNewFile(temporary, bytes));
    if (target.exists())
        QFile::setPermissions(temporary, target.permissions());
    // A name that the file system will not take must be refused now, and not halfway through commit().
    else if (!renameFile(temporary, target.filePath()) || !renameFile(target.filePath(), temporary))
        return fail(Text::tr("The file cannot be written under that name."));
    forget.dismiss();
    m_stale.removeAll(path);
    return {};
}

Status FileBatch::addFolder(const QString& path) {
    if (QFileInfo(path).isDir())
        return {};
    if (!QDir().mkdir(path))
        return fail(fill(Text::tr("The folder “%1” cannot be made."), QFileInfo(path).fileName()));
    m_folders.prepend(path);
    return {};
}

Status FileBatch::commit() {
    for (; !m_files.empty(); m_files.pop_back())
        WL_TRY(renameFile(m_files.back().temporary, m_files.back().path));
    for (const QString& path : std::exchange(m_stale, {}))
        QFile::remove(path);
    m_parts.clear();
    m_folders.clear();
    return {};
}

} // namespace warledger
