#include "core/view/tale/Phrases.h"

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"

#include <QRegularExpression>
#include <algorithm>

namespace warledger::tale {
namespace {

/// Matches a name whose chief word is one of these: the last, or the one before "of".
QRegularExpression headedBy(const char* words) {
    return QRegularExpression(
        fill(R"(^(?:(?! of ).)*\b(?:%1)(?: of .*| #?\d+| \(.*)?$)", QString::fromUtf8(words).replace(' ', '|')),
        QRegularExpression::CaseInsensitiveOption);
}

} // namespace

Name spokenList(std::vector<Name> names) {
    static const QRegularExpression article("^(?:the|an?) ");
    const auto soundsLikeTitle = [](const Name& name) { return name.inSentence().contains(article); };
    const bool areSeveral = std::ranges::count_if(names, soundsLikeTitle) > 1;
    sortStably(names, [&](const Name& name) { return soundsLikeTitle(name) == areSeveral ? 0 : 1; });
    return Name::listOf(names);
}

Name introduced(Cast& cast, const std::vector<HeroIx>& heroes, Side side) {
    if (heroes.size() == 1)
        return cast.hero(heroes.front());
    if (std::ranges::all_of(heroes, [&cast](HeroIx hero) { return cast.knows(hero); }))
        return cast.heroes(heroes);
    const QString pattern =
        heroes.size() == 2 ? Text::tr("%1, who both fought for %2,") : Text::tr("%1, who all fought for %2,");
    return Name::phrase(fillClause(pattern, cast.heroes(heroes), cast.side(side)), true);
}

QString concessions() {
    return Text::tr("even so, |all the same, ");
}

QString prepositionFor(const Name& place) {
    static const QRegularExpression open =
        headedBy("road highway track trail causeway bridge moors? heath plains? steppes? ridge beach");
    // Without "the", these may as well be towns: "at Gull Sands", "on the sands".
    static const QRegularExpression level =
        headedBy("coast shore sands flats downs fields? meadows? common hill heights river isle island ice");
    static const QRegularExpression close =
        headedBy("forest woods? marsh marshes fens? swamp hills mountains peaks desert valley vale glen gorge pass "
                 "wastes wilds badlands barrens highlands lowlands marches ruins");
    const bool isCommon = place.inSentence().startsWith("the ");
    if (place.contains(open) || (isCommon && place.contains(level)))
        return Text::tr("on");
    return isCommon && place.contains(close) ? Text::tr("in") : Text::tr("at");
}

QString asFew(const QString& number) {
    static const QRegularExpression leaning("^(?:nearly|over) ");
    return fill(Text::tr("only %1"), QString(number).replace(leaning, Text::tr("about ")));
}

QString asCommonNoun(const QString& name) {
    return name.mid(1) == name.mid(1).toLower() && !name.contains(u'’') && !name.contains('\'') ? name.toLower() : name;
}

QString countedTroops(const TaleFacts::Troops& line) {
    const Name& name = line.name;
    if (line.count > 1)
        return isCountable(name) && name.isPlural() ? soldiersText({line.count}, name) : QString();
    if (name.isPlural())
        return {};
    if (name.inSentence() != "the " + name)
        return name.inSentence();
    const QString noun = asCommonNoun(name);
    return fill(QStringLiteral("aeiou").contains(noun.front(), Qt::CaseInsensitive) ? Text::tr("an %1")
                                                                                    : Text::tr("a %1"),
                noun);
}

bool areNoSoldiers(const TaleFacts::Troops& troops) {
    static const QRegularExpression kinds =
        headedBy("dragons? drakes? wyrms? wyverns? elephants? mammoths? trolls? giants? ogres? golems? hydras? "
                 "manticores? behemoths? harpy harpies griff[oi]ns? eagles? wolf wolves hounds? dogs? bears? spiders? "
                 "serpents? elementals? demons? treants? beasts? ballistae? ballistas catapults? trebuchets? cannons? "
                 "bombards? rams? towers? engines?");
    // "Hounds of the King" is likelier to be a regiment.
    return troops.name.contains(kinds) && !(troops.name.isPlural() && troops.name.contains(" of "));
}

bool hasBeasts(const TaleFacts::Party& party) {
    return std::ranges::any_of(party.troops, areNoSoldiers);
}

bool isWellAhead(const TaleFacts::Standing& standing, Side side) {
    const double harm = standing.suffered[foeOf(side)];
    return harm >= 0.15 && harm - standing.suffered[side] >= 0.095;
}

} // namespace warledger::tale
