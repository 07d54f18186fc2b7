#include "core/base/platform/Console.h"

#include <QString>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>
#else
#include <unistd.h>
#endif

namespace warledger {
namespace {

bool writeBytes(std::FILE* stream, const QByteArray& bytes) {
    const auto size = static_cast<std::size_t>(bytes.size());
    return std::fwrite(bytes.constData(), 1, size, stream) == size && std::fflush(stream) == 0;
}

#ifdef Q_OS_WIN
HANDLE handleOf(std::FILE* stream) {
    return GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
}
#endif

} // namespace

#ifdef Q_OS_WIN

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0; // _isatty() would also say yes to NUL
    return GetConsoleMode(handleOf(stream), &mode) != 0;
}

bool writeToStream(std::FILE* stream, const QByteArray& utf8) {
    if (!isTerminal(stream)) {
        _setmode(_fileno(stream), _O_BINARY);
        return writeBytes(stream, utf8);
    }
    const QString text = QString::fromUtf8(utf8);
    DWORD written = 0;
    return WriteConsoleW(handleOf(stream), text.utf16(), static_cast<DWORD>(text.size()), &written, nullptr) != 0;
}

void prepareForNoWindows() {
    // The offscreen platform does not know Windows' fonts, and would print pages without text.
    qputenv("QT_QPA_PLATFORM", "windows");
    qunsetenv("QT_QPA_PLATFORMTHEME");
}

#else

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

bool writeToStream(std::FILE* stream, const QByteArray& utf8) {
    return writeBytes(stream, utf8);
}

void prepareForNoWindows() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
}

#endif

} // namespace warledger
