#pragma once

// The inside of interpret(): what is settled for a whole sheet, and the reading of one row by it.

#include "core/exchange/roster/Roster.h"

#include <QSet>

#include <array>

namespace warledger {

struct SheetContext {
    const SourceSheet& sheet;
    const ImportOptions& options;
    const Catalogue& catalogue;
    RosterImport result;
    std::array<qsizetype, static_cast<std::size_t>(ImportField::Reason) + 1> columns{}; ///< by meaning; -1 for none
    values::DecimalMark mark = values::DecimalMark::Unknown;
    ArmourScale armour = ArmourScale::Ascending; ///< of an AC that nothing in its own row explains
    bool abilitiesAreScores = false;
    int withoutMorale = 0;
    QSet<QString> reasons; ///< so that a hundred thousand marks share a few strings

    qsizetype column(ImportField field) const { return columns[static_cast<std::size_t>(field)]; }
    bool has(ImportField field) const { return column(field) >= 0; }
    /// Empty for a dash and the like.
    QString cell(const SourceRow& row, ImportField field) const;
    bool isHero(const SourceRow& row) const { return options.heroes.value_or(row.hero); }
};

/// Adds the sheet's row at `source` to the result, with its marks and messages.
void readRow(SheetContext& context, int source);

} // namespace warledger
