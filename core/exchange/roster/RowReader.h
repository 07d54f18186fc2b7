#pragma once

// The parts of interpret(): the conventions that hold for a whole sheet, and the reader of one row.

#include "core/exchange/roster/Readers.h"
#include "core/exchange/roster/Roster.h"

#include <QSet>

#include <array>

namespace warledger {

/// Counts and names that are gathered row by row, for the messages about the whole source.
struct Findings {
    int troops = 0;
    int withStatistics = 0;
    std::map<ImportField, int> without;
    std::map<ImportField, QStringList> lacking; ///< the names of those that have statistics, but not this one
    std::map<QString, QStringList> guesses;     ///< a warning with "%1" in it, and the names that go there
    int attackFromFifthHd = 0;
    bool hasMoraleOn2d10 = false;
    int ascending = 0;
    int descending = 0;
    bool mayCountFromZero = false;
};

struct SheetContext {
    const SourceSheet& sheet;
    const ImportOptions& options;
    const Catalogue& catalogue;
    RosterImport result;
    Findings found;
    QSet<QString> reasons; ///< so that a hundred thousand marks share a few strings

    // These hold for the file that is being read.
    const SourcePart* part = nullptr;
    std::array<qsizetype, static_cast<std::size_t>(ImportField::Reason) + 1> columns{}; ///< by meaning; -1 for none
    values::DecimalMark mark = values::DecimalMark::Unknown;
    ArmourScale armour = ArmourScale::Ascending; ///< of an AC that nothing in its own row explains
    MoraleScale morale = MoraleScale::On2d6;     ///< likewise
    bool abilitiesAreScores = false;
    bool moraleIsModifier = false;
    int figures = 0;    ///< the cells that should hold a figure, and are not empty
    QStringList unread; ///< those of them that match no spelling, each with its heading
    QStringList labels; ///< the names of rows that may be one creature's statistics, as "Pace: 6" is

    qsizetype column(ImportField field) const { return columns[static_cast<std::size_t>(field)]; }
    bool has(ImportField field) const { return column(field) >= 0; }
    /// Gives a cell's text, which is empty for a dash and the like. A scanner's "l" for 1 is corrected in statistics.
    QString cell(const SourceRow& row, ImportField field) const;
    bool isHero(const SourceRow& row) const { return options.heroes.value_or(row.hero); }
    void say(Severity severity, const QString& text) { result.messages.push_back({severity, text}); }
    template <class... Args>
    void warn(const QString& pattern, const Args&... args) {
        result.messages.push_back(warning(pattern, args...));
    }
};

/// What reading a troop and reading a hero share. Each complaint marks its cell and adds a message to the result.
class RowReader {
public:
    RowReader(SheetContext& context, int source);
    virtual ~RowReader() = default;
    ImportRow read();

protected:
    virtual void readFigures() = 0;

    QString cell(Field field) const { return m_context.cell(m_source, field); }
    /// Gives the cell as the source has it.
    QString written(Field field) const { return m_source.cells.value(m_context.column(field)); }
    void mark(Field field, CellMark::Kind kind, const QString& why);
    /// Marks each field that is not given as a default.
    void markDefaults(std::initializer_list<std::pair<Field, bool>> given, const QString& why);
    void report(Field field, CellMark::Kind kind, const QString& why);
    /// Quotes the cell in a warning that ends with `cause`, such as "is not a number". An empty cause does nothing.
    void doubt(Field field, const QString& cause);
    void refuse(Field field, const QString& cause) { complain(field, CellMark::Error, cause); }

    template <class T>
    std::optional<T> within(Field field, std::optional<T> value, T least, T most) {
        if (!value || (*value >= least && *value <= most))
            return value;
        refuse(field, *value < T() && least == T() ? Text::tr("is negative")
                                                   : fill(Text::tr("is not from %1 to %2"), least, most));
        return std::nullopt;
    }

    /// Gives the value of a cell that was read, with its doubt. A cell that could not be read is reported.
    template <class T>
    std::optional<T> take(Field field, const values::Reading<T>& reading) {
        account(field, reading.value.has_value(), reading.doubt);
        return reading.value;
    }

    std::optional<int> asModifier(Field field, std::optional<int> value);
    std::optional<Count> count(Field field, Count least, Count most);
    std::optional<int> whole(Field field, int least, int most);
    std::optional<bool> flag(Field field);
    Abilities abilities(Field field, AbilityOwner owner);
    std::optional<int> readAttack(const std::optional<values::HitDice>& dice);

    SheetContext& m_context;
    const SourceRow& m_source;
    bool m_guessing;
    ImportRow m_row;

private:
    void account(Field field, bool isRead, const QString& cause);
    void complain(Field field, CellMark::Kind kind, const QString& cause);
};

/// Says which columns went unused, what was decided for the source as a whole, and where that may be far out.
void accountForSheet(SheetContext& context, const std::vector<ImportField>& fields);

/// Reads the sheet's row at `source`. The caller must make it the next row of the result, as messages refer to that.
ImportRow readTroopRow(SheetContext& context, int source);
ImportRow readHeroRow(SheetContext& context, int source);

} // namespace warledger
