#pragma once

#include "core/base/Result.h"

#include <QByteArray>
#include <QJsonValue>

class QIODevice;

namespace warledger {

/// The system's words for what went wrong, without the full stop that Windows adds.
QString causeOf(const QIODevice& file);

/// The whole file, unless it is missing, unreadable or larger than `maxBytes`. Messages do not repeat the path.
Result<QByteArray> readFile(const QString& path, qint64 maxBytes);

/// Refuses what is no writable file, and anything but a database in a database's place.
Status mayReplace(const QString& path, const QByteArray& bytes);
/// Replaces the file in one step if mayReplace() allows it, or leaves it as it was.
Status writeFile(const QString& path, const QByteArray& bytes);
/// Renames a file, in place of any that has the new name. A program that syncs or scans a folder keeps each new file
/// open for a moment, and Windows refuses to rename it then, so a refusal is tried again for some seconds.
Status renameFile(const QString& from, const QString& to);

/// A name to suggest for a file, without the characters that some file system refuses.
QString fileNameFor(const QString& title, const QString& suffix);

/// Reads JSON strictly: a repeated key, deep nesting or a syntax error is refused, the last with its line and column.
Result<QJsonValue> parseJson(const QByteArray& text);

} // namespace warledger
