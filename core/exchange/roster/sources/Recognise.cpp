#include "core/exchange/roster/sources/Sources.h"
#include "core/exchange/roster/sources/Table.h"
#include "core/exchange/roster/structured/Structured.h"

namespace warledger {
namespace {

QString whatItSeems(const std::vector<stats::Line>& lines) {
    static const Pattern code(R"([{};]$|^(?:import|def|function|#include)\b|^\[\w+\]$|^\w+ ?= ?\S)");
    int filled = 0;
    int sentences = 0;
    int statements = 0;
    int separated = 0;
    for (const stats::Line& line : lines) {
        if (line.text.isEmpty() || line.heading)
            continue;
        sentences += line.text.count(' ') > 5 || line.text.endsWith('.') ? 1 : 0;
        statements += line.text.contains(code) ? 1 : 0;
        separated += line.text.count(',') + line.text.count(';') > line.text.count(' ') ? 1 : 0;
        if (++filled == 300)
            break;
    }
    if (3 * statements > filled)
        return Text::tr("This seems to be a program or its settings.");
    if (2 * separated > filled)
        return Text::tr("This seems to be a table, but it has no headings that Warledger knows, nor rows of a name and "
                        "a number. Head its columns, as in Name, Count, AC, HD.");
    if (4 * sentences > filled || filled == 0)
        return Text::tr("This seems to be running text, with no stat block in it. Copy just the troops, and write them "
                        "as \"40 militia\" or \"6 Orcs: AC 14, HD 1\".");
    return Text::tr("This seems to be a list of names, with no counts or statistics. Put a count before each, as in "
                    "\"40 militia\", or the heading Name above them.");
}

/// A page about a creature may have a table of ages or treasures under its stat block.
bool followsStatBlock(const QString& text, const tables::Layout& layout) {
    qsizetype end = 0;
    for (int line = 1; line < std::min(layout.firstRow, 1000) && end >= 0; ++line)
        end = text.indexOf('\n', end + (line > 1 ? 1 : 0));
    const std::vector<stats::Line> above = stats::plainLines(text.left(end));
    return std::ranges::count_if(above, [](const stats::Line& line) { return holdsStatBlocks({line}); }) > 1;
}

Result<SourceSheet> readPlainText(const QString& text) {
    if (const auto layout = tables::layoutOf(text, tables::Evidence::Headed);
        layout && !followsStatBlock(text, *layout))
        return tables::readText(text, *layout);
    if (text.count('\n') > limits::importLines)
        return fail(fill(Text::tr("There are more than the limit of %1 lines. Split the file."), limits::importLines));
    std::vector<stats::Line> lines = stats::plainLines(text);
    if (holdsStatBlocks(lines))
        return readStatBlocks(std::move(lines));
    for (const auto evidence : {tables::Evidence::Late, tables::Evidence::Bare})
        if (const auto layout = tables::layoutOf(text, evidence))
            return tables::readText(text, *layout);
    if (isTroopList(lines))
        return readTroopList(lines);
    return fail(Text::tr("No troops or heroes were found.") + ' ' + whatItSeems(lines));
}

Result<SourceSheet> readAnyText(const QString& text) {
    if (looksLikeJson(text))
        return readJson(text);
    if (looksLikeXml(text))
        return readXml(text);
    const NoteParts note = partsOfNote(text);
    if (!note.blocks.empty())
        return readNote(text);
    if (looksLikeYaml(text) && (!note.frontMatter || looksLikeYaml(note.body)))
        return readYaml(text);
    if (!note.frontMatter)
        return readPlainText(text);
    // A table or a stat block in the body says more than the properties above it.
    auto body = readPlainText(note.body);
    const bool hasFigures = statesFigures(*note.frontMatter);
    if (hasFigures && (!body || body->source().format == ImportFormat::List))
        return readNote(text);
    if (body)
        body->say(hasFigures ? Severity::Warning : Severity::Note,
                  Text::tr("The front matter is passed over, and the text under it is read."));
    return body;
}

Result<SourceSheet> unlessEmpty(SourceSheet sheet) {
    if (sheet.rows.empty())
        return fail(fill(Text::tr("No troops or heroes were found in what seems to be %1."), sheet.description()) +
                    (sheet.messages.empty() ? QString() : ' ' + sheet.messages.front().text));
    return sheet;
}

} // namespace

Result<SourceSheet> recogniseAndRead(const QString& text) {
    return readAnyText(text).and_then(unlessEmpty);
}

Result<SourceSheet> readGrid(const std::vector<SourceRow>& grid) {
    if (const auto layout = tables::layoutOf(grid, tables::Evidence::Headed))
        return tables::readCells(grid, *layout);
    QString text;
    int number = 1;
    for (const SourceRow& row : grid) {
        text += QString(std::min(row.number - std::exchange(number, row.number), 20), '\n');
        for (const QString& cell : row.cells)
            text += cell.simplified() + (&cell == &row.cells.back() ? "" : "\t");
    }
    return readPlainText(text).and_then(unlessEmpty);
}

} // namespace warledger
