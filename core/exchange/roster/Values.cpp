#include "core/exchange/roster/Values.h"

#include "core/base/Limits.h"
#include "core/dice/DiceExpression.h"
#include "core/exchange/roster/Readers.h"

#include <cmath>

namespace warledger::values {
namespace {

constexpr Decimal half = Decimal::fromScaled(Decimal::scale / 2);
constexpr const char* diceSum = R"(\d*d\d+(?: ?(?:[+-]|plus|and) ?-?(?:\d*d)?\d+)*)";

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

/// Gives the tidied cell without its remarks and footnote marks, and without the dashes that draw "– 8 –" across a
/// book's columns.
QString withoutRemarks(const QString& text) {
    static const Pattern remark(
        R"((?<=.)(?:(\((?:[^()]++|(?1))*\))|\[\p{L}[^\d\[\]]*\]|[†‡]|(?:,| or)? see (?:below|text)\b|[,;] (?:touch \d|\d+ touch).*))",
        anyCase);
    static const Pattern drawn("^- (.+) -$");
    return text.isEmpty() ? text : tidy(text).replace(remark, " ").replace(drawn, "\\1").simplified();
}

/// Warns of a remark with a number in it, for a field whose value such a number may change.
QString remarkDoubt(const QString& text, qint64 value) {
    static const Pattern figureInRemark(R"([(\[].*\d)");
    return text.left(200).contains(figureInRemark) ? fill(Text::tr("is read as %1"), value) : QString();
}

/// Far past every limit, so that an absurd figure is refused as too large and never wraps round.
int toInt(const QString& digits) {
    return static_cast<int>(std::clamp(QString(digits).remove(' ').toDouble(), -1e8, 1e8));
}

std::optional<int> highestOf(const Pattern& pattern, const QString& text) {
    std::optional<int> highest;
    for (const auto& match : pattern.globalMatch(text)) {
        const int figure = toInt(match.captured(match.lastCapturedIndex()));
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

using Matches = QList<QRegularExpressionMatch>;

/// Gives each value of a cell such as "7 or 5" or "7 on sight, 12 when engaged". It gives none unless every value is
/// spelled as `one` and nothing is left over.
Matches valuesOf(const Pattern& one, const QString& text) {
    static const Pattern joint(R"(( (?:on|in|with|without|when|if|while|unless|after|as|for|against) [\p{L}' -]+?)?)"
                               R"((?:$|(?: ?(?:[,;] ?(?:or )?|[/-]|to|or|and) ?| )(?=[-+\[]?\d)))",
                               anyCase);
    static const Pattern stored(R"(^\+?\K-?\d+(?:[.,]0+|(?:[.,]\d+)?[eE][+-]?\d\d?)$)");
    static const Pattern unlikeStatistic(R"(\d{3}|\b0\d)");
    constexpr auto anchored = Pattern::AnchorAtOffsetMatchOption;
    QString plain = withoutRemarks(text);
    if (const auto real = plain.contains(stored) ? parseReal(plain, DecimalMark::Unknown) : std::nullopt)
        plain.replace(stored, QString::number(*real, 'g', 12));
    Matches found;
    for (qsizetype at = 0; at < plain.size();) {
        found.append(one.match(plain, at, Pattern::NormalMatch, anchored));
        const auto next = joint.match(plain, found.last().capturedEnd(), Pattern::NormalMatch, anchored);
        at = next.capturedEnd();
        if (!found.last().hasMatch() || !next.hasMatch() ||
            (found.size() == 1 && at == plain.size() && next.hasCaptured(1)))
            return {};
    }
    return found.size() > 1 && plain.contains(unlikeStatistic) ? Matches() : found;
}

QString severalDoubt(bool areSeveral) {
    return areSeveral ? Text::tr("gives several values; the first is taken") : QString();
}

/// Gives the score on 2d6 that holds most nearly as often as this one on 2d10.
int moraleFrom2d10(int score) {
    constexpr int from[] = {4, 6, 8, 9, 11, 13, 14, 16, 18, 19}; // the least that gives 3, 4, 5 and so on
    return 2 + static_cast<int>(std::ranges::count_if(from, [&](int least) { return score >= least; }));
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
    static const Pattern unit(R"(^[x×] ?(?=\d)|(?<=\d) ?(?:[x×]|each|ea\.?|apiece|pts?\.?|points?)$)", anyCase);
    const QString plain = withoutRemarks(text).remove(unit);
    if (mark == DecimalMark::Unknown && plain.contains(',') && isAmbiguous(plain))
        return {{},
                fill(Text::tr("could be %1 or %2. Write one of those"), QString(plain).replace(',', '.'),
                     QString(plain).remove(','))};
    const auto value = parseReal(plain, mark);
    if (!value)
        return {};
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
    QString plain = withoutRemarks(text).remove(unit);
    bool isGuess = plain.contains(roughly);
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
        return {count, isGuess ? fill(Text::tr("is read as %1"), count) : remarkDoubt(text, count)};
    }
    if (const auto count = countInWords(plain))
        return {count, fill(Text::tr("is read as %1"), *count)};
    static const Pattern rolled(R"(d[\d%]|^\(?[1-9]\d* ?- ?[1-9]\d*\)?(?: ?[x×*] ?\d+)?$|^[\d +x×*]+$)", anyCase);
    for (const QString& sum : {tidy(text), plain})
        if (const auto dice = sum.contains(rolled) ? DiceExpression::parse(sum) : std::nullopt)
            return {dice->highest, fill(Text::tr("is read as the most that it can give, %1"), dice->highest)};
    return {};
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
    static const Pattern one(R"((?:AC:? ?|overall )?(?:(?:[+-]?\d+\** ?)?\[ ?(-?\d+) ?\]|([+-]?\d+))\**)"
                             R"((?: [\p{L} ,+]{0,30}(?:armou?r(?:ed)?|mail|shield|plate|leather|hide|natural|form))?)",
                             anyCase);
    const Matches found = valuesOf(one, text);
    if (found.isEmpty())
        return {};
    const Armour armour{toInt(found[0].captured(found[0].lastCapturedIndex())), found[0].hasCaptured(1)};
    // The square brackets should hold the ascending AC, but may hold a footnote's number or a remark.
    const bool isOdd = armour.bracketed ? armour.ac < 5 : text.contains('[');
    return {armour,
            isOdd ? Text::tr("has no likely ascending AC in its square brackets") : severalDoubt(found.size() > 1)};
}

Reading<HitDice> readHitDice(const QString& text, bool fifthEdition) {
    static const Pattern one(
        R"((?:HD:? ?)?(?:(?<hp>\d+)(?:[d-]\d+)?\** ?(?:hp|hit ?points?)|< ?1|(?<dice>)" + QString(diceSum) +
            R"()|(?<number>(?:\d+ )?(?:1 ?/ ?[1-9]\d?|3/4)(?! ?/|\d)|(?:0|[1-9]\d*)?[.,]\d+|\d+)\**)"
            R"((?: ?\+(?: ?\d+(?:[d-]\d+)?(?: hp| hit points?)?)?|(?<=/\d) ?d\d+(?:[+-]\d)?| ?- ?(?<less>\d)(?![\d/]))?)(?: ?\*+)?(?: ?HD)?)",
        anyCase);
    static const Pattern die(R"((\d*)d(\d+))", anyCase);
    static const Pattern bonus(R"(\((?: ?\+ ?(\d+) ?\)|(?![^()]*(?:d\d|hp\b))[^()]*\+))", anyCase);
    static const Pattern bracketed(R"(^\(([^()]*\dd\d[^()]*)\)$)");
    const Matches found = valuesOf(one, tidy(text).replace(bracketed, "\\1"));
    if (found.isEmpty())
        return {};
    const QString number = found[0].captured("number");
    HitDice result{
        readNumber(number, number.contains(',') ? DecimalMark::Comma : DecimalMark::Point).value.value_or(Decimal()),
        found[0].captured().contains('+') && !fifthEdition};
    // "3-1" is three dice less a point, and "3-5" is a range.
    result.several =
        found.size() > 1 || (found[0].hasCaptured("less") && toInt(found[0].captured("less")) > toInt(number));
    QString doubt = severalDoubt(result.several);
    for (const auto& term : die.globalMatch(found[0].captured("dice"))) {
        const int count = term.capturedLength(1) > 0 ? toInt(term.captured(1)) : 1;
        result.hd += count == 1 && toInt(term.captured(2)) <= 4 && !fifthEdition ? half : Decimal::whole(count);
    }
    if (const int hp = toInt(found[0].captured("hp")); hp > 6) {
        result.hd = Decimal::whole(std::lround(hp / 4.5));
        doubt = fill(Text::tr("gives hp, and is read as %1 HD"), result.hd);
    }
    if (const auto stated = bonus.match(tidy(text)); stated.hasCaptured(1))
        result.attack = toInt(stated.captured(1));
    else if (stated.hasMatch())
        doubt = Text::tr("has an attack bonus that cannot be read");
    result.hd = result.hd < Decimal::whole(1) ? half : result.hd;
    return {result, doubt};
}

QString diceIn(const QString& text) {
    static const QString dice = R"((\d+(?= HD\b)|)" + QString(diceSum) + ')';
    static const Pattern rolled("^(?|" + dice + R"((?: HD| ?hp)?(?: ?\([^()]*\))?$|[^()]*\( ?)" + dice +
                                R"((?:[;, ][^()]*)?\)))");
    return rolled.match(tidy(text)).captured(1);
}

Reading<int> readLevel(const QString& text) {
    static const Pattern one(
        R"((?:(?:creature|level|lvl?|fighter|cleric|thief|magic-user|wizard|dwarf|elf|halfling|MU|)"
        R"([LFCTMDEH])[.:]? ?)?(-?\d+)(?:(?:st|nd|rd|th)(?:[ -]level)?)?)",
        anyCase);
    const Matches found = valuesOf(one, text);
    return found.isEmpty() ? Reading<int>() : Reading<int>{toInt(found[0].captured(1)), severalDoubt(found.size() > 1)};
}

Reading<HitPoints> readHp(const QString& text) {
    if (const auto [count, doubt] = readCount(text); count && !text.contains('/'))
        return {HitPoints{toInt(toText(*count))}, text.contains('(') && !diceIn(text).isEmpty() ? QString() : doubt};
    static const Pattern one(R"((?:hp:? ?)?(\d+)(?: ?(?:/|of) ?(\d+))?(?: ?(?:hp|hit points?))?(?: each| ea\b\.?)?)",
                             anyCase);
    const Matches found = valuesOf(one, text);
    if (found.isEmpty())
        return {};
    const auto full = found[0].hasCaptured(2) ? std::optional(toInt(found[0].captured(2))) : std::nullopt;
    const int now = toInt(found[0].captured(1));
    return {HitPoints{now, full}, found.size() > 1 ? severalDoubt(true) : remarkDoubt(text, now)};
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

Reading<int> readAttackBonus(const QString& text, bool weakest) {
    static const Pattern listed(R"(\["[^"]{0,80}", ?(-?\d+))"); // [["bite", 4, 2, 6]]: name, bonus, damage
    static const Pattern joint(" ?[,;/] ?(?:or |and )?| (?:or|and|to(?! hit)) ", anyCase);
    static const Pattern attack(R"(^(?:(?:\d+ ?[x×]? )?\p{L}[\p{L}'’ -]*:?(?: |$))?(?:([+-] ?\d+))"
                                R"((?: (?:melee|ranged|missile|touch|fire|to hit))*(?: \d*d\d+(?:[+-]\d+)?)?)?$)",
                                anyCase);
    // A cell with a THAC0 before its bonus, or with numbers alone, is spelled as a THAC0 is.
    static const Pattern figure(R"((?:-?\d+ ?\[ ?([+-]?\d+) ?\]|(?:1?d20 ?(?=[+-]))?([+-]? ?\d+)(?: ?[x×] ?\d)?))");
    const Matches figures = valuesOf(figure, text);
    std::vector<int> bonuses;
    bool isSure = true;
    for (const auto& each : figures) {
        bonuses.push_back(toInt(each.captured(each.lastCapturedIndex())));
        isSure = isSure && (each.hasCaptured(1) || !each.captured().front().isDigit() ||
                            (figures.size() == 1 && !text.contains('[')));
    }
    for (const QString& part : figures.isEmpty() ? withoutRemarks(text).split(joint) : QStringList()) {
        const auto match = attack.match(part);
        if (!match.hasMatch())
            return {text.startsWith("[[") ? highestOf(listed, text) : highestToHit(text)};
        if (match.hasCaptured(1))
            bonuses.push_back(toInt(match.captured(1)));
    }
    if (bonuses.empty())
        return {};
    const int bonus = weakest ? bonuses.front() : std::ranges::max(bonuses);
    return {bonus, isSure ? QString() : fill(Text::tr("is read as %1"), signedText(bonus))};
}

Reading<int> readThac0(const QString& text, int armourBase, bool weakest) {
    static const Pattern bySize(R"(^(?:by HD|varies) \((.*)\)$)", anyCase);
    static const Pattern one(R"((?:THAC[0O]:? ?|\d+(?:[+-]\d+)?\+? ?(?:HD|Hit Dice):? )?)"
                             R"((?:(?:-?\d+ ?)?\[ ?([+-]?\d+) ?\]|(-?\d+))\**)",
                             anyCase);
    const Matches found = valuesOf(one, tidy(text).replace(bySize, "\\1"));
    Reading<int> best;
    for (const auto& each : found) {
        const int bonus = each.hasCaptured(1) ? toInt(each.captured(1)) : armourBase - toInt(each.captured(2));
        best.value = weakest ? best.value.value_or(bonus) : std::max(best.value.value_or(bonus), bonus);
        if (!each.hasCaptured(1) && ((found.size() > 1 && !weakest) || text.contains('[')))
            best.doubt = fill(Text::tr("is read as an attack bonus of %1"), signedText(*best.value));
    }
    return best;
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

std::optional<int> highestBonus(const QString& text) {
    static const Pattern damage(R"(\((?![+-]\d+\))[^()]*\)|\d*d\d+(?: ?[+-] ?\d+)?)");
    static const Pattern signedNumber(R"((?<!\w)([+-]\d+))");
    const auto toHit = highestToHit(text);
    return toHit ? toHit : highestOf(signedNumber, tidy(text).replace(damage, " "));
}

Reading<Morale> readMorale(const QString& text) {
    static const std::tuple<QString, int, int> bands[] = {
        {"unreliable", 2, 4}, {"unsteady", 5, 7},   {"avera", 8, 10},    {"avg", 8, 10},      {"steady", 11, 12},
        {"elite", 13, 14},    {"champion", 15, 16}, {"fanatic", 17, 18}, {"fearless", 19, 20}};
    static const Pattern worded(
        R"(\b(?:very )?(?:unreliable|(?:un)?steady|average|avg|elite|champion|fanatic|fearless))"
        R"((?:al|\.)? ?(?|\(([\d -]+)\)|(?=\d)()))",
        anyCase);
    static const Pattern one(R"((?:(?:ML|morale):? ?)?([+-]?)(\d+)(?: ?- ?([1-9]\d?)\b(?![-/.]))?\**)", anyCase);
    static const Pattern condition(R"(\p{L}{3})");
    const QString plain = tidy(text).replace(worded, "\\1");
    const Matches found = valuesOf(one, plain);
    if (found.isEmpty())
        return {};
    const int score = toInt(found[0].captured(1) + found[0].captured(2));
    const bool isWorded = std::ranges::any_of(bands, [&](const auto& band) {
        return text.contains(get<0>(band), Qt::CaseInsensitive) && score >= get<1>(band) && score <= get<2>(band);
    });
    const int middle = (score + std::max(score, toInt(found[0].captured(3)))) / 2;
    return {Morale{score, moraleFrom2d10(middle), found[0].capturedLength(1) > 0 || score < 2, isWorded},
            severalDoubt((found.size() > 1 || found[0].hasCaptured(3)) && !text.contains(condition))};
}

Reading<int> readAppearing(const QString& text) {
    static const Pattern remark(R"((?<=.)\((?![^()]*\d[d-]\d)[^()]*\p{L}{2}[^()]*\)|\bsee (?:below|text)\b)", anyCase);
    static const Pattern word(R"(\b(?:wild(?:erness)?|lair|dungeon|wandering|in|or(?: more)?|to|swarms?)\b:?|\.0+$)",
                              anyCase);
    static const Pattern joint(R"(\G ?(?:[,;()\[\]] ?|/ ?(?!\d+(?:$|/)))*)");
    static const Pattern unlikeRoll(R"(\d-\d+-\d|\d \d|^0\d|%\d)");
    const QString plain = tidy(text).remove(remark).replace(word, ",").simplified();
    qint64 most = 0;
    for (qsizetype at = joint.match(plain).capturedEnd(); at < plain.size();) {
        const auto dice = DiceExpression::parseStart(QStringView(plain).sliced(at));
        if (!dice)
            return {};
        most = std::max(most, dice->highest);
        at = joint.match(plain, at + dice->length).capturedEnd();
    }
    if (most <= 0 || most > limits::unitSize || plain.contains(unlikeRoll) || plain.count('(') != plain.count(')') ||
        plain.count('[') != plain.count(']'))
        return {};
    return {static_cast<int>(most), remarkDoubt(remark.match(tidy(text)).captured(), most)};
}

Reading<SpellSlots> readSlots(const QString& text) {
    static const Pattern separator("[ ,;/]+");
    const QStringList figures = withoutRemarks(text).split(separator, Qt::SkipEmptyParts);
    SpellSlots spellSlots{};
    bool isRead = !figures.isEmpty() && figures.size() <= std::ssize(spellSlots);
    for (qsizetype level = 0; isRead && level < figures.size(); ++level) {
        spellSlots[level] = figures[level].toInt(&isRead);
        isRead = isRead && spellSlots[level] >= 0 && spellSlots[level] <= limits::supplies;
    }
    return {isRead ? std::optional(spellSlots) : std::nullopt};
}

QString slotsText(const SpellSlots& spellSlots, QChar separator) {
    QStringList figures;
    for (const int count : spellSlots)
        figures.append(toText(count));
    while (figures.size() > 1 && figures.last() == "0")
        figures.removeLast();
    return figures.join(separator);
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
        if (text.contains(pattern))
            return kind;
    return std::nullopt;
}

Reading<Ability> readAbility(const QString& text) {
    static const Pattern modifier(R"(^(?:\d+ ?[(\[] ?|\d+ )?([+-] ?\d+)(?:[.,]0+)?[)\]]?$|^\d+ ?[(\[](0)[)\]]$)");
    if (const auto figure = highestOf(modifier, tidy(text)))
        return {Ability{*figure, true}};
    const QString plain = withoutRemarks(text);
    const auto real = parseReal(plain, DecimalMark::Unknown);
    if (!real || *real != std::floor(*real))
        return {};
    const int figure = static_cast<int>(std::clamp(*real, -1e8, 1e8));
    return {Ability{figure, !plain.front().isDigit()}, remarkDoubt(text, figure)};
}

int oldSchoolModifier(int score) {
    constexpr int steps[] = {4, 6, 9, 13, 16, 18};
    return static_cast<int>(std::ranges::count_if(steps, [&](int step) { return score >= step; })) - 3;
}

int fifthEditionModifier(int score) {
    return std::max(score, 0) / 2 - 5;
}

} // namespace warledger::values
