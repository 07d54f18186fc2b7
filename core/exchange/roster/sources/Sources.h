#pragma once

// The readers of text.

#include "core/exchange/roster/Sheet.h"
#include "core/exchange/roster/sources/StatText.h"

namespace warledger {

/// Sees from its structure what a text is, and reads it as that. What the reader refuses is not offered to another, and
/// what is no roster is refused with what it seems to be. The text's lines end in "\n".
Result<SourceSheet> recogniseAndRead(const QString& text);
/// Reads rows of cells as a table, or else as a list or stat blocks that were pasted into cells.
Result<SourceSheet> readGrid(const std::vector<SourceRow>& grid);

/// Whether any line states an AC, HD or hp in the way of a stat block.
bool holdsStatBlocks(const std::vector<stats::Line>& lines);
/// Reads stat blocks, and lines such as "40 militia" between them. The sheet may have no rows.
Result<SourceSheet> readStatBlocks(std::vector<stats::Line> lines);

/// Whether the lines are mostly troops with their counts, or have a stretch of those.
bool isTroopList(const std::vector<stats::Line>& lines);
Result<SourceSheet> readTroopList(const std::vector<stats::Line>& lines);

/// Reads one entry of a list, or a one-line stat block. It need not have a count.
SourceRecord readListLine(const QString& line);
/// Reads a line that may have several entries: "200 spearmen, 12 knights and a ballista".
std::vector<SourceRecord> readListEntries(const QString& line);
/// Whether an entry has a count, and of something other than gold, days or the like.
bool isCounted(const SourceRecord& record);

/// Splits a name from the count before or after it: "40 militia", "Veterans x5", "Orcs (2d6)".
SourceRecord splitCount(const QString& text);

} // namespace warledger
