// Guesses how a name is used in a sentence. It goes by English words that it knows, and leaves any other name as it is.

#include "core/base/Name.h"
#include "core/base/Text.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace warledger {
namespace {

class WordList {
public:
    explicit WordList(const char* words) {
        for (const QString& word : QString::fromUtf8(words).split(' '))
            m_words << word;
    }
    bool has(const QString& word) const { return m_words.contains(word.toLower()); }
    bool hasPlural(const QString& word) const {
        return word.endsWith('s') && (has(word.chopped(1)) || (word.endsWith("es") && has(word.chopped(2))) ||
                                      (word.endsWith("ies") && has(word.chopped(3) + 'y')));
    }

private:
    QSet<QString> m_words;
};

/// A body of people, or a realm.
const WordList& bodies() {
    static const WordList words(
        "alliance armada army band barony battalion brigade brotherhood caliphate cabal caravan circle clan coalition "
        "cohort column command commonwealth company compact confederacy confederation conclave contingent convoy corps "
        "council court coven covenant crew crown crusade cult detachment division dominion duchy dynasty empire escort "
        "expedition faction federation fellowship fleet flotilla force fyrd gang garrison guard guild horde host "
        "household imperium khanate kingdom league legion levy militia mob muster navy order pack party patrol phalanx "
        "platoon principality realm rearguard rebellion regiment remnant republic reserve resistance retinue shogunate "
        "sisterhood squad squadron sultanate swarm syndicate throne tribe troop union uprising van vanguard warband "
        "warhost watch wing bodyguard hand fist");
    return words;
}

/// Plurals that do not end in s.
const WordList& irregularPlurals() {
    static const WordList words("brethren cavalry children damned dead drow elves dwarves faithful fallen folk foot "
                                "horse infantry artillery men people samurai ashigaru undead wolves women thieves");
    return words;
}

/// One fighter, beast or engine.
const WordList& fighters() {
    static const WordList words(
        "archer axe ballista bandit banner bear behemoth blade bow cannon captain catapult champion chariot chief "
        "chieftain cloak commander crow demon devil dragon drake druid elemental elephant envoy ghoul giant goblin "
        "golem hag herald hound hydra kobold knight lance lancer leader lich lieutenant mage mammoth manticore "
        "minotaur necromancer ogre orc pike priest priestess raven rebel rider scout sergeant serpent shaman shield "
        "skeleton sorcerer spear spider sword trebuchet troll vampire warchief warlord warrior witch wizard wraith "
        "wyrm wyvern zombie son daughter brother sister");
    return words;
}

const WordList& fights() {
    static const WordList words("affair ambush assault attack battle breakout burning charge clash crossing defence "
                                "defense escape fall fight landing massacre night pursuit raid relief rescue retreat "
                                "rout sack sally siege skirmish sortie stand storm storming struggle");
    return words;
}

/// Country that is "the" whatever it is called.
const WordList& regions() {
    static const WordList words("badlands barrens coast desert fens highlands hills isles lowlands marches marshes "
                                "moors mountains ocean peaks plains sea steppes straits wastes wilds");
    return words;
}

/// What is "the" before "of", or when it is written small: "the Vale of Tears", "the old mill".
const WordList& landmarks() {
    static const WordList words(
        "abbey barrow bay bog bridge camp canyon castle cave cavern chasm citadel city cliff crag crossroads dale fen "
        "field ford "
        "forest fort fortress gap garden gate glen gorge grove gulf hall harbour heath height hill hollow inn island "
        "isle keep "
        "lake land marsh meadow mill mine monastery moor mountain mouth palace pass peak pit plain plateau pool quarry "
        "ravine "
        "ridge river road ruin shore shrine spring strait swamp temple tomb tower town vale valley village wall wood");
    return words;
}

const WordList& ranks() {
    static const WordList words(
        "admiral captain colonel commander constable general legate lieutenant major marshal sergeant tribune");
    return words;
}

/// A name taken apart.
struct NameParts {
    explicit NameParts(const QString& typed) {
        static const QRegularExpression remark(R"( \([^()]*\)$)");
        static const QRegularExpression numbered(R"( #?(?:\d+|[IVX]+|[A-Z])$)");
        static const QRegularExpression tail(R"(,| (?:of|at|on|in|for|from|with|under|by|near|before|against|to) )");
        static const QRegularExpression determined(
            R"(^(?:the|an?|another|this|that|our|their|my) |['’]s?\s|^[^\p{L}\d])"
            R"(|^\d+\s|^(?:house|clan) (?!of )| the (?<! of the ))",
            QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression foreign(R"(^(?:l[aeo]s?|el|il|i|gli|os|as|o|de[nrt]?|die|das|het|na|y) |)"
                                                R"(^(?:l['’]|a[dlnrstz]-)|[^\p{Latin}\P{L}])",
                                                QRegularExpression::CaseInsensitiveOption);
        text = typed.simplified().remove(remark);
        isNumbered = text.contains(numbered);
        const QString core = QString(text).remove(numbered);
        const qsizetype end = core.indexOf(tail);
        hasTail = end > 0;
        const QString front = hasTail ? core.left(end) : core;
        head = front.section(' ', -1);
        words = front.count(' ') + 1;
        isForeign = text.contains(foreign);
        takesNoArticle = isNumbered || isForeign || front.contains(determined);
    }
    bool isSmall() const { return !head.isEmpty() && head.front().isLower(); }

    QString text;
    QString head; ///< the word that says what it is: "Host" in "Northern Host", "Knights" in "Knights of the Vale"
    qsizetype words = 0; ///< up to the head
    bool hasTail = false;
    bool isNumbered = false;
    bool isForeign = false;
    bool takesNoArticle = false;
};

NameUsage usageOf(const NameParts& name, bool isCommon, bool plural, const QString& shortForm = {}) {
    const bool isShorter = shortForm.count(' ') < name.words - (name.text.startsWith("The ") ? 1 : 0) || name.hasTail;
    return {isCommon && !name.takesNoArticle ? "the" : "", isShorter ? shortForm : QString(), plural};
}

bool namesPeople(const NameParts& name, NameKind kind) {
    static const QRegularExpression people("(?:[eo]rs|ians|ards|ites|ists|ants|lings|[a-z]{2}(?<!r)men|folk)$");
    static const QRegularExpression anyPlural("^[A-Za-z-]{2,}[^aiosu]s$");
    const QString last = name.head.section('-', -1);
    static const WordList placeWords("algiers borders cities downs falls flanders lands rivers springs towers waters");
    static const QRegularExpression adjective(
        "^The [A-Z][a-z]+(?:ed|en|less|sworn|born|bound|quiet|dying|holy|clean)$");
    if (name.isForeign)
        return false;
    // "Ten Towns" is one place, but "The Lake Towns" are several.
    if (kind == NameKind::Force && (placeWords.has(last) || landmarks().hasPlural(last) || regions().has(last)))
        return name.text.startsWith("The ") && last.endsWith('s');
    if (name.text.contains(adjective))
        return true;
    if (irregularPlurals().has(last) || fighters().hasPlural(last) || bodies().hasPlural(last) || last.contains(people))
        return true;
    // A force may be called after a place, as "Athens" and "Saint Albans" are, but a troop line seldom.
    static const QRegularExpression ofPlace(R"(\b(?:Saint|St\.?|Fort|Port|New|de|des|du|del|di|da|van|von) )");
    const bool isNoPlace =
        kind == NameKind::Troops || name.isSmall() || (name.words > 1 && !name.text.contains(ofPlace));
    return isNoPlace && last.contains(anyPlural);
}

NameUsage guessSoldiers(const NameParts& name, NameKind kind) {
    static const QRegularExpression foreignPlural("^(?:les|los|las|gli|i|os|as) ",
                                                  QRegularExpression::CaseInsensitiveOption);
    // In these languages the word for a body of troops comes first: "Compagnia della Rosa".
    static const WordList leadingBodies(
        "armée bataillon brigada brigata compagnia compagnie companhia compañía escadron légion legión legione ordre "
        "reggimento régiment regimiento tercio");
    static const QRegularExpression foreignLink(R"(^\S+ (?:de[ls]?|du|d[aio]|della|von) )");
    const QString firstWord = name.text.section(' ', 0, 0);
    if (name.words > 1 &&
        (leadingBodies.has(firstWord) || (bodies().has(firstWord) && name.text.contains(foreignLink))))
        return usageOf(name, true, false, "the " + firstWord);
    if (kind == NameKind::Force && name.words == 2 && name.text.startsWith("Clan "))
        return {QString(), "the clan", false};
    const bool isBody = bodies().has(name.head);
    const bool plural = !isBody && namesPeople(name, kind);
    const bool isCommon =
        isBody || plural || (kind == NameKind::Troops && (fighters().has(name.head) || name.isSmall()));
    const bool shortens = kind == NameKind::Force && !name.isForeign && !name.text.contains(',') &&
                          (isBody || (plural && (name.isSmall() || name.hasTail || fighters().hasPlural(name.head))));
    return usageOf(name, isCommon, plural || name.text.contains(foreignPlural), shortens ? "the " + name.head : "");
}

NameUsage guessHero(const NameParts& name) {
    static const QRegularExpression byname(R"(^(\p{Lu}\S+(?: \p{Lu}\S+)?) (?:the|of) \S)");
    static const WordList titles("baron baroness bishop count countess duchess duke earl emperor empress high jarl "
                                 "king lady lord master prince princess queen the");
    const QStringList words = name.text.split(' ');
    const bool isTitle = name.words == 1 && name.text.startsWith(name.head + " of ") &&
                         (titles.has(name.head) || fighters().has(name.head));
    const bool isCommon = isTitle || (name.isSmall() && fighters().has(name.head));
    NameUsage usage = usageOf(name, isCommon, false);
    const QString first = byname.match(name.text).captured(1);
    const bool isPlain = std::ranges::all_of(words, [](const QString& word) { return word.front().isUpper(); });
    if (!first.isEmpty() && !titles.has(first.section(' ', -1)) && !titles.has(words.first()) &&
        !fighters().has(first.section(' ', -1)) && !ranks().has(first))
        usage.shortForm = first;
    else if (words.size() == 3 && isPlain && !name.isNumbered && ranks().has(words.first()))
        usage.shortForm = words.last();
    else if (words.size() > 2 && (words.first() == "Sir" || words.first() == "Dame"))
        usage.shortForm = words[0] + ' ' + words[1];
    return usage;
}

} // namespace

NameUsage guessUsage(NameKind kind, const QString& typed) {
    const NameParts name(typed);
    if (kind == NameKind::Other || name.text.isEmpty())
        return {QString(), {}, false};
    if (typed == Text::tr("Unknown force"))
        return {QString(), Text::tr("the strangers"), false};
    if (kind == NameKind::Hero)
        return guessHero(name);
    if (kind == NameKind::Force || kind == NameKind::Troops)
        return guessSoldiers(name, kind);
    const bool isFight = kind == NameKind::Battle && fights().has(name.head) &&
                         (name.hasTail || name.isSmall() || name.words == 1 || name.head == "Battle");
    const bool isLandmark = landmarks().has(name.head) || landmarks().hasPlural(name.head);
    const bool isCommon = isFight || (regions().has(name.head) && (name.words > 1 || name.hasTail)) ||
                          (isLandmark && (name.isSmall() || name.text.contains(name.head + " of ")));
    const bool plural = kind == NameKind::Place && (isCommon || name.text.startsWith("The ")) &&
                        name.head.endsWith('s') && !name.head.endsWith("ss") && name.head != "Crossroads";
    return usageOf(name, isCommon, plural);
}

} // namespace warledger
