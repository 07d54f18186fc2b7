#include "core/base/FileBatch.h"

#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QDir>

#include <filesystem>

namespace warledger {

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
    WL_TRY(writeFile(temporary, bytes));
    m_files.push_back({temporary, target.filePath()});
    if (target.exists())
        QFile::setPermissions(temporary, target.permissions());
    // A name that the file system will not take must be refused now, and not halfway through commit().
    else if (!QFile::rename(temporary, target.filePath()) || !QFile::rename(target.filePath(), temporary))
        return fail(Text::tr("The file cannot be written under that name."));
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
    for (; !m_files.empty(); m_files.pop_back()) {
        std::error_code error; // QFile::rename() does not replace
        std::filesystem::rename(QFileInfo(m_files.back().temporary).filesystemFilePath(),
                                QFileInfo(m_files.back().path).filesystemFilePath(), error);
        if (error)
            return fail(
                fill(Text::tr("The file cannot be written: %1."), QString::fromLocal8Bit(error.message().c_str())));
    }
    for (const QString& path : std::exchange(m_stale, {}))
        QFile::remove(path);
    m_parts.clear();
    m_folders.clear();
    return {};
}

} // namespace warledger
