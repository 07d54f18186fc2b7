#include "core/exchange/roster/Guesses.h"

#include "core/base/Text.h"
#include "core/exchange/roster/Values.h"

#include <QRegularExpression>

#include <algorithm>

namespace warledger {
namespace {

QRegularExpression words(const char* choices) {
    return QRegularExpression(fill("\\b(?:%1)s?\\b", QString(choices)), QRegularExpression::CaseInsensitiveOption);
}

bool has(const QString& text, const QRegularExpression& pattern) {
    return !text.isEmpty() && pattern.match(text.left(200)).hasMatch();
}

/// 50 feet a round, or 150 a turn. Some games give only the one and some only the other.
bool isFast(const QString& movement) {
    static const QRegularExpression walking(R"((?:^|walk )(\d+)(?:[^\d(]{0,4}\((\d+))?)");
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
        words("catapult|ballistae?|trebuchet|mangonel|onager|cannon|bombard|siege|battering ram");
    static const auto riders =
        words("cavalry|horsemen|horse archer|rider|lancer|mounted|hussar|dragoon|cataphract|chariot|centaur");
    static const auto shooters = words("archer|\\w*bowm[ae]n|slinger|musketeer|arbalester|gunner");
    static const auto bows = words("\\w*bow|sling");
    static const auto large = words("large|huge|gargantuan|colossal|lg|grg|L|H|G");
    static const auto brutes = words("ogre|troll|giant$|^giant,|minotaur|bear|elephant|mammoth|golem|dragon");
    static const QRegularExpression nextWeapon(R"(,| or |/)");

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

ClassLevels levelsOf(const QString& classes, int level) {
    static const auto fighters =
        words("fighter|fighting[- ]man|warrior|paladin|ranger|barbarian|knight|cavalier|dwarf|elf|halfling|F\\d*");
    static const auto casters =
        words("wizard|magic[- ]?user|mage|MU\\d*|sorcerer|warlock|cleric|priest|druid|bard|illusionist|elf|C\\d+");
    static const auto races = words("(?:dwarf|elf|halfling)(?= \\p{L})");
    ClassLevels levels;
    for (QString part : classes.left(200).replace(',', '/').split('/')) {
        part.remove(races);
        const int own = std::clamp(values::firstInteger(part).value_or(level), 0, 1'000'000);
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

bool isTotalName(const QString& name) {
    static const QRegularExpression pattern(
        R"(^\W*(?:(?:grand|sub|army)[- ]?)?(?:totals?|sum|summe|gesamt|totale|totaal|in all|altogether))"
        R"((?: (?:troops|men|strength|count|headcount|army|forces?|of .*|for .*|\(.*))?\W*$|\b(?:sub)?total:?$|)"
        R"(\b(?:sub[- ]?totals?|zwischensumme|sous-total)\b)",
        QRegularExpression::CaseInsensitiveOption);
    return has(name, pattern);
}

bool mayBeTotalName(const QString& name) {
    static const auto pattern = words("total|sum|summe|combined|overall");
    return has(name, pattern);
}

} // namespace warledger
