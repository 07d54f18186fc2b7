#include "core/exchange/roster/sources/StatText.h"

namespace warledger::stats {
namespace {

struct LabelWords {
    Field field;
    const char* pattern;
    bool beforeFigure;       ///< else it must have a capital or a colon, as its value may be any words
    bool needsColon = false; ///< an everyday word
};

constexpr LabelWords labelWords[] = {
    // These come first, as they hold other labels' words.
    {Field::Ignored,
     "XP Value|Level/X\\.?P\\.? Value|Damage/Attack|Special (?:Attacks?|Defen[cs]es?|Qualities|Abilities)|"
     "Base At(?:k|tack)(?:/Grapple)?|Caster Level|Challenge Rating",
     false},
    {Field::Ignored,
     "Climate/Terrain|Frequency|Organi[sz]ation|Activ(?:ity Cycle|e Time)|Diet|Intelligence|Magic Resistance|% in Lair|"
     "Psionic Ability|Space/Reach|Environment|Advancement|Level Adjustment",
     false, true},
    {Field::AscendingAc, "AAC|Ascending AC", true},
    {Field::Ac, "Armou?r Class|AC", true},
    {Field::Hd, "Hit Dice|Hit Die|HD", true},
    {Field::Hp, "Hit Points|hp", true},
    {Field::Thac0, "THAC[0O]", true},
    {Field::Attack, "Attack Bonus|To[- ]Hit|AB|BAB|BHB", true},
    {Field::Morale, "Morale|ML|Mor", true},
    {Field::Appearing, "(?:No\\.?|Number|#) ?(?:Appearing|Encountered|Enc\\.?|App\\.?)|NA|Enc", true},
    {Field::Worth, "Worth|Value", true},
    {Field::UnitSize, "Unit Size", true},
    {Field::Count, "Count|Qty", true},
    {Field::Level, "Level|LVL|LV", true},
    {Field::Weapons, "(?:No\\.?|Number) of Attacks|(?:Full )?Attacks?|#ATT?|Att|Atk", false},
    {Field::Movement, "Movement|Move|Speed|MV", false},
    {Field::Size, "Size(?:/Type)?|SZ", false},
    {Field::Ignored, "Damage|Dam|Dmg|Saving Throws?|Save As|Saves?|SV|Alignment|AL|Treasure(?: Type)?|TT|Special",
     false},
    {Field::Ignored, "XP|CL/XP|Initiative|Init|Challenge|CR", true},
};

const Pattern& labelPattern() {
    static const Pattern pattern = [] {
        QStringList choices;
        for (const LabelWords& words : labelWords)
            choices.append('(' + QString(words.pattern) + ')');
        return Pattern(R"((?<![\p{L}\p{N}#])(?:)" + choices.join('|') + R"()(?!\p{L})\.?[ \t]?[:=]?[ \t]?)", anyCase);
    }();
    return pattern;
}

/// "THAC0: 5-6 HD: 15, 7 HD: 13" and "XP Value: 5 HD: 420" go through a creature's sizes.
bool namesOneSize(const QString& text, qsizetype start, const std::vector<Label>& labels) {
    static const Pattern size(R"(^(?:.*(?<more>,) )?\d+(?<range>[-–]\d+)?(?:\+\d*)? $)");
    const qsizetype from = labels.empty() ? 0 : labels.back().end;
    const auto match = size.match(start - from < 200 ? text.sliced(from, start - from) : QString());
    if (!match.hasMatch() || labels.empty())
        return match.hasMatch() && !match.hasCaptured("more");
    return QStringView(text).sliced(labels.back().start).startsWith(u"XP") ||
           (labels.back().field == Field::Thac0 && (match.hasCaptured("range") || match.hasCaptured("more")));
}

/// Up to the bracket that closes the whole block, if there is one.
QString valueAfter(const QString& text, const std::vector<Label>& labels, std::size_t nth) {
    const qsizetype start = labels[nth].end;
    qsizetype end = nth + 1 < labels.size() ? labels[nth + 1].start : text.size();
    int depth = 0;
    for (qsizetype at = start; at < end; ++at) {
        depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
        if (depth < 0)
            end = at;
    }
    return trimEnd(text.mid(start, end - start).simplified(), u",;.(");
}

/// Ends a figure where words follow it, as in "ML 8 unless hungry". They are reported, unless they are the next
/// sentence or a statistic with a label that is not known here, as in "AC 14; Act 1d20".
void trimFigure(SourceRow& row, QString& value) {
    static const Pattern words(
        R"((?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])(*SKIP)(*F)|(?<=[\d½¼*)\]]),?([,;.|]| \|)? )"
        R"((?!(?i:to|or|and|plus|hp|hit|each|ea|apiece|HD|see|wild|lair|in lair|swarms?|men|melee|ranged)\b)(?=(\p{L}.*)))");
    static const Pattern digit(R"(\d)");
    const auto match = words.match(value.left(longestRun));
    const bool hasFigure = match.captured(2).contains(digit);
    const bool isApart = match.capturedLength() > 1;
    if (!match.hasMatch() || (!isApart && hasFigure && match.captured(2).front().isLower()))
        return;
    if (!isApart || (!hasFigure && !match.hasCaptured(1)))
        row.leaveOver(match.captured(2));
    value.truncate(match.capturedStart());
}

} // namespace

bool beginsFigure(QStringView text) {
    const qsizetype first = !text.isEmpty() && QStringView(u"+-−–[<d").contains(text.front()) ? 1 : 0;
    return text.size() > first && text[first].isNumber();
}

std::vector<Label> findLabels(const QString& text) {
    static const Pattern nextFigure(R"([,;] (?:HD|HP|hp) \d)");
    std::vector<Label> labels;
    int depth = 0;
    qsizetype scanned = 0;
    for (const auto& match : labelPattern().globalMatch(text)) {
        const qsizetype start = match.capturedStart();
        const bool opensLine = start == 0 || text[start - 1] == '\n';
        for (; scanned < start; ++scanned)
            if (!labels.empty())
                depth = text[scanned] == '(' ? depth + 1 : std::max(0, depth - (text[scanned] == ')' ? 1 : 0));
        const LabelWords& words = labelWords[match.lastCapturedIndex() - 1];
        const QStringView rest = QStringView(text).sliced(match.capturedEnd()).left(4).trimmed();
        const bool hasColon = match.capturedView().contains(':');
        const bool capital = !text[start].isLower();
        const QStringView before = QStringView(text).first(start).right(2).trimmed();
        const bool afterComma = before.endsWith(',') || before.endsWith(';');
        const bool opensList = start == 0 && !rest.startsWith(',') && text.contains(nextFigure);
        const bool isShort = match.capturedView(match.lastCapturedIndex()).size() <= 4;
        const bool beforeValue =
            words.beforeFigure
                ? beginsFigure(rest) || (capital && (rest.isEmpty() || ((afterComma || opensList) && isShort)))
                : capital && (beginsFigure(rest) || !labels.empty());
        // "1d4 HP" and "4 HD" give the figure first, and belong to the value before them.
        const bool afterFigure = !opensLine && !hasColon && !beginsFigure(rest) && words.beforeFigure && start > 1 &&
                                 text[start - 2].isDigit() && words.field == Field::Hp;
        // "By HD" and "8 per HD" are values.
        const QStringView lead = QStringView(text).first(start);
        const bool isValue = !hasColon && (lead.endsWith(u"by ", Qt::CaseInsensitive) ||
                                           lead.endsWith(u"per ", Qt::CaseInsensitive) || lead.endsWith(u" as "));
        if ((hasColon || (beforeValue && !words.needsColon)) && !afterFigure &&
            !(words.field == Field::Hd && namesOneSize(text, start, labels)) && !isValue &&
            (depth == 0 || (opensLine && hasColon))) {
            labels.push_back({words.field, start, match.capturedEnd()});
            depth = 0;
        }
    }
    return labels;
}

bool hasField(const std::vector<Label>& labels, Field field) {
    return std::ranges::find(labels, field, &Label::field) != labels.end();
}

bool statesArmourOrDice(const QString& text, const std::vector<Label>& labels) {
    return std::ranges::any_of(labels, [&](const Label& label) {
        const QString value = values::mendScan(text.mid(label.end, 12).trimmed());
        return (label.field == Field::Ac || label.field == Field::AscendingAc || label.field == Field::Hd) &&
               (value.isEmpty() || beginsFigure(value));
    });
}

bool isStatLine(const QString& text, const std::vector<Label>& labels) {
    if (labels.empty())
        return false;
    static const Pattern rolledHp(R"(^hp \d+(?: each)? \(\d)");
    const QString before = text.left(labels.front().start).trimmed();
    if (before.isEmpty())
        return !text.front().isLower() || text.contains(rolledHp) || labels.size() > 1 ||
               text.left(labels.front().end).contains(':');
    if (!statesArmourOrDice(text, labels))
        return false;
    const bool introduced = QStringView(u":(–—-").contains(before.back());
    if (before.count(' ') < 7 && !before.contains(". "))
        return introduced || labels.size() > 1 || before.endsWith(',');
    return introduced && (hasField(labels, Field::Hd) || before.endsWith(':'));
}

QString trimEnd(QString text, QStringView unwanted) {
    while (!text.isEmpty() && (text.back().isSpace() || unwanted.contains(text.back())))
        text.chop(1);
    return text;
}

void addValues(SourceRecord& record, const QString& text, const std::vector<Label>& labels) {
    for (std::size_t nth = 0; nth < labels.size(); ++nth) {
        QString value = valueAfter(text, labels, nth);
        const Field field = labels[nth].field;
        if (field == Field::Size && beginsFigure(value))
            continue; // a height
        // "Attack +3" and "ATK 1 spear +2" give a bonus; "#At 1 sword +1" names a magic weapon.
        const QStringView word = QStringView(text).sliced(labels[nth].start);
        const bool mayHaveBonus = field == Field::Weapons && !word.startsWith('#') &&
                                  !word.startsWith(u"No", Qt::CaseInsensitive) && value.contains('+');
        if (const auto bonus = mayHaveBonus ? values::highestBonus(value) : std::nullopt)
            record.cells.try_emplace(Field::Attack, signedText(*bonus));
        if ((isFigure(field) || field == Field::Level) && !record.cells.contains(field))
            trimFigure(record.row, value);
        record.cells.try_emplace(field, value);
    }
}

} // namespace warledger::stats
