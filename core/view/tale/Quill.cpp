#include "core/view/tale/Quill.h"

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

QString fullNameOf(const Saga& saga, Side side) {
    const QString& name = saga.sides[side].name;
    QStringList armies = saga.backdrop.armies[side];
    if (armies.size() < 2 || name != listed(armies))
        return saga.backdrop.namedForPlace[side] && !name.startsWith("The ") ? name.simplified() : sideName(name);
    for (QString& army : armies)
        army = sideName(army);
    return listed(armies);
}

} // namespace

Quill::Quill(const Saga& saga) : m_saga(saga) {
    QString key = saga.name + saga.backdrop.date;
    for (const Side side : bothSides) {
        const Saga::Party& party = saga.sides[side];
        key += party.name + toText(party.count.value);
        m_names[side] = fullNameOf(saga, side);
        const bool allied = saga.backdrop.armies[side].size() > 1 && party.name == listed(saga.backdrop.armies[side]);
        m_shortNames[side] = allied ? Text::tr("the allies") : shortSideName(party.name);
        const Saga::Party& foe = saga.sides[foeOf(side)];
        if (m_shortNames[side].isEmpty() && (party.sheltered || party.atHome) && !foe.sheltered && !foe.atHome)
            m_shortNames[side] = Text::tr("the defenders");
    }
    const PerSide<QString> shortNames = m_shortNames;
    for (const Side side : bothSides) {
        const QString& own = shortNames[side];
        if (own == shortNames[foeOf(side)] || m_names[foeOf(side)].contains(own.section(' ', -1), Qt::CaseInsensitive))
            m_shortNames[side].clear();
    }
    for (const Moment& moment : saga.moments)
        key += toText(static_cast<int>(moment.kind) * 100 + moment.round);
    m_seed = stirred(0xcbf29ce484222325ULL, key);
}

qsizetype Quill::draw(qsizetype count, const QString& purpose) const {
    return static_cast<qsizetype>((stirred(m_seed, purpose) >> 8) % static_cast<quint64>(count));
}

QString Quill::choose(const QString& wordings) {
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

QString Quill::nameOf(Side side) {
    const bool isShort = m_mentions[side]++ % 2 == 1 && !m_shortNames[side].isEmpty();
    return isShort ? m_shortNames[side] : m_names[side];
}

bool Quill::namesASide(const QString& place) const {
    return std::ranges::any_of(m_saga.sides, [&](const Saga::Party& side) { return side.name.contains(place); });
}

void Quill::write(TaleSentence about, const QString& wordings, const Blanks& blanks) {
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

void Quill::endParagraph() {
    if (!m_paragraph.isEmpty())
        m_tale.paragraphs << std::exchange(m_paragraph, {}).join(' ');
    m_mentions = {};
}

Tale Quill::finish() {
    endParagraph();
    return std::move(m_tale);
}

} // namespace tale

Tale tell(const Saga& saga) {
    using namespace tale;
    const auto written = [&saga](int fullness) {
        Quill quill(saga);
        std::vector<HeroIx> toldFallen;
        writeOpening(quill, saga, fullness);
        quill.endParagraph();
        writeCourse(quill, saga, fullness, toldFallen);
        writeClose(quill, saga, fullness, toldFallen);
        return std::pair(quill.words(), quill.finish());
    };
    auto [words, tale] = written(usual);
    constexpr int thin = limits::fewestTaleWords + 20;
    if (words < thin)
        return written(fullest).second;
    return words > limits::mostTaleWords ? written(barest).second : std::move(tale);
}

} // namespace warledger
