#pragma once

// The readers behind readSheet(), one a source. They take decoded text whose lines end in "\n".

#include "core/exchange/roster/Sheet.h"

#include <QJsonObject>

namespace warledger {

enum class TableEvidence : quint8 {
    Headed, ///< a row, or a first column, of known headings
    Any     ///< also unknown headings, or none, over rows of names and numbers
};
/// CSV, TSV, a Markdown table or columns lined up with spaces. Nothing if the text is not a table by that evidence.
std::optional<Result<SourceSheet>> readTable(const QString& text, TableEvidence evidence);

/// Stat blocks and lists, in any mixture. The format says whether there was a stat block; there may be no rows.
Result<SourceSheet> readStatText(const QString& text);

/// One line of a list, or a one-line stat block, by meanings. It need not have a count.
SourceRecord readListLine(const QString& line);

/// A name with the count that stands before or after it: "40 militia", "Veterans x5", "Orcs (2d6)".
SourceRecord splitCount(const QString& text);

/// A table, stat blocks or a list, whichever the text is.
Result<SourceSheet> readPlainText(const QString& text);

bool looksLikeJson(const QString& text);
Result<SourceSheet> readJson(const QString& text);

bool isFoundryActor(const QJsonObject& object);
SourceRecord readFoundryActor(const QJsonObject& actor);

} // namespace warledger
