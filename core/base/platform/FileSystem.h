#pragma once

#include <QString>

class QFile;

namespace warledger {

/// Whether a file can be deleted, renamed or replaced while a program has it open.
#ifdef Q_OS_WIN
constexpr bool openFilesCanBeReplaced = false;
#else
constexpr bool openFilesCanBeReplaced = true;
#endif

/// Whether the file cannot be replaced now because it is open, as a PDF is in its viewer. Only ever so on Windows.
bool isKeptByAnotherProgram(const QString& path);

/// Returns once what was written to the open file is on the disk. False if it did not get there.
bool flushToDisk(QFile& file);

/// The same text for every spelling of a canonical path: Windows takes no notice of case.
QString pathIdentity(const QString& canonicalPath);

// Where the user's own files go. XDG_DATA_HOME and XDG_CONFIG_HOME move them, on Windows as on Linux.

/// For what is large and stays on this computer, such as backups.
QString localDataFolder();
/// For the rest, such as the copies of the example.
QString appDataFolder();
QString settingsFile();

} // namespace warledger
