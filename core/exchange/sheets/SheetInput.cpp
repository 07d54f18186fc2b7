#include "core/exchange/sheets/SheetInput.h"

#include "core/base/Cut.h"
#include "core/exchange/roster/sources/Table.h"
#include "core/exchange/sheets/CellText.h"

#include <QLocale>
#include <QRegularExpression>
#include <span>

namespace warledger {
namespace {

using SheetColumns = std::vector<SheetRules::Column>;
using CellContent = SheetRules::Content;

/// What one column of a pasted table holds.
struct PastedColumn {
    std::optional<int> column; ///< of the sheet
    QString suffix;            ///< the unit and period in its heading, which go after each figure
    bool isPeriod = false;     ///< it says how often a rate is paid
};

struct PastedRow {
    int number = 0;
    SheetRules::Cells cells;
};

PastedColumn readHeading(const SheetColumns& columns, const QString& heading) {
    static const QRegularExpression remarked(R"(^(.*?)(?:\s*[(\[](.*)[)\]]|\s+in\s+(.*))$)");
    static const QStringList periods{"per", "period", "every", "paid", "howoften", "frequency"};
    static const QStringList distances{"miles", "km", "kilometres", "kilometers", "leagues", "hexes"};
    if (periods.contains(headingKey(heading)))
        return {.isPeriod = true};
    if (const std::optional<int> column = cells::columnHeaded(columns, heading))
        return {column, distances.contains(headingKey(heading)) ? heading : QString()};
    QString rest = heading;
    const std::optional<int> period = cells::takePeriod(rest);
    const QRegularExpressionMatch parts = remarked.match(rest);
    const std::optional<int> column = cells::columnHeaded(columns, parts.hasMatch() ? parts.captured(1) : rest);
    const CellContent content = column ? columns[static_cast<std::size_t>(*column)].content : CellContent::Words;
    if (content != CellContent::Rate && content != CellContent::Figure)
        return {period ? std::nullopt : column};
    return {column,
            parts.captured(2) + parts.captured(3) + (period ? fillExactly(" every %1 days", *period) : QString())};
}

/// The columns of a row of headings, or nothing if the row is no such thing.
std::vector<PastedColumn> readHeader(const SheetColumns& columns, const QStringList& row) {
    std::vector<PastedColumn> header;
    for (const QString& cell : row)
        header.push_back(cell.isEmpty() ? PastedColumn() : readHeading(columns, cell));
    const auto known = std::ranges::count_if(header, [](const PastedColumn& one) { return one.column.has_value(); });
    // "Town" may head a column, or be a town.
    const bool isPlain = std::ranges::any_of(row, [&](const QString& cell) {
        return headingKey(cell) == "name" || headingKey(cell) == headingKey(columns.front().title);
    });
    const bool isHeader = (known > 1 || (known == 1 && isPlain)) && std::ranges::none_of(row, tables::isNumber);
    return isHeader ? header : std::vector<PastedColumn>();
}

Result<tables::Cells> pastedCells(const QString& text, char delimiter) {
    return tables::cellsOf(text, delimiter).map([](tables::Cells grid) {
        for (SourceRow& row : grid)
            std::ranges::for_each(row.cells, tables::unguard);
        return grid;
    });
}

bool isRuleRow(const SourceRow& row) {
    static const QRegularExpression rule(R"(^[-:=+_ ]*[-=]{3}[-:=+_ ]*$)");
    return rule.match(row.cells.join(' ')).hasMatch();
}

/// Without what a copy from a file, a chat or a wiki brings with it. Rows keep their numbers.
QString cleanPaste(QString text) {
    static const QRegularExpression fence(R"(^ *(?:```|~~~)\w* *$)", QRegularExpression::MultilineOption);
    return text.remove(QChar(0xFEFF)).remove(QChar(0)).replace("\r\n", "\n").replace('\r', '\n').remove(fence);
}

/// Whether headings without tabs between them are a table's. The line "Ford, walled, secret" has headings in it too.
bool isSurelyHeader(const std::vector<PastedColumn>& header) {
    const auto isKnown = [](const PastedColumn& one) { return one.column.has_value(); };
    return std::ranges::count(header, 0, &PastedColumn::column) > 0 ||
           (header.size() > 2 && std::ranges::all_of(header, isKnown));
}

class TableReader {
public:
    TableReader(const SheetRules& rules, SheetEdit& edit)
        : m_rules(rules), m_edit(edit), m_columns(rules.columns(edit.campaign)), m_shown(std::ssize(m_columns)) {
        std::ranges::move(rules.pastedColumns(edit.campaign), std::back_inserter(m_columns));
    }

    Result<SheetRules::Ids> enter(QString text, const PasteTarget& target) {
        if (text.size() > limits::importBytes)
            return fail(fill(Text::tr("A table can be %1 MB at most."), limits::importBytes / 1'000'000));
        text = cleanPaste(std::move(text));
        const bool hasTabs = text.contains('\t');
        Status splitting;
        for (const char delimiter : std::string(hasTabs ? "\t,;|" : ",;|")) {
            const Result<tables::Cells> grid = pastedCells(text, delimiter);
            if (!grid && splitting && (hasTabs ? delimiter == '\t' : text.contains(delimiter)))
                splitting = fail(grid.error().message);
            for (std::size_t at = 0; grid && at < std::min<std::size_t>(grid->size(), tables::mostTitleRows); ++at) {
                const std::vector<PastedColumn> header = readHeader(m_columns, (*grid)[at].cells);
                if (header.empty() || (delimiter != '\t' && !isSurelyHeader(header)))
                    continue;
                if (delimiter == ';')
                    m_edit.mark = values::DecimalMark::Comma;
                // Under a single heading, a comma is a part of the name.
                const Result<tables::Cells> whole = header.size() == 1 ? pastedCells(text, '\t') : grid;
                return enterHeaded(whole && whole->size() == grid->size() ? *whole : *grid, at, header);
            }
        }
        WL_TRY(splitting);
        if (!target.rows.empty() && !columnAt(target.column).isKey)
            return pastedCells(text, '\t').and_then([&](const tables::Cells& grid) { return fillIn(grid, target); });
        return hasTabs ? pastedCells(text, '\t').and_then([&](const tables::Cells& grid) { return enterBare(grid); })
                       : enterLines(text);
    }

    Result<SheetRules::Ids> enterRow(const SheetRules::Cells& cells) {
        for (int column = 0; column < m_rules.neededColumns(); ++column) {
            if (!cells.contains(column) || cells.at(column).isEmpty())
                return fail(fill(Text::tr("There is nothing under “%1”."), columnAt(column).title));
        }
        Result<SheetRules::Ids> rows = m_rules.rowsFor(m_edit, cells);
        WL_TRY(rows);
        for (const auto& [column, text] : cells) {
            if (columnAt(column).isKey || !columnAt(column).isEditable)
                continue;
            for (const qint64 row : *rows)
                WL_TRY(set(row, column, text));
        }
        return rows;
    }

private:
    const SheetRules::Column& columnAt(int column) const { return m_columns.at(static_cast<std::size_t>(column)); }
    bool holdsFigures(int column) const {
        return columnAt(column).content == CellContent::Figure || columnAt(column).content == CellContent::Rate;
    }
    static tl::unexpected<Error> inRow(int number, const QString& message) {
        return fail(fill(Text::tr("Row %1: %2"), number, message));
    }

    Status set(qint64 row, int column, const QString& text) {
        return m_rules.set(m_edit, row, column, text).map_error([&](const Error& error) {
            return Error{fill("%1: %2", columnAt(column).title, error.message)};
        });
    }

    /// "0,5" anywhere in the table tells what "1,200" means.
    void learnMark(const std::vector<PastedRow>& rows) {
        for (const PastedRow& row : rows) {
            for (const auto& [column, text] : row.cells) {
                if (const auto mark = holdsFigures(column) ? values::decimalMarkOf(text.section(' ', 0, 0))
                                                           : values::DecimalMark::Unknown;
                    mark != values::DecimalMark::Unknown) {
                    m_edit.mark = mark;
                    return;
                }
            }
        }
    }

    Result<SheetRules::Ids> enterRows(const std::vector<PastedRow>& rows) {
        static const QStringList totals{"total", "totals", "sum", "grandtotal"};
        learnMark(rows);
        SheetRules::Ids entered;
        std::map<SheetRules::Ids, PastedRow> earlier;
        for (const PastedRow& row : rows) {
            if (row.cells.contains(0) && totals.contains(headingKey(row.cells.at(0)))) {
                m_edit.notes << fill(Text::tr("Row %1 is taken for a total and left out."), row.number);
                continue;
            }
            const Result<SheetRules::Ids> ids = enterRow(row.cells);
            if (!ids)
                return inRow(row.number, ids.error().message);
            PastedRow figures = row;
            std::erase_if(figures.cells, [this](const auto& cell) { return columnAt(cell.first).isKey; });
            const auto [first, isNew] = earlier.emplace(*ids, figures);
            if (first->second.cells != figures.cells)
                return inRow(row.number, fill(Text::tr("Row %1 has the same name, and says something else."),
                                              first->second.number));
            if (isNew)
                entered.insert(entered.end(), ids->begin(), ids->end());
        }
        if (entered.empty())
            return fail(Text::tr("There are no rows to paste."));
        return entered;
    }

    Status checkHeader(const SourceRow& titles, const std::vector<PastedColumn>& header) {
        QStringList unused;
        for (qsizetype at = 0; at < titles.cells.size(); ++at) {
            const PastedColumn& one = header[static_cast<std::size_t>(at)];
            if (one.column && std::ranges::count(header, one.column, &PastedColumn::column) > 1)
                return fail(fill(Text::tr("Two columns, of which one is “%1”, both mean “%2”. Leave one out."),
                                 cutTo(titles.cells[at], 40), columnAt(*one.column).title));
            const bool isUsed =
                one.isPeriod || (one.column && (columnAt(*one.column).isKey || columnAt(*one.column).isEditable));
            if (!isUsed && !titles.cells[at].isEmpty())
                unused << cutTo(titles.cells[at], 40);
        }
        for (int column = 0; column < m_rules.neededColumns(); ++column) {
            if (std::ranges::count(header, column, &PastedColumn::column) == 0)
                return fail(fill(Text::tr("The table needs a column headed “%1”."), columnAt(column).title));
        }
        if (!unused.isEmpty())
            m_edit.notes << fill(Text::tr("Columns that are not used: %1."), unused.join(", "));
        return {};
    }

    Result<SheetRules::Ids> enterHeaded(const tables::Cells& grid, std::size_t titles,
                                        const std::vector<PastedColumn>& header) {
        WL_TRY(checkHeader(grid[titles], header));
        if (titles > 0)
            m_edit.notes << fill(Text::tr("What stands above the headings in row %1 is left out."),
                                 grid[titles].number);
        const auto period = std::ranges::find(header, true, &PastedColumn::isPeriod) - header.begin();
        std::vector<PastedRow> rows;
        for (const SourceRow& row : std::span(grid).subspan(titles + 1)) {
            if (isRuleRow(row) || row.cells == grid[titles].cells)
                continue;
            if (row.cells.size() > std::ssize(header))
                return inRow(row.number, fill(Text::tr("It has %1 cells under %2 headings. Put a name or number that "
                                                       "holds the separator in quote marks."),
                                              row.cells.size(), header.size()));
            PastedRow& read = rows.emplace_back(PastedRow{row.number});
            QString howOften = row.cells.value(period);
            if (!howOften.isEmpty() && howOften.front().isDigit())
                howOften = "every " + howOften + (howOften.back().isDigit() ? " days" : "");
            for (std::size_t at = 0; at < header.size(); ++at) {
                if (!header[at].column)
                    continue;
                QString& cell = read.cells[*header[at].column] =
                    row.cells.value(static_cast<qsizetype>(at)).simplified();
                if (columnAt(*header[at].column).content == CellContent::Rate && !values::isBlank(cell))
                    cell += ' ' + std::exchange(howOften, {});
                if (holdsFigures(*header[at].column) && !values::isBlank(cell))
                    cell = (cell + ' ' + header[at].suffix).simplified();
            }
        }
        return enterRows(rows);
    }

    Result<std::vector<PastedRow>> rowsFrom(const tables::Cells& grid, int firstColumn, qsizetype skipped) const {
        std::vector<PastedRow> rows;
        for (const SourceRow& row : grid) {
            if (firstColumn + row.cells.size() - skipped > m_shown)
                return inRow(row.number, Text::tr("It has more cells than the sheet has columns. Copy the table with "
                                                  "its headings."));
            PastedRow& read = rows.emplace_back(PastedRow{row.number});
            for (qsizetype at = skipped; at < row.cells.size(); ++at)
                read.cells[firstColumn + static_cast<int>(at - skipped)] = row.cells[at].simplified();
        }
        return rows;
    }

    Result<SheetRules::Ids> enterBare(const tables::Cells& grid) {
        qsizetype margin = 0;
        while (!grid.empty() &&
               std::ranges::all_of(grid, [&](const SourceRow& row) { return row.cells[margin].isEmpty(); }))
            ++margin;
        m_edit.notes << Text::tr("The table has no headings, so its columns are taken in the sheet's order.");
        return rowsFrom(grid, 0, margin).and_then([this](const auto& rows) { return enterRows(rows); });
    }

    Result<SheetRules::Ids> fillIn(const tables::Cells& grid, const PasteTarget& target) {
        const auto rows = rowsFrom(grid, target.column, 0);
        WL_TRY(rows);
        learnMark(*rows);
        SheetRules::Ids entered;
        for (const PastedRow& row : *rows) {
            if (row.number > std::ssize(target.rows))
                return inRow(row.number, Text::tr("The sheet has no row that far down."));
            entered.push_back(target.rows[static_cast<std::size_t>(row.number - 1)]);
            for (const auto& [column, text] : row.cells) {
                if (const Status done = columnAt(column).isEditable ? set(entered.back(), column, text) : Status();
                    !done)
                    return inRow(row.number, done.error().message);
            }
        }
        return entered;
    }

    Result<SheetRules::Ids> enterLines(const QString& text) {
        static const QRegularExpression bullet(R"(^(?:[-*•]|\d+[.)])\s+)");
        const QStringList lines = text.split('\n');
        WL_TRY(checkSize(lines.size(), 1));
        std::vector<PastedRow> rows;
        for (int number = 1; number <= lines.size(); ++number) {
            const QString line = lines[number - 1].simplified().remove(bullet);
            if (line.isEmpty())
                continue;
            const Result<SheetRules::Cells> cells = m_rules.readLine(m_edit.campaign, line);
            if (!cells)
                return inRow(number, cells.error().message);
            rows.push_back({number, *cells});
        }
        return enterRows(rows);
    }

    const SheetRules& m_rules;
    SheetEdit& m_edit;
    SheetColumns m_columns;
    qsizetype m_shown; ///< how many of them the sheet has
};

} // namespace

values::DecimalMark localDecimalMark() {
    return QLocale().decimalPoint() == ',' ? values::DecimalMark::Comma : values::DecimalMark::Point;
}

Result<SheetRules::Ids> enterLine(const SheetRules& rules, SheetEdit& edit, const QString& line) {
    return rules.readLine(edit.campaign, line).and_then([&](const SheetRules::Cells& cells) {
        return TableReader(rules, edit).enterRow(cells);
    });
}

Result<SheetRules::Ids> enterTable(const SheetRules& rules, SheetEdit& edit, const QString& text,
                                   const PasteTarget& target) {
    return TableReader(rules, edit).enter(text, target);
}

QString tableText(const SheetRules& rules, const Campaign& campaign, Day day, const SheetRules::Ids& rows,
                  const std::vector<int>& columns) {
    const SheetColumns all = rules.columns(campaign);
    QString text;
    const auto addRow = [&](const auto& textOf) {
        QStringList row;
        for (const int column : columns) {
            QString cell = textOf(column);
            row << (cell.contains('"') ? '"' + cell.replace('"', "\"\"") + '"' : cell);
        }
        text += row.join('\t') + '\n';
    };
    if (columns.size() > 1 && columns.front() == 0)
        addRow([&](int column) { return all.at(static_cast<std::size_t>(column)).title; });
    for (const qint64 row : rows) {
        addRow([&](int column) {
            const SheetRules::Value value = rules.valueOf(campaign, day, row, column);
            return value.isDefault ? QString() : tables::guarded(value.text);
        });
    }
    return text;
}

} // namespace warledger
