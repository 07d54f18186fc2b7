#include "core/exchange/roster/Guesses.h"

#include "core/exchange/roster/Readers.h"
#include "core/exchange/roster/Values.h"

namespace warledger {
namespace {

Pattern words(const char* choices) {
    return Pattern(fill("\\b(?:%1)s?\\b", QString(choices)), anyCase);
}

bool has(const QString& text, const Pattern& pattern) {
    return !text.isEmpty() && pattern.match(text.left(200)).hasMatch();
}

/// 50 feet a round, or 150 a turn. Some games give only the one and some only the other.
bool isFast(const QString& movement) {
    static const Pattern walking(R"((?:^|walk )(\d+)(?:[^\d(]{0,4}\((\d+))?)");
    if (movement.startsWith("double near", Qt::CaseInsensitive) ||
        movement.startsWith("triple near", Qt::CaseInsensitive))
        return true;
    const auto match = walking.match(movement.left(200));
    const int speed = match.captured(1).toInt();
    const bool isPerTurn = speed >= 90 || (match.hasCaptured(2) && speed == 3 * match.captured(2).toInt());
    return speed >= (isPerTurn ? 150 : 50);
}

} // namespace

std::optional<KindGuess> guessKind(const CreatureClues& clues) {
    static const auto flying = words("fl(?:y|ying|ight|ies)(?![: ]+0)|Fl \\d+");
    static const auto engines =
        words("catapult|ballistae?|trebuchet|mangonel|onager|cannon|bombard|siege|artillery|battering ram");
    static const auto riders =
        words("cavalry|horsemen|horse archer|rider|lancer|mounted|hussar|dragoon|cataphract|chariot|centaur");
    static const auto shooters = words("archer|\\w*bowm[ae]n|slinger|musketeer|arbalester|gunner");
    static const auto bows = words("\\w*bow|sling");
    static const auto large = words("large|huge|gargantuan|colossal|lg|grg|L|H|G");
    static const auto brutes = words("ogre|troll|giant$|^giant,|minotaur|bear|elephant|mammoth|golem|dragon");
    static const Pattern nextWeapon(R"(,| or |/)");

    if (has(clues.movement, flying))
        return KindGuess{UnitKind::Flyer, Text::tr("It flies.")};
    if (has(clues.name, engines))
        return KindGuess{UnitKind::Siege, Text::tr("By its name.")};
    if (has(clues.name, riders))
        return KindGuess{UnitKind::Cavalry, Text::tr("By its name.")};
    if (has(clues.name, shooters))
        return KindGuess{UnitKind::Archer, Text::tr("By its name.")};
    if (has(clues.size, large))
        return KindGuess{UnitKind::Big, Text::tr("It is Large or larger.")};
    if (has(clues.weapons.left(200).section(nextWeapon, 0, 0), bows))
        return KindGuess{UnitKind::Archer, Text::tr("Its first weapon is a bow or a sling.")};
    if (clues.size.isEmpty() && (has(clues.name, brutes) || (!clues.fifthEdition && clues.hd >= Decimal::whole(6))))
        return KindGuess{UnitKind::Big, Text::tr("By its name or its many HD.")};
    if (isFast(clues.movement))
        return KindGuess{UnitKind::Fast, Text::tr("It moves 50 feet a round or more.")};
    return std::nullopt;
}

bool seemsMindless(const CreatureClues& clues) {
    static const auto names = words("skeleton|zombie|golem|animated|ooze|slime|jelly|pudding");
    static const auto types = words("construct|ooze");
    return clues.morale.value_or(12) >= 12 && (has(clues.name, names) || has(clues.type, types));
}

std::optional<ClassLevels> levelsOf(const QString& classes, int level) {
    static const auto fighters =
        words("fighter|fighting[- ]man|warrior|paladin|ranger|barbarian|knight|cavalier|dwarf|elf|halfling|F\\d*");
    static const auto casters =
        words("wizard|magic[- ]?user|mage|MU\\d*|sorcerer|warlock|cleric|priest|druid|bard|illusionist|elf|C\\d+");
    static const auto races = words("(?:dwarf|elf|halfling)(?= \\p{L})");
    static const Pattern gap(R"(\([^()\d]*\)|[()]|,(?= ?(?:\d|le?ve?l))|(?<=\p{L}{3})(?=\d))", anyCase);
    static const Pattern oneClass(
        R"(^ ?(?:(?i:level |lvl? )?\d{1,3}(?:st|nd|rd|th)?(?: |-level )\D+|[\p{L}\p{M}'’.:& -]*\d{0,3} *)$)");
    ClassLevels levels;
    for (QString part : classes.left(200).replace(gap, " ").simplified().replace(',', '/').split('/')) {
        if (!part.contains(oneClass))
            return std::nullopt;
        const int own = values::firstInteger(part.remove(races)).value_or(level);
        if (has(part, fighters))
            levels.fighter += own;
        if (has(part, casters))
            levels.caster = std::max(levels.caster, own);
    }
    return levels;
}

QString singularKey(const QString& name) {
    QString key = name.simplified().toCaseFolded().replace('-', ' ').replace("men at ", "man at ");
    static const std::pair<QString, QString> endings[] = {{"ves", "f"},   {"ies", "y"}, {"ie", "y"},
                                                          {"men", "man"}, {"ss", "ss"}, {"s", ""}};
    for (const auto& [plural, singular] : endings)
        if (key.endsWith(plural))
            return key.chopped(plural.size()) + singular;
    return key;
}

bool isStatisticName(const QString& name) {
    static const auto pattern = words(
        "^(?:attribute|skill|abilitie|strength|dexterity|constitution|intelligence|wisdom|charisma|agility|smart|pace|"
        "vigou?r|parry|toughness|size|speed|move(?:ment)?|initiative|armou?r|defen[cs]e|attack|damage|health|wound|"
        "hit point|morale|level|perception|will(?:power)?|dodge|stamina|endurance|might|intellect|reflexe?|fortitude|"
        "luck|sanity|build|body|brawn|cunning|presence|resolve|wit|empathy|logic|intuition|reaction|edge|essence|tier|"
        "power|soak|stress|difficulty|threshold|evasion|fighting|shooting|notice|stealth|athletic|leadership|"
        "(?:weapon|ballistic) skill|str|dex|con|int|wis|cha|siz|pow|app|edu|san|agi?|end|per|wil|st|dx|iq|ht|ws|bs|wp|"
        "fel|ld|hp|mp|fp|xp|mov|init|dr)s?(?=$|:| [-+\\d(])");
    return has(name, pattern);
}

bool soundsLikeTroops(const QString& heading) {
    static const auto other = words("total|losse|casualtie|wage|cost|supplie|ration|day|week|year|turn|mile|hexe|coin|"
                                    "point|kill|battle|win|statu|bonu|upkeep|speed|price|per|morale");
    static const auto uncounted = words("militia|levy|guard|undead|fleet|navy");
    return !has(heading, other) && !isStatisticName(heading) &&
           (values::readKind(heading) || has(heading, uncounted) || guessKind({heading}) || heading.endsWith('s') ||
            heading.endsWith("men", Qt::CaseInsensitive));
}

bool isTotalName(const QString& name) {
    static const Pattern pattern(
        R"(^\W*(?:(?:grand|sub|army)[- ]?)?(?:totals?|sum|summe|gesamt|totale|totaal|in all|altogether))"
        R"((?: (?:troops|men|strength|count|headcount|army|forces?|of .*|for .*|\(.*))?\W*$|\b(?:sub)?total:?$|)"
        R"(\b(?:sub[- ]?totals?|zwischensumme|sous-total)\b)",
        anyCase);
    return has(name, pattern);
}

bool mayBeTotalName(const QString& name) {
    static const auto pattern = words("total|sum|summe|combined|overall");
    return has(name, pattern);
}

} // namespace warledger
