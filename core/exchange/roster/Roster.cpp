#include "core/exchange/roster/Roster.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Rosters.h"
#include "core/exchange/roster/sources/Sources.h"

#include <QLocale>
#include <QStringDecoder>

#include <algorithm>

namespace warledger {
namespace {

Status refuseOtherPrograms(const QByteArray& bytes) {
    if (bytes.startsWith("PK\x03\x04") || bytes.startsWith("\xd0\xcf\x11\xe0"))
        return fail(
            Text::tr("This is a workbook (.xlsx, .xls or .ods) or another packed file, which Warledger does not "
                     "open. Copy the cells and paste them, or save the sheet as CSV."));
    if (bytes.startsWith("%PDF"))
        return fail(Text::tr("This is a PDF. Copy the stat blocks in a PDF reader and paste them."));
    if (bytes.startsWith("SQLite format"))
        return fail(Text::tr("This is a campaign or another database, not a roster."));
    if (bytes.startsWith("{\\rtf"))
        return fail(Text::tr("This is a rich-text document. Copy its text and paste it, or save it as plain text."));
    return {};
}

QString tooLarge() {
    return fill(Text::tr("The text is larger than the limit of %1 MB."), limits::importBytes / 1'000'000);
}

/// Text copied from a chat or a wiki may come inside a Markdown code block. Lines keep their numbers.
void removeCodeFence(QString& text) {
    const QStringView block = QStringView(text).trimmed();
    const qsizetype opening = block.indexOf('\n');
    if (!block.startsWith(u"```") || !block.endsWith(u"\n```"))
        return;
    const qsizetype start = block.begin() - QStringView(text).begin();
    text.truncate(start + block.size() - 3);
    text.remove(start, opening);
}

bool hasFields(const SourceSheet& sheet, std::initializer_list<ImportField> fields) {
    return std::ranges::all_of(fields, [&](ImportField field) { return std::ranges::count(sheet.fields, field) > 0; });
}

Result<ArmyId> armyCalled(Campaign& campaign, const QString& name) {
    if (const Army* army = armyNamed(campaign, name.trimmed()))
        return army->id;
    return addArmy(campaign, name.trimmed());
}

Status addLine(Campaign& campaign, ArmyId army, const ImportedTroop& troop, qint64 firstSequence) {
    if (troop.history.empty()) {
        const auto id = addTroop(campaign, army, {troop.name, troop.count, troop.stats});
        WL_TRY(id);
        Troop line = *campaign.find(*id);
        line.hidden = line.hidden || troop.hidden;
        campaign.put(line);
        return {};
    }
    const TroopId id =
        campaign.put(Troop{.army = army, .name = troop.name, .stats = troop.stats, .hidden = troop.hidden});
    for (const PastEntry& past : troop.history)
        campaign.put(TroopEntry{.troop = id,
                                .day = past.day,
                                .sequence = firstSequence + past.order,
                                .kind = past.kind,
                                .change = past.change,
                                .note = past.note});
    settleLedger(campaign, id);
    return {};
}

Status addOne(Campaign& campaign, ArmyId army, const ImportRow& row, qint64 firstSequence) {
    if (row.isFaulty())
        return fail(std::ranges::find(row.marks, CellMark::Error, &CellMark::kind)->why);
    if (!row.isHero)
        return army ? addLine(campaign, army, row.troop, firstSequence)
                    : fail(Text::tr("Troops need an army to join."));
    Hero hero = row.hero;
    hero.army = army;
    const auto id = addHero(campaign, hero, row.condition.supplies);
    WL_TRY(id);
    return row.condition.status == HeroStatus::Active ? Status() : setCondition(campaign, *id, row.condition);
}

} // namespace

Result<SourceSheet> readPlainText(const QString& text) {
    if (auto table = readTable(text, TableEvidence::Headed))
        return std::move(*table);
    auto sheet = readStatText(text);
    if (sheet && sheet->format == ImportFormat::StatBlocks)
        return sheet;
    auto table = readTable(text, TableEvidence::Any);
    return table ? std::move(*table) : std::move(sheet);
}

QStringList importEncodings() {
    QStringList names{"UTF-8",        "UTF-16",       "windows-1252", "ISO-8859-1", "ISO-8859-15", "windows-1250",
                      "windows-1251", "windows-1253", "macintosh",    "Shift_JIS",  "GB18030",     "EUC-KR"};
    names.removeIf([](const QString& name) { return !QStringDecoder(name.toLatin1().constData()).isValid(); });
    return names;
}

Result<QString> decodeSource(const QByteArray& bytes, const QString& encoding) {
    if (bytes.size() > limits::importBytes)
        return fail(tooLarge());
    WL_TRY(refuseOtherPrograms(bytes));
    QStringDecoder decoder(encoding.toLatin1().constData(), QStringDecoder::Flag::Stateless);
    if (!decoder.isValid())
        return fail(fill(Text::tr("There is no encoding \"%1\". Choose one such as %2."), encoding,
                         importEncodings().join(", ")));
    QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar::Null))
        return fail(
            fill(Text::tr("The file is not text in the encoding %1. Choose the encoding that it was saved in "
                          "(--encoding on the command line): Excel's CSV is often windows-1252, and its Unicode "
                          "text is UTF-16."),
                 encoding));
    return text;
}

Result<SourceSheet> readSheet(const QByteArray& bytes, const QString& encoding) {
    return decodeSource(bytes, encoding).and_then(readSheetText);
}

Result<SourceSheet> readSheetText(QString text) {
    if (text.size() > limits::importBytes)
        return fail(tooLarge());
    text.remove(QChar::ByteOrderMark).replace("\r\n", "\n").replace('\r', '\n').replace(QChar::LineSeparator, '\n');
    removeCodeFence(text);
    if (QStringView(text).trimmed().isEmpty())
        return fail(Text::tr("There is nothing to import: it is empty."));
    auto sheet = looksLikeJson(text) ? readJson(text) : readPlainText(text);
    WL_TRY(sheet);
    if (sheet->rows.empty())
        return fail(Text::tr("No troops or heroes were found. Warledger reads tables with a Name column, lists such as "
                             "\"40 militia\", stat blocks with an AC or HD, and JSON."));
    using F = ImportField;
    sheet->ownExport = sheet->format == ImportFormat::Table &&
                       (hasFields(*sheet, {F::AscendingAc, F::Mindless, F::Ranged, F::UnitSize, F::Hidden}) ||
                        hasFields(*sheet, {F::Tracked, F::MaxSlots, F::General, F::Hidden}));
    return sheet;
}

QStringList RosterImport::texts(Severity severity) const {
    QStringList found;
    for (const ImportMessage& message : messages)
        if (message.severity == severity)
            found.append(message.text);
    return found;
}

Result<ImportedTroop> readTroopLine(const QString& text, const Catalogue& catalogue) {
    const RosterImport read = interpret(sheetOf(ImportFormat::List, {readListLine(text)}), {}, catalogue);
    if (read.rows.empty())
        return fail(Text::tr("Type a count and a name, such as \"40 militia\"."));
    for (const CellMark& mark : read.rows.front().marks)
        if (mark.kind == CellMark::Error)
            return fail(fill("%1: %2", label(mark.field), mark.why));
    return read.rows.front().troop;
}

void ImportTotals::add(const ImportRow& row) {
    ++(row.isHero ? heroes : troopLines);
    individuals += row.isHero ? 0 : row.troop.count;
}

QString ImportTotals::toString() const {
    const QString people = QLocale(QLocale::English).toString(individuals);
    const QString troops =
        fill(troopLines == 1 ? Text::tr("%1 troop line (%2 strong)") : Text::tr("%1 troop lines (%2 strong)"),
             troopLines, people);
    const QString named = fill(heroes == 1 ? Text::tr("%1 hero") : Text::tr("%1 heroes"), heroes);
    return heroes == 0 ? troops : troopLines == 0 ? named : fill(Text::tr("%1 and %2"), troops, named);
}

Result<ImportTotals> addRows(Campaign& campaign, const std::vector<ImportRow>& rows, const QString& army) {
    if (std::ranges::count(rows, false, &ImportRow::isHero) > limits::troops)
        return fail(fill(Text::tr("One import adds at most %1 troop lines, which is as many as a battle holds. Pick "
                                  "fewer, or add them to the catalogue."),
                         limits::troops));
    if (std::ranges::count(rows, true, &ImportRow::isHero) > limits::campaignHeroes)
        return fail(fill(Text::tr("A campaign holds at most %1 heroes."), limits::campaignHeroes));
    // A ledger that opens a campaign brings its date along, or its later entries would be yet to come.
    Settings settings = campaign.settings();
    if (campaign.troopLedger().isEmpty())
        for (const ImportRow& row : rows)
            for (const PastEntry& past : row.troop.history)
                settings.today = std::max(settings.today, past.day);
    if (settings.today != campaign.today())
        campaign.put(settings);

    const qint64 firstSequence = campaign.nextSequence();
    ImportTotals totals;
    for (const ImportRow& row : rows) {
        const QString& name = army.isEmpty() ? row.army : army;
        const auto id = name.isEmpty() ? ArmyId() : armyCalled(campaign, name);
        WL_TRY(id);
        if (const Status added = addOne(campaign, *id, row, firstSequence); !added)
            return fail(row.name() + ": " + added.error().message);
        totals.add(row);
        totals.firstArmy = totals.firstArmy ? totals.firstArmy : *id;
    }
    return totals;
}

} // namespace warledger
