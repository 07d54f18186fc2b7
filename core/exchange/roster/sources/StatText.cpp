// Stat blocks have no grammar, only habits. A run is a line of labels with the lines that wrap from it; a block is
// the runs up to the next name or the next repeat of AC or HD.

#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/sources/Sources.h"

#include <QHash>
#include <QSet>

namespace warledger {
namespace {

using namespace stats;

class TextReader {
public:
    explicit TextReader(std::vector<Line> lines) : m_lines(std::move(lines)) {}

    Result<SourceSheet> read() {
        for (m_next = 0; m_next < m_lines.size(); ++m_next) {
            if (m_lines[m_next].isCut)
                warn(Text::tr("Line %1 is read only to its first %2 characters. Break it between creatures."),
                     m_lines[m_next].number, toText(10 * longestRun));
            if (m_lines[m_next].text.isEmpty() || readChallengeLine(m_lines[m_next]))
                continue;
            const std::vector<Label> labels = findLabels(m_lines[m_next].text);
            if (opensRun(m_lines[m_next].text, labels))
                readRun(labels);
            else
                readOther(m_lines[m_next], labels);
            WL_TRY(checkSize(std::ssize(m_records), 1));
        }
        closeBlock();
        for (const std::size_t record : m_hasTallBlocks ? m_uncountedInline : std::vector<std::size_t>())
            m_records[record].row.doubts.try_emplace(
                Field::Name, Text::tr("stands in a remark among the stat blocks, and may be only a variant of one"));
        keepListLines();
        WL_TRY(checkSize(std::ssize(m_records), 1));
        std::multimap<int, SourceRecord> byLine; // which keeps the order of those that share a line
        for (SourceRecord& record : m_records)
            byLine.emplace(int{record.row.number}, std::move(record));
        m_records.clear();
        for (auto& [number, record] : byLine)
            m_records.push_back(std::move(record));
        SourceSheet sheet = sheetOf(ImportFormat::StatBlocks, std::move(m_records));
        sheet.source().description = Text::tr("stat blocks");
        sheet.messages = std::move(m_messages);
        std::erase_if(m_passed, [&](int number) { return m_used.contains(number); });
        std::ranges::sort(m_passed);
        if (!m_passed.empty())
            sheet.say(Severity::Note,
                      fill(Text::tr("These lines are taken for titles and descriptions: %1."), numberRanges(m_passed)));
        return sheet;
    }

private:
    void warn(const QString& pattern, int line, const QString& text) {
        m_messages.push_back(warning(pattern, line, cutTo(text, longestName)));
    }

    /// Whether the line has a name and labels, and its AC or HD was wrapped to one of the next lines.
    bool wrapsBeforeArmour(const QString& text, const std::vector<Label>& labels) const {
        if (labels.empty() || text.endsWith('.') || !trimEnd(text.left(labels.front().start), u"").endsWith(':'))
            return false;
        for (std::size_t at = m_next + 1; at < std::min(m_lines.size(), m_next + 4) && !m_lines[at].text.isEmpty();
             ++at)
            if (const auto own = findLabels(m_lines[at].text); statesArmourOrDice(m_lines[at].text, own))
                return (text.contains(';') || text.contains(',')) &&
                       !m_lines[at].text.left(own.front().start).contains(':');
        return false;
    }

    bool opensRun(const QString& text, const std::vector<Label>& labels) const {
        // An action may describe a web with "AC 10; hp 5", and a power may change the AC.
        if (m_block && m_block->record.row.fifthEdition && m_size.isEmpty() && m_block->has(Field::Ac) &&
            hasField(labels, Field::Ac) && !hasField(labels, Field::Hd) && !text.startsWith("Armo") &&
            !(m_title && text.startsWith("AC") && m_title->number + 2 >= m_lines[m_next].number))
            return false;
        return isStatLine(text, labels) || wrapsBeforeArmour(text, labels);
    }

    /// Whether the labelled lines from here on come to an AC or HD that the open block has already. If so they are the
    /// next creature's, whichever label it begins with.
    bool leadsToNextCreature() {
        constexpr std::size_t furthest = 40;
        for (std::size_t at = m_next; at < std::min(m_lines.size(), m_next + furthest); ++at) {
            if (m_lines[at].text.isEmpty())
                continue;
            const std::vector<Label> labels = findLabels(m_lines[at].text);
            if (labels.empty() || labels.front().start > 0) {
                if (titleScore(m_lines[at]) >= 2 || statesArmourOrDice(m_lines[at].text, labels) ||
                    sizeLine(m_lines[at].text).hasMatch())
                    return false;
            } else if (const Field field = labels.front().field; field == Field::Ac || field == Field::Hd) {
                return m_block->has(field) || m_block->isInline || m_title->heading;
            }
        }
        return false;
    }

    /// Pathfinder's "Fen Raider CR 1" is a name, whatever follows.
    bool readChallengeLine(const Line& line) {
        static const Pattern challenge(
            R"(^(\p{L}[^:;.]*?)[ ,(]+(?:CR [\d/½⅓¼]+(?:/MR \d+)?|C(?:reature|REATURE) ([-–−]?\d+))\)?$)");
        const auto match = challenge.match(line.text.size() > longestName ? QString() : line.text);
        if (!match.hasMatch() || !findLabels(match.captured(1)).empty() || titleScore({0, match.captured(1)}) == 0)
            return false;
        m_title.reset();
        openBlock(line.number, match.captured(1));
        m_block->isNamedForGood = m_block->record.row.fifthEdition = true;
        if (match.hasCaptured(2))
            m_block->record.cells[Field::Level] =
                toText(std::max(values::firstInteger(match.captured(2)).value_or(0), 0));
        return true;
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
        return (text.front().isLower() || text.endsWith(',') ||
                (run.contains(';') && labels.front().start > 0 && !statesArmourOrDice(run, labels))) &&
               labels.size() > 1 && !run.endsWith('.');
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
        if (!m_block || !name.isEmpty() || !m_size.isEmpty() || std::ranges::any_of(labels, repeats) ||
            (m_title && (!m_block->isCreature() || leadsToNextCreature()))) {
            const bool inProse = name.count(' ') >= 7 || name.contains(". ");
            if (inProse)
                name = name.sliced(nameStart(name, 0, name.size())).section(' ', -7);
            openBlock(number, name);
            m_block->isInline = !name.isEmpty();
            if (inProse || from > 0)
                m_block->record.row.doubts[Field::Name] = Text::tr("is picked out of running text");
        }
        addValues(m_block->record, run, labels);
        m_block->addProse(run);
        m_block->labels += std::ssize(labels);
        m_block->lines.push_back(number);
        m_lastRun = m_next;
        m_title.reset();
    }

    void openBlock(int number, QString name) {
        closeBlock();
        QString rival;
        const bool isTitled = name.isEmpty() && m_title;
        if (isTitled) {
            name = trimEnd(m_title->text, u":");
            number = m_title->number;
            rival = m_rival;
            while (!m_loose.empty() && m_lines[m_loose.back()].number >= number)
                m_loose.pop_back();
        }
        static const Pattern nameLabel("^Name ?: ?", anyCase);
        m_block = Block{.record = splitCount(name.remove(nameLabel)), .rival = rival, .isTitled = isTitled};
        m_block->record.row.number = number;
        m_block->lines.push_back(number);
        if (name.isEmpty())
            m_block->record.cells[Field::Name] = m_block->record.row.markNameless();
        takeSize(sizeLine(std::exchange(m_size, {})));
    }

    void takeSize(const QRegularExpressionMatch& size) {
        if (!size.hasMatch())
            return;
        m_block->record.cells[Field::Size] = size.captured(1);
        m_block->record.cells[Field::CreatureType] = size.captured(2);
        m_block->record.row.fifthEdition = true;
    }

    void closeBlock() {
        if (!m_block)
            return;
        Block block = std::move(*m_block);
        m_block.reset();
        const int number = block.record.row.number;
        const QString name = block.record.cells[Field::Name];
        // Among blocks of many lines, "Leader: HD 3" is a remark on one of them.
        const bool isRemark = m_hasTallBlocks && block.isInline && !block.has(Field::Count) &&
                              !(block.has(Field::Hd) && (block.has(Field::Ac) || block.has(Field::AscendingAc)));
        if (block.isCreature() && !isRemark) {
            m_hasTallBlocks = m_hasTallBlocks || (!block.isInline && block.lines.size() > 3);
            if (block.isInline && !block.has(Field::Count))
                m_uncountedInline.push_back(m_records.size());
            std::ranges::move(creaturesOf(std::move(block)), std::back_inserter(m_records));
            m_used.insert(number);
            return;
        }
        if (isRemark || block.labels > 1)
            warn(isRemark ? Text::tr("Line %1: \"%2\" has too few statistics for a creature of its own, so it is "
                                     "taken for a remark and left out.")
                          : Text::tr("Line %1: \"%2\" has no AC or HD, and is left out."),
                 number, name);
        std::ranges::copy(block.lines, std::back_inserter(m_passed));
    }

    void readOther(const Line& line, const std::vector<Label>& labels) {
        const auto isStated = [&](const Label& label) {
            return isFigure(label.field) && beginsFigure(QStringView(line.text).sliced(label.end));
        };
        if (std::ranges::count_if(labels, isStated) > 1 && !(m_block && m_block->record.row.fifthEdition))
            warn(Text::tr("Line %1: \"%2\" has statistics, but not in the form of a stat block, "
                          "and is left out."),
                 line.number, line.text);
        const bool isAwaited = m_block && m_block->isNamedForGood && !m_block->isCreature();
        if (const auto size = alignedSizeLine(line.text); size.hasMatch()) {
            if (!m_block || m_block->isCreature())
                openBlock(line.number, {});
            m_block->isNamedForGood = true;
            m_title.reset();
            return takeSize(size);
        }
        if (const auto size = sizeLine(line.text); size.hasMatch()) {
            if (isAwaited)
                return takeSize(size);
            m_size = line.text;
            m_title = m_previous ? m_previous : m_title;
            m_rival.clear();
            return;
        }
        if (m_block)
            m_block->addProse(line.text);
        // Before its AC, a line that interrupts a block's labels is the end of a long value.
        const bool isWrapped = m_block && m_block->isTitled && !m_block->isCreature() && m_lastRun + 1 == m_next;
        if (m_size.isEmpty() && (line.heading || (!isAwaited && !isWrapped)))
            offerTitle(line);
        if (!isAlias(line.text))
            m_previous = line;
        m_passed.push_back(line.number);
        if (m_loose.size() <= 2 * std::size_t{limits::importRows})
            m_loose.push_back(m_next);
    }

    void offerTitle(const Line& line) {
        static const Pattern unfinished(R"((?:,|-|\b(?:of|the|and|or))$)");
        static const Pattern chapter(R"(^(?:new )?(?:monsters|bestiary|creatures|encounters|npcs|appendix|chapter)\b)",
                                     anyCase);
        const Line above = m_next > 0 ? m_lines[m_next - 1] : Line();
        const int score = line.text.startsWith("Name:", Qt::CaseInsensitive) ? 3 : titleScore(line);
        const bool isOpen = above.text.contains(unfinished) || above.text.count('(') > above.text.count(')');
        if (score > 0 && !line.heading && isOpen && above.text.count(' ') < 5 &&
            titleScore({0, trimEnd(above.text, u",")}) == 2 && findLabels(above.text).empty()) {
            m_title = Line{above.number, above.text + (above.text.endsWith('-') ? "" : " ") + line.text};
            m_titleScore = 2;
            m_rival.clear();
            m_used.insert(line.number);
            return;
        }
        // Neither the start nor the rest of a wrapped sentence is a name.
        const bool isSentence =
            score == 1 && m_title && (line.text.count(' ') > 5 || line.text.front().isLower() || isAlias(line.text));
        const bool isRest = score == 2 && m_title && !above.heading && above.text.count(' ') > 5 &&
                            above.text.back().isLower() && m_title->number + 6 > line.number && m_titleScore >= 2 &&
                            findLabels(above.text).empty() && titleScore(above) < 2 && m_title->number < above.number &&
                            isUnbrokenSince(m_title->number);
        if (score == 0 || isSentence || isRest)
            return;
        if (m_title && score < m_titleScore && !(score == 2 && m_title->text.contains(chapter))) {
            if (score == 2 && line.text.count(' ') < 3 && m_next + 1 < m_lines.size() &&
                !findLabels(m_lines[m_next + 1].text).empty() && findLabels(line.text).empty())
                m_rival = line.text;
            return;
        }
        m_rival =
            m_title && score == 2 && m_titleScore == 2 && m_title->number == above.number ? above.text : QString();
        m_title = line;
        m_titleScore = score;
    }

    /// Whether there is no empty line between the line of that number and this one.
    bool isUnbrokenSince(int number) const {
        for (std::size_t at = m_next; at-- > 0 && m_lines[at].number > number;)
            if (m_lines[at].text.isEmpty())
                return false;
        return true;
    }

    /// Between stat blocks only a short line with a count is a troop.
    void keepListLines() {
        std::vector<SourceRecord> found;
        for (const std::size_t index : m_loose) {
            const Line& line = m_lines[index];
            const bool afterProse = index > 0 && m_lines[index - 1].text.size() > 40 &&
                                    !m_lines[index - 1].text.endsWith('.') &&
                                    findLabels(m_lines[index - 1].text).empty();
            if (afterProse || line.heading || line.text.size() > longestName || m_used.contains(line.number) ||
                (m_hasTallBlocks && (line.text.count(' ') > 5 || line.text.endsWith('.'))))
                continue;
            for (SourceRecord& record : readListEntries(line.text)) {
                record.row.number = line.number;
                if (isListEntry(record, line.text))
                    found.push_back(std::move(record));
                else if (!m_hasTallBlocks && isCounted(record))
                    warn(Text::tr("Line %1: \"%2\" is left out. Among stat blocks, write troops as \"40 militia\"."),
                         line.number, line.text);
            }
            if (std::ssize(found) > limits::importRows)
                break;
        }
        matchWithBlocks(found);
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
            if (!areContents)
                m_used.insert(line.row.number);
            if (block && !areContents)
                block->cells.insert(line.cells.begin(), line.cells.end());
            return block || areContents;
        });
    }

    static bool isListEntry(const SourceRecord& record, const QString& text) {
        static const Pattern counted(R"(^\d[\d,]* ?[x×]? (?!ft|feet)\p{L}{3}|\p{L} [x×] ?\d|)"
                                     R"(\d (?:men|troops|soldiers|strong|figures|models)\b|m[ae]n: \d[\d,]*$)");
        return isCounted(record) && counted.match(text).hasMatch() && !record.cells.at(Field::Name).contains(':');
    }

    std::vector<Line> m_lines;
    std::size_t m_next = 0;
    std::optional<Block> m_block;
    std::optional<Line> m_title; ///< the likeliest name since the last run
    int m_titleScore = 0;
    QString m_rival; ///< a line beside the title that may be the name instead
    std::optional<Line> m_previous;
    std::size_t m_lastRun = 0;        ///< where it ended
    QString m_size;                   ///< a size line since the last block began
    std::vector<std::size_t> m_loose; ///< the lines that belong to no block
    std::vector<SourceRecord> m_records;
    std::vector<ImportMessage> m_messages;
    std::vector<int> m_passed; ///< the numbers of lines with no statistics
    QSet<int> m_used;          ///< of those, the names and counts
    std::vector<std::size_t> m_uncountedInline;
    bool m_hasTallBlocks = false; ///< of several lines, under a title
};

} // namespace

bool holdsStatBlocks(const std::vector<Line>& lines) {
    static const Pattern digit(R"(\p{N})");
    return std::ranges::any_of(lines, [&](const Line& line) {
        // Labels with no figure on their line or at the start of the next are a table's headings.
        if (!line.text.contains(digit) && (&line == &lines.back() || !beginsFigure((&line + 1)->text)))
            return false;
        const std::vector<Label> labels = findLabels(line.text);
        return isStatLine(line.text, labels) && (statesArmourOrDice(line.text, labels) || hasField(labels, Field::Hp));
    });
}

Result<SourceSheet> readStatBlocks(std::vector<Line> lines) {
    return TextReader(std::move(lines)).read();
}

} // namespace warledger
