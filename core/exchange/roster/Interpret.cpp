// What can only be decided for a sheet as a whole: its decimal mark, its AC convention, and which rows are no troops.

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/RowReader.h"

#include <algorithm>

namespace warledger {
namespace {

using Field = ImportField;
using values::DecimalMark;

void say(SheetContext& context, Severity severity, const QString& text) {
    context.result.messages.push_back({severity, text});
}

void mapColumns(SheetContext& context) {
    const SourceSheet& sheet = context.sheet;
    const auto& fields = context.options.fields.size() == sheet.fields.size() ? context.options.fields : sheet.fields;
    context.columns.fill(-1);
    QStringList unused;
    for (qsizetype at = std::ssize(fields) - 1; at >= 0; --at) {
        if (fields[at] == Field::Ignored)
            unused.prepend(sheet.headings[at].left(40));
        else
            context.columns[static_cast<std::size_t>(fields[at])] = at;
    }
    if (!unused.isEmpty() && !sheet.ownExport)
        say(context, Severity::Warning,
            fill(unused.size() == 1 ? Text::tr("This column is not used: %1.")
                                    : Text::tr("These columns are not used: %1."),
                 unused.join(", ")));
}

void surveyFigures(SheetContext& context) {
    int points = 0;
    int commas = 0;
    int high = 0;
    int low = 0;
    for (const SourceRow& row : context.sheet.rows) {
        for (const Field field : {Field::Count, Field::Worth, Field::Hd}) {
            const DecimalMark mark = values::decimalMarkOf(context.cell(row, field));
            points += mark == DecimalMark::Point ? 1 : 0;
            commas += mark == DecimalMark::Comma ? 1 : 0;
        }
        if (const QString ac = context.cell(row, Field::Ac);
            !ac.isEmpty() && context.cell(row, Field::Thac0).isEmpty()) {
            const auto armour = values::readArmour(ac).value;
            high += armour && !armour->bracketed && armour->ac > 10 ? 1 : 0;
            low += armour && !armour->bracketed && armour->ac < 10 ? 1 : 0;
        }
        for (const Field field : {Field::Int, Field::Wis, Field::Cha}) {
            const auto ability = context.isHero(row) ? values::readAbility(context.cell(row, field)) : std::nullopt;
            if (ability && !ability->isSigned && ability->figure > 5 && !context.sheet.ownExport)
                context.abilitiesAreScores = true;
        }
    }
    context.mark = points + commas == 0 ? context.sheet.likelyMark
                   : commas == 0        ? DecimalMark::Point
                   : points == 0        ? DecimalMark::Comma
                                        : DecimalMark::Unknown;
    context.armour = low > high ? ArmourScale::Descending : ArmourScale::Ascending;
}

/// The counts of the rows so far.
struct Tally {
    Count all = 0;
    Count sinceTotal = 0;
};

/// Whether the row is a total or a subheading, and so passed over with a message.
bool passesOver(SheetContext& context, const SourceRow& row, Tally& tally) {
    const SourceSheet& sheet = context.sheet;
    const bool isTable = sheet.format == ImportFormat::Table;
    if ((!isTable && sheet.format != ImportFormat::List) || !row.problem.isEmpty())
        return false;
    const QString name = row.cells.value(context.column(Field::Name));
    // Warledger writes no totals, and always says whether a line is hidden.
    const bool isOwn = sheet.ownExport && !context.cell(row, Field::Hidden).isEmpty();
    const bool saysTotal = name.isEmpty() ? std::ranges::any_of(row.cells, isTotalName) : isTotalName(name);
    if (!isOwn && (saysTotal || name.isEmpty())) {
        const auto stated = values::readCount(context.cell(row, Field::Count), context.mark).value;
        const bool addsUp = stated > 0 && (stated == tally.all || stated == tally.sinceTotal);
        if (saysTotal && stated && !addsUp)
            say(context, Severity::Warning,
                fill(Text::tr("%1 is taken for a total, and left out. It says %2, but the rows above it add up to %3."),
                     sheet.place(row.number), *stated, tally.all));
        else if (saysTotal || addsUp)
            say(context, Severity::Note, fill(Text::tr("%1 is a total, and is left out."), sheet.place(row.number)));
        if (saysTotal || addsUp) {
            tally.sinceTotal = 0;
            return true;
        }
    }
    if (isTable && context.has(Field::Count) && !context.isHero(row) &&
        row.cells.size() - row.cells.count(QString()) == 1 && context.cell(row, Field::Count).isEmpty()) {
        say(context, Severity::Warning,
            fill(Text::tr(
                     "%1: \"%2\" stands alone with no count, so it is taken for a heading or a remark and left out."),
                 sheet.place(row.number), row.cells.join(QString()).left(80)));
        return true;
    }
    return false;
}

/// Gathers a ledger's entries into the troop lines that they belong to.
void foldLedger(RosterImport& result) {
    std::vector<ImportRow> lines;
    std::vector<int> lineOfRow;
    QMultiHash<QString, int> byName;
    for (ImportRow& row : result.rows) {
        const auto [first, last] = byName.equal_range(row.name());
        const auto same = std::find_if(first, last, [&](int line) {
            return lines[line].troop.stats == row.troop.stats && lines[line].army == row.army;
        });
        if (same == last || row.isFaulty() || row.troop.history.empty()) {
            lineOfRow.push_back(static_cast<int>(lines.size()));
            if (!row.isFaulty() && lines.size() <= limits::troops)
                byName.insert(row.name(), lineOfRow.back());
            lines.push_back(std::move(row));
        } else {
            lineOfRow.push_back(*same);
            lines[*same].troop.count += row.troop.count;
            lines[*same].troop.history.push_back(row.troop.history.front());
        }
    }
    for (ImportMessage& message : result.messages)
        message.index = message.index < 0 ? -1 : lineOfRow[message.index];
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (const Count count = lines[line].troop.count; count < 0 || count > limits::count) {
            const QString why = fill(Text::tr("The entries of %1 add up to %2."), lines[line].name(), count);
            lines[line].marks.push_back({Field::Count, CellMark::Error, why});
            result.messages.push_back({Severity::Error, why, static_cast<int>(line)});
        }
    }
    result.rows = std::move(lines);
}

void announceDecisions(SheetContext& context) {
    const RosterImport& result = context.result;
    const bool allFifth = std::ranges::all_of(context.sheet.rows, &SourceRow::fifthEdition);
    if (result.armour && !context.options.armour && !allFifth)
        say(context, Severity::Warning,
            result.armour == ArmourScale::Ascending
                ? Text::tr("Armour class is read as ascending (higher is better).")
                : fill(Text::tr("Armour class is read as descending (lower is better), and taken from %1."),
                       context.options.armourBase));
    if (result.abilities && !context.options.abilities)
        say(context, Severity::Warning,
            result.abilities == AbilityScale::Fifth
                ? Text::tr("Int, Wis and Cha are read as scores, with fifth-edition modifiers (12 gives +1).")
                : Text::tr("Int, Wis and Cha are read as scores, with old-school modifiers (13 gives +1)."));
    if (context.withoutMorale > 0)
        say(context, Severity::Warning,
            fill(context.withoutMorale == 1 ? Text::tr("%1 creature has no morale score, and gets 7.")
                                            : Text::tr("%1 creatures have no morale score, and get 7."),
                 context.withoutMorale));
}

} // namespace

RosterImport interpret(const SourceSheet& sheet, const ImportOptions& options, const Catalogue& catalogue) {
    SheetContext context{sheet, options, catalogue, {.messages = sheet.messages}};
    mapColumns(context);
    if (!context.has(Field::Name)) {
        say(context, Severity::Error, Text::tr("No column holds the names. Head one of them Name, or choose it."));
        return std::move(context.result);
    }
    surveyFigures(context);
    context.result.rows.reserve(sheet.rows.size());
    Tally tally;
    for (std::size_t source = 0; source < sheet.rows.size(); ++source) {
        if (passesOver(context, sheet.rows[source], tally))
            continue;
        const auto read = context.isHero(sheet.rows[source]) ? readHeroRow : readTroopRow;
        ImportRow row = read(context, static_cast<int>(source));
        if (!row.isHero) {
            tally.all += row.troop.count;
            tally.sinceTotal += row.troop.count;
            // A merged cell names its army on the first row only.
            if (row.army.isEmpty() && !context.result.rows.empty())
                row.army = context.result.rows.back().army;
        }
        context.result.rows.push_back(std::move(row));
    }
    if (context.has(Field::Change))
        foldLedger(context.result);
    if (context.result.rows.empty())
        say(context, Severity::Error, Text::tr("No row holds a troop or a hero."));
    announceDecisions(context);
    return std::move(context.result);
}

} // namespace warledger
