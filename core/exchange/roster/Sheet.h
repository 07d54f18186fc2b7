#pragma once

// The first half of an import. Every source becomes one sheet of text cells, so that a spreadsheet, a stat block and
// a tabletop's actor share one reader of values, one preview and one way to remap columns.

#include "core/base/Reflection.h"
#include "core/base/Result.h"
#include "core/base/Text.h"
#include "core/exchange/roster/Values.h"

#include <map>

namespace warledger {

namespace limits {
constexpr qint64 importBytes = 50'000'000;
constexpr int importRows = 100'000;
constexpr int importColumns = 200;
constexpr qint64 importCells = 8'000'000;
constexpr int importFiles = 5'000;
constexpr int importLines = 2'000'000;
constexpr qint64 importValues = 5'000'000;    ///< in YAML or XML, with an alias counted as all that it stands for
constexpr qint64 unpackedBytes = 200'000'000; ///< of the parts of a workbook that are read
constexpr int workbookSheets = 500;
} // namespace limits

// What a column means.
WL_ENUM(ImportField, Ignored, Name, Count, Worth, Kind, Ac, AscendingAc, DescendingAc, Hd, Attack, Thac0, Morale,
        Mindless, Ranged, UnitSize, Appearing, Movement, Size, Weapons, CreatureType, Hp, MaxHp, Level, Class,
        FighterLevel, Int, Wis, Cha, Pc, Tracked, Potions, CasterLevel, Slots, MaxSlots, General, Status, Army, Faction,
        Hidden, Notes, Units, Fly, Con, Abilities, Spells, Day, Change, Reason);

QString label(ImportField field);
/// Gives the meaning of a heading or of one of its synonyms, or Ignored if it is not known.
ImportField fieldOfHeading(const QString& heading);
/// Ranks the headings of one meaning. If a table has two, the one with the lower rank is used.
int rankOfHeading(const QString& heading);
/// Gives the heading without case, spaces or punctuation.
QString headingKey(const QString& heading);

/// How a source is built, whatever it is written in.
enum class ImportFormat : quint8 { Table, List, StatBlocks, Records, TypedLine };

enum class Severity : quint8 {
    Note,    ///< what was passed over on purpose, such as a title
    Warning, ///< imported, but worth a look
    Error    ///< the row cannot be imported
};

struct ImportMessage {
    Severity severity = Severity::Warning;
    QString text;   ///< whole, with its row and column
    int index = -1; ///< of the imported row, if it concerns one
};

/// Makes a warning, with the arguments filled in for %1, %2 and so on.
template <class... Args>
ImportMessage warning(const QString& pattern, const Args&... args) {
    if constexpr (sizeof...(args) == 0)
        return {Severity::Warning, pattern};
    else
        return {Severity::Warning, fill(pattern, args...)};
}

struct SourceRow {
    int number = 0; ///< the row, line or record, as the GM would count it
    QStringList cells;
    bool hero = false;
    bool fifthEdition = false;               ///< or another d20 game: AC ascends, and a hit die may be of any size
    bool nameless = false;                   ///< its name only stands in for one
    int part = 0;                            ///< the file that it came from
    std::map<ImportField, QString> workings; ///< how a cell was made, where the source does not state it
    std::map<ImportField, QString> doubts;
    QString leftOver;                   ///< words beside the name that were not understood
    QString problem;                    ///< why the row cannot be read at all
    QString book;                       ///< the book that it is from, which tells creatures of one name apart
    std::pair<QString, QString> copyOf; ///< the name and book of a creature whose figures it has yet to take

    /// Removes the empty cells at its end, and says whether any cell is left.
    bool trim();
    /// Adds to `leftOver`.
    void leaveOver(const QString& words);
    /// Warns that the row has no name, and gives one to stand in for it.
    QString markNameless();
};

/// Describes one of the files in a sheet. Conventions, such as the AC scale, are decided file by file.
struct SourcePart {
    ImportFormat format = ImportFormat::Table;
    QString description; ///< what it was recognised as: "a table with semicolons"
    values::DecimalMark likelyMark = values::DecimalMark::Unknown; ///< where the figures themselves do not show it
    bool sideways = false;                                         ///< a table whose troops are its columns
    bool byLine = false;                                           ///< records that are numbered by their first lines
    bool ownExport = false;         ///< written by Warledger: an empty cell is a default, and nothing is guessed
    bool isNamed = false;           ///< the GM chose this file, and not only its folder
    QString file;                   ///< only where there are several
    std::vector<qsizetype> columns; ///< only where there are several: those that this file has

    /// Writes "Row 3", "Column 3", "Line 3" or "Record 3", after the file's name if there is one.
    QString place(int number) const;
};

struct SourceSheet {
    std::vector<SourcePart> parts = std::vector<SourcePart>(1);
    QStringList headings;
    std::vector<ImportField> fields; ///< the likely meaning of each column
    std::vector<SourceRow> rows;
    std::vector<ImportMessage> messages;
    QStringList sheetNames; ///< a workbook's
    QString sheetName;      ///< the one of them that this is

    /// Gives the only part, while a single file is being read.
    SourcePart& source() { return parts.front(); }
    QString place(const SourceRow& row) const { return parts[row.part].place(row.number); }
    /// Says what the source was recognised as.
    QString description() const;
    /// Gives the first column of that meaning, or -1.
    qsizetype column(ImportField field) const;
    void say(Severity severity, const QString& text) { messages.push_back({severity, text}); }
    template <class... Args>
    void warn(const QString& pattern, const Args&... args) {
        messages.push_back(warning(pattern, args...));
    }
};

/// A row whose cells are kept by their meanings, for sources that have no columns.
struct SourceRecord {
    SourceRow row;
    std::map<ImportField, QString> cells;
};

/// Makes a sheet with a column for each meaning that any record has.
SourceSheet sheetOf(ImportFormat format, std::vector<SourceRecord> records);

/// Adds a table that stands under or beside another, such as heroes under troops. Columns of one meaning become one.
/// Returns where its columns went, with -1 for one that was dropped.
std::vector<qsizetype> appendSection(SourceSheet& sheet, SourceSheet section);

/// Sets `fields` from `headings`, with a look at the cells where a heading could mean two things, and marks the rows
/// as heroes if the headings are those of heroes.
void guessFields(SourceSheet& sheet);
/// Whether the column holds the numbers or ids of the rows.
bool numbersRows(const SourceSheet& sheet, qsizetype column);

/// Whether a column of this meaning shows that its rows are soldiers, and not spells, treasures or a table of contents.
bool isFigure(ImportField field);

Status checkSize(qint64 rows, qint64 columns);

/// Writes "a, b, c and 4 more", for a message.
QString listOfSome(const QStringList& items, qsizetype most = 30);

} // namespace warledger
