#include "core/base/Text.h"
#include "core/exchange/roster/sources/Sources.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <csv.h>

#include <algorithm>
#include <set>

namespace warledger {
namespace {

using Field = ImportField;
constexpr int mostTitleRows = 30;

struct Grid {
    std::vector<SourceRow> rows; ///< those with something in them, without their empty last cells
    QStringList cells;           ///< of the row being read
    int rowsSeen = 0;
    int blanks = 0; ///< empty cells not yet added, which cost nothing if no full one follows
    qint64 cellCount = 0;
    qint64 widest = 0;
    bool wellQuoted = true;

    Status size() const {
        WL_TRY(checkSize(std::ssize(rows) - mostTitleRows, 1));
        WL_TRY(checkSize(1, widest));
        return checkSize(cellCount / limits::importColumns, limits::importColumns);
    }
};

enum class Quotes : quint8 { Strict, Lenient, None };

Grid split(const QByteArray& bytes, char delimiter, Quotes quotes) {
    const auto endCell = [](void* data, std::size_t size, void* context) {
        Grid& grid = *static_cast<Grid*>(context);
        const QString cell = QString::fromUtf8(static_cast<const char*>(data), static_cast<qsizetype>(size)).trimmed();
        if (cell.isEmpty()) {
            ++grid.blanks;
            return;
        }
        grid.widest = std::max<qint64>(grid.widest, grid.cells.size() + grid.blanks + 1);
        if (grid.widest > limits::importColumns)
            return;
        grid.cells.resize(grid.cells.size() + std::exchange(grid.blanks, 0));
        grid.cells.append(cell);
    };
    const auto endRow = [](int /*terminator*/, void* context) {
        Grid& grid = *static_cast<Grid*>(context);
        ++grid.rowsSeen;
        grid.blanks = 0;
        grid.cellCount += grid.cells.size();
        if (!grid.cells.isEmpty())
            grid.rows.push_back({grid.rowsSeen, std::exchange(grid.cells, {})});
    };

    csv_parser parser{};
    csv_init(&parser, quotes == Quotes::Strict ? CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI : CSV_REPALL_NL);
    const auto release = qScopeGuard([&] { csv_free(&parser); });
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
    csv_set_blk_size(&parser, 1 << 20);
    if (quotes == Quotes::None)
        csv_set_quote(&parser, 0);

    // In pieces, so that a file past the limits is given up early.
    Grid grid;
    constexpr qsizetype piece = 1 << 16;
    for (qsizetype at = 0; at < bytes.size() && grid.wellQuoted && grid.size(); at += piece) {
        const auto size = static_cast<std::size_t>(std::min(piece, bytes.size() - at));
        grid.wellQuoted = csv_parse(&parser, bytes.constData() + at, size, endCell, endRow, &grid) == size;
    }
    if (grid.wellQuoted && grid.size())
        grid.wellQuoted = csv_fini(&parser, endCell, endRow, &grid) == 0;
    return grid;
}

/// A stray quote mark is harmless unless it swallows the rows after it.
Result<Grid> splitWhole(const QByteArray& bytes, char delimiter) {
    Grid grid = split(bytes, delimiter, Quotes::Strict);
    if (!grid.wellQuoted) {
        const int firstFault = grid.rowsSeen + 1;
        grid = split(bytes, delimiter, delimiter == '\t' || delimiter == '|' ? Quotes::None : Quotes::Lenient);
        for (const SourceRow& row : grid.rows)
            for (qsizetype at = 0; at < row.cells.size(); ++at)
                if (row.number >= firstFault &&
                    (row.cells[at].contains('\n') || (&row == &grid.rows.back() && row.number == firstFault &&
                                                      at + 1 == row.cells.size() && row.cells[at].contains(delimiter))))
                    return fail(fill(
                        Text::tr("Row %1, column %2: a quote mark (\") is not closed, or stands inside a quoted cell "
                                 "without being doubled."),
                        row.number, at + 1));
    }
    WL_TRY(grid.size());
    return grid;
}

bool isNumber(const QString& cell) {
    return !cell.isEmpty() && (values::readCount(cell).value || values::readNumber(cell).value);
}

std::set<Field> knownHeadings(const QStringList& cells) {
    std::set<Field> fields;
    for (const QString& cell : cells)
        fields.insert(fieldOfHeading(cell));
    fields.erase(Field::Ignored);
    return fields;
}

bool isNamedHeader(const QStringList& cells) {
    // Nearly every row fails this first test, which is the cheap one.
    if (std::ranges::any_of(
            cells, [](const QString& cell) { return !cell.isEmpty() && cell.front().isDigit() && isNumber(cell); }))
        return false;
    const std::set<Field> fields = knownHeadings(cells);
    return fields.size() > 1 && fields.contains(Field::Name);
}

struct Layout {
    char delimiter = ',';
    int firstRow = 0; ///< the header's number, or that of the first row of a table without one
    bool headed = true;
    std::size_t score = 0;
    bool sideways = false; ///< the headings run down the first column
};

/// Headings of troops' figures over a row with a number, whatever the names are headed.
bool isHeaderOver(const SourceRow& header, const SourceRow& next) {
    const std::set<Field> fields = knownHeadings(header.cells);
    const auto isKey = [](Field field) { return field == Field::Count || field == Field::Worth || field == Field::Hd; };
    const auto isLabel = [](const QString& cell) { return cell.endsWith(':') || values::firstInteger(cell) > 0; };
    // A stat block may have a table of its own, but that begins with the AC.
    const bool hasKey =
        std::ranges::any_of(fields, isKey) || (fields.contains(Field::Ac) && !header.cells.front().isEmpty() &&
                                               fieldOfHeading(header.cells.front()) == Field::Ignored);
    return fields.size() > 1 && hasKey && std::ranges::none_of(header.cells, isLabel) && next.cells.size() > 1 &&
           std::ranges::any_of(next.cells, isNumber);
}

std::optional<Layout> namedLayout(const Grid& grid, char delimiter) {
    const std::size_t rows = std::min<std::size_t>(grid.rows.size(), mostTitleRows);
    const auto layoutAt = [&](std::size_t at) {
        return Layout{delimiter, grid.rows[at].number, true, knownHeadings(grid.rows[at].cells).size()};
    };
    QStringList firstColumn;
    for (std::size_t at = 0; at < rows; ++at) {
        if (isNamedHeader(grid.rows[at].cells))
            return layoutAt(at);
        firstColumn.append(grid.rows[at].cells.front());
    }
    if (rows > 1 && grid.rows[0].cells.size() > 1 && fieldOfHeading(firstColumn[0]) == Field::Name &&
        firstColumn.count(firstColumn[0]) == 1 && 2 * knownHeadings(firstColumn).size() > rows + 1)
        return Layout{delimiter, 1, true, knownHeadings(firstColumn).size(), true};
    for (std::size_t at = 0; at + 1 < rows; ++at) {
        // A Markdown table has a rule under its header.
        const std::size_t next = at + (at + 2 < rows && grid.rows[at + 1].cells.back().contains("--") ? 2 : 1);
        if (isHeaderOver(grid.rows[at], grid.rows[next]))
            return layoutAt(at);
    }
    return std::nullopt;
}

/// Rows with a name and a number in cells of their own, and the row of words above them if there is one.
std::optional<Layout> looseLayout(const Grid& grid, char delimiter) {
    static const QRegularExpression counted(R"(^\d+ \p{L}|[:x×] ?\d{1,3}$)"); // a list's "Bows: 1,200" is one cell
    const auto isData = [](const SourceRow& row) {
        const auto words =
            std::ranges::find_if(row.cells, [](const QString& cell) { return !cell.isEmpty() && !isNumber(cell); });
        return words != row.cells.end() && !counted.match(*words).hasMatch() &&
               std::ranges::any_of(row.cells, isNumber);
    };
    const auto first = std::ranges::find_if(grid.rows, isData);
    const auto dataRows = static_cast<std::size_t>(std::count_if(first, grid.rows.end(), isData));
    if (dataRows == 0 || 2 * dataRows <= static_cast<std::size_t>(grid.rows.end() - first) ||
        first - grid.rows.begin() > mostTitleRows)
        return std::nullopt;
    const bool headed = first != grid.rows.begin() && (first - 1)->cells.size() >= first->cells.size();
    return Layout{delimiter, (headed ? first - 1 : first)->number, headed, dataRows};
}

std::optional<Layout> findLayout(const QString& text, TableEvidence evidence) {
    constexpr qsizetype sample = 1 << 16;
    const QByteArray start = text.left(sample).toUtf8();
    std::optional<Layout> best;
    for (const char delimiter : {'\t', ';', '|', ','}) {
        const Grid grid = split(start, delimiter, Quotes::Lenient);
        if (grid.widest > limits::importColumns && evidence == TableEvidence::Any && grid.rows.size() > 1)
            return Layout{delimiter};
        const auto layout =
            evidence == TableEvidence::Headed ? namedLayout(grid, delimiter) : looseLayout(grid, delimiter);
        if (layout && (!best || layout->score > best->score))
            best = layout;
    }
    return best;
}

QString columnName(qsizetype at) {
    return fill(Text::tr("Column %1"), at + 1);
}

/// Names, then counts, then worths.
void guessUnheaded(SourceSheet& sheet) {
    std::vector<Field> wanted{Field::Worth, Field::Count};
    const bool hasCount = std::ranges::count(sheet.fields, Field::Count) > 0;
    bool hasName = std::ranges::count(sheet.fields, Field::Name) > 0;
    if (hasCount ||
        std::ranges::count_if(sheet.fields, [](Field field) { return field != Field::Ignored; }) > (hasName ? 1 : 0))
        return;
    QStringList guesses;
    for (qsizetype at = 0; at < sheet.headings.size() && !sheet.rows.empty(); ++at) {
        const QString cell = sheet.rows.front().cells.value(at);
        if (cell.isEmpty() || sheet.fields[at] != Field::Ignored)
            continue;
        int next = 0;
        const auto isNext = [&](const SourceRow& row) { return row.cells.value(at).toInt() == ++next; };
        if (at == 0 && sheet.headings.size() > 2 && sheet.rows.size() > 1 && std::ranges::all_of(sheet.rows, isNext))
            continue; // it only numbers the rows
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
        sheet.messages.push_back(
            {Severity::Warning,
             fill(Text::tr("The table has no headings that Warledger knows. It reads %1."), guesses.join(", "))});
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
        sheet.headings[at] = sheet.headings[at].isEmpty() ? columnName(at) : sheet.headings[at].simplified();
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
            QStringList cells = row.cells.mid(from, next < 0 ? -1 : next - from);
            while (!cells.isEmpty() && cells.last().isEmpty())
                cells.removeLast();
            if (!cells.isEmpty())
                tables.back().push_back({row.number, cells});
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

/// Undoes what keeps a spreadsheet from running a cell as a formula.
void unguard(QString& cell) {
    static const QRegularExpression guarded(R"(^'+[=+\-@])");
    if (cell.startsWith('\'') && guarded.match(cell).hasMatch())
        cell.remove(0, 1);
    else if (cell.size() > 3 && cell.startsWith("=\"") && cell.endsWith('"'))
        cell = cell.mid(2, cell.size() - 3);
}

Result<SourceSheet> readRows(std::vector<SourceRow> grid, const Layout& layout) {
    static const QRegularExpression rule(R"(^[-:=+_ ]*$|^```\w*$)");
    static const QRegularExpression bold(R"(^\*\*(.+)\*\*$)");
    SourceSheet sheet;
    if (layout.delimiter == ';')
        sheet.likelyMark = values::DecimalMark::Comma;
    std::optional<SourceRow> header;
    std::vector<SourceRow> rows;
    const auto closeSection = [&] {
        if (!rows.empty())
            addSection(sheet, header ? &*header : nullptr, std::exchange(rows, {}));
        return checkSize(std::ssize(sheet.rows), sheet.headings.size());
    };
    for (SourceRow& row : grid) {
        for (QString& cell : row.cells) {
            unguard(cell);
            if (layout.delimiter == '|')
                cell.replace(bold, "\\1");
        }
        const QString& lead = *std::ranges::find_if(
            row.cells, [&](const QString& cell) { return !cell.isEmpty() || &cell == &row.cells.back(); });
        if ((lead.contains("--") || lead.startsWith("```")) && rule.match(row.cells.join(' ')).hasMatch())
            continue;
        if (row.number < layout.firstRow ||
            (row.cells.size() == 1 && (lead.startsWith("# ") || lead.startsWith("//")))) {
            sheet.messages.push_back(
                {Severity::Note, fill(Text::tr("Row %1: \"%2\" is taken for a title and left out."), row.number,
                                      row.cells.join(' ').simplified().left(80))});
            if (std::ranges::any_of(row.cells, isNumber))
                sheet.messages.back().severity = Severity::Warning;
        } else if ((row.number == layout.firstRow && layout.headed) || isNamedHeader(row.cells)) {
            if (header && header->cells == row.cells)
                continue;
            WL_TRY(closeSection());
            header = std::move(row);
        } else {
            rows.push_back(std::move(row));
        }
    }
    WL_TRY(closeSection());
    if (sheet.rows.empty())
        return fail(Text::tr("The table has headings, but no rows under them."));
    return sheet;
}

Result<SourceSheet> readLaidOut(const QString& text, const Layout& layout) {
    auto grid = splitWhole(text.toUtf8(), layout.delimiter);
    WL_TRY(grid);
    if (!layout.sideways)
        return readRows(std::move(grid->rows), layout);
    WL_TRY(checkSize(1, std::ssize(grid->rows)));
    std::vector<SourceRow> columns;
    for (qsizetype at = 0; at < grid->widest; ++at) {
        SourceRow column{static_cast<int>(at) + 1};
        for (const SourceRow& row : grid->rows)
            column.cells.append(row.cells.value(at));
        while (!column.cells.isEmpty() && column.cells.last().isEmpty())
            column.cells.removeLast();
        if (!column.cells.isEmpty())
            columns.push_back(std::move(column));
    }
    return readRows(std::move(columns), layout).map([](SourceSheet sheet) {
        sheet.sideways = true;
        return sheet;
    });
}

/// Columns lined up with spaces, as from a PDF or a text editor. Only a name may hold a single space.
std::optional<Result<SourceSheet>> readSpaced(const QString& text) {
    static const QRegularExpression gap(R"(\s{2,}|\t)");
    static const QRegularExpression space(R"(\s+)");
    std::vector<SourceRow> rows;
    QStringList headings;
    Layout layout{' '};
    int number = 0;
    for (const QStringView raw : QStringView(text).tokenize(u'\n')) {
        SourceRow row{++number, raw.trimmed().toString().split(gap, Qt::SkipEmptyParts)};
        if (row.cells.isEmpty())
            continue;
        if (headings.isEmpty()) {
            const QString line = row.cells.join(' ').left(500);
            const QStringList words = row.cells.size() > 1 ? row.cells : line.split(space);
            const bool allKnown = std::ssize(knownHeadings(words)) == words.size() && !line.contains(':');
            if ((isNamedHeader(words) && (row.cells.size() > 1 || (allKnown && words.size() > 2) ||
                                          knownHeadings(words) == std::set{Field::Name, Field::Count})) ||
                (rows.empty() && line.compare("name", Qt::CaseInsensitive) == 0)) {
                headings = row.cells = words;
                layout.firstRow = number;
            } else if (rows.size() > 2) {
                return std::nullopt;
            }
        } else if (row.cells.size() != headings.size()) {
            const QStringList words = row.cells.join(' ').split(space);
            const qsizetype name = std::ranges::find(headings, Field::Name, fieldOfHeading) - headings.begin();
            const qsizetype spare = words.size() - headings.size();
            if (spare >= 0 && (row.cells.size() == 1 || row.cells.size() > headings.size()))
                row.cells = words.first(name)
                            << words.sliced(name, spare + 1).join(' ') << words.sliced(name + spare + 1);
            else if (row.cells.size() == 1 && std::ranges::any_of(words, isNumber))
                row.cells = words;
            if (row.cells.size() < headings.size())
                row.doubts[Field::Name] =
                    Text::tr("has fewer cells than there are headings, so they are read from the left");
        }
        if (const Status fits = checkSize(std::ssize(rows) - mostTitleRows, headings.size()); !fits)
            return tl::unexpected(fits.error());
        rows.push_back(std::move(row));
    }
    return headings.isEmpty() ? std::nullopt : std::optional(readRows(std::move(rows), layout));
}

} // namespace

std::optional<Result<SourceSheet>> readTable(const QString& text, TableEvidence evidence) {
    if (const auto layout = findLayout(text, evidence))
        return readLaidOut(text, *layout);
    return evidence == TableEvidence::Headed ? readSpaced(text) : std::nullopt;
}

} // namespace warledger
