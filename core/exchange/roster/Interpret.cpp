// What can only be decided for a sheet as a whole: its decimal mark, its AC convention, and which rows are no troops.

#include "core/base/Limits.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/RowReader.h"

#include <span>

namespace warledger {
namespace {

using values::DecimalMark;

void mapColumns(SheetContext& context, const std::vector<Field>& fields, const SourcePart& part) {
    context.part = &part;
    context.columns.fill(-1);
    for (qsizetype at = std::ssize(fields) - 1; at >= 0; --at)
        if (fields[at] != Field::Ignored && (part.columns.empty() || std::ranges::count(part.columns, at) > 0))
            context.columns[static_cast<std::size_t>(fields[at])] = at;
}

using Rows = std::span<const SourceRow>;

/// Votes on the scale of the ACs that nothing else explains. As 8 and 9 are poor armour on either scale, rows with
/// only those take `usual`, if there is one.
ArmourScale armourScaleOf(const SheetContext& context, Rows rows, std::optional<ArmourScale> usual = {}) {
    int lead = 0;
    for (const SourceRow& row : rows) {
        const auto armour = values::readArmour(context.cell(row, Field::Ac)).value;
        if (!armour || armour->bracketed || armour->ac == 10 || !context.cell(row, Field::Thac0).isEmpty())
            continue;
        lead += armour->ac > 10 ? 1 : -1;
        usual = armour->ac > 10 || armour->ac < 8 ? std::nullopt : usual;
    }
    return usual.value_or(lead < 0 ? ArmourScale::Descending : ArmourScale::Ascending);
}

void surveyFigures(SheetContext& context, Rows rows) {
    int points = 0;
    int commas = 0;
    int morales = 0;
    int beyond2d6 = 0;
    int modifiers = 0;
    bool beyond2d10 = false;
    context.abilitiesAreScores = false;
    for (const SourceRow& row : rows) {
        if (context.has(Field::Morale) && isTotalName(context.cell(row, Field::Name)))
            continue;
        for (const Field field : {Field::Count, Field::Worth, Field::Hd}) {
            const DecimalMark mark = values::decimalMarkOf(context.cell(row, field));
            points += mark == DecimalMark::Point ? 1 : 0;
            commas += mark == DecimalMark::Comma ? 1 : 0;
        }
        if (const auto morale = values::readMorale(context.cell(row, Field::Morale)).value) {
            // A THAC0 or the second edition's word for it is a second witness.
            const int weight = context.cell(row, Field::Thac0).isEmpty() ? 1 : 2;
            morales += !morale->isModifier && morale->score > 4 ? 1 : 0;
            modifiers += morale->isModifier ? 1 : 0;
            beyond2d6 += morale->isWorded ? 2 : morale->score > 12 ? weight : 0;
            beyond2d10 = beyond2d10 || morale->score > 20;
        }
        for (const Field field : {Field::Int, Field::Wis, Field::Cha}) {
            const auto ability =
                context.isHero(row) ? values::readAbility(context.cell(row, field)).value : std::nullopt;
            if (ability && !ability->isSigned && ability->figure > 5 && !context.part->ownExport)
                context.abilitiesAreScores = true;
        }
    }
    context.mark = points + commas == 0 ? context.part->likelyMark
                   : commas == 0        ? DecimalMark::Point
                   : points == 0        ? DecimalMark::Comma
                                        : DecimalMark::Unknown;
    context.moraleIsModifier = modifiers > 0 && modifiers >= morales;
    context.morale =
        beyond2d6 > 1 && 4 * beyond2d6 >= morales && !beyond2d10 ? MoraleScale::On2d10 : MoraleScale::On2d6;
}

/// The counts of the rows so far.
struct Tally {
    Count all = 0;
    Count sinceTotal = 0;
    int rowsSinceTotal = 0;
    bool addsUpTo(std::optional<Count> stated) const { return stated > 0 && (stated == all || stated == sinceTotal); }
};

bool isTotal(SheetContext& context, const SourceRow& row, const Tally& tally) {
    const QString name = row.cells.value(context.column(Field::Name));
    const bool saysTotal = name.isEmpty() ? std::ranges::any_of(row.cells, isTotalName) : isTotalName(name);
    if (!saysTotal && !name.isEmpty() && !mayBeTotalName(name))
        return false;
    const auto stated = values::readCount(context.cell(row, Field::Count), context.mark).value;
    if (saysTotal && stated && !tally.addsUpTo(stated))
        context.warn(Text::tr("%1 is taken for a total, and left out. It says %2, but the rows above it add up to %3."),
                     context.sheet.place(row), *stated, tally.sinceTotal > 0 ? tally.sinceTotal : tally.all);
    else if (saysTotal || tally.addsUpTo(stated))
        context.say(Severity::Note, fill(Text::tr("%1 is a total, and is left out."), context.sheet.place(row)));
    return saysTotal || tally.addsUpTo(stated);
}

/// Whether the row is a total, a subheading or an entry with no statistics, and so passed over with a message.
bool passesOver(SheetContext& context, const SourceRow& row, Tally& tally) {
    const ImportFormat format = context.part->format;
    // Warledger writes no totals, and always says whether a line is hidden.
    if (format == ImportFormat::StatBlocks || format == ImportFormat::TypedLine || !row.problem.isEmpty() ||
        (context.part->ownExport && !context.cell(row, Field::Hidden).isEmpty()))
        return false;
    if (format != ImportFormat::Records && isTotal(context, row, tally)) {
        tally = {tally.all};
        return true;
    }
    if (format == ImportFormat::List || context.isHero(row))
        return false;
    const QString name = row.cells.value(context.column(Field::Name));
    const bool isAlone = row.cells.size() - row.cells.count(QString()) == 1;
    const bool isCounted = context.has(Field::Count) || context.has(Field::Units);
    if (format == ImportFormat::Table && isCounted && isAlone && context.cell(row, Field::Count).isEmpty()) {
        context.warn(Text::tr("%1: \"%2\" has no count, so it is taken for a heading or a remark and left out."),
                     context.sheet.place(row), cutTo(row.cells.join(QString()), 80));
        return true;
    }
    const auto isGiven = [&](Field field) { return !context.cell(row, field).isEmpty(); };
    constexpr Field statistics[] = {Field::Ac, Field::AscendingAc, Field::DescendingAc, Field::Hd, Field::Hp};
    const bool isCopy = !row.copyOf.first.isEmpty();
    if (isCopy)
        context.warn(Text::tr("%1: \"%2\" is a copy of \"%3\", which is not in this import, so it lacks that one's "
                              "figures. Import both files together."),
                     context.sheet.place(row), cutTo(name, 80), cutTo(row.copyOf.first, 80));
    if (isCounted || (!isCopy && std::ranges::none_of(statistics, [&](Field field) { return context.has(field); })) ||
        isGiven(Field::Level) || (!name.isEmpty() && name.front().isDigit()))
        return false;
    for (std::size_t at = 0; at < context.columns.size(); ++at)
        if (const auto field = static_cast<Field>(at); isFigure(field) && isGiven(field))
            return false;
    if (format == ImportFormat::Table && context.catalogue.find(name))
        return false;
    if (!isCopy)
        context.warn(Text::tr("%1: \"%2\" has no statistics, and is left out."), context.sheet.place(row),
                     cutTo(name.isEmpty() ? row.cells.join(' ').simplified() : name, 80));
    return true;
}

/// A subtotal need not say so, but then only the GM can tell.
void suspectTotal(SheetContext& context, ImportRow& row, const Tally& tally) {
    const SourceRow& source = context.sheet.rows[row.source];
    if (context.part->format != ImportFormat::Table || context.part->ownExport || tally.rowsSinceTotal < 2 ||
        !tally.addsUpTo(row.troop.count) || !row.gives(Field::Count) || context.catalogue.find(row.name()))
        return;
    const auto blanks = [](const SourceRow& each) { return each.cells.count(QString()); };
    if (tally.rowsSinceTotal == 2 && blanks(source) <= blanks(context.sheet.rows[row.source - 1]))
        return;
    const QString why = Text::tr("Its count is the sum of the rows above. If it is a total, leave it out.");
    row.marks.push_back({Field::Count, CellMark::Doubt, why});
    context.result.messages.push_back({Severity::Warning,
                                       fill("%1 (%2): %3", context.sheet.place(source), cutTo(row.name(), 60), why),
                                       static_cast<int>(context.result.rows.size())});
}

void readPart(SheetContext& context, std::size_t from, std::size_t to) {
    Tally tally;
    QString army;
    for (std::size_t source = from; source < to; ++source) {
        if (passesOver(context, context.sheet.rows[source], tally))
            continue;
        const auto read = context.isHero(context.sheet.rows[source]) ? readHeroRow : readTroopRow;
        ImportRow row = read(context, static_cast<int>(source));
        if (!row.isHero) {
            suspectTotal(context, row, tally);
            tally.all += row.troop.count;
            tally.sinceTotal += row.troop.count;
            ++tally.rowsSinceTotal;
            // A merged cell names its army on the first row only. Without a column for armies, a faction is one.
            if (row.army.isEmpty() && context.part->format == ImportFormat::Table)
                row.army = context.has(Field::Army) || row.faction.isEmpty() ? army : row.faction;
        }
        army = row.army;
        context.result.rows.push_back(std::move(row));
    }
}

/// Says why the file that has just been read is no roster, if it is not. The GM overrules this by mapping columns.
QString objectionToPart(SheetContext& context, qsizetype rows) {
    const QStringList unread = std::exchange(context.unread, {});
    const int figures = std::exchange(context.figures, 0);
    QStringList labels = std::exchange(context.labels, {});
    if (!context.options.fields.empty() || context.part->format == ImportFormat::TypedLine)
        return {};
    // Labels that are not known here give themselves away by standing among known ones, or by repeating in a list.
    const bool areMost = labels.size() > 3 && 4 * labels.size() > 3 * rows;
    const bool repeat = labels.removeDuplicates() > 2 && context.part->format == ImportFormat::List;
    const auto known = std::ranges::count_if(labels, isStatisticName);
    if (known > 3 || (known > 1 && 2 * known >= rows) || (areMost && (known > 0 || repeat)))
        return fill(
            Text::tr("This seems to be a creature's statistics in a game that Warledger does not read: %1 are no "
                     "troops. Write each creature as \"6 Orcs: AC 14, HD 1\". If they are troops, give a column its "
                     "meaning (--columns on the command line)."),
            listOfSome(labels, 5));
    if (unread.size() > 1 && 2 * unread.size() > figures)
        return fill(Text::tr("%1 of the %2 figures cannot be read: %3. This seems to be from another game, or its "
                             "columns mean something else. Mend the figures, or give each column its meaning "
                             "(--columns on the command line)."),
                    unread.size(), figures, listOfSome(unread, 6));
    return {};
}

/// Why the columns, as they are understood, make no roster.
QString objectionTo(const SheetContext& context, const std::vector<Field>& fields) {
    if (!context.has(Field::Name))
        return Text::tr("No column holds the names. Head one of them Name, or choose it.");
    const auto isHero = [&](const SourceRow& row) { return context.isHero(row); };
    const bool areHeroes = std::ranges::any_of(context.sheet.rows, isHero) &&
                           (context.options.heroes || context.has(Field::Level) || context.has(Field::Cha));
    if (std::ranges::none_of(fields, isFigure) && std::ranges::count(fields, Field::Ignored) > 0 && !areHeroes &&
        !context.options.heroes && context.options.fields.empty())
        return fill(Text::tr("This seems to be a table of something else: it has names, but no count, worth, AC, HD or "
                             "hp. Its columns are %1. If one of them holds such a figure, give it that meaning "
                             "(--columns on the command line)."),
                    listOfSome(context.sheet.headings));
    return {};
}

/// Gives every row of an army the faction that any of them names. Two factions may each have a "1st Fleet".
void settleFactions(SheetContext& context) {
    QHash<QString, QString> first;
    QHash<QString, QString> latest;
    for (const ImportRow& row : context.result.rows)
        if (!row.army.isEmpty() && first.value(row.army).isEmpty())
            first[row.army] = latest[row.army] = row.faction;
    for (ImportRow& row : context.result.rows) {
        if (row.army.isEmpty())
            continue;
        row.faction = latest[row.army] = row.faction.isEmpty() ? latest[row.army] : row.faction;
        if (row.faction.compare(first[row.army], Qt::CaseInsensitive) == 0)
            continue;
        row.army = fill("%1 (%2)", row.army, row.faction);
        if (!first.contains(row.army))
            context.warn(Text::tr("Two factions have an army of the same name, so one becomes \"%1\"."), row.army);
        first.insert(row.army, row.faction);
    }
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
            if (!row.isFaulty() && !row.troop.history.empty() && lines.size() <= limits::troops)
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

} // namespace

RosterImport interpret(const SourceSheet& sheet, const ImportOptions& options, const Catalogue& catalogue) {
    SheetContext context{sheet, options, catalogue, {.messages = sheet.messages}};
    if (sheet.rows.empty() && !context.result.texts(Severity::Error).isEmpty())
        return std::move(context.result);
    const auto& fields = options.fields.size() == sheet.fields.size() ? options.fields : sheet.fields;
    const SourcePart whole;
    mapColumns(context, fields, whole);
    if (const QString objection = objectionTo(context, fields); !objection.isEmpty()) {
        context.say(Severity::Error, objection);
        return std::move(context.result);
    }
    const ArmourScale usual = armourScaleOf(context, sheet.rows);
    RosterImport& result = context.result;
    result.rows.reserve(sheet.rows.size());
    for (std::size_t from = 0, to = 0; from < sheet.rows.size(); from = to) {
        while (to < sheet.rows.size() && sheet.rows[to].part == sheet.rows[from].part)
            ++to;
        const Rows rows = Rows(sheet.rows).subspan(from, to - from);
        mapColumns(context, fields, sheet.parts[sheet.rows[from].part]);
        context.armour = sheet.parts.size() > 1 ? armourScaleOf(context, rows, usual) : usual;
        surveyFigures(context, rows);
        const std::size_t rowsBefore = result.rows.size();
        const std::size_t messagesBefore = result.messages.size();
        readPart(context, from, to);
        if (const QString objection = objectionToPart(context, std::ssize(rows)); !objection.isEmpty()) {
            result.rows.resize(rowsBefore);
            result.messages.resize(messagesBefore);
            context.say(context.part->isNamed ? Severity::Error : Severity::Warning,
                        context.part->file.isEmpty()
                            ? objection
                            : fill(Text::tr("%1 is left out. %2"), context.part->file, objection));
        }
    }
    if (std::ranges::count(fields, Field::Change) > 0)
        foldLedger(result);
    if (result.rows.empty()) {
        // The last thing that was left out stands for the cause.
        if (result.messages.size() == sheet.messages.size())
            result.messages.emplace_back();
        result.messages.back() = {
            Severity::Error,
            (Text::tr("No troops or heroes were found.") + ' ' + result.messages.back().text).trimmed()};
    } else {
        settleFactions(context);
        accountForSheet(context, fields);
    }
    return std::move(result);
}

} // namespace warledger
