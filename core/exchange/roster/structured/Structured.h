#pragma once

// Sources that are trees of keys and values. JSON, YAML and XML each become Qt's JSON values, and one reader of records
// takes it from there. They take decoded text whose lines end in "\n".

#include "core/exchange/roster/Sheet.h"

#include <QJsonValue>

namespace warledger {

bool looksLikeJson(const QString& text);
Result<SourceSheet> readJson(const QString& text);

bool looksLikeXml(const QString& text);
Result<SourceSheet> readXml(const QString& text);

/// Keys with something nested under them, or those of a program. "AC: 13" under a name is a stat block.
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

} // namespace warledger
