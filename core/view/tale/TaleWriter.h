#pragma once

#include "core/view/tale/TaleFacts.h"

#include <QHash>
#include <QSet>

namespace warledger::tale {

using Topic = TaleSentence::Topic;
using Blanks = QHash<QString, QString>;

/// Writes a tale's sentences in order. It picks among wordings by the facts alone, uses none twice while it has
/// another, and calls a side by its short name once the paragraph has given the long one.
class TaleWriter {
public:
    explicit TaleWriter(const TaleFacts& facts);

    /// Writes one of the `wordings`, which are as in a Moment. {side} is `about.side`, and `blanks` fill the rest.
    void write(TaleSentence about, const QString& wordings, const Blanks& blanks = {});
    void endParagraph();
    /// Picks one of the parts between the bars.
    QString choose(const QString& wordings);
    /// Picks a number from 0 to below `count`, which is always the same for this tale and purpose.
    qsizetype draw(qsizetype count, const QString& purpose) const;
    /// Whether a side's name contains the place's name, which the tale then need not repeat.
    bool namesASide(const QString& place) const;
    qsizetype words() const { return m_words; }
    Tale finish();

private:
    QString nameOf(Side side);

    const TaleFacts& m_facts;
    quint64 m_seed = 0;
    PerSide<QString> m_names;
    PerSide<QString> m_shortNames;
    PerSide<int> m_mentions{};
    QSet<QString> m_used;
    QStringList m_paragraph;
    qsizetype m_words = 0;
    Tale m_tale;
};

// The three parts of a tale. `fullness` is how much they say beyond what they must: see tell().
void writeOpening(TaleWriter& writer, const TaleFacts& facts, int fullness);
void writeCourse(TaleWriter& writer, const TaleFacts& facts, int fullness, std::vector<HeroIx>& toldFallen);
void writeClose(TaleWriter& writer, const TaleFacts& facts, int fullness, const std::vector<HeroIx>& toldFallen);

/// The first few moments of a kind that a system words itself.
void writeAll(TaleWriter& writer, const TaleFacts& facts, Moment::Kind kind);

constexpr int barest = 0;
constexpr int usual = 1;
constexpr int fullest = 2;

} // namespace warledger::tale
