#pragma once

// Entering a typed line or a pasted table into a sheet. After a refusal, the edit's campaign is to be dropped.

#include "core/exchange/sheets/SheetRules.h"

namespace warledger {

/// The mark that the GM's own keyboard and spreadsheet use.
values::DecimalMark localDecimalMark();

/// Returns the rows that the line added or changed.
Result<SheetRules::Ids> enterLine(const SheetRules& rules, SheetEdit& edit, const QString& line);

/// Where a table without headings goes: into these rows, from that column on.
struct PasteTarget {
    SheetRules::Ids rows;
    int column = 0;
};
/// A table with headings is read by them, and adds or changes the rows that it names. So does one without, whose
/// columns are then the sheet's, unless the target's column is not one that names a row. Text that is no table is typed
/// lines. A refusal names the row and the column.
Result<SheetRules::Ids> enterTable(const SheetRules& rules, SheetEdit& edit, const QString& text,
                                   const PasteTarget& target = {});

/// Those rows and columns with tabs between them, for a spreadsheet. With the first column, they have their headings.
QString tableText(const SheetRules& rules, const Campaign& campaign, Day day, const SheetRules::Ids& rows,
                  const std::vector<int>& columns);

} // namespace warledger
