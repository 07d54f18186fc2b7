#pragma once

#include <QString>

#include <functional>

namespace warledger {

/// Calls `write` to fill an empty file under a temporary name beside `path`, and then renames it, so that the file
/// appears whole or not at all. It never overwrites. Throws a FileError.
void makeNewFile(const QString& path, const std::function<void(const QString& temporaryPath)>& write);

} // namespace warledger
