#include "core/exchange/roster/Readers.h"

#include <set>

namespace warledger {

bool SourceRow::trim() {
    while (!cells.isEmpty() && cells.last().isEmpty())
        cells.removeLast();
    return !cells.isEmpty();
}

void SourceRow::leaveOver(const QString& words) {
    static const Pattern edges(R"(^[\s,;:(–—-]+|[\s,;:).]+$)");
    if (const QString bare = QString(words).remove(edges); !bare.isEmpty())
        leftOver += (leftOver.isEmpty() ? "" : "; ") + bare;
}

qsizetype SourceSheet::column(ImportField field) const {
    const auto found = std::ranges::find(fields, field);
    return found == fields.end() ? -1 : found - fields.begin();
}

QString SourcePart::place(int number) const {
    const QString where = fill(format == ImportFormat::Table ? (sideways ? Text::tr("Column %1") : Text::tr("Row %1"))
                               : format == ImportFormat::Records && !byLine ? Text::tr("Record %1")
                                                                            : Text::tr("Line %1"),
                               number);
    return file.isEmpty() ? where : file + ": " + where;
}

QString SourceSheet::description() const {
    if (parts.size() == 1)
        return parts.front().description;
    QStringList kinds;
    for (const SourcePart& part : parts)
        kinds.append(part.description);
    kinds.removeDuplicates();
    return fill(Text::tr("%1 files: %2"), parts.size(), listOfSome(kinds, 4));
}

QString SourceRow::markNameless() {
    doubts[Field::Name] = Text::tr("stands in for a name, as none was found");
    nameless = true;
    return Text::tr("Unnamed creature");
}

SourceSheet sheetOf(ImportFormat format, std::vector<SourceRecord> records) {
    std::set<Field> used{Field::Name};
    for (const SourceRecord& record : records)
        for (const auto& [field, cell] : record.cells)
            if (!cell.isEmpty())
                used.insert(field);
    used.erase(Field::Ignored);
    SourceSheet sheet{.parts = {{format}}, .fields = {used.begin(), used.end()}};
    for (const Field field : used)
        sheet.headings.append(label(field));
    for (SourceRecord& record : records) {
        for (const Field field : used)
            record.row.cells.append(record.cells[field]);
        record.cells.clear();
        sheet.rows.push_back(std::move(record.row));
    }
    return sheet;
}

std::vector<qsizetype> appendSection(SourceSheet& sheet, SourceSheet section) {
    // Room is kept for a column of every meaning.
    constexpr qsizetype widest = limits::importColumns - static_cast<qsizetype>(Field::Reason);
    const bool isFirst = sheet.headings.isEmpty();
    QStringList dropped;
    std::vector<qsizetype> places;
    for (qsizetype at = 0; at < section.headings.size(); ++at) {
        const Field field = section.fields[at];
        const auto isFilled = [&](const SourceRow& row) { return !row.cells.value(at).isEmpty(); };
        if (field == Field::Ignored && std::ranges::none_of(section.rows, isFilled)) {
            places.push_back(-1);
            continue;
        }
        const auto fits = [&](qsizetype place) {
            return sheet.fields[place] == field &&
                   (field != Field::Ignored ||
                    (sheet.headings[place] == section.headings[at] && std::ranges::count(places, place) == 0));
        };
        qsizetype place = 0;
        while (place < sheet.headings.size() && !fits(place))
            ++place;
        if (place == sheet.headings.size() && field == Field::Ignored && place >= widest && !isFirst) {
            dropped.append(section.headings[at]);
            place = -1;
        } else if (place == sheet.headings.size()) {
            sheet.headings.append(section.headings[at]);
            sheet.fields.push_back(field);
        }
        places.push_back(place);
    }
    for (SourceRow& row : section.rows) {
        QStringList cells(sheet.headings.size());
        for (qsizetype at = 0; at < row.cells.size(); ++at)
            if (places[at] >= 0)
                cells[places[at]] = row.cells[at];
        row.cells = cells;
        sheet.rows.push_back(std::move(row));
    }
    std::ranges::move(section.messages, std::back_inserter(sheet.messages));
    if (!dropped.isEmpty())
        sheet.say(Severity::Note, fill(Text::tr("These columns are not used: %1."), listOfSome(dropped)));
    return places;
}

bool isFigure(ImportField field) {
    constexpr Field figures[] = {
        Field::Count, Field::Worth, Field::Kind,         Field::Ac,     Field::AscendingAc, Field::DescendingAc,
        Field::Hd,    Field::Thac0, Field::Attack,       Field::Morale, Field::UnitSize,    Field::Appearing,
        Field::Hp,    Field::MaxHp, Field::FighterLevel, Field::Pc,     Field::Units,       Field::Change};
    return std::ranges::find(figures, field) != std::end(figures);
}

QString listOfSome(const QStringList& items, qsizetype most) {
    QStringList shown = items.mid(0, most);
    for (QString& item : shown)
        item = cutTo(item, 80);
    return items.size() > most ? fill(Text::tr("%1 and %2 more"), shown.join(", "), items.size() - most)
                               : shown.join(", ");
}

Status checkSize(qint64 rows, qint64 columns) {
    if (rows > limits::importRows)
        return fail(fill(Text::tr("There are more than the limit of %1 rows. Split the file."), limits::importRows));
    if (columns > limits::importColumns)
        return fail(fill(Text::tr("There are more than the limit of %1 columns."), limits::importColumns));
    if (rows * columns > limits::importCells)
        return fail(fill(Text::tr("There are more than the limit of %1 cells. Split the file."), limits::importCells));
    return {};
}

} // namespace warledger
