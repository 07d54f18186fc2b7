#include "core/view/Censor.h"

#include "core/base/Text.h"

#include <QRegularExpression>
#include <algorithm>
#include <vector>

namespace warledger {
namespace {

/// Scripts that are written without spaces have no edge of a word to look for.
bool joins(QChar left, QChar right) {
    const auto spaced = [](QChar letter) {
        return (letter.isLetterOrNumber() || letter.isMark()) && letter.unicode() < 0x0E00;
    };
    return spaced(left) && spaced(right);
}

/// Text as it sounds, with where in the original each of its characters begins and ends.
struct Spoken {
    QString text;
    std::vector<std::pair<qsizetype, qsizetype>> from;

    explicit Spoken(const QString& written) {
        text.reserve(written.size());
        from.reserve(static_cast<std::size_t>(written.size()));
        for (qsizetype at = 0; at < written.size();) {
            const qsizetype length = written[at].isHighSurrogate() && at + 1 < written.size() ? 2 : 1;
            const auto add = [&](QChar letter) {
                if (letter != ' ' || !text.endsWith(' ')) {
                    text += letter;
                    from.emplace_back(at, at + length);
                }
            };
            // Most letters are plain ones, which need no string of their own.
            if (written[at].unicode() < 0x80 && written[at].isLetterOrNumber())
                add(written[at].toCaseFolded());
            else
                std::ranges::for_each(soundOf(written.sliced(at, length)), add);
            at += length;
        }
    }

    static QString soundOf(const QString& letter) {
        const QChar first = letter.front();
        if (first.isSpace() || first.category() == QChar::Punctuation_Dash || first == '_')
            return QStringLiteral(" ");
        if (QStringView(u"’‘‛ʼʻ′`´＇").contains(first))
            return QStringLiteral("'");
        if (QStringView(u"“”„").contains(first))
            return QStringLiteral("\"");
        if (first.category() == QChar::Other_Format || first.category() == QChar::Other_Control)
            return {};
        return (first.unicode() < 0x80 ? letter : letter.normalized(QString::NormalizationForm_KD)).toCaseFolded();
    }
};

/// Without a possessive ending, and as Spoken has them.
QStringList spokenWordsOf(const QString& name) {
    static const QRegularExpression gap(R"('s\b|[^\p{L}\p{M}\p{N}']+)");
    return Spoken(name).text.split(gap, Qt::SkipEmptyParts);
}

bool isDistinctive(const QString& word) {
    static const QStringList common =
        Text::tr("the and for from with von van der den des del les his her their our "
                 "sir dame lord lady king queen prince princess duke duchess count countess baron baroness master "
                 "captain general marshal commander chief brother sister father mother old young great little new "
                 "first second third north south east west northern southern eastern western "
                 "army armies host company band force forces troops men guard guards garrison legion regiment tribe "
                 "tribes clan order house battle war siege camp town city village castle fort tower river hill hills "
                 "secret hidden")
            .split(' ');
    constexpr qsizetype shortest = 3;
    return word.size() >= shortest && !word.front().isDigit() && !common.contains(word);
}

} // namespace

QString Censor::blank() {
    return Text::tr("[unknown]");
}

void Censor::hideName(const QString& name) {
    add(name, Standing::SecretName);
    hideWordsOf(name);
}

void Censor::hideWordsOf(const QString& name) {
    for (const QString& word : spokenWordsOf(name)) {
        if (isDistinctive(word))
            add(word, Standing::SecretWord);
    }
}

void Censor::hideKind(const QString& name) {
    add(name, Standing::SecretKind);
}

void Censor::allow(const QString& name) {
    add(name, Standing::Public);
    for (const QString& word : spokenWordsOf(name))
        m_publicWords << word;
}

void Censor::add(const QString& name, Standing standing) {
    const QString key = Spoken(name).text.trimmed();
    if (key.isEmpty())
        return;
    QList<qsizetype>& lengths = m_lengths[key.front()];
    if (!lengths.contains(key.size())) {
        lengths << key.size();
        std::ranges::sort(lengths);
    }
    Standing& known = m_names[key];
    known = std::max(known, standing);
    m_hasSecrets = m_hasSecrets || standing != Standing::Public;
}

std::array<qsizetype, 4> Censor::longestAt(const QString& text, qsizetype at) const {
    std::array<qsizetype, 4> longest{};
    if (at > 0 && joins(text[at - 1], text[at]))
        return longest;
    for (const qsizetype length : m_lengths.value(text[at])) {
        const qsizetype end = at + length;
        if (end > text.size() || (end < text.size() && joins(text[end - 1], text[end])))
            continue;
        const auto name = m_names.constFind(QString::fromRawData(text.constData() + at, length));
        if (name != m_names.cend() && (*name != Standing::SecretWord || !m_publicWords.contains(name.key())))
            longest.at(static_cast<std::size_t>(*name)) = length;
    }
    return longest;
}

QString Censor::operator()(const QString& text) const {
    if (!m_hasSecrets)
        return text;
    const Spoken spoken(text);
    QString cleaned;
    qsizetype copied = 0;
    qsizetype publicUntil = 0;
    for (qsizetype at = 0; at < spoken.text.size();) {
        const auto [secretWord, secretKind, publicName, secretName] = longestAt(spoken.text, at);
        publicUntil = std::max(publicUntil, at + publicName);
        const qsizetype kind = std::max(secretKind, secretWord);
        const qsizetype secret = std::max(secretName, at + kind > publicUntil ? kind : 0);
        if (secret > 0) {
            const qsizetype start = std::max(copied, spoken.from[static_cast<std::size_t>(at)].first);
            cleaned += text.sliced(copied, start - copied) + blank();
            copied = spoken.from[static_cast<std::size_t>(at + secret - 1)].second;
        }
        at += std::max<qsizetype>(secret, 1);
    }
    return cleaned.isEmpty() ? text : cleaned + text.sliced(copied);
}

Name Censor::operator()(const Name& name) const {
    const QString& typed = name;
    if (const QString cleaned = (*this)(typed); cleaned != typed)
        return {name.kind(), cleaned};
    const auto isSecret = [this](const QString& text) { return (*this)(text) != text; };
    NameUsage usage = name.usage();
    if (isSecret(usage.shortForm))
        usage.shortForm.clear();
    if (usage.article && isSecret(*usage.article))
        usage.article.reset();
    return usage == name.usage() ? name : Name(name.kind(), typed, usage);
}

} // namespace warledger
