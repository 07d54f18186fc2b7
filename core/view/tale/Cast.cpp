#include "core/view/tale/Cast.h"

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "core/view/tale/Phrases.h"

#include <algorithm>

namespace warledger::tale {
namespace {

qsizetype wordsIn(const QString& text) {
    return text.count(' ') + 1;
}

QString possessive(const QString& owner, bool plural) {
    return fill(plural && owner.endsWith('s') ? "%1’" : "%1’s", owner);
}

/// Whether the name is a common noun, to which a sentence adds "the".
bool takesThe(const Name& name) {
    return name.inSentence() == "the " + name;
}

QString briefly(const Name& name) {
    const QString brief = name.shortForm();
    return brief.isEmpty() ? name.inSentence() : brief;
}

/// A guessed short form will do only if it fits nobody else in the battle.
QString distinctShortForm(const TaleFacts& facts, Side side) {
    const Name& name = facts.sides[side].name;
    const Name& foe = facts.sides[foeOf(side)].name;
    const QString brief = name.shortForm();
    if (brief.compare(foe.shortForm(), Qt::CaseInsensitive) == 0)
        return {};
    if (!name.usage().shortForm.isEmpty() || brief.isEmpty())
        return brief;
    const QString word = brief.section(' ', -1);
    const auto hasWord = [&word](const QString& other) { return other.contains(word, Qt::CaseInsensitive); };
    const bool isTaken = hasWord(foe) || std::ranges::any_of(facts.sides, [&](const TaleFacts::Party& party) {
                             return std::ranges::any_of(party.troops, hasWord, &TaleFacts::Troops::name);
                         });
    // Either side is an army.
    static const QStringList tooGeneral{"army",   "force", "forces", "armies",  "men",
                                        "people", "folk",  "troops", "soldiers"};
    return isTaken || tooGeneral.contains(word, Qt::CaseInsensitive) ? QString() : brief;
}

} // namespace

Cast::Cast(const TaleFacts& facts)
    : m_facts(facts), m_shortNames{distinctShortForm(facts, FirstSide), distinctShortForm(facts, SecondSide)} {}

bool Cast::wantsStandIn(Side which) const {
    // A second name for a side is one more thing for the listener to keep in mind.
    const qsizetype words = wordsIn(m_facts.sides[which].name.inSentence());
    return !m_isOpening && m_shortNames[which].isEmpty() && (words > 2 || m_wasJustNamed[which] || m_isNamedNow[which]);
}

QString Cast::roleOf(Side which) const {
    // A garrison that attacks would be taken for the defenders.
    if (!wantsStandIn(which) || !m_facts.hasRoles() ||
        m_facts.sides[*m_facts.attacker()].name.contains("garrison", Qt::CaseInsensitive))
        return {};
    return which == m_facts.attacker() ? Text::tr("the attackers") : Text::tr("the defenders");
}

Name Cast::mention(Side which, Name name) {
    m_isPlural[which] = name.isPlural();
    m_isMentionedNow[which] = true;
    return name;
}

bool Cast::isLedThroughout(Side which) const {
    const std::optional<HeroIx> leads = m_facts.sides[which].leader;
    return leads && m_heroes.contains(*leads) && !m_facts.find(*leads)->fell;
}

Name Cast::sideInFull(Side which) {
    m_named[which] = m_isNamedNow[which] = true;
    return mention(which, m_facts.sides[which].name);
}

Name Cast::side(Side which) {
    const Name& name = m_facts.sides[which].name;
    if (!m_named[which])
        return sideInFull(which);
    if (const QString& brief = m_shortNames[which]; !brief.isEmpty()) {
        // "The Beggars" may stand for a singular name, and "the Host" for a plural one.
        const bool isOwnWord = name.contains(brief.section(' ', -1));
        return mention(which, Name::phrase(brief, isOwnWord ? name.isPlural()
                                                            : Name(NameKind::Force, capitalised(brief)).isPlural()));
    }
    const QString role = roleOf(which);
    return role.isEmpty() ? sideInFull(which) : mention(which, Name::phrase(role, true));
}

Name Cast::sideByLeader(Side which) {
    const TaleFacts::Party& party = m_facts.sides[which];
    const bool justStoodIn = m_wasJustMentioned[which] && !m_wasJustNamed[which];
    if (!wantsStandIn(which) || justStoodIn || !roleOf(which).isEmpty() || !party.leader ||
        !m_heroes.contains(*party.leader))
        return side(which);
    const QString owner = hero(*party.leader).inSentence();
    return wordsIn(owner) > 2 ? side(which) : mention(which, Name::phrase(fill(Text::tr("%1’s army"), owner)));
}

std::optional<Name> Cast::sideAgain(Side which) {
    if (!m_wasJustMentioned[which] || m_wasJustMentioned[foeOf(which)] || m_isMentionedNow != PerSide<bool>{})
        return std::nullopt;
    return mention(which, Name::phrase(m_isPlural[which] ? Text::tr("they") : Text::tr("its troops"), true));
}

Name Cast::hero(HeroIx which, bool placed) {
    const TaleFacts::Person& person = *m_facts.find(which);
    if (!m_heroes.insert(which).second) {
        const QString brief = briefly(person.name);
        const auto isNamesake = [&](const TaleFacts::Person& other) {
            return other.index != which && other.name.contains(brief);
        };
        return std::ranges::any_of(m_facts.heroes, isNamesake) ? person.name
                                                               : Name::phrase(brief, person.name.isPlural());
    }
    if (placed)
        return person.name;
    const QString pattern =
        m_facts.sides[person.side].leader == which ? Text::tr("%1, who led %2,")
        : !person.pc && !person.name.contains(Text::tr("champion"))
            ? (std::exchange(m_hasChampion[person.side], true) ? Text::tr("%1, another champion of %2,")
                                                               : Text::tr("%1, a champion of %2,"))
            : Text::tr("%1, who fought for %2,");
    return Name::phrase(fillClause(pattern, person.name, side(person.side)), person.name.isPlural());
}

Name Cast::heroes(const std::vector<HeroIx>& which) {
    std::vector<Name> names;
    names.reserve(which.size());
    for (const HeroIx one : which)
        names.push_back(hero(one, true));
    return spokenList(names);
}

Name Cast::leader(Side which) {
    const std::optional<HeroIx> leads = m_facts.sides[which].leader;
    return leads ? hero(*leads) : Name::phrase(fillClause(Text::tr("the leader of %1"), side(which)));
}

Name Cast::champion(Side which) {
    std::vector<HeroIx> pcs = partyOf(m_facts, which);
    if (pcs.size() > 1)
        std::erase(pcs, m_facts.sides[which].leader);
    return pcs.size() == 1
               ? hero(pcs.front())
               : Name::phrase(pcs.empty() ? Text::tr("a lone champion") : Text::tr("one of the companions"));
}

Name Cast::party(Side which, std::size_t entry) {
    std::vector<HeroIx> pcs = partyOf(m_facts, which);
    const std::size_t all = pcs.size();
    for (const Moment& moment : m_facts.moments) {
        for (const HeroIx hero : moment.fallen()) {
            if (moment.entry < entry && std::ranges::count(moment.risen, hero) == 0)
                std::erase(pcs, hero);
        }
    }
    const bool isKnown = std::exchange(m_partyNamed[which], true);
    if (pcs.empty())
        return Name::phrase(isKnown ? Text::tr("the same band")
                                    : fillClause(Text::tr("a small band fighting for %1"), side(which)));
    const std::optional<HeroIx> leads = m_facts.sides[which].leader;
    const bool isLedByOne = std::ranges::count(pcs, leads) > 0;
    const qint64 companions = std::ssize(pcs) - (isLedByOne ? 1 : 0);
    if (companions < 3 || pcs.size() < all || !partyOf(m_facts, foeOf(which)).empty() ||
        !std::ranges::all_of(pcs, [this](HeroIx pc) { return knows(pc); }))
        return heroes(pcs);
    const Name band = Name::phrase(fill(Text::tr("the %1 companions"), inWords(companions)), true);
    return isLedByOne ? Name::listOf({hero(*leads), band}) : band;
}

QString Cast::possessiveOf(Side which) {
    if (m_isMentionedNow[which] && !m_isMentionedNow[foeOf(which)])
        return m_isPlural[which] ? Text::tr("their") : Text::tr("its");
    const auto of = [](const Name& owner) {
        const QString words = owner.inSentence();
        return wordsIn(words) > (words.startsWith("the ") ? 3 : 2) || words.contains(u'’') || words.contains('\'')
                   ? QString()
                   : possessive(words, owner.isPlural());
    };
    const QString leaders = isLedThroughout(which) ? of(hero(*m_facts.sides[which].leader)) : QString();
    return leaders.isEmpty() ? of(side(which)) : leaders;
}

Name Cast::troopsOf(UnitIx which, bool placed) {
    const TaleFacts::Company& company = m_facts.units[which];
    const Name& name = company.name;
    const bool isShared =
        std::ranges::count(m_facts.sides[foeOf(company.side)].troops, name, &TaleFacts::Troops::name) > 0;
    const bool isNew = m_troops.emplace(company.side, name).second;
    const bool isUnknownWord = company.isMany && isCountable(name) && !takesThe(name);
    const bool isCommon = takesThe(name) || isUnknownWord;
    const QString head = name.section(" of ", 0, 0);
    const auto hasHead = [&](const TaleFacts::Party& party) {
        return party.name.contains(head) ||
               std::ranges::count_if(
                   party.troops, [&](const Name& other) { return other != name && other.contains(head); },
                   &TaleFacts::Troops::name) > 0;
    };
    const bool shortens = !isNew && name.isPlural() && std::ranges::none_of(m_facts.sides, hasHead);
    const QString noun = shortens ? head : company.isMany ? QString(name) : asCommonNoun(name);
    QString words = isCommon ? fill(Text::tr("the %1"), noun) : name.inSentence();
    // Whose the other troops of a sentence are goes without saying.
    if (!placed && (isShared || (isNew && (!m_acting || (company.isMany && !isCountable(name))))) &&
        !m_facts.sides[company.side].name.contains(name)) {
        if (m_acting == foeOf(company.side) && isCommon)
            words = fill(Text::tr("the enemy’s %1"), noun);
        else if (const QString owner = isCommon ? possessiveOf(company.side) : QString(); !owner.isEmpty())
            words = fill("%1 %2", owner, noun);
        else if (isCommon && !name.contains(" of "))
            words = fillClause(Text::tr("%1 of %2"), words, side(company.side));
        else
            words = fillClause(Text::tr("%1, fighting for %2,"), words, side(company.side));
    }
    return Name::phrase(words, name.isPlural() || isUnknownWord);
}

std::vector<HeroIx> partyOf(const TaleFacts& facts, Side side) {
    std::vector<HeroIx> party;
    for (const TaleFacts::Person& hero : facts.heroes) {
        if (hero.pc && hero.side == side && hero.wasThere)
            party.push_back(hero.index);
    }
    return party;
}

QString roundedWords(Headcount count) {
    const Count value = count.value;
    if (count.rough || value <= 100)
        return count.words();
    Count step = 100;
    while (value / step >= 10)
        step *= 10;
    // "Twelve hundred" and "a hundred and fifty" are still round.
    if (step == 100 && value < 300)
        step = 50;
    else if (step > 100 && value < 2 * step)
        step /= 10;
    const auto nearest = [value](Count to) { return (value + to / 2) / to * to; };
    // What is said is never more than a twelfth out.
    const auto isFar = [&](Count to) { return std::abs(nearest(to) - value) * 12 > value; };
    if (isFar(step)) {
        step /= step == 50 ? 5 : step == 1000 || isFar(step / 2) ? 10 : 2;
        return Headcount{nearest(step), nearest(step) != value}.words();
    }
    const Count round = nearest(step);
    const Count off = std::abs(value - round);
    if (off == 0 || (value > round && off * 5 <= step && off * 20 <= value))
        return Headcount{round, off > 0}.words();
    return fill(value < round ? Text::tr("nearly %1") : Text::tr("over %1"), inWords(round));
}

QString soldiersText(Headcount count, const QString& noun) {
    if (count == Headcount{1})
        return Text::tr("a single soldier");
    const QString number = roundedWords(count);
    return fill(number == Text::tr("a handful") ? Text::tr("%1 of %2") : QString("%1 %2"), number,
                noun.isEmpty() ? Text::tr("soldiers") : noun);
}

bool isCountable(const Name& troops) {
    // One word that is not understood, such as "Landsknechte", is likelier to be a kind of soldier than anything else.
    const bool isUnknownWord = !troops.contains(' ') && troops.inSentence() == troops &&
                               troops.usage() == NameUsage() && troops.kind() == NameKind::Troops;
    return isUnknownWord || (takesThe(troops) && troops.isPlural());
}

} // namespace warledger::tale
