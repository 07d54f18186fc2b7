// Whether some cells make a table, and where its headings are.

#include "core/exchange/roster/sources/Table.h"

#include <set>

namespace warledger::tables {
namespace {

std::set<Field> knownHeadings(const QStringList& cells) {
    std::set<Field> fields;
    for (const QString& cell : cells)
        fields.insert(fieldOfHeading(cell));
    fields.erase(Field::Ignored);
    return fields;
}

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

std::optional<Layout> namedLayout(const Cells& grid, char delimiter) {
    const std::size_t rows = std::min<std::size_t>(grid.size(), mostTitleRows);
    const auto layoutAt = [&](std::size_t at) {
        return Layout{delimiter, grid[at].number, true, knownHeadings(grid[at].cells).size()};
    };
    QStringList firstColumn;
    for (std::size_t at = 0; at < rows; ++at) {
        if (isNamedHeader(grid[at].cells))
            return layoutAt(at);
        firstColumn.append(grid[at].cells.front());
    }
    if (rows > 1 && grid[0].cells.size() > 1 && fieldOfHeading(firstColumn[0]) == Field::Name &&
        firstColumn.count(firstColumn[0]) == 1 && 2 * knownHeadings(firstColumn).size() > rows + 1)
        return Layout{delimiter, 1, true, knownHeadings(firstColumn).size(), true};
    for (std::size_t at = 0; at + 1 < rows; ++at) {
        // A Markdown table has a rule under its header.
        const std::size_t next = at + (at + 2 < rows && grid[at + 1].cells.back().contains("--") ? 2 : 1);
        const bool isStatBlock = delimiter == '|' && isStatHeader(grid[at].cells) &&
                                 (next + 1 == grid.size() || grid[next + 1].number > grid[next].number + 1 ||
                                  grid[next + 1].cells.size() == 1);
        if (!isStatBlock && isHeaderOver(grid[at], grid[next]))
            return layoutAt(at);
    }
    return std::nullopt;
}

/// Rows with a name and a number in cells of their own, and the row of words above them if there is one.
std::optional<Layout> looseLayout(const Cells& grid, char delimiter) {
    static const Pattern counted(R"(^\d+ \p{L}|[:x×] ?\d{1,3}$)"); // a list's "Bows: 1,200" is one cell
    const auto isData = [](const SourceRow& row) {
        const auto words =
            std::ranges::find_if(row.cells, [](const QString& cell) { return !cell.isEmpty() && !isNumber(cell); });
        return words != row.cells.end() && !counted.match(*words).hasMatch() &&
               std::ranges::any_of(row.cells, isNumber);
    };
    const auto first = std::ranges::find_if(grid, isData);
    const auto dataRows = static_cast<std::size_t>(std::count_if(first, grid.end(), isData));
    if (dataRows == 0 || 2 * dataRows <= static_cast<std::size_t>(grid.end() - first) ||
        first - grid.begin() > mostTitleRows)
        return std::nullopt;
    // A Markdown table has a rule under its header.
    const int above = first - grid.begin() > 1 && (first - 1)->cells.back().contains("--") ? 2 : 1;
    const bool headed = first != grid.begin() && (first - above)->cells.size() >= first->cells.size();
    return Layout{delimiter, (headed ? first - above : first)->number, headed, dataRows};
}

} // namespace

bool isNumber(const QString& cell) {
    // A bare die, as in "d8", heads the row numbers of a random table.
    return !cell.isEmpty() && !cell.startsWith('d', Qt::CaseInsensitive) &&
           (values::readCount(cell).value || values::readNumber(cell).value);
}

bool isStatHeader(const QStringList& cells) {
    const std::set<Field> fields = knownHeadings(cells);
    return fields.contains(Field::Ac) && (fields.contains(Field::Hd) || fields.contains(Field::Hp)) &&
           !fields.contains(Field::Name) &&
           fieldOfHeading(cells.value(cells.front().isEmpty() ? 1 : 0)) != Field::Ignored;
}

bool isNamedHeader(const QStringList& cells) {
    // Nearly every row fails this first test, which is the cheap one.
    if (std::ranges::any_of(
            cells, [](const QString& cell) { return !cell.isEmpty() && cell.front().isDigit() && isNumber(cell); }))
        return false;
    const std::set<Field> fields = knownHeadings(cells);
    return fields.size() > 1 &&
           (fields.contains(Field::Name) || (fields.contains(Field::Army) && fields.contains(Field::Faction)));
}

std::optional<Layout> layoutOf(const Cells& cells, Evidence evidence, char delimiter) {
    if (evidence == Evidence::Late) {
        const auto header = std::ranges::find_if(cells, [](const SourceRow& row) {
            return row.cells.front().isEmpty() && isNamedHeader(row.cells) &&
                   std::ranges::any_of(row.cells, isFigure, fieldOfHeading);
        });
        return delimiter == '|' && header != cells.end() ? std::optional(Layout{delimiter, header->number})
                                                         : std::nullopt;
    }
    return evidence == Evidence::Headed ? namedLayout(cells, delimiter) : looseLayout(cells, delimiter);
}

} // namespace warledger::tables
