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
        return {{}, isDate(plain) ? dateDoubt() : Text::tr("is not a number")};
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

Reading<Count> readCount(const QString& text, DecimalMark mark) {
    static const Pattern unit(R"(^[x×] ?(?=\d)|(?<=\d) ?(?:[x×]|men|troops|soldiers|strong|figures|models)$)", anyCase);
    static const Pattern roughly(R"(^(?:~|≈|c\.|ca\.|approx\.?|about|around) ?(?=\d)|(?<=\d)[+?]$)", anyCase);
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
    return {{}, Text::tr("is not a number")};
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

Reading<Armour> readArmour(const QString& text) {
    static const Pattern bracket(R"(^[^(]*?\[ ?(-?\d+) ?\])");
    static const Pattern several(R"(^-?\d+(?: ?\[[^\]]*\])?(?: ?(?:to|or|/|-|,) ?| )-?\d)", anyCase);
    const QString plain = tidy(text);
    const auto match = bracket.match(plain);
    const auto ac = match.hasMatch() ? toInt(match.captured(1)) : firstInteger(plain);
    if (isDate(plain))
        return {{}, dateDoubt()};
    if (!ac)
        return {{}, Text::tr("holds no number")};
    return {Armour{*ac, match.hasMatch()},
            several.match(plain).hasMatch() ? Text::tr("gives several values; the first is taken") : QString()};
}

Reading<HitDice> readHitDice(const QString& text, bool fifthEdition) {
    static const Pattern bonus(R"(\( ?\+(\d+) ?\))");
    static const Pattern points(R"(^\d+(?:[d-]\d+)?\** ?(?:hp|hit ?points?)\b)", anyCase);
    static const Pattern dice(R"(^(\d*)d(\d+)(?: ?(\+) ?\d)?)", anyCase);
    static const Pattern number(R"(^((?:\d+ )?\d+ ?/ ?[2348](?!\d)|\d*[.,]?\d+)\**(?: ?([+-]|to|or|/|,| ) ?(\d+))?)",
                                anyCase);
    const QString plain = tidy(text);
    if (isDate(plain))
        return {{}, dateDoubt()};
    HitDice result;
    QString doubt;
    if (const auto match = bonus.match(plain); match.hasMatch())
        result.attack = toInt(match.captured(1));

    if (points.match(plain).hasMatch() || plain.startsWith("<1") || plain.startsWith("< 1")) {
        result.hd = half;
    } else if (const auto rolled = dice.match(plain); rolled.hasMatch()) {
        const int count = rolled.capturedLength(1) > 0 ? toInt(rolled.captured(1)) : 1;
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
        if (isSeveral)
            doubt = Text::tr("gives several values; the first is taken");
    } else {
        return {{}, Text::tr("is not a number of hit dice")};
    }
    if (result.hd < Decimal::whole(1))
        result.hd = half;
    return {result, doubt};
}

std::optional<HitDice> hitDiceFromHp(const QString& text, bool fifthEdition) {
    static const Pattern rolled(R"(\d+d\d.*)");
    if (const auto match = rolled.match(tidy(text)); match.hasMatch())
        return readHitDice(match.captured(), fifthEdition).value;
    const auto hp = firstInteger(text);
    if (!hp || *hp <= 0 || isDate(text))
        return std::nullopt;
    return HitDice{*hp < 4 ? half : Decimal::whole(std::lround(*hp / 4.5))};
}

int attackFromHitDice(const HitDice& dice) {
    const qint64 whole = dice.hd.scaled() / Decimal::scale + (dice.plusPips ? 1 : 0);
    return static_cast<int>(std::clamp<qint64>(whole <= 7 ? whole - 1 : 3 + whole / 2, 0, 14));
}

std::optional<int> readAttackBonus(const QString& text) {
    static const Pattern bare(R"(^([+-]? ?\d+(?:\.0+|(?:\.\d+)?[eE]\+?\d+)?)(?:,0+)?$)");
    static const Pattern bracketed(R"(\[ ?([+-]?\d+) ?\])");
    static const Pattern listed(R"(\["[^"]{0,80}", ?(-?\d+))"); // [["bite", 4, 2, 6]]: name, bonus, damage
    static const Pattern damage(R"(\((?![+-]\d+\))[^()]*\)|\d*d\d+(?: ?[+-] ?\d+)?)");
    static const Pattern signedNumber(R"((?<![\w])([+-]\d+))");
    static const Pattern several(R"(^\d+(?: ?[/,] ?\d+)+$)");
    static const Pattern digits(R"((\d+))");
    QString plain = tidy(text);
    for (const Pattern* pattern : {&bare, &bracketed, &listed})
        if (const auto found = highestOf(*pattern, plain))
            return found;
    if (const auto found = highestToHit(plain))
        return found;
    if (several.match(plain).hasMatch() && !isDate(plain))
        return highestOf(digits, plain);
    return highestOf(signedNumber, plain.replace(damage, " "));
}

std::optional<int> highestToHit(const QString& text) {
    static const Pattern pattern(R"(([+-] ?\d{1,9})\s{1,4}to\s{1,4}hit|Attack\s{1,4}Roll:\s{0,4}([+-] ?\d{1,9})|)"
                                 R"(\{@hit ([+-]?\d{1,9}))",
                                 anyCase);
    return highestOf(pattern, QString(text).replace(QChar(0x2212), '-').replace(QChar(0x2013), '-'));
}

std::optional<int> readThac0(const QString& text, int armourBase) {
    static const Pattern bracketed(R"(\[ ?([+-]?\d+) ?\])");
    static const Pattern aside(R"(\([^()]*\)|\d+(?:[+-]\d+)? ?HD)");
    static const Pattern figure(R"((?:(?<![\w-])-)?\d+)");
    QString plain = tidy(text);
    if (const auto bonus = highestOf(bracketed, plain))
        return bonus;
    std::optional<int> best;
    for (const auto& match : figure.globalMatch(plain.replace(aside, " "))) {
        const int bonus = armourBase - toInt(match.captured());
        best = std::max(best.value_or(bonus), bonus);
    }
    return best;
}

std::optional<int> readMorale(const QString& text) {
    static const Pattern modifier(R"(^[^\d]*(?<!\w)[+-]\d)");
    return modifier.match(tidy(text)).hasMatch() || isDate(text) ? std::nullopt : firstInteger(text);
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
