#include "core/base/Name.h"

#include "core/base/Text.h"

#include <QHash>
#include <QLocale>
#include <QRegularExpression>

#include <map>
#include <mutex>

namespace warledger {
namespace {

/// What the words of a pattern do around one of its blanks.
class Surroundings {
public:
    Surroundings(const QString& before, const QString& after, bool endsSentence)
        : m_before(before), m_after(after), m_endsSentence(endsSentence) {}

    /// Whether the name is quoted, heads a line or stands in a list, and so is given just as it was typed.
    bool isLabel() const {
        static const QRegularExpression introduced(R"((?:[“"]|\b(?:[Tt]he|[Aa]n?|called|named|[Aa]rmy) |\d |× )$)");
        static const QRegularExpression wordBefore(R"(\p{L} $)");
        static const QRegularExpression wordAfter(R"(^(?: \p{L}|['’]s\b))");
        if (m_before.contains(introduced))
            return true;
        return !m_before.contains(wordBefore) && !m_after.contains(wordAfter) &&
               (!m_endsSentence || m_after.startsWith(':'));
    }
    bool followsSentence() const {
        static const QRegularExpression ended(R"((?:[.!?] |\n)$)");
        return m_before.contains(ended);
    }
    bool isSubject() const {
        static const QRegularExpression opener(
            R"((?:^|[.!?:;,·] |[\n(]|\b(?:and|but|as|so|when|while|if|that|since|)"
            R"(until|because|where|once|then|unless|though|before|after|how|even) )$)",
            QRegularExpression::CaseInsensitiveOption);
        return m_before.contains(opener);
    }

private:
    const QString& m_before;
    const QString& m_after;
    bool m_endsSentence;
};

QString pluralVerb(const QString& verb) {
    static const QHash<QString, QString> irregular{{"is", "are"},  {"was", "were"}, {"has", "have"}, {"does", "do"},
                                                   {"Is", "Are"},  {"Was", "Were"}, {"Has", "Have"}, {"Does", "Do"},
                                                   {"goes", "go"}, {"dies", "die"}, {"lies", "lie"}};
    static const QRegularExpression noVerb("^(?:as|its|this|always|perhaps|towards|.*[su]s|losses|troops|heroes|units|"
                                           "tokens|soldiers|casualties|forces|stores|orders)$");
    static const QRegularExpression hissing("(?:ch|sh|ss|x)es$");
    if (irregular.contains(verb) || verb.contains(noVerb))
        return irregular.value(verb, verb);
    return verb.endsWith("ies") ? verb.chopped(3) + 'y' : verb.chopped(verb.contains(hissing) ? 2 : 1);
}

void makePlural(QString& text, const QRegularExpression& verb) {
    if (const QRegularExpressionMatch match = verb.match(text); match.hasMatch())
        text.replace(match.capturedStart(1), match.capturedLength(1), pluralVerb(match.captured(1)));
}

/// Makes the words around a plural name agree with it. Patterns are written for a singular one.
void agree(QString& before, QString& after, bool isSubject, bool endsInS, bool asks) {
    static const QRegularExpression first(R"(^ (?:(?:already|still|now|also|no longer|never|then|only) )?([a-z]+s)\b)");
    static const QRegularExpression second(R"(^[^.;:]*?\b(?:and|but)(?: so)? (is|was|has|does)\b)");
    static const QRegularExpression inverted(R"(\b([Ii]s|[Ww]as|[Hh]as|[Dd]oes) $)");
    static const QRegularExpression relative(R"(^, (?:which|who) ([a-z]+s)\b)");
    static const QRegularExpression own(R"(^([^.]*?)\bits\b)");
    if (endsInS && (after.startsWith("’s") || after.startsWith("'s")))
        after.remove(1, 1);
    if (asks)
        makePlural(before, inverted);
    makePlural(after, relative);
    if (!isSubject)
        return;
    makePlural(after, first);
    makePlural(after, second);
    after.replace(". Its ", ". Their ");
    while (after.contains(own))
        after.replace(own, R"(\1their)");
}

/// guessUsage() takes a name apart, and the same few names come again and again.
NameUsage keptGuess(NameKind kind, const QString& typed) {
    constexpr qsizetype mostKept = 20'000;
    static std::mutex mutex;
    static QHash<std::pair<int, QString>, NameUsage> kept;
    const std::pair key(static_cast<int>(kind), typed);
    {
        const std::scoped_lock lock(mutex);
        if (const auto found = kept.constFind(key); found != kept.cend())
            return *found;
    }
    NameUsage usage = guessUsage(kind, typed);
    const std::scoped_lock lock(mutex);
    if (kept.size() >= mostKept)
        kept.clear();
    kept.insert(key, usage);
    return usage;
}

/// "The garrison came to Greywatch", where the army is called "Greywatch garrison".
QString wordsFor(const Name& name, const std::vector<Filling>& fillings) {
    for (const Filling& other : fillings) {
        if (name.kind() != NameKind::Force || !other.name || other.name->kind() != NameKind::Place ||
            other.text.isEmpty() || !name.startsWith(other.text + ' '))
            continue;
        if (const QString brief = name.shortForm(); brief.section(' ', 1) == name.mid(other.text.size() + 1))
            return brief;
    }
    return name.inSentence();
}

} // namespace

Name Name::phrase(const QString& words, bool plural) {
    return phrase(words, words, plural);
}

Name Name::phrase(const QString& title, const QString& words, bool plural, const QString& shortForm) {
    Name name(NameKind::Other, title, {QString(), shortForm, plural});
    name.m_words = words;
    return name;
}

Name Name::listOf(const std::vector<Name>& names) {
    if (names.size() < 2)
        return names.empty() ? Name() : names.front();
    QStringList titles;
    QStringList words;
    for (const Name& name : names) {
        titles << name;
        words << name.inSentence();
    }
    const auto joined = [](const QStringList& all) {
        return warledger::fill(Text::tr("%1 and %2"), joinedInOrder(all.first(all.size() - 1), ", "), all.last());
    };
    return phrase(joined(titles), joined(words), true);
}

QString Name::inSentence() const {
    // "A Coruña" and "An Lushan" have no English article.
    static const QRegularExpression ownArticle(R"(^(?:The .|(?:An?|Another) \p{Ll}))");
    if (m_kind == NameKind::Other || isEmpty())
        return m_words.isEmpty() ? *this : m_words;
    const QString& typed = *this;
    if (typed == Text::tr("Unknown force"))
        return Text::tr("an unknown force");
    if (!m_usage.article && contains(ownArticle))
        return front().toLower() + mid(1);
    const QString article = m_usage.article ? *m_usage.article : *keptGuess(m_kind, typed).article;
    if (article.isEmpty())
        return typed;
    const QString lead = article.back().isLetter() ? article + ' ' : article;
    return lead + (startsWith(lead, Qt::CaseInsensitive) ? mid(lead.size()) : typed);
}

QString Name::shortForm() const {
    if (!m_usage.shortForm.isEmpty() || m_kind == NameKind::Other)
        return m_usage.shortForm;
    return keptGuess(m_kind, *this).shortForm;
}

bool Name::isPlural() const {
    return m_usage.plural ? *m_usage.plural : *keptGuess(m_kind, *this).plural;
}

Name Name::counted(qint64 number) const {
    static const QLocale english(QLocale::English, QLocale::UnitedKingdom);
    const QString& typed = *this;
    // A figure can stand right before a common noun only.
    const bool isCommon = inSentence().size() > size() || !contains(' ');
    if (isCommon && (number != 1 || !isPlural()))
        return phrase(warledger::fill("%1 %2", english.toString(number), typed), number != 1);
    return phrase(warledger::fill(Text::tr("%1 of %2"), english.toString(number), inSentence()), number != 1);
}

QString fillNames(const QString& pattern, const std::vector<Filling>& fillings, bool opensSentence) {
    static const QRegularExpression blank(R"(%(\d\d?))");
    QStringList words; // before each blank, and after the last
    std::vector<int> numbers;
    std::map<int, std::size_t> positions;
    qsizetype at = 0;
    for (const QRegularExpressionMatch& match : blank.globalMatch(pattern)) {
        words << pattern.mid(at, match.capturedStart() - at);
        positions[numbers.emplace_back(match.captured(1).toInt())] = 0;
        at = match.capturedEnd();
    }
    words << pattern.mid(at);
    // As with QString::arg(), the lowest number takes the first argument.
    for (std::size_t next = 0; auto& position : positions)
        position.second = next++;

    const bool asks = pattern.contains('?');
    const bool endsSentence = asks || pattern.endsWith('.') || !opensSentence;
    QString text;
    for (qsizetype i = 0; i < std::ssize(numbers); ++i) {
        const int number = numbers[static_cast<std::size_t>(i)];
        const std::size_t position = positions[number];
        const Filling filling = position < fillings.size() ? fillings[position] : Filling{'%' + toText(number)};
        const QString before = text + words[i];
        const Surroundings around(before, words[i + 1], endsSentence);
        QString said = filling.text;
        if (filling.name && !said.isEmpty() && !around.isLabel()) {
            said = wordsFor(*filling.name, fillings);
            if (before.isEmpty() ? opensSentence : around.followsSentence())
                said[0] = said.front().toTitleCase();
            if (filling.name->isPlural())
                agree(words[i], words[i + 1], around.isSubject() || said == "they", said.endsWith('s'), asks);
        }
        text += words[i] + bidi::closed(said);
    }
    return bidi::resolved(text + words.last());
}

} // namespace warledger
