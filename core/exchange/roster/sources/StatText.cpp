// Stat blocks have no grammar, only habits. A run is a line of labels with the lines that wrap from it; a block is
// the runs up to the next name or the next repeat of AC or HD.

#include "core/base/Text.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/sources/Sources.h"
#include "core/exchange/roster/sources/StatLabels.h"
#include "core/exchange/roster/sources/StatLines.h"

#include <QHash>

#include <algorithm>

namespace warledger {
namespace {

using namespace stats;
using Field = ImportField;
constexpr int mostLines = 2'000'000;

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
        std::multimap<int, SourceRecord> byLine; // which keeps the order of those that share a line
        for (SourceRecord& record : m_records)
            byLine.emplace(int{record.row.number}, std::move(record));
        m_records.clear();
        for (auto& [number, record] : byLine)
            m_records.push_back(std::move(record));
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
            while (!m_loose.empty() && m_lines[m_loose.back()].number >= number)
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
        const int score = line.text.startsWith("Name:", Qt::CaseInsensitive) ? 3 : titleScore(line);
        if (m_size.isEmpty() && score > 0 && (!m_title || score >= m_titleScore)) {
            m_title = line;
            m_titleScore = score;
        }
        m_previous = line;
        if (m_loose.size() <= 2 * std::size_t{limits::importRows})
            m_loose.push_back(m_next);
    }

    /// Between stat blocks only a short line with a count is a troop. In a list, every line is accounted for.
    void keepListLines() {
        static const Pattern joint(
            R"((?:[,;] ?(?:and |& )?| and | & )(?<!\d,)(?=\d[\d,]* [x×]? ?\p{L})(?!\d+ (?:each|ea|apiece|pts?|points?)\b))");
        std::vector<SourceRecord> found;
        for (const std::size_t index : m_loose) {
            const Line& line = m_lines[index];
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
    QString m_size;                   ///< a size line since the last block began
    std::vector<std::size_t> m_loose; ///< the lines that belong to no block
    std::vector<SourceRecord> m_records;
    std::vector<ImportMessage> m_messages;
    bool m_hasBlocks = false;
};

} // namespace

Result<SourceSheet> readStatText(const QString& text) {
    if (text.count('\n') > mostLines)
        return fail(fill(Text::tr("There are more than the limit of %1 lines. Split the file."), mostLines));
    return TextReader(plainLines(text)).read();
}

} // namespace warledger
