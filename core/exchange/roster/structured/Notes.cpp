// Markdown notes that keep a creature as YAML: in their front matter, or in a Fantasy Statblocks code block.

#include "core/exchange/roster/sources/StatText.h"
#include "core/exchange/roster/structured/Structured.h"

namespace warledger {
namespace {

std::vector<YamlText> fencedBlocks(const QString& text) {
    // A block inside a callout has "> " before each of its lines.
    static const Pattern fence(R"(^([> \t]*)(?:```+|~~~+) ?(\S*))");
    std::vector<YamlText> blocks;
    std::optional<YamlText> open;
    QString margin;
    bool isStatblock = false;
    int number = 0;
    const auto close = [&] {
        // Fantasy Statblocks takes out the links first, so its YAML may have them where YAML itself may not.
        if (open && (isStatblock || statesFigures(*open)))
            blocks.push_back({isStatblock ? stats::withoutLinks(open->text) : open->text, open->firstLine});
        open.reset();
    };
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        ++number;
        const auto match =
            line.contains(u"```") || line.contains(u"~~~") ? fence.match(line.toString()) : QRegularExpressionMatch();
        if (match.hasMatch()) {
            close();
            margin = match.captured(1);
            isStatblock = match.captured(2) == "statblock";
            if (isStatblock || match.captured(2) == "yaml" || match.captured(2) == "yml")
                open = YamlText{{}, number + 1};
        } else if (open) {
            open->text += line.startsWith(margin)  ? line.sliced(margin.size())
                          : line.trimmed() == u">" ? QStringView()
                                                   : line;
            open->text += '\n';
        }
    }
    close();
    return blocks;
}

QString titleOf(const NoteParts& note, const QJsonObject& properties) {
    static const Pattern heading(R"(^# +(.{1,200}))", Pattern::MultilineOption);
    for (const char* key : {"name", "Name", "title"})
        if (properties[key].isString())
            return properties[key].toString();
    return stats::withoutLinks(heading.match(note.body).captured(1)).trimmed();
}

} // namespace

NoteParts partsOfNote(const QString& text) {
    static const Pattern opening(R"(\A\s{0,9}---[ \t]*\n(?=\s{0,9}(?:#.*\n\s*){0,9}["']?[\w -]{1,60}["']?:))");
    static const Pattern closing(R"(^(?:---|\.\.\.)[ \t]*$)", Pattern::MultilineOption);
    NoteParts note{.body = text};
    if (const auto start = opening.match(text.left(2000)); start.hasMatch()) {
        if (const auto end = closing.match(text, start.capturedEnd()); end.hasMatch()) {
            note.frontMatter = {
                stats::withoutLinks(text.sliced(start.capturedEnd(), end.capturedStart() - start.capturedEnd())),
                static_cast<int>(start.capturedView().count('\n')) + 1};
            note.body =
                QString(QStringView(text).first(end.capturedEnd()).count('\n'), '\n') + text.sliced(end.capturedEnd());
        }
    }
    if (text.contains(u"```") || text.contains(u"~~~"))
        note.blocks = fencedBlocks(note.body);
    return note;
}

Result<SourceSheet> readNote(const QString& text) {
    const NoteParts note = partsOfNote(text);
    WL_TRY(checkSize(std::ssize(note.blocks), 1));
    const auto front = note.frontMatter ? parseYaml(*note.frontMatter) : QJsonValue();
    const QString title = titleOf(note, front.value_or(QJsonValue()).toObject());
    std::vector<ImportMessage> messages;
    std::vector<QJsonValue> found;
    for (const YamlText& block : note.blocks) {
        const auto value = parseYaml(block);
        if (!value)
            messages.push_back({Severity::Error, value.error().message});
        else if (statesFigures(block))
            found.push_back(*value);
        else if (!note.frontMatter || !statesFigures(*note.frontMatter))
            messages.push_back(
                warning(Text::tr("Line %1: the block has no AC or hp, and is left out. It may only name a "
                                 "creature in the plugin's own bestiary."),
                        block.firstLine));
    }
    const bool usesFront = found.empty() && note.frontMatter && statesFigures(*note.frontMatter);
    if (usesFront) {
        WL_TRY(front);
        found.push_back(*front);
    }
    if (found.empty())
        return fail(messages.empty() ? Text::tr("The note holds no stat block.") : messages.front().text);

    QJsonArray documents;
    bool isNameless = false;
    for (const QJsonValue& value : found) {
        QJsonObject record = value.toObject();
        for (const QJsonValue item : value.toArray())
            documents.append(item);
        if (record.isEmpty())
            continue;
        if (std::ranges::count(record.keys(), Field::Name, fieldOfHeading) == 0) {
            isNameless = title.isEmpty();
            record["name"] = isNameless ? Text::tr("Unnamed creature") : title;
        }
        if (const QJsonValue count = front.value_or(QJsonValue())["count"];
            found.size() == 1 && !record.contains("count"))
            record.insert("count", count);
        documents.append(record);
    }
    auto sheet =
        records::readDocument(documents.size() == 1 ? documents.at(0) : QJsonValue(documents),
                              usesFront ? Text::tr("a note's front matter") : Text::tr("a note's YAML blocks"));
    WL_TRY(sheet);
    if (isNameless && sheet->rows.size() == 1 && sheet->column(Field::Name) >= 0)
        sheet->rows.front().markNameless();
    sheet->messages.insert(sheet->messages.end(), messages.begin(), messages.end());
    sheet->say(Severity::Note, Text::tr("The note's other text is passed over."));
    return sheet;
}

} // namespace warledger
