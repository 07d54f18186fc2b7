#pragma once

// The inside of interpret(): what is settled for a whole sheet, and the reading of one row by it.

#include "core/base/Text.h"
#include "core/exchange/roster/Roster.h"

#include <QSet>

#include <array>

namespace warledger {

/// How many troops met with something that is said once, for the whole source.
struct Findings {
    int troops = 0;
    int withStatistics = 0;
    int withoutAc = 0;
    int withoutHd = 0;
    int withoutAttack = 0;
    std::map<ImportField, QStringList>
        lacking; ///< of those with statistics, the names of those that do not state this one
    QStringList countFromName;
    QStringList hdFromHp;
    QStringList hdFromSize;
    int attackFromFifthHd = 0;
    int moraleOn2d10 = 0;
    int ascending = 0;
    int descending = 0;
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

    qsizetype column(ImportField field) const { return columns[static_cast<std::size_t>(field)]; }
    bool has(ImportField field) const { return column(field) >= 0; }
    /// Empty for a dash and the like. A statistic has a scanner's slips mended.
    QString cell(const SourceRow& row, ImportField field) const;
    bool isHero(const SourceRow& row) const { return options.heroes.value_or(row.hero); }
};

/// What reading a troop and reading a hero share. Each complaint marks its cell and adds a message to the result.
class RowReader {
public:
    RowReader(SheetContext& context, int source);
    virtual ~RowReader() = default;
    ImportRow read();

protected:
    using Field = ImportField;
    virtual void readFigures() = 0;

    QString cell(Field field) const { return m_context.cell(m_source, field); }
    QString place(Field field = Field::Ignored) const;
    void mark(Field field, CellMark::Kind kind, const QString& why);
    void report(Field field, CellMark::Kind kind, const QString& message, const QString& why);
    /// `cause` goes on from the cell's text: "is not a number". An empty one is no doubt.
    void doubt(Field field, const QString& cause);
    void refuse(Field field, const QString& cause);

    template <class T>
    std::optional<T> within(Field field, std::optional<T> value, T least, T most) {
        if (!value || (*value >= least && *value <= most))
            return value;
        refuse(field, *value < T() && least == T() ? Text::tr("is negative")
                                                   : fill(Text::tr("is not from %1 to %2"), least, most));
        return std::nullopt;
    }

    /// For a figure that cannot be guessed: anything unreadable is an error.
    template <class T>
    std::optional<T> strictly(Field field, const values::Reading<T>& reading, T least, T most) {
        if (!reading.value)
            refuse(field, reading.doubt);
        const auto value = within(field, reading.value, least, most);
        if (value)
            doubt(field, reading.doubt);
        return value;
    }

    std::optional<int> asModifier(Field field, std::optional<int> value);
    std::optional<int> whole(Field field, int least, int most);
    std::optional<bool> flag(Field field);
    std::optional<int> readAttack(const std::optional<values::HitDice>& dice);

    SheetContext& m_context;
    const SourceRow& m_source;
    bool m_guessing;
    ImportRow m_row;

private:
    void complain(Field field, CellMark::Kind kind, const QString& cause);
};

/// Says which columns went unused, what was decided for the source as a whole, and where that may be far out.
void accountForSheet(SheetContext& context, const std::vector<ImportField>& fields);

/// The sheet's row at `source`, which is to be the next row of the result.
ImportRow readTroopRow(SheetContext& context, int source);
ImportRow readHeroRow(SheetContext& context, int source);

} // namespace warledger
