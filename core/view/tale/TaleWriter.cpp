#include "core/view/tale/TaleWriter.h"

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "core/view/tale/Names.h"

#include <algorithm>

namespace warledger {
namespace tale {
namespace {

/// FNV-1a, as qHash differs between machines and a tale must not.
quint64 stirred(quint64 hash, QStringView text) {
    for (const QChar letter : text)
        hash = (hash ^ letter.unicode()) * 0x100000001b3ULL;
    return hash ^ (hash >> 29);
}

QString fullNameOf(const TaleFacts& facts, Side side) {
    const QString& name = facts.sides[side].name;
    QStringList armies = facts.context.armies[side];
    if (armies.size() < 2 || name != listed(armies))
        return facts.context.namedForPlace[side] && !name.startsWith("The ") ? name.simplified() : sideName(name);
    for (QString& army : armies)
        army = sideName(army);
    return listed(armies);
}

} // namespace

TaleWriter::TaleWriter(const TaleFacts& facts) : m_facts(facts) {
    QString key = facts.name + facts.context.date;
    for (const Side side : bothSides) {
        const TaleFacts::Party& party = facts.sides[side];
        key += party.name + toText(party.count.value);
        m_names[side] = fullNameOf(facts, side);
        const bool allied = facts.context.armies[side].size() > 1 && party.name == listed(facts.context.armies[side]);
        m_shortNames[side] = allied ? Text::tr("the allies") : shortSideName(party.name);
        const TaleFacts::Party& foe = facts.sides[foeOf(side)];
        if (m_shortNames[side].isEmpty() && (party.sheltered || party.atHome) && !foe.sheltered && !foe.atHome)
            m_shortNames[side] = Text::tr("the defenders");
    }
    const PerSide<QString> shortNames = m_shortNames;
    for (const Side side : bothSides) {
        const QString& own = shortNames[side];
        if (own == shortNames[foeOf(side)] || m_names[foeOf(side)].contains(own.section(' ', -1), Qt::CaseInsensitive))
            m_shortNames[side].clear();
    }
    for (const Moment& moment : facts.moments)
        key += toText(static_cast<int>(moment.kind) * 100 + moment.round);
    m_seed = stirred(0xcbf29ce484222325ULL, key);
}

qsizetype TaleWriter::draw(qsizetype count, const QString& purpose) const {
    return static_cast<qsizetype>((stirred(m_seed, purpose) >> 8) % static_cast<quint64>(count));
}

QString TaleWriter::choose(const QString& wordings) {
    const QStringList all = wordings.split('|');
    const qsizetype first = draw(all.size(), wordings);
    for (qsizetype i = 0; i < all.size(); ++i) {
        if (const QString& one = all[(first + i) % all.size()]; !m_used.contains(one)) {
            m_used << one;
            return one;
        }
    }
    return all[first];
}

QString TaleWriter::nameOf(Side side) {
    const bool isShort = m_mentions[side]++ % 2 == 1 && !m_shortNames[side].isEmpty();
    return isShort ? m_shortNames[side] : m_names[side];
}

bool TaleWriter::namesASide(const QString& place) const {
    return std::ranges::any_of(m_facts.sides, [&](const TaleFacts::Party& side) { return side.name.contains(place); });
}

void TaleWriter::write(TaleSentence about, const QString& wordings, const Blanks& blanks) {
    const QString pattern = choose(wordings);
    QString text;
    for (qsizetype at = 0; at < pattern.size(); ++at) {
        const qsizetype end = pattern[at] == '{' ? pattern.indexOf('}', at) : -1;
        if (end < 0) {
            text += pattern[at];
            continue;
        }
        const QString key = pattern.sliced(at + 1, end - at - 1);
        text += key == "side" ? nameOf(about.side) : key == "foe" ? nameOf(foeOf(about.side)) : blanks.value(key);
        at = end;
    }
    about.text = capitalised(text.simplified());
    if (about.text.endsWith(".."))
        about.text.chop(1);
    if (std::ranges::find(m_tale.sentences, about.text, &TaleSentence::text) != m_tale.sentences.end())
        return;
    m_words += about.text.count(' ') + 1;
    m_paragraph << about.text;
    m_tale.sentences.push_back(std::move(about));
}

void TaleWriter::endParagraph() {
    if (!m_paragraph.isEmpty())
        m_tale.paragraphs << std::exchange(m_paragraph, {}).join(' ');
    m_mentions = {};
}

Tale TaleWriter::finish() {
    endParagraph();
    return std::move(m_tale);
}

} // namespace tale

Tale tell(const TaleFacts& facts) {
    using namespace tale;
    const auto written = [&facts](int fullness) {
        TaleWriter writer(facts);
        std::vector<HeroIx> toldFallen;
        writeOpening(writer, facts, fullness);
        writer.endParagraph();
        writeCourse(writer, facts, fullness, toldFallen);
        writeClose(writer, facts, fullness, toldFallen);
        return std::pair(writer.words(), writer.finish());
    };
    auto [words, tale] = written(usual);
    constexpr int thin = limits::fewestTaleWords + 20;
    if (words < thin)
        return written(fullest).second;
    return words > limits::mostTaleWords ? written(barest).second : std::move(tale);
}

} // namespace warledger
