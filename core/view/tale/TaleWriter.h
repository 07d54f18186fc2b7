#pragma once

#include "core/view/tale/Cast.h"

#include <QSet>

#include <map>

namespace warledger::tale {

using Topic = TaleSentence::Topic;

/// What fills a blank. A name is asked for only if the chosen wording uses it, as that counts as a mention.
using Blank = std::function<Name()>;
using Blanks = std::map<QString, Blank>;
Blank plain(const QString& text);

/// Writes a tale's sentences in order. It picks among wordings by the facts alone, and uses none twice while it has
/// another.
class TaleWriter {
public:
    explicit TaleWriter(const TaleFacts& facts);

    /// Fills in one of the `wordings`, which are as in a Moment. {Side} and {Foe} are whole names, and {at} is " at",
    /// " on" or " in" the place, as {At} is at the head of a sentence.
    QString words(Side side, const QString& wordings, const Blanks& blanks = {});
    /// Adds the text as a sentence.
    void add(TaleSentence about, const QString& text);
    void write(const TaleSentence& about, const QString& wordings, const Blanks& blanks = {}) {
        add(about, words(about.side, wordings, blanks));
    }

    void endParagraph();
    /// Picks one of the parts between the bars, if it can one that echoes no word of this sentence or the last.
    QString choose(const QString& wordings);
    /// Picks a number from 0 to below `count`, which is always the same for this tale and purpose.
    qsizetype draw(qsizetype count, const QString& purpose) const;

    const TaleFacts& facts() const { return m_facts; }
    Cast& cast() { return m_cast; }
    const std::vector<TaleSentence>& sentences() const { return m_tale.sentences; }
    Tale finish();

private:
    /// Leaves out those that would begin with the name that the opening's last sentence ended on.
    QString withoutStutter(Side side, const QString& wordings) const;
    Name nameFor(const QString& key, Side side, const Blanks& blanks);

    const TaleFacts& m_facts;
    Cast m_cast;
    quint64 m_seed = 0;
    QSet<QString> m_used;
    QString m_chosen; ///< the wordings of the sentence in hand
    QStringList m_paragraph;
    Tale m_tale;
};

// The parts of a tale, in their order
void writeMeeting(TaleWriter& writer);
void writeOpening(TaleWriter& writer);
void writeCourse(TaleWriter& writer, bool withMoments);
/// How it ended, what it cost, and what became of the heroes.
void writeClose(TaleWriter& writer);
/// Who won and who died, with no word that leans on the course.
void writeBriefClose(TaleWriter& writer);

/// The first few moments of a kind that a system words itself.
void writeAll(TaleWriter& writer, Moment::Kind kind);
/// What the PCs set out to do, and how it went.
void writeMission(TaleWriter& writer, const Moment& task);

} // namespace warledger::tale
