// A list of troops: a count and a name on each line, or several in a sentence.

#include "core/exchange/roster/sources/Sources.h"

namespace warledger {
namespace {

bool isRemark(const stats::Line& line) {
    return line.text.startsWith('(') && line.text.indexOf(')') == line.text.size() - 1;
}

bool isListTitle(const stats::Line& line) {
    return line.heading || line.text.endsWith(':') || line.text.startsWith('#') || line.text.startsWith("//");
}

/// Short enough to be a troop whose count was forgotten, as "some trolls" is.
bool mayBeName(const stats::Line& line) {
    return line.text.size() <= stats::longestName && line.text.count(' ') < 5 && !line.text.endsWith('.');
}

} // namespace

bool isTroopList(const std::vector<stats::Line>& lines) {
    constexpr int sample = 300;
    int counted = 0;
    int others = 0;
    bool anySure = false;
    bool afterPlain = false;
    for (const stats::Line& line : lines) {
        if (line.text.isEmpty() || isListTitle(line) || isRemark(line))
            continue;
        const std::vector<SourceRecord> entries = readListEntries(line.text);
        const SourceRecord& first = entries.front();
        // "The ferryman has 3 daughters" is no evidence on its own.
        const bool isSure = isCounted(first) && (entries.size() > 1 || first.row.leftOver.isEmpty() ||
                                                 line.text.front().isDigit() || line.text.contains(':'));
        const bool isPlain = isSure && first.row.leftOver.isEmpty() && !line.text.endsWith('.') &&
                             first.cells.at(Field::Name).count(' ') < 3 && !first.row.workings.contains(Field::Count);
        if (isPlain && afterPlain)
            return true;
        afterPlain = isPlain;
        anySure = anySure || isSure;
        if (isCounted(first))
            counted += static_cast<int>(entries.size());
        else if (!mayBeName(line))
            others += 2;
        if (counted + others > sample)
            break;
    }
    return anySure && counted >= others;
}

Result<SourceSheet> readTroopList(const std::vector<stats::Line>& lines) {
    std::vector<SourceRecord> records;
    std::vector<ImportMessage> messages;
    for (const stats::Line& line : lines) {
        if (line.text.isEmpty())
            continue;
        const auto leave = [&](Severity severity, const QString& pattern) {
            messages.push_back({severity, fill(pattern, line.number, cutTo(line.text, stats::longestName))});
        };
        std::vector<SourceRecord> entries = readListEntries(line.text);
        const SourceRecord& first = entries.front();
        const bool hasCount = first.cells.contains(Field::Count);
        if (line.heading || isRemark(line) || (isListTitle(line) && !isCounted(first))) {
            leave(hasCount ? Severity::Warning : Severity::Note,
                  Text::tr("Line %1: \"%2\" is taken for a title or a remark, and left out."));
        } else if (!isCounted(first) && (hasCount || !mayBeName(line))) {
            leave(Severity::Warning,
                  Text::tr("Line %1: \"%2\" does not seem to be troops with their count, and is left out."));
        } else if (records.empty() && first.cells.size() == 1) {
            leave(Severity::Warning,
                  Text::tr("Line %1: \"%2\" has no count, so it is taken for a title and left out."));
        } else {
            for (SourceRecord& entry : entries) {
                entry.row.number = line.number;
                records.push_back(std::move(entry));
            }
        }
        WL_TRY(checkSize(std::max(std::ssize(records), std::ssize(messages)), 1));
    }
    SourceSheet sheet = sheetOf(ImportFormat::List, std::move(records));
    sheet.source().description = Text::tr("a list");
    sheet.messages = std::move(messages);
    if (const qsizetype counts = sheet.column(Field::Count);
        sheet.rows.size() > 4 && sheet.rows[0].cells.value(counts) == "1" && numbersRows(sheet, counts))
        return fail(Text::tr("This seems to be a numbered list, as its numbers run 1, 2, 3. Put a count before each "
                             "name in their place."));
    return sheet;
}

} // namespace warledger
