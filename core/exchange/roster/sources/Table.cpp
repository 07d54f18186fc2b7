// From rows of cells, whose layout is known, to a sheet.

#include "core/exchange/roster/sources/Table.h"

#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/sources/StatText.h"

namespace warledger::tables {
namespace {

/// Names, then counts, then worths.
void guessUnheaded(SourceSheet& sheet) {
    std::vector<Field> wanted{Field::Worth, Field::Count};
    bool hasName = sheet.column(Field::Name) >= 0;
    if (std::ssize(sheet.fields) - std::ranges::count(sheet.fields, Field::Ignored) > (hasName ? 1 : 0) ||
        std::ranges::count_if(sheet.headings, isStatisticName) > 1)
        return;
    QStringList guesses;
    for (qsizetype at = 0; at < sheet.headings.size() && !sheet.rows.empty(); ++at) {
        const QString cell = sheet.rows.front().cells.value(at);
        if (cell.isEmpty() || sheet.fields[at] != Field::Ignored || numbersRows(sheet, at))
            continue;
        if (isNumber(cell) && !wanted.empty()) {
            sheet.fields[at] = wanted.back();
            wanted.pop_back();
        } else if (!isNumber(cell) && !std::exchange(hasName, true)) {
            sheet.fields[at] = Field::Name;
        } else {
            continue;
        }
        guesses.append(fill(Text::tr("\"%1\" as %2"), sheet.headings[at], label(sheet.fields[at])));
    }
    if (!guesses.isEmpty())
        sheet.warn(Text::tr("The table has no headings that Warledger knows. It reads %1."), guesses.join(", "));
}

/// The rows under one header.
SourceSheet readSection(const SourceRow* header, std::vector<SourceRow> rows) {
    SourceSheet sheet{.headings = header ? header->cells : QStringList(), .rows = std::move(rows)};
    const qsizetype headedColumns = sheet.headings.size();
    qsizetype width = headedColumns;
    std::size_t wideRows = 0;
    for (const SourceRow& row : sheet.rows) {
        width = std::max(width, row.cells.size());
        wideRows += row.cells.size() > headedColumns ? 1 : 0;
    }
    // A number past the last heading is the second half of a figure that had a comma in it, or a shifted cell.
    for (SourceRow& row : sheet.rows)
        if (header && row.cells.size() > headedColumns &&
            (row.cells.back().front().isDigit() || wideRows < sheet.rows.size()) &&
            std::ranges::any_of(row.cells.mid(headedColumns), isNumber))
            row.problem =
                fill(Text::tr("it has %1 cells under %2 headings. Put a name or number that holds the separator in "
                              "quote marks, or give the last column a heading"),
                     row.cells.size(), headedColumns);
    sheet.headings.resize(width);
    for (qsizetype at = 0; at < width; ++at)
        sheet.headings[at] =
            sheet.headings[at].isEmpty() ? fill(Text::tr("Column %1"), at + 1) : sheet.headings[at].simplified();
    if (header)
        guessFields(sheet);
    else
        sheet.fields.resize(width);
    guessUnheaded(sheet);
    return sheet;
}

/// Tables that stand side by side repeat their first heading. Each comes back with its header as its first row.
std::vector<std::vector<SourceRow>> sideBySide(const SourceRow& header, const std::vector<SourceRow>& rows) {
    const auto first = std::ranges::find_if(header.cells, [](const QString& cell) { return !cell.isEmpty(); });
    if (first == header.cells.end() || header.cells.count(*first) < 2 ||
        std::ranges::count(header.cells, Field::Name, fieldOfHeading) < 2)
        return {};
    std::vector<std::vector<SourceRow>> tables;
    for (qsizetype from = first - header.cells.begin(); from >= 0;) {
        const qsizetype next = header.cells.indexOf(*first, from + 1);
        const auto take = [&](const SourceRow& row) {
            if (SourceRow part{row.number, row.cells.mid(from, next < 0 ? -1 : next - from)}; part.trim())
                tables.back().push_back(std::move(part));
        };
        tables.emplace_back();
        take(header);
        std::ranges::for_each(rows, take);
        from = next;
    }
    return tables;
}

void addSection(SourceSheet& sheet, const SourceRow* header, std::vector<SourceRow> rows) {
    const auto tables = header ? sideBySide(*header, rows) : std::vector<std::vector<SourceRow>>();
    for (const std::vector<SourceRow>& table : tables)
        if (table.size() > 1)
            appendSection(sheet, readSection(&table.front(), {table.begin() + 1, table.end()}));
    if (tables.empty())
        appendSection(sheet, readSection(header, std::move(rows)));
}

bool isRule(const SourceRow& row) {
    static const Pattern rule(R"(^[-:=+_ ]*$|^```\w*$)");
    const QString& last = row.cells.back();
    return (last.contains('-') || last.startsWith("```")) &&
           (row.cells.size() > 2 || last.size() > 1 || row.cells.front().isEmpty()) &&
           rule.match(row.cells.join(' ')).hasMatch();
}

/// A header over a rule, after a gap or after text that is outside the tables.
bool opensMarkdownTable(const Cells& grid, std::size_t at, const std::vector<int>& outside) {
    const int above = grid[at].number - 1;
    return at > 0 && at + 1 < grid.size() && grid[at].cells.size() > 1 && isRule(grid[at + 1]) &&
           (grid[at - 1].number < above || (!outside.empty() && outside.back() == above));
}

Result<SourceSheet> readRows(std::vector<SourceRow> grid, const Layout& layout) {
    static const Pattern bold(R"(^\*\*(.+)\*\*$)");
    static const Pattern figures(R"(^[-*+ ]*\d[\d,]* \p{L}|\b(?:AC|HD)\W{1,4}\d)");
    SourceSheet sheet{.parts = {{.description = Text::tr("a table")}}};
    if (layout.delimiter == ';')
        sheet.source().likelyMark = values::DecimalMark::Comma;
    std::optional<SourceRow> header;
    std::vector<SourceRow> rows;
    const auto closeSection = [&] {
        if (!rows.empty())
            addSection(sheet, header ? &*header : nullptr, std::exchange(rows, {}));
        return checkSize(std::ssize(sheet.rows), sheet.headings.size());
    };
    bool isBarred = false;  // a Markdown table, whose rows all begin with a bar
    bool isForeign = false; // in another table of the same page
    std::vector<int> outside;
    for (SourceRow& row : grid) {
        for (QString& cell : row.cells) {
            unguard(cell);
            if (layout.delimiter == '|')
                cell.replace(bold, "\\1");
        }
        const QString& lead = *std::ranges::find_if(
            row.cells, [&](const QString& cell) { return !cell.isEmpty() || &cell == &row.cells.back(); });
        if (isRule(row))
            continue;
        if (row.number == layout.firstRow)
            isBarred = layout.delimiter == '|' && row.cells.front().isEmpty();
        const bool opensTable =
            isBarred && row.number > layout.firstRow && opensMarkdownTable(grid, &row - grid.data(), outside);
        if (opensTable) {
            isForeign = std::ranges::none_of(row.cells, isFigure, fieldOfHeading) ||
                        std::ranges::any_of(row.cells, isNumber) || fieldOfHeading(lead) == Field::Ac ||
                        isStatHeader(row.cells);
            if (isForeign)
                sheet.warn(Text::tr("Row %1: the table that begins here is no roster, and is left out."), row.number);
        }
        if (isBarred && (row.cells.size() == 1 || isForeign)) {
            outside.push_back(row.number);
            if (row.cells.size() == 1 && lead.contains(figures))
                sheet.warn(Text::tr("Row %1: \"%2\" stands outside the table, and is left out."), row.number,
                           cutTo(lead, 80));
        } else if (row.number < layout.firstRow ||
                   (row.cells.size() == 1 && (lead.startsWith("# ") || lead.startsWith("//")))) {
            sheet.say(std::ranges::any_of(row.cells, isNumber) ? Severity::Warning : Severity::Note,
                      fill(Text::tr("Row %1: \"%2\" is taken for a title and left out."), row.number,
                           cutTo(row.cells.join(' ').simplified(), 80)));
        } else if ((row.number == layout.firstRow && layout.headed) || opensTable || isNamedHeader(row.cells)) {
            if (header && header->cells == row.cells)
                continue;
            WL_TRY(closeSection());
            header = std::move(row);
        } else {
            rows.push_back(std::move(row));
        }
    }
    WL_TRY(closeSection());
    if (!outside.empty())
        sheet.say(Severity::Note,
                  fill(Text::tr("The text outside the table is passed over: rows %1."), stats::numberRanges(outside)));
    if (sheet.rows.empty())
        return fail(Text::tr("The table has headings, but no rows under them."));
    return sheet;
}

} // namespace

QString guarded(const QString& cell) {
    static const Pattern formula(R"(^'*[=+\-@])");
    return formula.match(cell).hasMatch() ? '\'' + cell : cell;
}

void unguard(QString& cell) {
    static const Pattern guard(R"(^'+[=+\-@])");
    if (cell.startsWith('\'') && guard.match(cell).hasMatch())
        cell.remove(0, 1);
    else if (cell.size() > 3 && cell.startsWith("=\"") && cell.endsWith('"'))
        cell = cell.mid(2, cell.size() - 3);
}

Result<SourceSheet> readCells(Cells grid, const Layout& layout) {
    if (!layout.sideways)
        return readRows(std::move(grid), layout);
    WL_TRY(checkSize(1, std::ssize(grid)));
    qsizetype widest = 0;
    for (const SourceRow& row : grid)
        widest = std::max(widest, row.cells.size());
    std::vector<SourceRow> columns;
    for (qsizetype at = 0; at < widest; ++at) {
        SourceRow column{static_cast<int>(at) + 1};
        for (const SourceRow& row : grid)
            column.cells.append(row.cells.value(at));
        if (column.trim())
            columns.push_back(std::move(column));
    }
    return readRows(std::move(columns), layout).map([](SourceSheet sheet) {
        sheet.source().sideways = true;
        return sheet;
    });
}

} // namespace warledger::tables
