#pragma once

// Tables, from text or from a workbook: first their layout is found, and then they are read by it.

#include "core/exchange/roster/Readers.h"

namespace warledger::tables {

constexpr int mostTitleRows = 30;

/// The rows with something in them, without their empty last cells.
using Cells = std::vector<SourceRow>;

enum class Evidence : quint8 {
    Headed, ///< a row, or a first column, of known headings
    Late,   ///< a Markdown table with known headings, however much text stands above it
    Bare    ///< unknown headings, or none, over rows of names and numbers
};

struct Layout {
    char delimiter = ','; ///< a space for columns that are lined up
    int firstRow = 0;     ///< the header's number, or that of the first row of a table without one
    bool headed = true;
    std::size_t score = 0;
    bool sideways = false; ///< the headings run down the first column
};

/// Gives nothing if the cells make no table by that evidence.
std::optional<Layout> layoutOf(const Cells& cells, Evidence evidence, char delimiter = '\t');
/// Finds the layout of CSV, TSV, a Markdown table or columns lined up with spaces.
std::optional<Layout> layoutOf(const QString& text, Evidence evidence);

/// Cuts text into cells at that delimiter, within the limits of an import.
Result<Cells> cellsOf(const QString& text, char delimiter);
/// Keeps a spreadsheet from running the cell as a formula.
QString guarded(const QString& cell);
/// Undoes that.
void unguard(QString& cell);

Result<SourceSheet> readCells(Cells grid, const Layout& layout);
Result<SourceSheet> readText(const QString& text, const Layout& layout);

/// A row of labels over one row of figures, as in "| HD | AC | ML |", is a creature's stat block and has no name.
bool isStatHeader(const QStringList& cells);
bool isNumber(const QString& cell);
/// Whether the cells have two known headings or more, of which one is for names, and no number.
bool isNamedHeader(const QStringList& cells);

} // namespace warledger::tables
