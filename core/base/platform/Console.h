#pragma once

#include <QByteArray>

#include <cstdio>

namespace warledger {

bool isTerminal(std::FILE* stream);

/// Writes UTF-8 to stdout or stderr, and says whether all of it went. A file or a pipe gets these very bytes on every
/// system, and a Windows console shows the right letters whatever its code page.
bool writeToStream(std::FILE* stream, const QByteArray& utf8);

/// Makes the QGuiApplication that follows one that has the system's fonts and needs no display.
void prepareForNoWindows();

} // namespace warledger
