#pragma once

#include "core/exchange/roster/Sheet.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QSet>

namespace warledger::records {

/// Under this key, which no source can spell, a record from YAML or XML has the number of its first line.
inline const QString lineKey = QString(QChar(1));

/// Finds the lists of records in a document, sees whose they are, and reads them. `language` is "JSON" or the like.
Result<SourceSheet> readDocument(const QJsonValue& root, const QString& language);

/// Lists and objects become words, which is all that the guesses need of them.
QString textOf(const QJsonValue& value);

/// What a record with nested statistics is: "Improved Initiative creatures". Empty for a flat one.
QString creatureDialect(const QJsonObject& object);
/// Adds the keys that it had no use for to `unused`.
SourceRecord readCreature(const QJsonObject& object, QSet<QString>& unused);

bool isFoundryActor(const QJsonObject& object);
/// Nothing for an item, a vehicle, or an actor of another game.
std::optional<SourceRecord> readFoundryActor(const QJsonObject& actor);

} // namespace warledger::records
