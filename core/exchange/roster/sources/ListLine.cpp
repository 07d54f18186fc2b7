// One line of a list: a name, with its count before or after it.

#include "core/exchange/roster/sources/Sources.h"

namespace warledger {
namespace {

using namespace stats;

QString countPattern() {
    return "(?<count>(?:(?i:" + values::roughWords() +
           R"() ?)?(?:\d{0,9}d\d{1,9}(?: ?[+x×*-] ?\d{1,9})?|\d{1,9}[-–]\d{1,9}|)"
           R"([-−]?\d{1,3}(?: \d{3}){1,4}|[-−]?\d(?:[\d,.'’]{0,30}\d)?(?:[k+?]| or so|-odd|ish)?)))";
}

constexpr const char* soldiers = "(?:[ -](?:men|troops|soldiers|strong|figures|models|in all|total))";

const std::vector<Pattern>& countPatterns() {
    static const std::vector<Pattern> patterns = [] {
        const QString count = countPattern();
        const QString figure = R"([\d.,/½¼¾]{1,20})";
        const QString name = R"((?<name>.*?\p{L}.*?))";
        // "× 2", "= 2", "(2 each)" and ", 2 each" say that they are a worth. "(2)" only may be one.
        const QString worth = R"((?:(?| ?[×*@=] ?(?<worth>)" + figure + R"()| x ?(?<worth>)" + figure +
                              R"()|,? \(?(?<worth>)" + figure +
                              R"() (?:each|ea|apiece|pts?|points?)\)?)| \((?<maybe>)" + figure + R"()\))?$)";
        const QString words = R"((?<count>(?i:)" + values::countWords() + "))";
        const QString units = "(?:units?|compan(?:y|ies)|regiments?|battalions?|squad(?:ron)?s?|bands?|groups?)";
        return std::vector{
            Pattern(R"(^(?<units>\d{1,6}|(?i:)" + values::countWords() + "))(?: " + units +
                    R"( of | ?[x×] ?)(?<each>\d{1,6}) )" + name + worth),
            Pattern(R"(^(?<units>\d{1,6}) )" + units + " of " + name + R"(,? \(?(?<each>\d{1,6}))" + soldiers +
                    R"(? each\)?$)"),
            Pattern("^[x×]?" + count + R"((?: ?[x×] | ?×| ?[:,–-] |-strong | ))" + name + worth),
            Pattern('^' + name + R"((?:,? [x×X] ?|×|[:,=;] ?| [-–—=] ))" + count + soldiers + '?' + worth),
            Pattern('^' + name + R"( ?\([x×]?)" + count + soldiers + R"(?\)$)"),
            Pattern(R"(^(?<name>\D*\p{L}\D*) (?<last>))" + count + R"( (?!\d{3}$)(?<maybe>)" + figure + ")$"),
            Pattern('^' + name + " (?<last>)" + count + soldiers + '?' + worth),
            Pattern('^' + words + ' ' + name + worth)};
    }();
    return patterns;
}

/// "Ant, Giant", "Orcs (archers)" and "Knights of the Rose" are names. "Militia, led by Hilda" is more than one.
void trimName(SourceRecord& record) {
    static const Pattern remark(
        R"([;:] | [-–—] | ?\((?:[^()]*\d|(?:[^() ]+ ){2})[^()]*\)|, (?:\S+ ){2}|, (?!\p{L})|, (?!Giant )\p{Lu}\S* |)"
        R"( and (?:some|several|many|a few|lots|more) |)"
        R"(, (?!(?:giant|heavy|light|medium|mounted|armou?red|elite|veteran|large|small|huge|greater|lesser|common|dire|)"
        R"(young|adult|wild|war|normal|black|white|red|green|blue|brown|hill|cave|fire|frost|stone|foot|horse)\b)\p{Ll}|)"
        R"( (?:led by|under|commanded by|guard(?:ing| the)|hold(?:ing| the)|who|which|that|are|were|is|will|camped|)"
        R"(stationed|arriv(?:e|ing)|march(?:ing)? (?:to|on|from)|waiting|near|(?:at|in|on|by|to|for|behind|outside|inside) the) )");
    QString& name = record.cells[Field::Name];
    if (const qsizetype at = name.indexOf(remark); at > 0) {
        record.row.leaveOver(name.sliced(at));
        name = trimEnd(name.first(at), u",;.");
    }
}

/// A count in the middle of a line: "Pikemen: 120 men at the gate", "The baron has 200 spearmen".
SourceRecord splitAmongWords(const QString& text) {
    static const Pattern after(R"(^(?<entry>.*?\p{L}.*?(?:,? [x×X] ?|×|[:=] ?| [-–—=] ))" + countPattern() +
                               ")(?<rest>" + soldiers +
                               R"(\b.*|(?:[,;] | [-–—] | \(| (?:at|in|on|under|led|with|from|near)\b).*)$)");
    static const Pattern before(R"(^(?<lead>\D*?(?:[:,]|\b(?:of|ha[sd]|have|are|is|were|by|includes?|fields?|holds?|)"
                                R"(commands?|leads?|brings?|sends?|musters?|plus|and|also|another))) (?<entry>(?:)" +
                                countPattern() + "|(?i:" + values::countWords() + R"()) \p{L}.*)$)");
    static const Pattern unit('^' + QString(soldiers));
    SourceRecord record = splitCount(text);
    if (record.cells.contains(Field::Count) || record.cells.contains(Field::Units) || text.size() > 3 * longestName)
        return record;
    for (const Pattern* pattern : {&after, &before}) {
        if (const auto match = pattern->match(text); match.hasMatch()) {
            record = splitCount(match.captured("entry"));
            record.row.leaveOver(pattern == &after ? match.captured("rest").remove(unit) : match.captured("lead"));
            break;
        }
    }
    return record;
}

/// Takes "flying", "mindless" and the like off the end of a line, and a bare attack bonus.
std::map<Field, QString> takeLastWords(QString& text) {
    static const Pattern last(
        R"((?<=\S)(?:,? \(?(?:(flying|flies|flyers?)|(mindless)|(ranged)|(hidden))\)?|)"
        R"(, (big|fast|siege)|(?<! of| the),?(?: that| who| which| and| with)? \(?)"
        R"((regenerat(?:es?|ing|ion)|causes? fear|breathes? fire|(?<=, |\(|with |and )(?:fear|charge|breath))\)?)$)");
    static const Pattern named(R"(\p{L})");
    std::map<Field, QString> cells;
    for (auto match = last.match(text); match.hasMatch(); match = last.match(text)) {
        const QString rest = text.first(match.capturedStart());
        const std::vector<Label> labels = findLabels(text);
        // "MV 30' flying" and "ML mindless" are a label's value.
        if (!rest.contains(named) ||
            (!labels.empty() && (labels.back().field == Field::Movement || labels.back().end > rest.size())))
            break;
        constexpr Field meanings[] = {Field::Kind,   Field::Mindless, Field::Ranged,
                                      Field::Hidden, Field::Kind,     Field::Abilities};
        const int group = match.lastCapturedIndex();
        if (meanings[group - 1] == Field::Abilities)
            cells[Field::Abilities].prepend(match.captured(group) + ';');
        else
            cells.try_emplace(meanings[group - 1], group == 1 ? "flying" : group == 5 ? match.captured(5) : "yes");
        text = rest;
    }
    return cells;
}

/// The stretches between commas and "and"s that stand outside brackets, each with the joint before it.
std::vector<std::pair<QString, QString>> piecesOf(const QString& text) {
    static const Pattern joint(R"([()]|(?:[,;] |(?<!\d)[,;]|(?<=\p{L}{4})\. )(?:and |& |plus )?| (?:and|&|plus|\+) )");
    std::vector<std::pair<QString, QString>> pieces(1);
    qsizetype from = 0;
    int depth = 0;
    for (const auto& match : joint.globalMatch(text)) {
        if (match.capturedView() == u"(" || match.capturedView() == u")") {
            depth = std::max(0, depth + (match.capturedView() == u"(" ? 1 : -1));
        } else if (depth == 0) {
            pieces.back().second = text.sliced(from, match.capturedStart() - from);
            pieces.emplace_back(match.captured(), QString());
            from = match.capturedEnd();
        }
    }
    pieces.back().second = text.sliced(from);
    return pieces;
}

} // namespace

SourceRecord splitCount(const QString& text) {
    SourceRecord record{.cells = {{Field::Name, text}}};
    for (const Pattern& pattern : countPatterns()) {
        const auto match = pattern.match(text.size() > 3 * longestName ? QString() : text);
        if (!match.hasMatch())
            continue;
        record.cells = {{Field::Name, match.captured("name").trimmed()}};
        for (const auto& [group, field] : {std::pair(u"count", Field::Count), std::pair(u"units", Field::Units),
                                           std::pair(u"each", Field::UnitSize)})
            if (match.hasCaptured(QStringView(group)))
                record.cells[field] = match.captured(QStringView(group));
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
    static const Pattern bonus(R"(,? ([+−]\d{1,2}|-\d)(?: to hit)?$)");
    QString text = trimEnd(line.simplified(), u",;.");
    std::map<Field, QString> flags = takeLastWords(text);
    std::vector<Label> labels = findLabels(text);
    // "Level 1 fighters" and "Special Guard" are names.
    while (!labels.empty() &&
           (labels.front().start == 0 || labels.front().end == text.size() ||
            (!beginsFigure(QStringView(text).sliced(labels.front().end)) || labels.front().field == Field::Level)))
        labels.erase(labels.begin());
    QString head = labels.empty() ? text : trimEnd(text.left(labels.front().start), u":(,;[–—-");
    flags.merge(takeLastWords(head));
    if (const auto match = bonus.match(head); match.hasMatch() && head.front().isDigit()) {
        flags[Field::Attack] = match.captured(1);
        head.truncate(match.capturedStart());
    }
    SourceRecord record = splitAmongWords(labels.empty() ? head : head + countAfter.match(text).captured(1));
    const bool isBracketed =
        !labels.empty() && text.endsWith(']') && text.count('[') == 1 && text.indexOf('[') < labels.front().start;
    addValues(record, isBracketed ? text.chopped(1) : text, labels);
    record.cells.erase(Field::Ignored);
    record.cells.merge(flags);
    trimName(record);
    return record;
}

bool isCounted(const SourceRecord& record) {
    static const Pattern noTroop(
        R"(^(?:each|ea|apiece|pts?|points?|gold(?: pieces| coins)?|silver|copper|coins|[gsce]p|xp|hp|hit points|damage|)"
        R"(days?|weeks?|months?|years?|hours?|minutes|rounds?|turns?|miles?|feet|ft|yards|percent|(?-i:wounded|dead)|of them)"
        R"()(?:$| (?:to|of|for|from|in|on|at|per|ago|later|each)\b))",
        anyCase);
    static const Pattern numbered(
        R"((?:^| )(?:day|page|chapter|session|room|level|round|turn|week|year|part|step|version)$)", anyCase);
    constexpr qsizetype mostSpaces = 6;
    const QString& name = record.cells.at(Field::Name);
    return (record.cells.contains(Field::Count) || record.cells.contains(Field::Units)) &&
           name.count(' ') <= mostSpaces && !name.contains(noTroop) &&
           !(record.row.workings.contains(Field::Count) && name.contains(numbered));
}

std::vector<SourceRecord> readListEntries(const QString& line) {
    static const Pattern single("^an? (?!dozen|score|hundred|thousand|few|lot)(?=\\D*$)");
    const auto pieces = piecesOf(line.size() > longestRun ? QString() : trimEnd(line, u",;."));
    if (pieces.size() == 1)
        return {readListLine(line)};
    // A piece that is no entry of its own belongs to the one before it.
    QStringList entries;
    bool counted = false;
    bool countsLast = false;
    for (const auto& [joint, words] : pieces) {
        const QString piece = counted && joint != ", " ? QString(words).replace(single, "1 ") : words;
        const SourceRecord record = readListLine(piece);
        const std::vector<Label> labels = findLabels(piece);
        const bool isLast = record.row.workings.contains(Field::Count);
        const bool isEntry =
            isCounted(record) && (labels.empty() || labels.front().start > 0) && (!isLast || !counted || countsLast);
        if (entries.isEmpty() || (isEntry && counted))
            entries.append(piece);
        else
            entries.last() += joint + words;
        countsLast = counted ? countsLast : isLast;
        counted = counted || isEntry;
    }
    std::vector<SourceRecord> records;
    for (const QString& entry : entries) {
        SourceRecord& record = records.emplace_back(readListLine(entry));
        // Where commas part the troops, what follows one is no part of a name.
        QString& name = record.cells[Field::Name];
        if (const qsizetype comma = name.indexOf(", "); comma > 0 && entries.size() > 1) {
            record.row.leaveOver(name.sliced(comma));
            name.truncate(comma);
        }
    }
    return records;
}

} // namespace warledger
