// A rule set's tables, by range or by word, in one or two dimensions.

#include "core/base/Text.h"
#include "core/ruleset/Compiler.h"

#include <cmath>

namespace warledger::ruleset {

Table::Edge Compiler::edgeOf(const std::vector<const Yaml*>& headings) {
    Table::Edge edge{.byWord = !readRange(headings.front()->asText())};
    std::vector<std::pair<Range, int>> ranges;
    int otherwise = -1;
    for (int line = 0; const Yaml* heading : headings) {
        edge.headings << heading->asText();
        const std::optional<Range> range = readRange(heading->text);
        if (range.has_value() == edge.byWord || (edge.byWord && heading->text != "else" && !isName(heading->text)))
            heading->refuse(
                fill(Text::tr("“%1” does not fit. A table goes either by ranges, such as “3 to 5” and “6 or "
                              "more”, or by single words."),
                     heading->text),
                heading->text);
        if (range) {
            ranges.emplace_back(*range, line);
        } else if (heading->text == "else") {
            otherwise = line;
        } else {
            edge.keys.push_back(numberOfWord(heading->text));
            edge.lines.push_back(line);
            m_words << heading->text;
        }
        ++line;
    }
    if (edge.byWord)
        edge.lines.push_back(std::max(0, otherwise));
    constexpr double far = 1e18;
    std::ranges::sort(ranges, {},
                      [&](const auto& entry) { return std::pair(entry.first.least.value_or(-far), entry.second); });
    double last = 0;
    for (const auto& [range, line] : ranges) {
        const double first = range.least.value_or(-far);
        const Yaml& heading = *headings[static_cast<std::size_t>(line)];
        // "2 or more" and then "3 or more" are thresholds.
        const bool isThreshold = !edge.keys.empty() && last == far && !range.most && first > edge.keys.back();
        if (!edge.keys.empty() && !isThreshold && (first <= last || first > last + 1))
            heading.refuse(fill(first <= last ? Text::tr("“%1” overlaps “%2”.")
                                              : Text::tr("there is a gap between “%2” and “%1”."),
                                heading.text, edge.headings[edge.lines.back()]),
                           heading.text);
        edge.keys.push_back(first);
        edge.lines.push_back(line);
        last = range.most.value_or(far);
    }
    return edge;
}

void Compiler::declareTable(const Yaml& key, const Yaml& node) {
    checkName(key);
    Table table{key.text, node.asMap().find("title") ? node.textOf("title") : titleOf(key.text), explanation(node),
                node.textOf("by")};
    if (const std::vector<const Yaml*> columns = partOf(node, "columns").each(); !columns.empty())
        table.columns = edgeOf(columns);
    const auto width = static_cast<std::size_t>(std::max<qsizetype>(1, table.columns.headings.size()));
    std::vector<const Yaml*> headings;
    bool hasNumbers = false;
    for (std::size_t at = 0; at < node.keys.size(); ++at) {
        if (QStringList{"title", "about", "by", "columns"}.contains(node.keys[at].text))
            continue;
        Setting setting{.section = table.title,
                        .table = static_cast<int>(m_rules.tables.size()),
                        .row = static_cast<int>(headings.size())};
        addSetting(*headings.emplace_back(&node.keys[at]), setting);
        const std::vector<const Yaml*> cells = node.items[at].each();
        if (cells.size() != width)
            node.keys[at].refuse(fill(Text::tr("this row needs %1 entries, and has %2."), width, cells.size()));
        table.texts.emplace_back();
        for (const Yaml* cell : cells) {
            const std::optional<bool> yes = readYesOrNo(cell->asText());
            const std::optional<double> number = yes ? std::optional<double>(*yes) : readNumber(cell->text);
            if (!number)
                checkName(*cell);
            if (!number && !table.words.contains(cell->text))
                table.words << cell->text;
            hasNumbers = hasNumbers || number;
            if (hasNumbers && !table.words.isEmpty())
                cell->refuse(Text::tr("a table holds either numbers or words, and not both."), cell->text);
            table.cells.push_back(number.value_or(numberOfWord(cell->text)));
            table.texts.back() << cell->text;
            ++setting.column;
            addSetting(*cell, setting);
        }
    }
    if (headings.empty())
        key.refuse(Text::tr("a table needs rows, such as “1 to 3: 2”."), key.text);
    table.rows = edgeOf(headings);
    m_words << table.words;
    m_rules.tables.push_back(std::move(table));
}

Compiler::Value Compiler::lookUp(int index, const Expression& call, const Scope& scope) {
    const Table& table = m_rules.tables[static_cast<std::size_t>(index)];
    const bool isWide = !table.columns.headings.isEmpty();
    if (call.parts.size() != (isWide ? 2U : 1U))
        scope.node->refuse(fill(isWide ? Text::tr("the table “%1” is read with a row and a column: %1(a, b).")
                                       : Text::tr("the table “%1” is read with one figure: %1(a)."),
                                call.text),
                           call.text);
    const auto keyOf = [&](const Table::Edge& edge, const Expression& part) {
        if (!edge.byWord)
            return numberOf(part, scope);
        const Value value = valueOf(part, scope, edge.headings);
        if (value.words.isEmpty() || !edge.headings.contains("else"))
            checkFits(value, edge.headings, part, scope);
        return value.cell;
    };
    const Cell row = keyOf(table.rows, call.parts.front());
    const Cell column = isWide ? keyOf(table.columns, call.parts.back()) : Cell();
    const Cell found = temporary();
    add({.op = Op::LookUp, .to = found, .a = row, .b = column, .index = index});
    return {found, table.words};
}

} // namespace warledger::ruleset
