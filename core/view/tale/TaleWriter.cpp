#include "core/view/tale/TaleWriter.h"

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "core/view/tale/Phrases.h"

#include <QRegularExpression>

#include <algorithm>
#include <deque>

namespace warledger {
namespace tale {
namespace {

/// FNV-1a, as qHash differs between machines and a tale must not.
quint64 stirred(quint64 hash, QStringView text) {
    for (const QChar letter : text)
        hash = (hash ^ letter.unicode()) * 0x100000001b3ULL;
    return hash ^ (hash >> 29);
}

/// The words that a listener would notice twice. A blank's name is none of them.
QSet<QString> longWordsOf(const QString& text) {
    static const QRegularExpression word(R"((?<![{\w])(?!that|with|from|their|them|they|were)[a-z]{4,})");
    QSet<QString> words;
    for (const QRegularExpressionMatch& match : word.globalMatch(text.toLower()))
        words << match.captured();
    return words;
}

Tale written(const TaleFacts& facts, bool withMoments) {
    TaleWriter writer(facts);
    writeOpening(writer);
    writer.endParagraph();
    writeCourse(writer, withMoments);
    writeClose(writer);
    return writer.finish();
}

} // namespace

Blank plain(const QString& text) {
    return [text] { return Name::phrase(text); };
}

TaleWriter::TaleWriter(const TaleFacts& facts) : m_facts(facts), m_cast(facts) {
    QString key = facts.name + facts.context.date;
    for (const TaleFacts::Party& party : facts.sides)
        key += party.name + toText(party.count.value);
    for (const Moment& moment : facts.moments)
        key += toText(static_cast<int>(moment.kind) * 100 + moment.round);
    m_seed = stirred(0xcbf29ce484222325ULL, key);
}

qsizetype TaleWriter::draw(qsizetype count, const QString& purpose) const {
    return static_cast<qsizetype>((stirred(m_seed, purpose) >> 8) % static_cast<quint64>(count));
}

QString TaleWriter::choose(const QString& wordings) {
    QStringList all = wordings.split('|');
    std::rotate(all.begin(), all.begin() + draw(all.size(), wordings), all.end());
    const QSet<QString> heard =
        longWordsOf(m_chosen + ' ' + (m_tale.sentences.empty() ? QString() : m_tale.sentences.back().text));
    const QSet<QString> heardBefore = longWordsOf(m_paragraph.join(' '));
    const QString best = std::ranges::min(all, {}, [&](const QString& one) {
        const QSet<QString> words = longWordsOf(one);
        return std::tuple(m_used.contains(one), words.intersects(heard), (words & heardBefore).size() > 1);
    });
    m_used << best;
    m_chosen += ' ' + best;
    return best;
}

Name TaleWriter::nameFor(const QString& key, Side side, const Blanks& blanks) {
    if (const auto blank = blanks.find(key); blank != blanks.end())
        return blank->second();
    const Side whose = key.startsWith("foe", Qt::CaseInsensitive) ? foeOf(side) : side;
    if (key == "side" || key == "foe")
        return m_cast.side(whose);
    if (key == "Side" || key == "Foe")
        return m_cast.sideInFull(whose);
    if (key == "leader" || key == "foeLeader")
        return m_cast.leader(whose);
    const bool isPlural = m_cast.isPlural(whose);
    if (key == "it" || key == "foeIt")
        return Name::phrase(isPlural ? Text::tr("they") : Text::tr("it"), isPlural);
    if (key == "its" || key == "foeIts")
        return Name::phrase(isPlural ? Text::tr("their") : Text::tr("its"));
    if (key == "them" || key == "foeThem")
        return Name::phrase(isPlural ? Text::tr("them") : Text::tr("it"));
    if (key == "percent")
        return Name::phrase("%");
    if (key == "champion")
        return m_cast.champion(side);
    if (key == "party")
        return m_cast.party(side);
    return key == "place" ? m_facts.context.place : Name();
}

QString TaleWriter::withoutStutter(Side side, const QString& wordings) const {
    const bool justEnded =
        !m_tale.sentences.empty() && m_tale.sentences.back().text.endsWith(m_facts.sides[side].name + '.');
    QStringList fresh = wordings.split('|');
    fresh.removeIf([justEnded](const QString& one) { return justEnded && one.startsWith("{side}"); });
    return fresh.isEmpty() || !m_cast.isInOpening() ? wordings : fresh.join('|');
}

QString TaleWriter::words(Side side, const QString& wordings, const Blanks& blanks) {
    static const QRegularExpression blank(R"(\{(\w+)\})");
    const Name& place = m_facts.context.place;
    const auto isCalledAfterIt = [&place](const TaleFacts::Party& party) { return party.name == place; };
    const bool isPlaced = !place.isEmpty() && std::ranges::none_of(m_facts.sides, isCalledAfterIt);
    const QString where = fill("%1 {place}", prepositionFor(place));
    // A rule set's wording may have a "%1" of its own.
    const QString wording = choose(withoutStutter(side, wordings))
                                .replace('%', "{percent}")
                                .replace("{at}", isPlaced ? ' ' + where : QString())
                                .replace("{At}", isPlaced ? where + ", " : QString());
    static const QRegularExpression ofHeroes(
        R"(\{(?:who|whom|leader|foeLeader|party|champion|captain)\}|of \{side\}$)");
    const bool namesNoHero = !wording.contains(ofHeroes);
    const auto isOfArmies = [](const Moment& told) {
        return told.who == Actor() && told.whoName.isEmpty() && told.whom == Actor() && !told.isTask() &&
               !told.wordings.contains(ofHeroes);
    };
    const bool followsOn =
        !m_paragraph.isEmpty() &&
        (m_tale.sentences.back().topic == Topic::Tide || m_tale.sentences.back().topic == Topic::Moment) &&
        std::ranges::all_of(m_tale.sentences.back().moments, isOfArmies);
    QString pattern;
    std::deque<Name> names;
    std::vector<Filling> fillings;
    qsizetype at = 0;
    for (const QRegularExpressionMatch& match : blank.globalMatch(wording)) {
        const QString key = match.captured(1);
        const bool isSide = namesNoHero && (key == "side" || key == "foe") && !blanks.contains(key);
        const Side whose = key == "side" ? side : foeOf(side);
        const std::optional<Name> again =
            isSide && match.capturedStart() == 0 && followsOn ? m_cast.sideAgain(whose) : std::optional<Name>();
        names.push_back(again ? *again : isSide ? m_cast.sideByLeader(whose) : nameFor(key, side, blanks));
        fillings.push_back(fillingOf(names.back()));
        pattern += wording.mid(at, match.capturedStart() - at) + '%' + toText(fillings.size());
        at = match.capturedEnd();
    }
    return fillNames(pattern + wording.mid(at), fillings, false);
}

void TaleWriter::add(TaleSentence about, const QString& text) {
    // A name may close its aside with a comma, or end in a full stop of its own.
    static const QRegularExpression doubled(R"(,(?=[,.;:])|(?<=[^.]\.)\.$)");
    static const QRegularExpression closed(R"([.!?…]”?$)");
    m_chosen.clear();
    m_cast.endSentence();
    about.text = text.simplified();
    if (!about.text.contains(closed))
        about.text += '.';
    about.text = capitalised(about.text.remove(doubled));
    if (std::ranges::count(m_tale.sentences, about.text, &TaleSentence::text) > 0)
        return;
    m_paragraph << about.text;
    m_tale.sentences.push_back(std::move(about));
}

void TaleWriter::endParagraph() {
    if (!m_paragraph.isEmpty())
        m_tale.paragraphs << std::exchange(m_paragraph, {}).join(' ');
    m_cast.endOpening();
}

Tale TaleWriter::finish() {
    endParagraph();
    m_tale.plot = m_facts.plot();
    return std::move(m_tale);
}

} // namespace tale

Tale tell(const TaleFacts& facts) {
    using namespace tale;
    Tale whole = written(facts, true);
    if (whole.paragraphs.join(' ').count(' ') >= limits::mostTaleWords)
        whole = written(facts, false);
    TaleWriter brief(facts);
    writeMeeting(brief);
    writeBriefClose(brief);
    whole.brief = brief.finish().paragraphs.join(' ');
    return whole;
}

} // namespace warledger
