#pragma once

#include "core/exchange/roster/Sheet.h"

namespace warledger::stats {

/// The lines that were found to belong together, with the value of each label.
struct Block {
    SourceRecord record;
    QString rival; ///< a line beside its name that may be the name instead
    QString prose;
    std::vector<int> lines;
    qsizetype labels = 0;
    bool isTitled = false;       ///< its name stood on a line of its own
    bool isInline = false;       ///< its name stood before its first label
    bool isNamedForGood = false; ///< whatever comes between its name and its AC

    bool has(ImportField field) const { return record.cells.contains(field); }
    bool isCreature() const;
    void addProse(const QString& line);
};

/// What the block says by the habits of its game: one creature, or one for each of its columns.
std::vector<SourceRecord> creaturesOf(Block block);

} // namespace warledger::stats
