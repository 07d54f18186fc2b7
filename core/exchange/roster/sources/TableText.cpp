// Cuts text into cells: at a delimiter, or where columns are lined up with spaces.

#include "core/exchange/roster/sources/StatText.h"
#include "core/exchange/roster/sources/Table.h"

#include <QScopeGuard>
#include <csv.h>

namespace warledger::tables {
namespace {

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

QStringList spacedCells(QStringView line) {
    static const Pattern gap(R"(\s{2,}|\t)");
    return line.trimmed().toString().split(gap, Qt::SkipEmptyParts);
}

/// With single spaces between the words, more is asked of them: "# Peat Monster" is a Markdown title.
QStringList spacedHeadings(QStringView line) {
    const QStringList cells = spacedCells(line.left(2000));
    if (cells.size() != 1)
        return isNamedHeader(cells) ? cells : QStringList();
    const QStringList words = cells.first().left(500).split(' ');
    const auto has = [&](Field field) { return std::ranges::count(words, field, fieldOfHeading) > 0; };
    const bool isMuster =
        words.size() < 6 && has(Field::Count) && fieldOfHeading(words.first()) == Field::Name &&
        std::ranges::all_of(words, [](const QString& word) { return !word.isEmpty() && word.front().isUpper(); });
    const bool isAllKnown = !has(Field::Ignored) && (words.size() > 2 || has(Field::Count)) &&
                            (words.first() != "#" || has(Field::Ac) || has(Field::Hd));
    const bool isHeader = isNamedHeader(words) && !cells.first().contains(':') && (isMuster || isAllKnown);
    return isHeader ? words : QStringList();
}

std::optional<Layout> spacedLayout(const QString& text) {
    constexpr int mostTitles = 3;
    int number = 0;
    int titles = 0;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        ++number;
        if (line.trimmed().isEmpty())
            continue;
        if (!spacedHeadings(line).isEmpty() ||
            (titles == 0 && line.trimmed().compare(u"name", Qt::CaseInsensitive) == 0))
            return Layout{' ', number};
        if (++titles > mostTitles)
            break;
    }
    return std::nullopt;
}

/// As from a PDF or a text editor. Only a name may hold a single space.
Result<Cells> splitSpaced(const QString& text, const Layout& layout) {
    Cells rows;
    QStringList headings;
    int number = 0;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        SourceRow row{++number, spacedCells(line)};
        if (row.cells.isEmpty())
            continue;
        if (number == layout.firstRow) {
            headings = spacedHeadings(line);
            headings = row.cells = headings.isEmpty() ? row.cells : headings;
        } else if (number > layout.firstRow && row.cells.size() != headings.size()) {
            const QStringList words = row.cells.join(' ').simplified().split(' ');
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
        WL_TRY(checkSize(std::ssize(rows) - mostTitleRows, std::max(headings.size(), row.cells.size())));
        rows.push_back(std::move(row));
    }
    return rows;
}

QString describe(const Layout& layout) {
    switch (layout.delimiter) {
    case ',': return Text::tr("a table with commas");
    case ';': return Text::tr("a table with semicolons");
    case '\t': return Text::tr("a table with tabs");
    case '|': return Text::tr("a table with bars");
    default: return Text::tr("a table lined up with spaces");
    }
}

/// A wiki link may have a bar inside it.
QByteArray bytesToSplit(const QString& text, char delimiter) {
    return (delimiter == '|' ? stats::withoutLinks(text) : text).toUtf8();
}

} // namespace

std::optional<Layout> layoutOf(const QString& text, Evidence evidence) {
    constexpr qsizetype sample = 1 << 16;
    std::optional<Layout> best;
    for (const char delimiter : {'\t', ';', '|', ','}) {
        if (evidence == Evidence::Late && delimiter != '|')
            continue;
        const Grid grid = split(bytesToSplit(text.left(sample), delimiter), delimiter, Quotes::Lenient);
        if (grid.widest > limits::importColumns && evidence == Evidence::Bare && grid.rows.size() > 1)
            return Layout{delimiter};
        const auto layout = layoutOf(grid.rows, evidence, delimiter);
        if (layout && (!best || layout->score > best->score))
            best = layout;
    }
    return best || evidence != Evidence::Headed ? best : spacedLayout(text);
}

Result<Cells> cellsOf(const QString& text, char delimiter) {
    return splitWhole(bytesToSplit(text, delimiter), delimiter).map([](Grid grid) { return std::move(grid.rows); });
}

Result<SourceSheet> readText(const QString& text, const Layout& layout) {
    auto cells = layout.delimiter == ' ' ? splitSpaced(text, layout) : cellsOf(text, layout.delimiter);
    WL_TRY(cells);
    auto sheet = readCells(std::move(*cells), layout);
    if (sheet)
        sheet->source().description = describe(layout);
    return sheet;
}

} // namespace warledger::tables
