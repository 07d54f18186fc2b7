// The burgs and the regiments that Azgaar's Fantasy Map Generator exports as CSV, also after a spreadsheet has saved
// them again. Columns are found by their headings, as every version has had others.

#include "core/base/Limits.h"
#include "core/campaign/war/Sorting.h"
#include "core/exchange/roster/sources/Table.h"
#include "core/exchange/world/WorldReaders.h"

namespace warledger::worlds {
namespace {

class AzgaarTable {
public:
    explicit AzgaarTable(const QStringList& headings) : m_headings(headings) {
        for (const QString& heading : headings)
            m_keys << headingKey(heading);
    }

    bool isBurgs() const { return has("burg") && has("state") && has("population"); }
    bool isRegiments() const { return has("state") && has("id") && has("name"); }

    World read(const tables::Cells& rows, int headerRow) && {
        for (const QString& key : m_keys) {
            if (!key.isEmpty() && m_keys.count(key) > 1)
                throw Error{fill(Text::tr("Two columns are headed “%1”."), tidyName(m_headings[m_keys.indexOf(key)]))};
        }
        findRemarks(rows, headerRow);
        for (const SourceRow& row : rows) {
            m_row = &row;
            if (row.number <= headerRow || row.cells == m_headings)
                continue;
            // A line of totals or a remark has no name or no state.
            if (cell(isBurgs() ? "burg" : "name").isEmpty() || cell("state").isEmpty())
                m_skipped << toText(row.number);
            else
                isBurgs() ? readBurg() : readRegiment();
        }
        if (m_world.towns.empty() && m_world.regiments.empty() && m_fleets == 0)
            throw Error{Text::tr("There is nothing under the headings.")};
        account();
        tellNamesApart(m_world);
        return std::move(m_world);
    }

private:
    bool has(const QString& key) const { return m_keys.contains(key); }
    QString cell(const QString& key) const { return m_row->cells.value(m_keys.indexOf(key)); }

    [[noreturn]] void refuse(const QString& key, const QString& wanted) const {
        throw Error{fill(
            Text::tr("Row %1, column %2: “%3” is not %4. If a name in that row has a comma, put quote marks round it."),
            m_row->number, tidyName(m_headings[m_keys.indexOf(key)]), tidyName(cell(key)), wanted)};
    }

    Count wholeAt(const QString& key) const {
        static const QRegularExpression whole(R"(^(\d{1,3}(?:[,.'’ ]\d{3}){1,2}|\d{1,9})(?:[.,]00?)?$)");
        static const QRegularExpression grouping(R"(\D)");
        const auto match = whole.match(cell(key).simplified());
        if (!match.hasMatch() && !cell(key).isEmpty())
            refuse(key, Text::tr("a whole number"));
        return match.captured(1).remove(grouping).toLongLong();
    }

    std::optional<QPointF> point() const {
        if (!has("x") || !has("y") || (cell("x").isEmpty() && cell("y").isEmpty()))
            return std::nullopt;
        const auto figureAt = [&](const QString& key) {
            // The generator writes two decimals at most, so a mark before three digits is one of thousands.
            static const QRegularExpression thousands(R"((?<=\d)[,.'’ ](?=\d{3}(?:[.,]\d{1,2})?$))");
            bool isNumber = false;
            const double figure = cell(key).simplified().remove(thousands).replace(',', '.').toDouble(&isNumber);
            if (!isNumber || !(std::abs(figure) <= farthestPixel))
                refuse(key, Text::tr("a position on the map"));
            return figure;
        };
        return QPointF(figureAt("x"), figureAt("y"));
    }

    /// The generator writes the heading's own word, or nothing.
    bool flagAt(const QString& key) const {
        const QString word = cell(key).toLower();
        if (word == key || QStringList{"1", "yes", "true", "x"}.contains(word))
            return true;
        if (!QStringList{"", "0", "no", "false"}.contains(word))
            refuse(key, fill(Text::tr("“%1” or empty"), key));
        return false;
    }

    QString state() {
        const QString name = tidyName(cell("state"));
        if (name.isEmpty() || name.compare("Neutrals", Qt::CaseInsensitive) == 0)
            return {};
        const auto [known, isNew] = m_states.emplace(name.toCaseFolded(), name);
        if (isNew)
            m_world.states.push_back({name});
        return known->second;
    }

    void readBurg() {
        m_world.towns.push_back({.name = tidyName(cell("burg"), Text::tr("Unnamed town")),
                                 .state = state(),
                                 .at = point(),
                                 .population = wholeAt("population"),
                                 .walls = flagAt("walls"),
                                 .capital = flagAt("capital")});
    }

    /// A column that has words and never a figure is a remark that somebody has added.
    void findRemarks(const tables::Cells& rows, int headerRow) {
        static const QRegularExpression digit(R"(\d)");
        for (qsizetype column = 0; column < m_keys.size(); ++column) {
            bool hasWords = false;
            bool hasFigures = isUsualUnit(m_headings[column]);
            for (auto row = rows.begin(); row != rows.end() && !hasFigures; ++row) {
                const QString text = row->number > headerRow ? row->cells.value(column) : QString();
                hasWords = hasWords || !text.isEmpty();
                hasFigures = text.contains(digit);
            }
            if (hasWords && !hasFigures)
                m_remarks << m_keys[column];
        }
    }

    bool isUnit(const QString& key) const {
        static const QStringList others{
            "",  "state",    "id",        "icon",  "name",  "total",        "x",
            "y", "latitude", "longitude", "basex", "basey", "baselatitude", "baselongitude"};
        return !others.contains(key) && !m_remarks.contains(key);
    }

    void readRegiment() {
        if (m_row->cells.size() > m_keys.size())
            throw Error{fill(Text::tr("Row %1 has more cells than there are headings. If a name in it has a comma, put "
                                      "quote marks round it."),
                             m_row->number)};
        World::Regiment regiment{tidyName(cell("name"), Text::tr("Regiment")), state(), point()};
        Count ships = 0;
        UniqueNames lines;
        for (qsizetype column = 0; column < m_keys.size(); ++column) {
            const Count count = isUnit(m_keys[column]) ? wholeAt(m_keys[column]) : 0;
            if (count == 0)
                continue;
            const QString name = tidyName(m_headings[column], Text::tr("Soldiers"));
            // A unit of the GM's own is known for a ship only by the name that the generator gives its regiment.
            const bool isAfloat = !isUsualUnit(name) && regiment.name.endsWith(" Fleet");
            if (const std::optional<TroopStats> stats = statsOfUnitNamed(name); stats && !isAfloat)
                regiment.troops.push_back({lines.take(name), count, *stats});
            else
                ships += count;
        }
        sortStably(regiment.troops, [](const TroopDraft& line) { return -line.count; });
        m_ships += ships;
        if (regiment.troops.empty() && ships > 0)
            ++m_fleets;
        else
            m_world.regiments.push_back(std::move(regiment));
    }

    void account() {
        static const QStringList used{"",  "id", "burg",    "name",  "state", "population",
                                      "x", "y",  "capital", "walls", "total"};
        m_world.source = isBurgs() ? Text::tr("the burgs of Azgaar's Fantasy Map Generator")
                                   : Text::tr("the regiments of Azgaar's Fantasy Map Generator");
        QStringList unused;
        QStringList ownUnits;
        for (qsizetype column = 0; column < m_keys.size(); ++column) {
            const QString heading = tidyName(m_headings[column]);
            const bool isTroops = !isBurgs() && isUnit(m_keys[column]);
            if (isTroops && !isUsualUnit(heading) && statsOfUnitNamed(heading))
                ownUnits << heading;
            else if (!isTroops && !used.contains(m_keys[column]))
                unused << heading;
        }
        if (m_ships > 0)
            m_world.unused << fleetsText(m_fleets, m_ships);
        if (!unused.isEmpty())
            m_world.unused << fill(Text::tr("the columns %1"), unused.join(", "));
        if (!m_skipped.isEmpty())
            m_world.warnings << fill(Text::tr("Rows without a name or a state are left out: %1."),
                                     listOfSome(m_skipped));
        if (!ownUnits.isEmpty())
            m_world.warnings << fill(
                Text::tr("The CSV does not say how these fight, so they are ordinary soldiers: %1."),
                listOfSome(ownUnits));
        if (!has("x") || !has("y"))
            m_world.warnings
                << (isBurgs() ? Text::tr("This CSV has no X and Y, so its towns are not on the map.")
                              : Text::tr("This CSV has no X and Y, so each army stands at its state's largest town."));
        else if (isBurgs())
            m_world.warnings << Text::tr("The CSV has no scale and no routes. The Minimal JSON has both.");
    }

    QStringList m_headings;
    QStringList m_keys;
    QStringList m_remarks;
    const SourceRow* m_row = nullptr;
    World m_world;
    std::map<QString, QString> m_states;
    QStringList m_skipped;
    int m_fleets = 0;
    Count m_ships = 0;
};

} // namespace

std::optional<World> readAzgaarCsv(const QString& text) {
    static const QRegularExpression lineBreak("[\r\n]");
    constexpr qsizetype sample = 1 << 16;
    for (const QString& line : text.left(sample).split(lineBreak, Qt::SkipEmptyParts).mid(0, tables::mostTitleRows)) {
        for (const char delimiter : {',', ';', '\t', '|'}) {
            const Result<tables::Cells> header =
                line.contains(delimiter) ? tables::cellsOf(line, delimiter) : tables::Cells();
            if (!header || header->empty())
                continue;
            AzgaarTable table(header->front().cells);
            if (!table.isBurgs() && !table.isRegiments())
                continue;
            const Result<tables::Cells> rows = tables::cellsOf(text, delimiter);
            if (!rows)
                throw Error{rows.error()};
            const auto first = std::ranges::find(*rows, header->front().cells, &SourceRow::cells);
            if (first != rows->end())
                return std::move(table).read(*rows, first->number);
        }
    }
    return std::nullopt;
}

} // namespace warledger::worlds
