#include "core/exchange/roster/sources/StatText.h"

#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/sources/Table.h"

namespace warledger::stats {
namespace {

/// Without Markdown's marks, bullets and table bars.
Line plainLine(int number, QStringView raw) {
    static const Pattern lead(R"(^(?:>\s?){0,4}(#{1,6}\s)?(?:[-*+•·◦▪▶–]\s|\d{1,3}[.)]\s)?(?:\[[ xX]\]\s)?)");
    static const Pattern marks(
        R"((?<!\d)\*|\*(?![\d*])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|[`\\\x{ad}\x{200b}\x{200e}\x{feff}]|<br ?/?>)");
    static const Pattern rule(R"(^[-=:| ]*$)");
    Line line{number, raw.left(10 * longestRun).toString().simplified(), false, raw.size() > 10 * longestRun};
    if (line.text.isEmpty())
        return line;
    const auto opening = lead.match(line.text);
    line.heading = opening.hasCaptured(1);
    line.text = withoutLinks(line.text.sliced(opening.capturedLength())).remove("**").remove(marks);
    if (line.text.startsWith('|'))
        line.text = line.text.sliced(1).trimmed().replace(" |", "|").replace(":|", "|").replace("|", ": ");
    line.text = rule.match(line.text).hasMatch() ? QString() : line.text.simplified();
    if (raw.trimmed().endsWith('|'))
        line.text = trimEnd(line.text, u":");
    return line;
}

/// The cells of a line copied from a table, of which the first may be empty. None for any other line.
QStringList cellsOf(QStringView raw) {
    const QStringView inner = raw.trimmed();
    if (raw.size() > longestRun)
        return {};
    if (inner.size() > 1 && inner.startsWith('|') && inner.endsWith('|'))
        return withoutLinks(inner.sliced(1).chopped(1).toString()).split('|');
    if (!inner.contains('\t'))
        return {};
    return raw.first(inner.end() - raw.begin()).toString().split('\t');
}

/// Rows of a table that stand together.
class TableRows {
public:
    void add(Line line, QStringList cells) {
        m_lines.push_back(std::move(line));
        m_cells.push_back(std::move(cells));
    }

    /// Moves them to `lines`: as they are, or a column after a column if each of those is a creature.
    void moveTo(std::vector<Line>& lines) {
        if (const qsizetype width = creatureColumns(); width > 1)
            unfold(width, lines);
        else if (isLabelsOverFigures())
            turnUpright(lines);
        else
            std::ranges::move(m_lines, std::back_inserter(lines));
        m_lines.clear();
        m_cells.clear();
    }

private:
    bool isLabelsOverFigures() const {
        return (m_cells.size() == 2 || (m_cells.size() == 3 && m_lines[1].text.isEmpty())) &&
               !m_cells.front().front().trimmed().isEmpty() && tables::isStatHeader(m_cells.front());
    }

    void turnUpright(std::vector<Line>& lines) const {
        for (qsizetype at = 0; at < m_cells.front().size(); ++at)
            if (const QString value = plainLine(0, m_cells.back().value(at)).text; !value.isEmpty())
                lines.push_back({m_lines.back().number, plainLine(0, m_cells.front()[at]).text + ": " + value});
    }

    /// How many, if the first row has their names and a later one their ACs.
    qsizetype creatureColumns() const {
        constexpr std::size_t mostRows = 60;
        constexpr qsizetype mostCreatures = 12;
        if (m_cells.size() < 2 || m_cells.size() > mostRows || !findLabels(m_lines.front().text).empty())
            return 0;
        for (const QStringList& cells : m_cells) {
            const qsizetype width = cells.size() - 1;
            const qsizetype names = m_cells.front().size();
            if (width <= mostCreatures && (names == width || names == width + 1) &&
                hasField(findLabels(plainLine(0, cells.front()).text), Field::Ac) &&
                std::all_of(cells.begin() + 1, cells.end(), [](const QString& ac) { return values::firstInteger(ac); }))
                return width;
        }
        return 0;
    }

    void unfold(qsizetype width, std::vector<Line>& lines) const {
        // Under the title "Bear", the column "Polar" is "Bear, Polar".
        const auto above = std::find_if(lines.rbegin(), lines.rbegin() + std::min<qsizetype>(std::ssize(lines), 3),
                                        [](const Line& line) { return !line.text.isEmpty(); });
        const bool hasTitle = above - lines.rbegin() < 3 && above != lines.rend() && titleScore(*above) >= 2 &&
                              findLabels(above->text).empty();
        const QString family = hasTitle ? above->text : QString();
        for (qsizetype column = 1; column <= width; ++column) {
            const QStringList& names = m_cells.front();
            Line name = plainLine(m_lines.front().number, names[names.size() - 1 - width + column]);
            if (!name.text.contains(family, Qt::CaseInsensitive))
                name.text.prepend(family + ", ");
            name.heading = true;
            lines.push_back(name);
            for (std::size_t row = 1; row < m_cells.size(); ++row) {
                // A cell that spans the columns is true of them all.
                const QStringList& cells = m_cells[row];
                const QString label = trimEnd(plainLine(0, cells.front()).text, u":");
                const QString value = plainLine(0, cells.value(column, cells.value(1))).text;
                if (!label.isEmpty())
                    lines.push_back({m_lines[row].number, label + ": " + (value.isEmpty() ? "-" : value)});
            }
        }
    }

    std::vector<Line> m_lines;
    std::vector<QStringList> m_cells;
};

} // namespace

std::vector<Line> plainLines(const QString& text) {
    std::vector<Line> lines;
    TableRows table;
    int number = 0;
    for (const QStringView raw : QStringView(text).tokenize(u'\n')) {
        Line line = plainLine(++number, raw);
        if (QStringList cells = cellsOf(raw); !cells.isEmpty()) {
            table.add(std::move(line), std::move(cells));
        } else {
            table.moveTo(lines);
            lines.push_back(std::move(line));
        }
    }
    table.moveTo(lines);
    return lines;
}

QString withoutLinks(QString text) {
    static const Pattern link(
        R"(\[([^\[\]\n]{1,200})\]\([^\s()]{1,300}(?:\([^()\n]{0,100}\))?(?: "[^"\n]{0,200}")?\))");
    static const Pattern aliased(R"(!?\[\[[^\[\]|"\n]{1,300}\|([^\[\]|\n]{1,200})\]\])");
    static const Pattern page(R"(!?\[\[(?:[^\[\]|"\n]{0,300}/|#)?([^\[\]|"#/\n]{1,200})(?:#[^\[\]|\n]{0,200})?\]\])");
    if (text.contains(u"[["))
        text.replace(aliased, "\\1").replace(page, "\\1");
    return text.contains(u"](") ? text.replace(link, "\\1") : text;
}

QString numberRanges(const std::vector<int>& numbers) {
    QStringList ranges;
    for (std::size_t from = 0, to = 0; from < numbers.size(); from = ++to) {
        while (to + 1 < numbers.size() && numbers[to + 1] <= numbers[to] + 1)
            ++to;
        ranges.append(numbers[from] == numbers[to] ? toText(numbers[from]) : fill("%1–%2", numbers[from], numbers[to]));
    }
    return listOfSome(ranges, 20);
}

QRegularExpressionMatch alignedSizeLine(const QString& text) {
    static const Pattern pattern(R"(^(?:[LC][GNE]|N[GE]?) (Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|)"
                                 R"(Colossal) ([\p{L} ]{3,30}?)(?: \(.*\))?$)");
    return pattern.match(text);
}

bool isAlias(const QString& text) {
    static const Pattern alias(R"(^\([^()]*\)$|^["“].*["”]$|^(?:a\.?k\.?a\.?|also (?:called|known as)|alias)\b)",
                               anyCase);
    return text.contains(alias);
}

QRegularExpressionMatch sizeLine(const QString& text) {
    static const Pattern pattern(
        R"(^(Tiny|Small|Medium|Large|Huge|Gargantuan)(?: or \w+)? ((?:swarm of \w+ )?(?:aberration|beast|)"
        R"(celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|undead)\w*))"
        R"((?: ?\([^()]*\))?,[^.]*$)",
        anyCase);
    return pattern.match(text);
}

int titleScore(const Line& line) {
    static const Pattern section(
        R"(^(?:(?:Bonus|Legendary|Lair) )?(?:Actions|Reactions|Traits|Stats|Statistics|Description|Combat|)"
        R"((?:Defen[cs]e|Offen[cs]e)s?|Tactics|Ecology|Contents|Special Abilities|Stat ?block):?$|)"
        R"(^(?:STR|DEX|CON|INT|WIS|CHA|Senses|Languages|Skills)\b|^(?:Page )?[\d\s()+−–:-]*$)",
        anyCase);
    static const Pattern smallWord(R"((?:^|\s)(?!(?:of|the|and|or|with|in|on|at)\b)\p{Ll})");
    static const Pattern otherLabel(R"(^[^:]+: \D)");
    static const Pattern letter(R"(\p{L})");
    static const Pattern sizeAndType(
        R"(^(?:Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal) (?:Aberration|Animal|Construct|Dragon|Elemental|Fey|)"
        R"(Giant|(?:Monstrous )?Humanoid|Magical Beast|Ooze|Outsider|Plant|Undead|Vermin)(?: \(.*\))?$)");
    if (line.text.size() > longestName || section.match(line.text).hasMatch() || !line.text.contains(letter))
        return 0;
    if (line.heading)
        return 3;
    if (QStringView(u".,;!?").contains(line.text.back()) || line.text.contains(otherLabel) ||
        (line.text.contains(':') && isStatisticName(line.text)))
        return 0;
    return line.text.contains(smallWord) || line.text.contains(sizeAndType) || isAlias(line.text) ? 1 : 2;
}

} // namespace warledger::stats
