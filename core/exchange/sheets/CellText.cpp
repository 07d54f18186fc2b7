#include "core/exchange/sheets/CellText.h"

#include "core/base/Cut.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/war/Entries.h"
#include "core/exchange/roster/Sheet.h"

#include <QRegularExpression>

namespace warledger::cells {

bool isUnit(const QString& word, const QString& unit) {
    const QString key = headingKey(word);
    return word.compare(unit, Qt::CaseInsensitive) == 0 || (key.size() > 1 && headingKey(unit).startsWith(key));
}

Result<std::optional<Decimal>> readFigure(const QString& text, const QString& unit, values::DecimalMark mark) {
    static const QRegularExpression figureAndWords(R"(^([^\p{L}(]*(?:(?<=\d)[eE][-+]?\d+)?)(.*)$)",
                                                   QRegularExpression::UseUnicodePropertiesOption);
    if (values::isBlank(text.trimmed()))
        return std::nullopt;
    const QRegularExpressionMatch parts = figureAndWords.match(text.simplified());
    const values::Reading<Decimal> number = values::readNumber(parts.captured(1).trimmed(), mark);
    if (!number.value)
        return fail(
            fill("“%1” %2.", cutTo(text, 40), number.doubt.isEmpty() ? Text::tr("is not a number") : number.doubt));
    // A heading's unit is put after each of its cells, which may name it too.
    for (const QString& word : parts.captured(2).replace('(', ' ').replace(')', ' ').split(' ', Qt::SkipEmptyParts)) {
        if (std::ranges::none_of(unit.split(' '), [&](const QString& own) { return isUnit(word, own); }))
            return fail(fill(Text::tr("“%1” is not understood: this is counted in %2."), cutTo(text, 40), unit));
    }
    return number.value;
}

std::optional<int> takePeriod(QString& text) {
    static const QRegularExpression period(
        R"((?:\b(?:a|per|each|every)\s+(\d{1,4})?\s*|/\s*(\d{1,4})?\s*|\b)(tenday|da(?:y|ily)|week|month)(?:s|ly)?\b)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch found = period.match(text);
    if (!found.hasMatch())
        return std::nullopt;
    const QString number = found.captured(1) + found.captured(2);
    const QChar unit = found.captured(3).front().toLower();
    text = text.remove(found.capturedStart(), found.capturedLength()).simplified();
    return (number.isEmpty() ? 1 : number.toInt()) * (unit == 'd' ? 1 : unit == 'w' ? 7 : unit == 't' ? 10 : 30);
}

Result<bool> readTick(const QString& text) {
    if (values::isBlank(text) || isSameName(text, "none"))
        return false;
    if (const std::optional<bool> flag = isSameName(text, Text::tr("yes")) ? true : values::readFlag(text))
        return *flag;
    return fail(fill(Text::tr("“%1” is neither yes nor no."), cutTo(text, 40)));
}

SheetRules::Value tickValue(bool ticked) {
    return {ticked ? Text::tr("yes") : QString(), ticked ? 1.0 : 0.0};
}

QString figureText(Decimal figure) {
    // "1.125" may mean 1125.
    const QString text = figure.toString();
    return text.contains('.') && text.section('.', 1).size() == 3 ? text + '0' : text;
}

SheetRules::Value rateValue(const Campaign& campaign, const Rate& like) {
    const Rate* rate = rateOn(campaign, like);
    const Rate& shown = rate ? *rate : like;
    if (shown.amount == Decimal() && like.amount == Decimal())
        return {};
    return {figureText(shown.amount) + ' ' + (shown.period == 30 ? Text::tr("a month") : periodText(shown.period)),
            shown.amount.toDouble() / shown.period, !rate};
}

Status setRateFrom(SheetEdit& edit, Rate like, const QString& text, const QString& unit) {
    QString rest = text;
    const std::optional<int> period = takePeriod(rest);
    // The cell's own period comes before its heading's.
    takePeriod(rest);
    if (period && std::ranges::find(ratePeriods, *period) == ratePeriods.end())
        return fail(Text::tr("A rate is for a day, a week, every 10 days or a month of 30."));
    const auto amount = readFigure(rest, unit, edit.mark);
    WL_TRY(amount);
    const Rate* old = rateOn(edit.campaign, like);
    if (*amount) {
        like.period = period.value_or(old ? old->period : like.period);
        like.amount = **amount;
    }
    return setRate(edit.campaign, like);
}

QStringList partsOf(const QString& line) {
    static const QRegularExpression separator(R"(\s*(?:;|(?<!\d),|,(?!\d))\s*)");
    return line.simplified().split(separator, Qt::SkipEmptyParts);
}

std::optional<int> columnHeaded(const std::vector<SheetRules::Column>& columns, const QString& heading) {
    const QString key = headingKey(heading);
    const auto found = std::ranges::find_if(columns, [&](const SheetRules::Column& column) {
        return headingKey(column.title) == key || column.headings.contains(key);
    });
    return found == columns.end() ? std::nullopt : std::optional(static_cast<int>(found - columns.begin()));
}

std::optional<std::pair<int, QString>> headedPart(const std::vector<SheetRules::Column>& columns, const QString& part) {
    for (const int words : {2, 1}) {
        const std::optional<int> column = columnHeaded(columns, part.section(' ', 0, words - 1));
        if (!column || columns[static_cast<std::size_t>(*column)].isKey)
            continue;
        const QString rest = part.section(' ', words);
        if (columns[static_cast<std::size_t>(*column)].content == SheetRules::Content::Tick)
            return std::pair(*column, rest.isEmpty() ? Text::tr("yes") : rest);
        if (!rest.isEmpty())
            return std::pair(*column, rest);
    }
    return std::nullopt;
}

} // namespace warledger::cells
