// One line of a list: a name, with its count before or after it.

#include "core/base/Text.h"
#include "core/exchange/roster/sources/Sources.h"
#include "core/exchange/roster/sources/StatLabels.h"
#include "core/exchange/roster/sources/StatLines.h"

namespace warledger {
namespace {

using namespace stats;
using Field = ImportField;

const std::vector<Pattern>& countPatterns() {
    static const std::vector<Pattern> patterns = [] {
        const QString count = R"((?<count>(?:(?:~|≈|c\.|ca\.|approx\.?|[Aa]bout|[Aa]round) ?)?(?:)"
                              R"(\d{0,9}d\d{1,9}(?: ?[+x×*-] ?\d{1,9})?|\d{1,9}[-–]\d{1,9}|)"
                              R"([-−]?\d{1,3}(?: \d{3}){1,4}|[-−]?\d(?:[\d,.'’]{0,30}\d)?[k+]?)))";
        const QString figure = R"([\d.,/½¼¾]{1,20})";
        const QString name = R"((?<name>.*?\p{L}.*?))";
        // "× 2", "= 2", "(2 each)" and ", 2 each" say that they are a worth. "(2)" only may be one.
        const QString worth = R"((?:(?| ?[×*@=] ?(?<worth>)" + figure + R"()| x ?(?<worth>)" + figure +
                              R"()|,? \(?(?<worth>)" + figure +
                              R"() (?:each|ea|apiece|pts?|points?)\)?)| \((?<maybe>)" + figure + R"()\))?$)";
        const QString words = R"((?<count>(?i:)" + values::countWords() + "))";
        return std::vector{
            Pattern("^[x×]?" + count + R"((?: ?[x×] | ?×| ?[:,–-] | ))" + name + worth),
            Pattern('^' + name + R"((?:,? [x×X] ?|×|[:,=;] ?| [-–—=] ))" + count + worth),
            Pattern('^' + name + R"( ?\([x×]?)" + count + R"(\)$)"),
            Pattern(R"(^(?<name>\D*\p{L}\D*) (?<last>))" + count + R"( (?!\d{3}$)(?<maybe>)" + figure + ")$"),
            Pattern('^' + name + " (?<last>)" + count + worth),
            Pattern('^' + words + ' ' + name + worth)};
    }();
    return patterns;
}

} // namespace

SourceRecord splitCount(const QString& text) {
    SourceRecord record{.cells = {{Field::Name, text}}};
    for (const Pattern& pattern : countPatterns()) {
        const auto match = pattern.match(text.size() > 3 * longestName ? QString() : text);
        if (!match.hasMatch())
            continue;
        record.cells = {{Field::Name, match.captured("name").trimmed()}, {Field::Count, match.captured("count")}};
        if (match.hasCaptured("worth"))
            record.cells[Field::Worth] = match.captured("worth");
        if (match.hasCaptured("maybe")) {
            record.cells[Field::Worth] = match.captured("maybe");
            record.row.doubts[Field::Worth] = Text::tr("has no label, and is taken for the worth");
        }
        if (match.hasCaptured("last"))
            record.row.workings[Field::Count] = Text::tr("The number after the name.");
        break;
    }
    return record;
}

SourceRecord readListLine(const QString& line) {
    static const Pattern countAfter(R"(\)( [x×] ?[\d,.]+)$)");
    const QString text = line.simplified();
    std::vector<Label> labels = findLabels(text);
    // "Level 1 fighters" and "Special Guard" are names.
    while (!labels.empty() &&
           (labels.front().start == 0 || labels.front().end == text.size() ||
            (!beginsFigure(QStringView(text).sliced(labels.front().end)) || labels.front().field == Field::Level)))
        labels.erase(labels.begin());
    if (labels.empty())
        return splitCount(trimEnd(text, u",;."));
    SourceRecord record =
        splitCount(trimEnd(text.left(labels.front().start), u":(,;[–—-") + countAfter.match(text).captured(1));
    addValues(record,
              text.endsWith(']') && text.count('[') == 1 && text.indexOf('[') < labels.front().start ? text.chopped(1)
                                                                                                     : text,
              labels);
    record.cells.erase(Field::Ignored);
    return record;
}

} // namespace warledger
