#pragma once

#include "core/base/PartFiles.h"
#include "core/base/Result.h"

#include <QStringList>

#include <map>
#include <vector>

namespace warledger {

/// Files that are replaced together or not at all. Each is written in full under another name beside its place, and
/// commit() only renames them. Whatever is not committed is cleared away.
class FileBatch {
public:
    FileBatch() = default;
    ~FileBatch();
    Q_DISABLE_COPY_MOVE(FileBatch)

    /// It refuses what mayReplace() does. Messages do not repeat the path.
    Status add(const QString& path, const QByteArray& bytes);
    /// Makes a folder for files that are yet to be added, if it is not there.
    Status addFolder(const QString& path);
    /// A file to delete on commit(), unless one of that name is added.
    void remove(const QString& path) { m_stale << path; }
    Status commit();

private:
    struct Staged {
        QString temporary;
        QString path;
    };
    std::vector<Staged> m_files;
    std::map<QString, PartFiles> m_parts; ///< by folder
    QStringList m_folders;
    QStringList m_stale;
};

} // namespace warledger
