#pragma once

// What a text is, decided from its structure before any of it is read as troops. Each dialect has one reader, and
// what that reader refuses is not offered to another.

#include "core/exchange/roster/sources/StatLines.h"
#include "core/exchange/roster/sources/Table.h"

namespace warledger {

enum class Dialect : quint8 { Json, Xml, Yaml, Note, Table, StatBlocks, List };

struct Recognised {
    Dialect dialect = Dialect::List;
    QString text;
    tables::Layout layout;               ///< of a table
    std::vector<stats::Line> lines;      ///< of stat blocks or a list
    std::vector<ImportMessage> messages; ///< on what was set aside to see it
};

/// Takes decoded text whose lines end in "\n". What is no roster is refused with what it seems to be.
Result<Recognised> recognise(const QString& text);
Result<SourceSheet> readRecognised(Recognised source);

} // namespace warledger
