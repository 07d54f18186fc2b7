#pragma once

// The readers of stat blocks and lists.

#include "core/exchange/roster/Sheet.h"
#include "core/exchange/roster/sources/StatLines.h"

namespace warledger {

/// Whether any line states an AC, HD or hp in the way of a stat block.
bool holdsStatBlocks(const std::vector<stats::Line>& lines);
/// With the counted lines that stand between them. There may be no rows.
Result<SourceSheet> readStatBlocks(std::vector<stats::Line> lines);

/// Whether the lines are mostly troops with their counts, or have a stretch of those.
bool isTroopList(const std::vector<stats::Line>& lines);
Result<SourceSheet> readTroopList(const std::vector<stats::Line>& lines);

/// One entry of a list, or a one-line stat block, by meanings. It need not have a count.
SourceRecord readListLine(const QString& line);
/// The same for a line that may have several: "200 spearmen, 12 knights and a ballista".
std::vector<SourceRecord> readListEntries(const QString& line);
/// Whether an entry has a count, and of something other than gold, days or the like.
bool isCounted(const SourceRecord& record);

/// A name with the count that stands before or after it: "40 militia", "Veterans x5", "Orcs (2d6)".
SourceRecord splitCount(const QString& text);

} // namespace warledger
