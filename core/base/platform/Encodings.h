#pragma once

#include <QByteArray>
#include <QString>

#include <optional>

namespace warledger {

/// Whether this system can read the encoding, named as in "UTF-8" or "windows-1252".
bool isKnownEncoding(const QString& name);

/// The text, without a byte order mark. Nothing if the encoding is unknown, or the bytes are not text in it.
std::optional<QString> decodeText(const QByteArray& bytes, const QString& encoding);

} // namespace warledger
