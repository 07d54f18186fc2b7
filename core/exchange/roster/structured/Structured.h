#pragma once

// Sources that are trees of keys and values. JSON, YAML and XML each become Qt's JSON values, and one reader of records
// takes it from there. They take decoded text whose lines end in "\n".

#include "core/exchange/roster/Readers.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QSet>

namespace warledger {

bool looksLikeJson(const QString& text);
Result<SourceSheet> readJson(const QString& text);

bool looksLikeXml(const QString& text);
Result<SourceSheet> readXml(const QString& text);

/// Whether the text has nested keys, or keys as programs spell them. "AC: 13" under a name is a stat block.
bool looksLikeYaml(const QString& text);
Result<SourceSheet> readYaml(const QString& text);

struct YamlText {
    QString text;
    int firstLine = 1;
};
/// Several documents become a list.
Result<QJsonValue> parseYaml(const YamlText& yaml);
/// Whether it has a key for a count, AC, HD or hp.
bool statesFigures(const YamlText& yaml);

/// A Markdown note, as Obsidian keeps them.
struct NoteParts {
    std::optional<YamlText> frontMatter;
    std::vector<YamlText> blocks; ///< Fantasy Statblocks' code blocks, and those of YAML that state figures
    QString body;                 ///< with empty lines for the front matter
};
NoteParts partsOfNote(const QString& text);
Result<SourceSheet> readNote(const QString& text);

namespace records {

/// Under this key, which no source can spell, a record from YAML or XML has the number of its first line.
inline const QString lineKey = QString(QChar(1));

/// Finds the lists of records in a document, sees whose they are, and reads them. `language` is "JSON" or the like.
Result<SourceSheet> readDocument(const QJsonValue& root, const QString& language);

/// Gives a list as it is, and any other value as a list of one.
QJsonArray listOf(const QJsonValue& value);
/// Writes a value as a cell. Lists and objects are flattened into words.
QString textOf(const QJsonValue& value);

/// Names the program that a nested record is from, as "Improved Initiative creatures". Gives nothing for a flat one.
QString creatureDialect(const QJsonObject& object);
/// Adds the keys that it had no use for to `unused`.
SourceRecord readCreature(const QJsonObject& object, QSet<QString>& unused);

} // namespace records
} // namespace warledger
