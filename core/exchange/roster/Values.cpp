#include "core/exchange/roster/Values.h"

#include "core/base/Text.h"
#include "core/dice/DiceExpression.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace warledger::values {
namespace {

using Pattern = QRegularExpression;
constexpr auto anyCase = Pattern::CaseInsensitiveOption;
constexpr Decimal half = Decimal::fromScaled(Decimal::scale / 2);

/// Plain spaces, hyphens and digits, and "1½" as "1 1/2". No figure is long, so the rest of a long cell is cut off.
QString tidy(const QString& text) {
    constexpr qsizetype longest = 2000;
    QString plain;
    for (const QChar character : QStringView(text).left(longest)) {
        if (character.unicode() < 0x80) {
            plain += character;
            continue;
        }
        if (QStringView(u"−–—‑‐").contains(character))
            plain += '-';
        else if (character.decompositionTag() == QChar::Fraction)
            plain += ' ' + character.decomposition();
        else if (character.decompositionTag() == QChar::Wide)
            plain += character.decomposition();
        else if (character.isDigit())
            plain += QString::number(character.digitValue());
        else if (character.category() != QChar::Other_Format)
            plain += character;
    }
    return plain.replace(QChar(0x2044), '/').simplified();
}

/// Far past every limit, so that an absurd figure is refused as too large and never wraps round.
int toInt(const QString& digits) {
    return static_cast<int>(std::clamp(digits.toDouble(), -1e8, 1e8));
}

std::optional<int> highestOf(const Pattern& pattern, const QString& text) {
    std::optional<int> highest;
    for (const auto& match : pattern.globalMatch(text)) {
        const int figure = toInt(match.captured(match.lastCapturedIndex()).remove(' '));
        highest = std::max(highest.value_or(figure), figure);
    }
    return highest;
}

std::optional<int> firstOf(const Pattern& pattern, const QString& text) {
    const auto match = pattern.match(text);
    return match.hasMatch() ? std::optional(toInt(match.captured(match.lastCapturedIndex()).remove(' ')))
                            : std::nullopt;
}

/// "1,200" or "1.200": one separator, which may be of either sort.
bool isAmbiguous(const QString& plain) {
    static const Pattern pattern(R"(^[+-]?[1-9]\d{0,2}[.,]\d{3}$)");
    return pattern.match(plain).hasMatch();
}

std::optional<double> parseWith(QString plain, DecimalMark mark) {
    static const Pattern point(
        R"(^[+-]?(?:[1-9]\d{0,2}(?:(?:,\d\d){0,4}(?:[,'’ _]\d{3}){1,6})|\d*)(?:\.\d*)?(?:[eE][+-]?\d+)?$)");
    static const Pattern comma(R"(^[+-]?(?:[1-9]\d{0,2}(?:[.'’ _]\d{3}){1,6}|\d*)(?:,\d+)?(?:[eE][+-]?\d+)?$)");
    static const Pattern grouping("['’ _]");
    const bool isComma = mark == DecimalMark::Comma;
    if (!(isComma ? comma : point).match(plain).hasMatch())
        return std::nullopt;
    bool isNumber = false;
    const double value = plain.remove(grouping).remove(isComma ? '.' : ',').replace(',', '.').toDouble(&isNumber);
    return isNumber ? std::optional(value) : std::nullopt;
}

std::optional<double> parseReal(const QString& plain, DecimalMark mark) {
    static const Pattern fraction(R"(^(-?)(?:(\d{1,9}) )?(\d{1,9}) ?/ ?([1-9]\d{0,8})$)");
    if (const auto match = fraction.match(plain); match.hasMatch())
        return (match.capturedLength(1) > 0 ? -1 : 1) *
               (match.captured(2).toDouble() + match.captured(3).toDouble() / match.captured(4).toDouble());
    const bool isComma = mark == DecimalMark::Comma;
    const auto value = parseWith(plain, isComma ? DecimalMark::Comma : DecimalMark::Point);
    return value ? value : parseWith(plain, isComma ? DecimalMark::Point : DecimalMark::Comma);
}

const QStringList& numberWords() {
    static const QStringList words = QString("one two three four five six seven eight nine ten eleven twelve thirteen "
                                             "fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty "
                                             "fifty sixty seventy eighty ninety")
                                         .split(' ');
    return words;
}

/// "six", "twenty-five", "a dozen", "two hundred".
std::optional<Count> countInWords(const QString& plain) {
    static const Pattern whole('^' + countWords() + '$', anyCase);
    static const std::pair<QString, int> groups[] = {
        {"dozen", 12}, {"score", 20}, {"hundred", 100}, {"thousand", 1000}};
    if (!whole.match(plain).hasMatch())
        return std::nullopt;
    Count count = 0;
    for (const QString& word : plain.toLower().replace('-', ' ').split(' ')) {
        if (const qsizetype at = numberWords().indexOf(word); at >= 0)
            count += at < 20 ? at + 1 : (at - 17) * 10;
        for (const auto& [group, size] : groups)
            count = word == group ? std::max<Count>(count, 1) * size : count;
    }
    return count;
}

QString dateDoubt() {
    return Text::tr(
        "is a date. The spreadsheet has changed what was typed: format the column as text and type it again");
}

QString notANumber(const QString& plain) {
    if (plain.startsWith('='))
        return Text::tr("is a formula with no stored value. Open the file in a spreadsheet and save it again");
    if (plain.startsWith("##"))
        return Text::tr("is what a spreadsheet shows in a column that is too narrow. Widen it and copy again");
    if (plain.startsWith('#') && plain.size() > 3 && plain[1].isUpper())
        return Text::tr("is a formula's error. Mend it in the spreadsheet");
    return isDate(plain) ? dateDoubt() : Text::tr("is not a number");
}

/// "2d8 + 3d10 + 4" has five, in a game where a creature may have dice of several sizes.
int countDice(const QString& plain) {
    static const Pattern more(R"((?:^|(?:\+|plus|and) ?)(\d*)d\d)", anyCase);
    int count = 0;
    for (const auto& match : more.globalMatch(plain))
        count = std::min(count + (match.capturedLength(1) > 0 ? toInt(match.captured(1)) : 1), 100'000'000);
    return count;
}

} // namespace

DecimalMark decimalMarkOf(const QString& text) {
    if (!text.contains('.') && !text.contains(','))
        return DecimalMark::Unknown;
    const QString plain = tidy(text);
    const bool point = parseWith(plain, DecimalMark::Point).has_value();
    const bool comma = parseWith(plain, DecimalMark::Comma).has_value();
    return point == comma ? DecimalMark::Unknown : point ? DecimalMark::Point : DecimalMark::Comma;
}

Reading<Decimal> readNumber(const QString& text, DecimalMark mark) {
    static const Pattern unit(R"(^[x×] ?(?=\d)|(?<=\d) ?(?:[x×]|each|ea\.?|pts?\.?|points?)$)", anyCase);
    const QString plain = tidy(text).remove(unit);
    if (mark == DecimalMark::Unknown && plain.contains(',') && isAmbiguous(plain))
        return {{},
                fill(Text::tr("could be %1 or %2. Write one of those"), QString(plain).replace(',', '.'),
                     QString(plain).remove(','))};
    const auto value = parseReal(plain, mark);
    if (!value)
        return {{}, notANumber(plain)};
    if (std::abs(*value) > 1e12)
        return {{}, Text::tr("is too large")};
    const double scaled = *value * Decimal::scale;
    const Decimal exact = Decimal::fromScaled(std::llround(scaled));
    const bool rounded = std::abs(scaled - static_cast<double>(exact.scaled())) > 1e-4;
    return {exact, rounded ? fill(Text::tr("is rounded to %1"), exact) : QString()};
}

QString countWords() {
    const QString units = numberWords().first(9).join('|');
    return "(?:(?:(?:" + numberWords().sliced(19).join('|') + ")[- ](?:" + units + ")|" + numberWords().join('|') +
           "|a(?= (?:dozen|score|hundred|thousand)))(?: (?:dozen|score|hundred|thousand))?)";
}

QString roughWords() {
    return R"((?:~|≈|c\.|ca\.|circa|approx(?:\.|imately)?|about|around|roughly|some|nearly|almost|maybe|perhaps|)"
           R"(at least|up to|over))";
}

Reading<Count> readCount(const QString& text, DecimalMark mark) {
    static const Pattern unit(R"(^[x×] ?(?=\d)|(?<=\d) ?(?:[x×]|men|troops|soldiers|strong|figures|models)$)", anyCase);
    static const Pattern roughly('^' + roughWords() + R"( ?(?=\d)|(?<=\d)(?:[+?]| or so|-odd|ish)$)", anyCase);
    QString plain = tidy(text).remove(unit);
    bool isGuess = plain.contains(roughly);
    if (isGuess)
        plain.remove(roughly);
    if (plain.endsWith('k', Qt::CaseInsensitive)) {
        if (const auto thousands = readNumber(plain.chopped(1), mark).value)
            plain = QString::number(thousands->toDouble() * 1000, 'f', 1);
    } else if (isAmbiguous(plain)) {
        // Soldiers come whole, so the separator groups thousands unless it is the decimal mark before three zeros.
        const bool isPoint = plain.contains('.');
        const bool isMark = mark == (isPoint ? DecimalMark::Point : DecimalMark::Comma);
        plain = isMark && plain.endsWith("000") ? plain.chopped(4) : plain.remove(plain.size() - 4, 1);
        isGuess = isGuess || isMark || (isPoint && mark == DecimalMark::Unknown);
    }
    if (const auto value = parseReal(plain, mark)) {
        if (std::abs(*value) > 1e15)
            return {{}, Text::tr("is too large")};
        if (*value != std::floor(*value))
            return {{}, Text::tr("is not a whole number")};
        const auto count = static_cast<Count>(*value);
        return {count, isGuess ? fill(Text::tr("is read as %1"), count) : QString()};
    }
    if (const auto count = countInWords(plain))
        return {count, fill(Text::tr("is read as %1"), *count)};
    if (isDate(plain))
        return {{}, dateDoubt()};
    if (const auto dice = DiceExpression::parse(plain))
        return {dice->highest, fill(Text::tr("is read as the most that it can give, %1"), dice->highest)};
    return {{}, notANumber(plain)};
}

std::optional<int> firstInteger(const QString& text) {
    static const Pattern pattern(R"((?:(?<![\w-])-)?\d+)");
    const auto match = pattern.match(tidy(text));
    return match.hasMatch() ? std::optional(toInt(match.captured())) : std::nullopt;
}

std::optional<bool> readFlag(const QString& text) {
    static const QStringList yes{"yes", "y", "true", "t", "1", "x", "✓", "✔", "pc"};
    static const QStringList no{"no", "n", "false", "f", "0", "npc"};
    if (yes.contains(text, Qt::CaseInsensitive))
        return true;
    return no.contains(text, Qt::CaseInsensitive) ? std::optional(false) : std::nullopt;
}

bool isBlank(const QString& text) {
    static const QStringList blanks{"", "-", "--", "–", "—", "n/a", "null", "[]"};
    return blanks.contains(text, Qt::CaseInsensitive);
}

bool isDate(const QString& text) {
    static const QString month = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\\.?";
    static const Pattern pattern(
        R"(^(?:\d{1,4}([-/.])\d{1,2}\1(?:\d{4}|\d\d)\b|\d{1,2}[/.]\d{1,2}[/.]\d{4}|\d{1,2}\.?[-/ ]?)" + month +
            "(?:[-/ ]\\d+)?$|" + month + R"([-/ ]\d+$))",
        anyCase);
    return pattern.match(text).hasMatch();
}

QString numberText(double number) {
    const QString text = QString::number(number, 'g', 15);
    return text.contains('.') && isAmbiguous(text) ? text + '0' : text;
}

QString mendScan(const QString& text) {
    static const Pattern scanned(
        R"((?<![\w'’])(?:(?=\w*\d)(?:[\dlIO]{0,3}d[\dlIO]{1,3}|[\dlIO]{2,3})|ldlO|[lI](?=$|[+*-]\d?)(?<=^.))(?![\w'’]))");
    if (text.size() > 200 || (!text.contains('l') && !text.contains('I') && !text.contains('O')))
        return text;
    QString mended = text;
    for (const auto& match : scanned.globalMatch(text))
        mended.replace(match.capturedStart(), match.capturedLength(),
                       match.captured().replace('l', '1').replace('I', '1').replace('O', '0'));
    return mended;
}

Reading<Armour> readArmour(const QString& text) {
    static const Pattern bracket(R"(^[^(]*?\[ ?(-?\d+) ?\])");
    static const Pattern several(R"(^-?\d+(?: ?\[[^\]]*\])?(?: ?(?:to|or|/|-|,) ?| )-?\d)", anyCase);
    const QString plain = tidy(text);
    const auto match = bracket.match(plain);
    const auto ac = match.hasMatch() ? toInt(match.captured(1)) : firstInteger(plain);
    if (isDate(plain) || plain.startsWith('=') || plain.startsWith('#'))
        return {{}, notANumber(plain)};
    if (!ac)
        return {{}, Text::tr("holds no number")};
    if (!match.hasMatch() && plain.section('(', 0, 0).contains('['))
        return {Armour{*ac}, Text::tr("has no number in its square brackets")};
    return {Armour{*ac, match.hasMatch()},
            several.match(plain).hasMatch() ? Text::tr("gives several values; the first is taken") : QString()};
}

Reading<HitDice> readHitDice(const QString& text, bool fifthEdition) {
    static const Pattern bonus(R"(\( ?\+(\d+) ?\))");
    static const Pattern brokenBonus(R"(\( ?\+(?! ?\d))");
    static const Pattern points(R"(^\d+(?:[d-]\d+)?\** ?(?:hp|hit ?points?)\b)", anyCase);
    static const Pattern dice(R"(^(\d*)d(\d+)(?: ?(\+) ?\d)?)", anyCase);
    static const Pattern number(
        R"(^((?:\d+ )?(?:1 ?/ ?\d{1,2}(?! ?/)|\d+ ?/ ?[2348])(?!\d| ?/ ?\d)|\d*[.,]?\d+)\**(?: ?([+-]|to|or|/|,| ) ?(\d+))?)",
        anyCase);
    const QString plain = tidy(text);
    if (isDate(plain) || plain.startsWith('=') || plain.startsWith('#'))
        return {{}, notANumber(plain)};
    HitDice result;
    QString doubt;
    if (const auto match = bonus.match(plain); match.hasMatch())
        result.attack = toInt(match.captured(1));
    else if (plain.contains(brokenBonus))
        doubt = Text::tr("has an attack bonus that cannot be read");

    if (points.match(plain).hasMatch() || plain.startsWith("<1") || plain.startsWith("< 1")) {
        result.hd = half;
    } else if (const auto rolled = dice.match(plain); rolled.hasMatch()) {
        const int count = countDice(plain);
        result.hd = count == 1 && toInt(rolled.captured(2)) <= 4 && !fifthEdition ? half : Decimal::whole(count);
        result.plusPips = rolled.hasCaptured(3) && !fifthEdition;
    } else if (const auto match = number.match(plain); match.hasMatch()) {
        QString first = match.captured(1);
        const QString joint = match.captured(2);
        bool isSeveral = !joint.isEmpty() && joint != "+" && (joint != "-" || toInt(match.captured(3)) > toInt(first));
        if (first.contains('/') && !first.section('/', 0, 0).trimmed().endsWith('1') && first != "3/4") {
            first = first.section('/', 0, 0); // "2/3" is a choice of two, where "1/2" is a half
            isSeveral = true;
        }
        const auto figure = readNumber(first, first.contains(',') ? DecimalMark::Comma : DecimalMark::Point);
        if (!figure.value)
            return {{}, figure.doubt};
        result.hd = *figure.value;
        result.plusPips = joint == "+";
        result.several = isSeveral;
        if (isSeveral)
            doubt = Text::tr("gives several values; the first is taken");
    } else {
        return {{}, Text::tr("is not a number of hit dice")};
    }
    if (result.hd < Decimal::whole(1))
        result.hd = half;
    return {result, doubt};
}

std::optional<HitDice> diceOfHp(const QString& text, bool fifthEdition) {
    static const Pattern rolled(R"(\d+(?= HD\b)|\d+d\d.*)");
    const auto match = rolled.match(tidy(text));
    return match.hasMatch() ? readHitDice(match.captured(), fifthEdition).value : std::nullopt;
}

std::optional<HitDice> hitDiceFromHp(const QString& text, double each) {
    const auto hp = firstInteger(text);
    if (!hp || *hp <= 0 || isDate(text))
        return std::nullopt;
    const double dice = *hp / std::max(each, 1.0);
    return HitDice{*hp < 4 && dice < 0.8 ? half : Decimal::whole(std::max(std::lround(dice), 1L))};
}

std::optional<int> hitDieOfSize(const QString& size) {
    static const std::pair<int, QStringList> sizes[] = {{4, {"tiny", "t"}},          {6, {"small", "sm", "s"}},
                                                        {8, {"medium", "med", "m"}}, {10, {"large", "lg", "l"}},
                                                        {12, {"huge", "h"}},         {20, {"gargantuan", "grg", "g"}}};
    for (const auto& [sides, words] : sizes)
        if (words.contains(size.section(' ', 0, 0).remove(','), Qt::CaseInsensitive))
            return sides;
    return std::nullopt;
}

int attackFromHitDice(const HitDice& dice) {
    const qint64 whole = dice.hd.scaled() / Decimal::scale + (dice.plusPips ? 1 : 0);
    return static_cast<int>(std::clamp<qint64>(whole <= 7 ? whole - 1 : 3 + whole / 2, 0, 14));
}

std::optional<int> readAttackBonus(const QString& text, bool weakest) {
    static const Pattern bare(R"(^([+-]? ?\d+(?:\.0+|(?:\.\d+)?[eE]\+?\d+)?)(?:,0+)?$)");
    static const Pattern bracketed(R"(\[ ?([+-]?\d+) ?\])");
    static const Pattern listed(R"(\["[^"]{0,80}", ?(-?\d+))"); // [["bite", 4, 2, 6]]: name, bonus, damage
    static const Pattern damage(R"(\((?![+-]\d+\))[^()]*\)|\d*d\d+(?: ?[+-] ?\d+)?)");
    static const Pattern signedNumber(R"((?<![\w])([+-]\d+))");
    static const Pattern several(R"(^\d+(?: ?[/,] ?\d+)+$)");
    static const Pattern digits(R"((\d+))");
    const auto pick = weakest ? firstOf : highestOf;
    QString plain = tidy(text);
    if (plain.startsWith('='))
        return std::nullopt;
    for (const Pattern* pattern : {&bare, &bracketed, &listed})
        if (const auto found = pick(*pattern, plain))
            return found;
    if (const auto found = highestToHit(plain))
        return found;
    if (several.match(plain).hasMatch() && !isDate(plain))
        return pick(digits, plain);
    return pick(signedNumber, plain.replace(damage, " "));
}

std::optional<int> highestToHit(const QString& text) {
    static const Pattern pattern(R"(([+-] ?\d{1,9})\s{1,4}to\s{1,4}hit|Attack\s{1,4}Roll:\s{0,4}([+-] ?\d{1,9})|)"
                                 R"(\{@hit ([+-]?\d{1,9})|^[^|\n]{0,80}\|([+-]?\d{1,3})\|\d)",
                                 anyCase | Pattern::MultilineOption);
    static const Pattern markup(R"([*_`]|</?\w{1,10}>|(?<=\d)\)(?= to hit))");
    if (text.isEmpty())
        return std::nullopt;
    return highestOf(pattern, QString(text).remove(markup).replace(QChar(0x2212), '-').replace(QChar(0x2013), '-'));
}

std::optional<int> readThac0(const QString& text, int armourBase, bool weakest) {
    static const Pattern bracketed(R"(\[ ?([+-]?\d+) ?\])");
    static const Pattern aside(R"(\([^()]*\)|\d+(?:[+-]\d+)?\+? ?(?:HD|Hit Dice))");
    static const Pattern figure(R"((?:(?<![\w-])-)?\d+)");
    QString plain = tidy(text);
    if (plain.startsWith('='))
        return std::nullopt;
    if (const auto bonus = (weakest ? firstOf : highestOf)(bracketed, plain))
        return bonus;
    std::optional<int> best;
    for (const auto& match : figure.globalMatch(plain.replace(aside, " "))) {
        const int bonus = armourBase - toInt(match.captured());
        best = weakest ? best.value_or(bonus) : std::max(best.value_or(bonus), bonus);
    }
    return best;
}

std::optional<int> readMorale(const QString& text) {
    static const Pattern modifier(R"(^[^\d]*(?<!\w)[+-]\d)");
    return modifier.match(tidy(text)).hasMatch() || isDate(text) || text.startsWith('=') ? std::nullopt
                                                                                         : firstInteger(text);
}

bool isSecondEditionMorale(const QString& text) {
    static const std::tuple<QString, int, int> bands[] = {
        {"unreliable", 2, 4}, {"unsteady", 5, 7},   {"avera", 8, 10},    {"avg", 8, 10},      {"steady", 11, 12},
        {"elite", 13, 14},    {"champion", 15, 16}, {"fanatic", 17, 18}, {"fearless", 19, 20}};
    for (const auto& [word, least, most] : bands)
        if (text.contains(word, Qt::CaseInsensitive) && firstInteger(text) >= least && firstInteger(text) <= most)
            return true;
    return false;
}

std::optional<int> moraleFrom2d10(const QString& text) {
    static const Pattern range(R"(^\D*\d+ ?- ?(\d{1,2})\b)");
    const auto least = readMorale(text);
    if (!least)
        return std::nullopt;
    const int score = (*least + std::max(*least, firstOf(range, tidy(text)).value_or(0))) / 2;
    const auto chance = [](int most, int sides) {
        int ways = 0;
        for (int die = 1; die <= sides; ++die)
            ways += std::clamp(most - die, 0, sides);
        return static_cast<double>(ways) / (sides * sides);
    };
    int nearest = 2;
    for (int other = 3; other <= 12; ++other)
        if (std::abs(chance(other, 6) - chance(score, 10)) < std::abs(chance(nearest, 6) - chance(score, 10)))
            nearest = other;
    return nearest;
}

std::optional<UnitKind> readKind(const QString& text) {
    static const std::pair<UnitKind, Pattern> kinds[] = {
        {UnitKind::Flyer, Pattern(R"(\b(?:fl[yi]ers?|flying|aerial|air)\b)", anyCase)},
        {UnitKind::Siege, Pattern(R"(\b(?:siege|artillery|engines?)\b)", anyCase)},
        {UnitKind::Cavalry, Pattern(R"(\b(?:cavalry|cav|horse|mounted)\b)", anyCase)},
        {UnitKind::Archer, Pattern(R"(\b(?:archers?|missiles?|ranged|bows?)\b)", anyCase)},
        {UnitKind::Fast, Pattern(R"(\bfast\b)", anyCase)},
        {UnitKind::Big, Pattern(R"(\bbig\b)", anyCase)},
        {UnitKind::Foot, Pattern(R"(\b(?:foot|infantry|inf|melee)\b)", anyCase)}};
    for (const auto& [kind, pattern] : kinds)
        if (pattern.match(text).hasMatch())
            return kind;
    return std::nullopt;
}

std::optional<Ability> readAbility(const QString& text) {
    static const Pattern modifier(R"(^(?:\d+ ?[(\[]? ?)?([+-] ?\d+)(?:[.,]0+)?[)\]]?$|^\d+ ?[(\[](0)[)\]]$)");
    const QString plain = tidy(text);
    if (const auto figure = highestOf(modifier, plain))
        return Ability{*figure, true};
    if (const auto figure = parseReal(plain, DecimalMark::Unknown); figure && *figure == std::floor(*figure))
        return Ability{static_cast<int>(std::clamp(*figure, -1e8, 1e8)), *figure < 0};
    return std::nullopt;
}

int oldSchoolModifier(int score) {
    constexpr int steps[] = {4, 6, 9, 13, 16, 18};
    return static_cast<int>(std::ranges::count_if(steps, [&](int step) { return score >= step; })) - 3;
}

int fifthEditionModifier(int score) {
    return std::max(score, 0) / 2 - 5;
}

} // namespace warledger::values
