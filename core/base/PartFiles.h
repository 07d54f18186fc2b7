#pragma once

#include <QDir>
#include <QLockFile>

namespace warledger {

/// Temporary names in a folder, for files that get their real names once they are whole. While it lives it holds a lock
/// file there, by which other programs tell these files from those that a killed program left.
class PartFiles {
public:
    /// It first calls removeAbandonedParts().
    explicit PartFiles(const QDir& folder);

    /// A path that it has not given before.
    QString next();

private:
    QString m_stem;
    QLockFile m_lock;
    int m_count = 0;
};

/// Removes the temporary files in this folder that no running program is writing.
void removeAbandonedParts(const QDir& folder);

} // namespace warledger
