#include "core/storage/NewFile.h"

#include "core/base/Files.h"
#include "core/base/PartFiles.h"
#include "core/base/Text.h"
#include "core/storage/FileProblem.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QScopeGuard>

namespace warledger {
namespace {

void requireVacant(const QString& path) {
    if (const QFileInfo info(path); info.exists() || info.isSymLink())
        throwFileError(FileProblem::Exists, Text::tr("A file of this name already exists. Choose another name."));
}

} // namespace

void makeNewFile(const QString& path, const std::function<void(const QString&)>& write) {
    requireVacant(path);
    const QDir folder = QFileInfo(path).absoluteDir();
    if (!folder.exists())
        throwFileError(FileProblem::Missing, Text::tr("There is no such folder."));

    // QTemporaryFile would leave the campaign readable by its owner alone.
    PartFiles parts(folder);
    const QString temporary = parts.next();
    QFile file(temporary);
    if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly))
        throwFileError(FileProblem::Unwritable, fill(Text::tr("The file cannot be written: %1."), causeOf(file)));
    file.close();
    const auto tidy = qScopeGuard([&] {
        QFile::remove(temporary);
        QFile::remove(temporary + "-journal");
    });
    write(temporary);

    requireVacant(path);
    // SQLite would play the journal of a deleted namesake into the new file.
    QFile::remove(path + "-journal");
    QFile::remove(path + "-wal");
    if (const Status renamed = renameFile(temporary, path); !renamed)
        throwFileError(FileProblem::Unwritable, renamed.error().message);
}

} // namespace warledger
