#include "core/base/platform/FileSystem.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

#ifdef Q_OS_WIN
#include <io.h>
#include <qt_windows.h>
#else
#include <unistd.h>
#endif

namespace warledger {
namespace {

/// Qt reads the XDG variables by itself on Linux, but not on Windows.
QString unlessMoved(const QString& usual, [[maybe_unused]] const char* variable, [[maybe_unused]] const QString& name) {
#ifdef Q_OS_WIN
    if (const QString home = qEnvironmentVariable(variable); QDir::isAbsolutePath(home))
        return QDir::cleanPath(home + '/' + name);
#endif
    return usual;
}

} // namespace

bool isKeptByAnotherProgram([[maybe_unused]] const QString& path) {
#ifdef Q_OS_WIN
    const HANDLE file =
        CreateFileW(qUtf16Printable(QDir::toNativeSeparators(path)), DELETE,
                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
#endif
    return false;
}

bool flushToDisk(QFile& file) {
#ifdef Q_OS_WIN
    return file.flush() && _commit(file.handle()) == 0;
#else
    // Some file systems cannot do it, and say so with EINVAL.
    return file.flush() && (fsync(file.handle()) == 0 || errno == EINVAL);
#endif
}

QString pathIdentity(const QString& canonicalPath) {
#ifdef Q_OS_WIN
    return canonicalPath.toCaseFolded();
#else
    return canonicalPath;
#endif
}

QString localDataFolder() {
    return unlessMoved(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Warledger",
                       "XDG_DATA_HOME", "Warledger");
}

QString appDataFolder() {
    return unlessMoved(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation), "XDG_DATA_HOME", "Warledger");
}

QString settingsFile() {
    return unlessMoved(QSettings(QSettings::IniFormat, QSettings::UserScope, "Warledger", "Warledger").fileName(),
                       "XDG_CONFIG_HOME", "Warledger/Warledger.ini");
}

} // namespace warledger
