// Stat blocks have no grammar, only habits. A label is a known word before a value; a run is a line of labels with
// the lines that wrap from it; a block is the runs up to the next name or the next repeat of AC or HD.

#include "core/base/Text.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/Sources.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace warledger {
namespace {

using Field = ImportField;
using Pattern = QRegularExpression;
constexpr auto anyCase = Pattern::CaseInsensitiveOption;
constexpr qsizetype longestName = 80;
constexpr qsizetype longestRun = 4000;
constexpr int mostLines = 2'000'000;

struct LabelWords {
    Field field;
    const char* pattern;
    bool beforeFigure; ///< else it must have a capital or a colon, as its value may be any words
};

constexpr LabelWords labelWords[] = {
    {Field::AscendingAc, "AAC|Ascending AC", true},
    {Field::Ac, "Armou?r Class|AC", true},
    {Field::Hd, "Hit Dice|Hit Die|HD", true},
    {Field::Hp, "Hit Points|hp", true},
    {Field::Thac0, "THAC[0O]", true},
    {Field::Attack, "Attack Bonus|To[- ]Hit|AB|BAB|BHB", true},
    {Field::Morale, "Morale|ML|Mor", true},
    {Field::Appearing, "(?:No\\.?|Number|#) ?(?:Appearing|Encountered|Enc\\.?|App\\.?)|NA|Enc", true},
    {Field::Worth, "Worth|Value", true},
    {Field::UnitSize, "Unit Size", true},
    {Field::Count, "Count|Qty", true},
    {Field::Level, "Level|LVL|LV", true},
    {Field::Weapons, "(?:No\\.?|Number) of Attacks|Attacks?|#ATT?|Att|Atk", false},
    {Field::Movement, "Movement|Move|Speed|MV", false},
    {Field::Ignored, "Damage|Dam|Dmg|Saving Throws?|Save As|Saves?|SV|Alignment|AL|Treasure(?: Type)?|TT|Special",
     false},
    {Field::Ignored, "XP|CL/XP|Initiative|Challenge|CR", true},
};

struct Label {
    Field field = Field::Ignored;
    qsizetype start = 0;
    qsizetype end = 0;
};

const Pattern& labelPattern() {
    static const Pattern pattern = [] {
        QStringList choices;
        for (const LabelWords& words : labelWords)
            choices.append('(' + QString(words.pattern) + ')');
        return Pattern(R"((?<![\p{L}\p{N}#])(?:)" + choices.join('|') + R"()(?!\p{L})\.?[ \t]?[:=]?[ \t]?)", anyCase);
    }();
    return pattern;
}

bool beginsFigure(QStringView text) {
    const qsizetype first = !text.isEmpty() && QStringView(u"+-−–[<d").contains(text.front()) ? 1 : 0;
    return text.size() > first && text[first].isNumber();
}

/// The labels that stand outside any bracket opened since the first of them. One that ends the text counts, as its
/// value may be on the next line.
std::vector<Label> findLabels(const QString& text) {
    std::vector<Label> labels;
    int depth = 0;
    qsizetype scanned = 0;
    for (const auto& match : labelPattern().globalMatch(text)) {
        const qsizetype start = match.capturedStart();
        const bool opensLine = start == 0 || text[start - 1] == '\n';
        for (; scanned < start; ++scanned)
            if (!labels.empty())
                depth = text[scanned] == '(' ? depth + 1 : std::max(0, depth - (text[scanned] == ')' ? 1 : 0));
        const LabelWords& words = labelWords[match.lastCapturedIndex() - 1];
        const QStringView rest = QStringView(text).sliced(match.capturedEnd()).left(4).trimmed();
        const bool hasColon = match.capturedView().contains(':');
        const bool capital = !text[start].isLower();
        const bool afterComma = QStringView(text).first(start).right(2).trimmed().endsWith(',');
        const bool isShort = match.capturedView(match.lastCapturedIndex()).size() <= 4;
        const bool beforeValue = words.beforeFigure
                                     ? beginsFigure(rest) || (capital && (rest.isEmpty() || (afterComma && isShort)))
                                     : capital && (beginsFigure(rest) || !labels.empty());
        // "1d4 HP" and "4 HD" give the figure first, and belong to the value before them.
        const bool afterFigure = !opensLine && !hasColon && !beginsFigure(rest) && words.beforeFigure && start > 1 &&
                                 text[start - 2].isDigit() && words.field == Field::Hp;
        if ((hasColon || beforeValue) && !afterFigure && (depth == 0 || (opensLine && hasColon))) {
            labels.push_back({words.field, start, match.capturedEnd()});
            depth = 0;
        }
    }
    return labels;
}

bool hasField(const std::vector<Label>& labels, Field field) {
    return std::ranges::find(labels, field, &Label::field) != labels.end();
}

QString trimEnd(QString text, QStringView unwanted) {
    while (!text.isEmpty() && (text.back().isSpace() || unwanted.contains(text.back())))
        text.chop(1);
    return text;
}

/// Up to the bracket that closes the whole block, if there is one.
QString valueAfter(const QString& text, const std::vector<Label>& labels, std::size_t nth) {
    const qsizetype start = labels[nth].end;
    qsizetype end = nth + 1 < labels.size() ? labels[nth + 1].start : text.size();
    int depth = 0;
    for (qsizetype at = start; at < end; ++at) {
        depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
        if (depth < 0 || (depth == 0 && text[at] == ';' && labels[nth].field == Field::Appearing))
            end = at;
    }
    return trimEnd(text.mid(start, end - start).simplified(), u",;.(");
}

void addValues(SourceRecord& record, const QString& text, const std::vector<Label>& labels) {
    static const Pattern each(R"(\s(?:each|ea|apiece)$)", anyCase);
    for (std::size_t nth = 0; nth < labels.size(); ++nth) {
        QString value = valueAfter(text, labels, nth);
        // "Attack +3" and "ATK 1 spear +2" give a bonus; "#At 1 sword +1" names a magic weapon.
        const QStringView word = QStringView(text).sliced(labels[nth].start);
        if (labels[nth].field == Field::Weapons && !word.startsWith('#') &&
            !word.startsWith(u"No", Qt::CaseInsensitive) && value.contains('+') && values::readAttackBonus(value))
            record.cells.try_emplace(Field::Attack, value);
        record.cells.try_emplace(labels[nth].field, labels[nth].field == Field::Worth ? value.remove(each) : value);
    }
}

struct Line {
    int number = 0;
    QString text;
    bool heading = false;
};

/// Without Markdown's marks, bullets and table bars.
Line plainLine(int number, QStringView raw) {
    static const Pattern lead(R"(^(?:>\s?){0,4}(#{1,6}\s)?(?:[-*+•·◦▪▶–]\s|\d{1,3}[.)]\s)?)");
    static const Pattern link(R"(\[([^\[\]]{1,200})\]\([^\s()]{1,300}(?:\([^()]{0,100}\))?(?: "[^"]{0,200}")?\))");
    static const Pattern marks(
        R"((?<!\d)\*|\*(?![\d*])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|[`\\\x{ad}\x{200b}\x{feff}]|<br ?/?>)");
    static const Pattern rule(R"(^[-=:| ]*$)");
    Line line{number, raw.left(10 * longestRun).toString().simplified()};
    if (line.text.isEmpty())
        return line;
    const auto opening = lead.match(line.text);
    line.heading = opening.hasCaptured(1);
    line.text = line.text.sliced(opening.capturedLength()).replace(link, "\\1").remove("**").remove(marks);
    if (line.text.startsWith('|'))
        line.text = line.text.sliced(1).trimmed().replace(" |", "|").replace(":|", "|").replace("|", ": ");
    line.text = rule.match(line.text).hasMatch() ? QString() : line.text.simplified();
    if (raw.trimmed().endsWith('|'))
        line.text = trimEnd(line.text, u":");
    return line;
}

/// "Small humanoid (goblinoid), neutral evil", under the name of a fifth-edition creature.
QRegularExpressionMatch sizeLine(const QString& text) {
    static const Pattern pattern(
        R"(^(Tiny|Small|Medium|Large|Huge|Gargantuan)(?: or \w+)? ((?:swarm of \w+ )?(?:aberration|beast|)"
        R"(celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|undead)\w*))"
        R"((?: ?\([^()]*\))?,[^.]*$)",
        anyCase);
    return pattern.match(text);
}

/// How much a line looks like a creature's name: 0 not at all, 3 for a Markdown heading.
int titleScore(const Line& line) {
    static const Pattern section(
        R"(^(?:(?:Bonus|Legendary|Lair) )?(?:Actions|Reactions|Traits|Stats|Statistics|Description|Combat)$|)"
        R"(^(?:STR|DEX|CON|INT|WIS|CHA|Senses|Languages|Skills)\b|^(?:Page )?[\d\s()+−–:-]*$)",
        anyCase);
    static const Pattern smallWord(R"((?:^|\s)(?!(?:of|the|and|or|with|in|on|at)\b)\p{Ll})");
    static const Pattern otherLabel(R"(^[^:]+: \D)");
    if (line.text.size() > longestName || section.match(line.text).hasMatch())
        return 0;
    if (line.heading)
        return 3;
    if (QStringView(u".,;!?").contains(line.text.back()) || otherLabel.match(line.text).hasMatch())
        return 0;
    return smallWord.match(line.text).hasMatch() ? 1 : 2;
}

class TextReader {
public:
    explicit TextReader(std::vector<Line> lines) : m_lines(std::move(lines)) {}

    Result<SourceSheet> read() {
        for (m_next = 0; m_next < m_lines.size(); ++m_next) {
            if (m_lines[m_next].text.isEmpty())
                continue;
            const std::vector<Label> labels = findLabels(m_lines[m_next].text);
            if (opensRun(m_lines[m_next].text, labels))
                readRun(labels);
            else
                readOther(m_lines[m_next]);
            WL_TRY(checkSize(std::ssize(m_records), 1));
        }
        closeBlock();
        keepListLines();
        WL_TRY(checkSize(std::ssize(m_records), 1));
        std::ranges::sort(m_records, {}, [](const SourceRecord& record) { return record.row.number; });
        SourceSheet sheet = sheetOf(m_hasBlocks ? ImportFormat::StatBlocks : ImportFormat::List, std::move(m_records));
        sheet.messages = std::move(m_messages);
        return sheet;
    }

private:
    struct Block {
        SourceRecord record;
        QString prose;
        bool has(Field field) const { return record.cells.contains(field); }
        bool isCreature() const {
            return has(Field::Ac) || has(Field::AscendingAc) || has(Field::Hd) || has(Field::Hp);
        }
    };

    bool opensRun(const QString& text, const std::vector<Label>& labels) const {
        if (labels.empty())
            return false;
        const bool hasAc = hasField(labels, Field::Ac) || hasField(labels, Field::AscendingAc);
        const bool hasHd = hasField(labels, Field::Hd);
        const QString before = text.left(labels.front().start).trimmed();
        // A fifth-edition action may describe a web with "AC 10; hp 5".
        if (m_block && m_block->record.row.fifthEdition && m_size.isEmpty() && hasAc && !hasHd &&
            m_block->has(Field::Ac) && !text.startsWith("Armo"))
            return false;
        if (before.isEmpty())
            return !text.front().isLower() || labels.size() > 1 || text.left(labels.front().end).contains(':');
        const bool introduced = QStringView(u":(–—-").contains(before.back());
        if (before.count(' ') < 7 && !before.contains(". "))
            return (hasAc || hasHd) && (introduced || labels.size() > 1 || before.endsWith(','));
        return introduced && (hasHd || (hasAc && before.endsWith(':')));
    }

    /// Whether the line at `at` goes on from the run, and does not begin something else.
    bool continues(const QString& run, const std::vector<Label>& labels, std::size_t at) const {
        static const Pattern dice(R"(\dd\d)");
        if (at >= m_lines.size() || m_lines[at].text.isEmpty() || m_lines[at].heading || run.size() > longestRun)
            return false;
        const QString& text = m_lines[at].text;
        const std::vector<Label> own = findLabels(text);
        const auto repeats = [&](const Label& label) {
            return label.field != Field::Ignored && hasField(labels, label.field);
        };
        if (std::ranges::any_of(own, repeats))
            return false;
        if (!own.empty() && own.front().start == 0)
            return false; // a run of its own in the same block
        if (labels.back().end >= run.size() || run.count('(') > run.count(')') ||
            QStringView(u"([").contains(text.front()))
            return true;
        if (QStringView(u",;/×+").contains(run.back()) &&
            (!own.empty() || titleScore(m_lines[at]) < 2 || text.contains(dice)))
            return true;
        if (!own.empty())
            return labels.size() > 1 || labels.front().start > 0;
        return (text.front().isLower() || text.endsWith(',')) && labels.size() > 1 && !run.endsWith('.');
    }

    void readRun(std::vector<Label> labels) {
        const int number = m_lines[m_next].number;
        QString run = m_lines[m_next].text;
        while (continues(run, labels, m_next + 1)) {
            run += ' ' + m_lines[++m_next].text;
            if (std::vector<Label> more = findLabels(run); !more.empty())
                labels = std::move(more);
        }
        // Text copied without its line breaks has one block after another in a run.
        std::vector<Label> part;
        qsizetype from = 0;
        for (const Label& label : labels) {
            if ((label.field == Field::Ac || label.field == Field::Hd) && hasField(part, label.field)) {
                const qsizetype cut = nameStart(run, part.back().end, label.start);
                addRun(number, run, from, cut, std::exchange(part, {}));
                from = cut;
            }
            part.push_back(label);
        }
        addRun(number, run, from, run.size(), part);
    }

    /// Where the name that ends at `end` begins: after the last sentence, and at its count if it has one.
    static qsizetype nameStart(const QString& text, qsizetype from, qsizetype end) {
        static const Pattern boundary(R"((?<!St|Lt|Sgt|Capt)[.!?;)] (?=[^\s(:])|(?<=\s)(?=\d+(?:d\d+)? \p{L}))");
        qsizetype start = from;
        for (const auto& match : boundary.globalMatch(text.mid(from, end - from)))
            start = from + match.capturedEnd();
        return start;
    }

    void addRun(int number, const QString& whole, qsizetype from, qsizetype to, std::vector<Label> labels) {
        const QString run = whole.mid(from, to - from);
        for (Label& label : labels) {
            label.start -= from;
            label.end -= from;
        }
        QString name = trimEnd(run.left(labels.front().start), u":(,.;–—-");
        const auto repeats = [&](const Label& label) {
            const bool isKey = label.field == Field::Ac || label.field == Field::Hd ||
                               label.field == Field::Appearing ||
                               (m_title && (label.field == Field::Movement || label.field == Field::Hp));
            return isKey && m_block->has(label.field);
        };
        if (!m_block || !name.isEmpty() || !m_size.isEmpty() || (m_title && !m_block->isCreature()) ||
            std::ranges::any_of(labels, repeats)) {
            const bool inProse = name.count(' ') >= 7 || name.contains(". ");
            if (inProse)
                name = name.sliced(nameStart(name, 0, name.size())).section(' ', -7);
            openBlock(number, name);
            if (inProse || from > 0)
                m_block->record.row.doubts[Field::Name] = Text::tr("is picked out of running text");
        }
        addValues(m_block->record, run, labels);
        m_block->prose += run + '\n';
        m_title.reset();
    }

    void openBlock(int number, QString name) {
        closeBlock();
        if (name.isEmpty() && m_title) {
            name = trimEnd(m_title->text, u":");
            number = m_title->number;
            while (!m_loose.empty() && m_loose.back().number >= number)
                m_loose.pop_back();
        }
        static const Pattern nameLabel("^Name ?: ?", anyCase);
        m_block = Block{splitCount(name.remove(nameLabel))};
        m_block->record.row.number = number;
        if (name.isEmpty()) {
            m_block->record.cells[Field::Name] = Text::tr("Unnamed creature");
            m_block->record.row.doubts[Field::Name] = Text::tr("stands in for a name, as none was found");
        }
        if (const auto size = sizeLine(std::exchange(m_size, {})); size.hasMatch()) {
            m_block->record.cells[Field::Size] = size.captured(1);
            m_block->record.cells[Field::CreatureType] = size.captured(2);
            m_block->record.row.fifthEdition = true;
        }
    }

    void closeBlock() {
        static const Pattern rolled(R"(\((\d+d\d+[^()]*)\))");
        static const Pattern firstAction(R"(([^\n.]{1,40})\. (?:Melee|Ranged)[^:\n]{0,30}Attack)");
        if (m_block && m_block->isCreature()) {
            auto& [row, cells] = m_block->record;
            if (const auto dice = rolled.match(cells[Field::Hp]); dice.hasMatch() && !cells.contains(Field::Hd)) {
                cells[Field::Hd] = dice.captured(1);
                row.fifthEdition = true;
            }
            if (row.fifthEdition) {
                const auto toHit = values::highestToHit(m_block->prose);
                cells[Field::Attack] = toHit ? signedText(*toHit) : QString();
                cells[Field::Weapons] = firstAction.match(m_block->prose).captured(1);
            }
            m_records.push_back(std::move(m_block->record));
            m_hasBlocks = true;
        } else if (m_block) {
            m_messages.push_back(
                {Severity::Warning, fill(Text::tr("Line %1: \"%2\" has no AC or HD, and is left out."),
                                         m_block->record.row.number, m_block->record.cells[Field::Name])});
        }
        m_block.reset();
    }

    void readOther(const Line& line) {
        if (sizeLine(line.text).hasMatch()) {
            m_size = line.text;
            if (m_previous)
                m_title = m_previous;
            return;
        }
        if (m_block && m_block->prose.size() < 10 * longestRun)
            m_block->prose += line.text + '\n';
        const int score = line.text.startsWith("Name:") ? 3 : titleScore(line);
        if (m_size.isEmpty() && score > 0 && (!m_title || score >= m_titleScore)) {
            m_title = line;
            m_titleScore = score;
        }
        m_previous = line;
        if (m_loose.size() <= 2 * std::size_t{limits::importRows})
            m_loose.push_back(line);
    }

    /// Between stat blocks only a short line with a count is a troop. In a list, every line is accounted for.
    void keepListLines() {
        static const Pattern joint(R"((?:[,;] ?(?:and |& )?| and | & )(?<!\d,)(?=\d[\d,]* [x×]? ?\p{L}))");
        std::vector<SourceRecord> found;
        for (const Line& line : m_loose) {
            const auto index = static_cast<std::size_t>(line.number - 1);
            const bool afterProse = index > 0 && m_lines[index - 1].text.size() > 40 &&
                                    !m_lines[index - 1].text.endsWith('.') &&
                                    findLabels(m_lines[index - 1].text).empty();
            if (m_hasBlocks && (afterProse || line.heading || line.text.size() > longestName ||
                                line.text.count(' ') > 5 || line.text.endsWith('.')))
                continue;
            const bool isSeveral = line.text.front().isDigit() && !line.text.contains('(');
            for (const QString& part : isSeveral ? line.text.split(joint) : QStringList{line.text}) {
                SourceRecord record = readListLine(part);
                record.row.number = line.number;
                const bool counted = record.cells.contains(Field::Count);
                if (m_hasBlocks ? counted && isListEntry(record, part) : counted && !line.heading)
                    found.push_back(std::move(record));
                else if (!m_hasBlocks)
                    leaveOrKeep(line, std::move(record), found);
            }
            if (std::ssize(found) > limits::importRows)
                break;
        }
        if (m_hasBlocks)
            matchWithBlocks(found);
        if (m_hasBlocks ||
            std::ranges::any_of(found, [](const SourceRecord& record) { return record.cells.contains(Field::Count); }))
            std::ranges::move(found, std::back_inserter(m_records));
    }

    /// A line that names a block's creature is its count, unless the lines run 1, 2, 3 as a page's contents do.
    void matchWithBlocks(std::vector<SourceRecord>& lines) {
        QHash<QString, SourceRecord*> uncounted;
        for (SourceRecord& block : m_records)
            if (!block.cells.contains(Field::Count))
                uncounted.insert(singularKey(block.cells[Field::Name]), &block);
        int next = 0;
        const auto isNumbered = [&](const SourceRecord& line) { return line.cells.at(Field::Count).toInt() == ++next; };
        const bool areContents = lines.size() > 1 && std::ranges::all_of(lines, isNumbered);
        std::erase_if(lines, [&](const SourceRecord& line) {
            SourceRecord* block = uncounted.take(singularKey(line.cells.at(Field::Name)));
            if (block && !areContents)
                block->cells.insert(line.cells.begin(), line.cells.end());
            return block || areContents;
        });
    }

    static bool isListEntry(const SourceRecord& record, const QString& text) {
        static const Pattern counted(R"(^\d[\d,]* ?[x×]? (?!ft|feet)\p{L}{3}|\p{L} [x×] ?\d)");
        return counted.match(text).hasMatch() && !record.cells.at(Field::Name).contains(':');
    }

    void leaveOrKeep(const Line& line, SourceRecord record, std::vector<SourceRecord>& found) {
        const bool isTitle =
            line.heading || line.text.endsWith(':') || line.text.startsWith('#') || line.text.startsWith("//");
        if (isTitle || (found.empty() && record.cells.size() == 1) || line.text.size() > longestName)
            m_messages.push_back(
                {isTitle ? Severity::Note : Severity::Warning,
                 fill(Text::tr("Line %1: \"%2\" has no count, so it is taken for a title and left out."), line.number,
                      line.text.left(longestName))});
        else
            found.push_back(std::move(record));
    }

    std::vector<Line> m_lines;
    std::size_t m_next = 0;
    std::optional<Block> m_block;
    std::optional<Line> m_title; ///< the likeliest name since the last run
    int m_titleScore = 0;
    std::optional<Line> m_previous;
    QString m_size;            ///< a size line since the last block began
    std::vector<Line> m_loose; ///< lines that belong to no block
    std::vector<SourceRecord> m_records;
    std::vector<ImportMessage> m_messages;
    bool m_hasBlocks = false;
};

} // namespace

SourceRecord splitCount(const QString& text) {
    static const QString count = R"((?<count>\d{0,9}d\d{1,9}(?: ?[+x×*-] ?\d{1,9})?|\d{1,9}[-–]\d{1,9}|)"
                                 R"([-−]?\d{1,3}(?: \d{3}){1,4}|[-−]?\d(?:[\d,.'’]{0,30}\d)?))";
    static const QString worth = R"((?: ?[x×*@] ?(?<worth>[\d.,/½¼¾]{1,20}))?)";
    static const Pattern patterns[] = {
        Pattern('^' + count + R"((?: ?[x×] | ?×| ?[:,–-] | )(?<name>.*?\p{L}.*?)(?: )" + worth + ")?$"),
        Pattern(R"(^(?<name>.*?\p{L}.*?)(?:,? [x×X] ?|×|[:,=;] ?| [-–—=] )"
                ")" +
                count + worth + '$'),
        Pattern(R"(^(?<name>.*?\p{L}.*?) ?\([x×]?)" + count + R"(\)$)"),
        Pattern(R"(^(?<name>.*?\p{L}.*?) (?<last>))" + count + worth + '$')};
    SourceRecord record{.cells = {{Field::Name, text}}};
    for (const Pattern& pattern : patterns) {
        const auto match = pattern.match(text.size() > 3 * longestName ? QString() : text);
        if (!match.hasMatch())
            continue;
        record.cells = {{Field::Name, match.captured("name").trimmed()}, {Field::Count, match.captured("count")}};
        if (match.hasCaptured("worth"))
            record.cells[Field::Worth] = match.captured("worth");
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

Result<SourceSheet> readStatText(const QString& text) {
    if (text.count('\n') > mostLines)
        return fail(fill(Text::tr("There are more than the limit of %1 lines. Split the file."), mostLines));
    std::vector<Line> lines;
    for (const QStringView raw : QStringView(text).tokenize(u'\n'))
        lines.push_back(plainLine(static_cast<int>(lines.size()) + 1, raw));
    return TextReader(std::move(lines)).read();
}

} // namespace warledger
