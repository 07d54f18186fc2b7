#pragma once

// The first half of an import. Every source becomes one sheet of text cells, so that a spreadsheet, a stat block and
// a tabletop's actor share one reader of values, one preview and one way to remap columns.

#include "core/base/Reflection.h"
#include "core/base/Result.h"
#include "core/exchange/roster/Values.h"

#include <map>
#include <vector>

namespace warledger {

namespace limits {
constexpr qint64 importBytes = 50'000'000;
constexpr int importRows = 100'000;
constexpr int importColumns = 200;
constexpr qint64 importCells = 8'000'000;
} // namespace limits

// What a column means.
WL_ENUM(ImportField, Ignored, Name, Count, Worth, Kind, Ac, AscendingAc, DescendingAc, Hd, Attack, Thac0, Morale,
        Mindless, Ranged, UnitSize, Appearing, Movement, Size, Weapons, CreatureType, Hp, MaxHp, Level, Class,
        FighterLevel, Int, Wis, Cha, Pc, Tracked, Potions, CasterLevel, Slots, MaxSlots, General, Status, Army, Hidden,
        Notes, Day, Change, Reason);

QString label(ImportField field);
/// The meaning of a heading, in any case, by its usual synonyms. Ignored for one that is not known.
ImportField fieldOfHeading(const QString& heading);

WL_ENUM(ImportFormat, Table, List, StatBlocks, Json, Srd, Foundry);
QString label(ImportFormat format);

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

struct SourceRow {
    int number = 0; ///< the row, line or record, as the GM would count it
    QStringList cells;
    bool hero = false;
    bool fifthEdition = false;
    std::map<ImportField, QString> workings; ///< how a cell was made, where the source does not state it
    std::map<ImportField, QString> doubts;
    QString problem; ///< why the row cannot be read at all
};

struct SourceSheet {
    ImportFormat format = ImportFormat::Table;
    QStringList headings;
    std::vector<ImportField> fields; ///< the likely meaning of each column
    std::vector<SourceRow> rows;
    std::vector<ImportMessage> messages;
    values::DecimalMark likelyMark = values::DecimalMark::Unknown; ///< where the figures themselves do not show it
    bool sideways = false;                                         ///< a table whose troops are its columns
    bool ownExport = false; ///< written by Warledger: an empty cell is a default, and nothing is guessed

    /// "Row 3", "Column 3", "Line 3" or "Record 3".
    QString place(int number) const;
};

/// For sources with no columns of their own: a row by meanings.
struct SourceRecord {
    SourceRow row;
    std::map<ImportField, QString> cells;
};
/// A column for each meaning that any record has.
SourceSheet sheetOf(ImportFormat format, std::vector<SourceRecord> records);

/// Adds a table that stands under or beside another, such as heroes under troops. Columns of one meaning become one.
void appendSection(SourceSheet& sheet, SourceSheet section);

/// Sets `fields` from `headings`, with a look at the cells where a heading could mean two things, and marks the rows
/// as heroes if the headings are those of heroes.
void guessFields(SourceSheet& sheet);

Status checkSize(qint64 rows, qint64 columns);

} // namespace warledger
