#include "core/base/PartFiles.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace warledger {

PartFiles::PartFiles(const QDir& folder)
    : m_stem(folder.filePath(".warledger-" + QString::number(QRandomGenerator::system()->generate64(), 36))),
      m_lock(m_stem + ".lock") {
    removeAbandonedParts(folder);
    // Where the lock cannot be written, neither can the file, and that failure is reported with its cause.
    m_lock.tryLock(0);
}

QString PartFiles::next() {
    return m_stem + '-' + QString::number(++m_count) + ".part";
}

void removeAbandonedParts(const QDir& folder) {
    // SQLite adds endings of its own after ".part".
    static const QRegularExpression ours(R"(^(\.warledger-[0-9a-z]+)(?:-\d+)?\.(?:lock|(part.*))$)");
    for (const QString& name : folder.entryList({".warledger-*"}, QDir::Files | QDir::Hidden)) {
        const QRegularExpressionMatch match = ours.match(name);
        if (!match.hasMatch())
            continue;
        // The system refuses to remove a lock file that a running program holds, however old it is.
        QLockFile lock(folder.filePath(match.captured(1) + ".lock"));
        if (lock.tryLock(0) && match.hasCaptured(2))
            QFile::remove(folder.filePath(name));
    }
}

} // namespace warledger
