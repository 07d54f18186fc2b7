#pragma once

// These functions convert single values to and from SQL columns. A stored value of the wrong type or size throws an
// Error that says why.

#include <QJsonValue>
#include <QVariant>

namespace warledger::cells {

constexpr qsizetype largest = 50'000'000; ///< bytes in one value

/// The SQL that selects a text or blob, or a number in its place if it is too large, so that it is never fetched.
QString bounded(const QString& expression);

qint64 toInteger(const QVariant& cell, qint64 least, qint64 most);
double toReal(const QVariant& cell);
QString toString(const QVariant& cell);
QByteArray toBytes(const QVariant& cell);
/// Returns the index of the cell's text in `choices`.
qsizetype toChoice(const QVariant& cell, const QStringList& choices);

/// Compact JSON of an object or a list. Throws if it is larger than could be read back.
QByteArray jsonText(const QJsonValue& json);
QJsonValue parseJsonText(const QByteArray& text);

} // namespace warledger::cells
