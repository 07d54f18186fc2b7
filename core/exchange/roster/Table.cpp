#include "core/base/Text.h"
#include "core/exchange/roster/Sources.h"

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
};

std::optional<Layout> namedLayout(const Grid& grid, char delimiter) {
    std::optional<Layout> best;
    for (std::size_t at = 0; at < std::min<std::size_t>(grid.rows.size(), mostTitleRows) && !best; ++at)
        if (isNamedHeader(grid.rows[at].cells))
            best = Layout{delimiter, grid.rows[at].number, true, knownHeadings(grid.rows[at].cells).size()};
    return best;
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

/// Adds a table that stands under another, such as heroes under troops. Columns of one meaning become one.
void append(SourceSheet& sheet, SourceSheet section) {
    std::vector<qsizetype> places;
    for (qsizetype at = 0; at < section.headings.size(); ++at) {
        const Field field = section.fields[at];
        const bool isUsed =
            std::ranges::any_of(section.rows, [&](const SourceRow& row) { return !row.cells.value(at).isEmpty(); });
        qsizetype place = std::ranges::find(sheet.fields, field) - sheet.fields.begin();
        if (field == Field::Ignored)
            place = isUsed ? sheet.headings.indexOf(section.headings[at]) : -2;
        if (place == -1 || place == sheet.headings.size()) {
            place = sheet.headings.size();
            sheet.headings.append(section.headings[at]);
            sheet.fields.push_back(field);
        }
        places.push_back(place);
    }
    for (SourceRow& row : section.rows) {
        QStringList cells(sheet.headings.size());
        for (qsizetype at = 0; at < row.cells.size(); ++at)
            if (places[at] >= 0)
                cells[places[at]] = row.cells[at];
        row.cells = cells;
        sheet.rows.push_back(std::move(row));
    }
    std::ranges::move(section.messages, std::back_inserter(sheet.messages));
}

/// Undoes what keeps a spreadsheet from running a cell as a formula.
void unguard(QString& cell) {
    static const QRegularExpression guarded(R"(^'+[=+\-@])");
    if (cell.startsWith('\'') && guarded.match(cell).hasMatch())
        cell.remove(0, 1);
    else if (cell.size() > 3 && cell.startsWith("=\"") && cell.endsWith('"'))
        cell = cell.mid(2, cell.size() - 3);
}

Result<SourceSheet> readLaidOut(const QString& text, const Layout& layout) {
    static const QRegularExpression rule(R"(^[-:=+_ ]*$)");
    static const QRegularExpression bold(R"(^\*\*(.+)\*\*$)");
    auto grid = splitWhole(text.toUtf8(), layout.delimiter);
    WL_TRY(grid);
    SourceSheet sheet;
    if (layout.delimiter == ';')
        sheet.likelyMark = values::DecimalMark::Comma;
    std::optional<SourceRow> header;
    std::vector<SourceRow> rows;
    const auto closeSection = [&] {
        if (!rows.empty())
            append(sheet, readSection(header ? &*header : nullptr, std::exchange(rows, {})));
        return checkSize(std::ssize(sheet.rows), sheet.headings.size());
    };
    for (SourceRow& row : grid->rows) {
        for (QString& cell : row.cells) {
            unguard(cell);
            if (layout.delimiter == '|')
                cell.replace(bold, "\\1");
        }
        const QString& lead = *std::ranges::find_if(
            row.cells, [&](const QString& cell) { return !cell.isEmpty() || &cell == &row.cells.back(); });
        if (lead.contains("--") && rule.match(row.cells.join(' ')).hasMatch())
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

} // namespace

std::optional<Result<SourceSheet>> readTable(const QString& text, TableEvidence evidence) {
    const auto layout = findLayout(text, evidence);
    return layout ? std::optional(readLaidOut(text, *layout)) : std::nullopt;
}

} // namespace warledger
