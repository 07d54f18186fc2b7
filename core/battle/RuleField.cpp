#include "core/battle/RuleField.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace warledger {
namespace {

bool ordersRows(const RuleField& column) {
    return column.namesRow && column.type != RuleField::Type::Text;
}

QString rowName(const RuleField& table, std::size_t row, QString RuleField::* name) {
    if (table.rows.empty())
        return fill(Text::tr("row %1"), row + 1);
    return name == &RuleField::key ? table.rows[row].value.toString() : table.rows[row].text;
}

Status checkDice(const RuleField& field, const QString& text) {
    const Result<RuleDice> dice = RuleDice::fromText(text);
    WL_TRY(dice);
    if (field.most == 1 && dice->count > 1)
        return fail(Text::tr("This is one die, such as d8."));
    if (field.mostOutcomes > 0 && std::pow(dice->sides, dice->count) > field.mostOutcomes)
        return fail(fill(
            Text::tr(
                "The odds are counted exactly, so the dice can fall in at most %1 ways. d100, 2d20 and 4d6 will do."),
            field.mostOutcomes));
    return figureWithin(Text::tr("The number of dice"), dice->count, 1, field.most);
}

Status checkOrder(const RuleField& column, const RuleCells& cells, std::size_t row, std::size_t at) {
    const QJsonValue& value = cells[row][at];
    for (std::size_t earlier = 0; column.namesRow && earlier < row; ++earlier) {
        const QJsonValue& other = cells[earlier][at];
        if (ruleText(column, other).compare(ruleText(column, value), Qt::CaseInsensitive) == 0)
            return fail(fill(Text::tr("Two rows have “%1”."), ruleText(column, value)));
        if (ordersRows(column) && other.toDouble() > value.toDouble())
            return fail(fill(Text::tr("The rows must rise, and %1 comes after %2."), ruleText(column, value),
                             ruleText(column, other)));
    }
    return {};
}

Status checkTable(const RuleField& table, const QJsonValue& value, QString RuleField::* name) {
    if (const qsizetype rows = value.toArray().size(); table.rows.empty() && (rows < table.least || rows > table.most))
        return fail(
            fill(Text::tr("%1 must have from %2 to %3 rows, not %4."), table.*name, table.least, table.most, rows));
    const RuleCells cells = cellsOf(table, value);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        for (std::size_t at = 0; at < table.columns.size(); ++at) {
            const RuleField& column = table.columns[at];
            const Status good =
                checkRule(column, cells[row][at], column.key.isEmpty() ? &RuleField::title : name).and_then([&] {
                    return checkOrder(column, cells, row, at);
                });
            if (!good)
                return about(fill("%1, %2", table.*name, rowName(table, row, name)), good);
        }
    }
    return {};
}

/// The column that says which row of a list is meant: its first text, or else its first.
std::size_t leadingColumn(const RuleField& table) {
    const auto text = std::ranges::find(table.columns, RuleField::Type::Text, &RuleField::type);
    return text == table.columns.end() ? 0 : static_cast<std::size_t>(text - table.columns.begin());
}

/// "Vanguard", "from 26"
QString rowLead(const RuleField& table, const RuleCells& cells, std::size_t row) {
    if (!table.rows.empty())
        return table.rows[row].text;
    const RuleField& column = table.columns[leadingColumn(table)];
    const QJsonValue& value = cells[row][leadingColumn(table)];
    return value.isString() ? ruleText(column, value) : fill("%1 %2", column.title.toLower(), ruleText(column, value));
}

/// "Vanguard (attack +8, duel on 5)". Of a fixed row it has only the cells that differ from `before`.
QString rowText(const RuleField& table, const RuleCells& cells, std::size_t row, const RuleCells& before) {
    QStringList parts;
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
        const RuleField& column = table.columns[at];
        const QString text = ruleText(column, cells[row][at]);
        if (table.rows.empty() ? at != leadingColumn(table) && !text.isEmpty() && text != "–"
                               : cells[row][at] != before[row][at])
            parts << (column.key.isEmpty() ? text : fill("%1 %2", column.title.toLower(), text));
    }
    return fill("%1 (%2)", rowLead(table, cells, row), joinedInOrder(parts, ", "));
}

QString changedRowsText(const RuleField& table, const QJsonValue& value, const QJsonValue& usual) {
    const RuleCells now = cellsOf(table, value);
    const RuleCells before = cellsOf(table, usual);
    QStringList parts;
    QStringList kept;
    for (std::size_t row = 0; row < now.size(); ++row) {
        kept << rowLead(table, now, row);
        if (table.rows.empty() ? std::ranges::count(before, now[row]) == 0 : before[row] != now[row])
            parts << rowText(table, now, row, before);
    }
    QStringList gone;
    for (std::size_t row = 0; row < before.size(); ++row) {
        if (const QString lead = rowLead(table, before, row); !kept.removeOne(lead))
            gone << lead;
    }
    if (!gone.isEmpty())
        parts << (gone.size() > 3 ? fill(Text::tr("without %1 of the published rows"), gone.size())
                                  : fill(Text::tr("without %1"), gone.join(", ")));
    if (parts.isEmpty())
        return now == before ? Text::tr("as published") : Text::tr("the same rows in another order");
    return joinedInOrder(parts, "; ");
}

} // namespace

Result<RuleDice> RuleDice::fromText(const QString& text) {
    static const QRegularExpression pattern(R"(^\s*([0-9]{0,4})\s*[dD]\s*([0-9]{1,4}|%)\s*$)");
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch())
        return fail(fill(Text::tr("Dice are written like d12 or 2d6, and not “%1”."), text.left(40)));
    const RuleDice dice{{match.captured(1).isEmpty() ? 1 : match.captured(1).toInt(),
                         match.captured(2) == "%" ? d100.sides : match.captured(2).toInt()}};
    WL_TRY(figureWithin(Text::tr("The number of dice"), dice.count, 1, limits::diceInARoll));
    WL_TRY(figureWithin(Text::tr("A die's sides"), dice.sides, 2, limits::dieSides));
    return dice;
}

RuleField numberRule(const QString& key, const QString& title, int least, int most, const QString& explanation) {
    return {.key = key, .title = title, .explanation = explanation, .least = least, .most = most};
}

RuleField diceRule(const QString& key, const QString& title, const QString& explanation) {
    return {.key = key,
            .title = title,
            .explanation = explanation,
            .most = limits::diceInARoll,
            .type = RuleField::Type::Dice};
}

void addSection(std::vector<RuleField>& all, const QString& section, std::vector<RuleField> fields) {
    for (RuleField& field : fields)
        all.emplace_back(std::move(field)).section = section;
}

Status checkRule(const RuleField& field, const QJsonValue& value, QString RuleField::* name) {
    if (field.isTable())
        return checkTable(field, value, name);
    if (field.type == RuleField::Type::Text)
        return field.mayBeNone && value.toString().isEmpty() ? Status() : validateName(value.toString());
    if (field.type == RuleField::Type::Dice)
        return about(field.*name, checkDice(field, value.toString()));
    if (value.isString() && !field.options.empty() &&
        std::ranges::count(field.options, value, &RuleField::Option::value) == 0)
        return fail(fill(Text::tr("%1 cannot be \"%2\" here."), field.*name, value.toString()));
    if (value.isDouble() && (value.toDouble() < field.least || value.toDouble() > field.most))
        return fail(fill(Text::tr("%1 must be from %2 to %3, not %4."), field.*name, field.least, field.most,
                         QString::number(value.toDouble(), 'g', 15)));
    return {};
}

Result<QJsonValue> readRule(const RuleField& field, const QString& typed) {
    QString text = typed.trimmed();
    QJsonValue value = text;
    if (field.type == RuleField::Type::Dice) {
        const Result<RuleDice> dice = RuleDice::fromText(text);
        WL_TRY(dice);
        value = dice->toString();
    } else if (field.type != RuleField::Type::Text) {
        const bool isEmpty = text.isEmpty() || text.compare(field.emptyText, Qt::CaseInsensitive) == 0;
        const bool isWhole = field.type != RuleField::Type::Fraction;
        bool isNumber = false;
        text.replace(QChar(0x2212), '-').remove('%');
        const double number = isWhole ? text.toInt(&isNumber) : text.replace(',', '.').toDouble(&isNumber);
        if (!isEmpty && (!isNumber || !Decimal::fromDouble(number)))
            return fail(fill(isWhole ? Text::tr("%1: type a whole number, not “%2”.")
                                     : Text::tr("%1: type a number, not “%2”."),
                             field.title, typed.left(40)));
        value = isEmpty && field.mayBeNone ? QJsonValue() : QJsonValue(number);
    }
    WL_TRY(checkRule(field, value));
    return value;
}

QString ruleText(const RuleField& field, const QJsonValue& value, const QJsonValue& usual) {
    if (field.isTable())
        return changedRowsText(field, value, usual);
    if (const auto option = std::ranges::find(field.options, value, &RuleField::Option::value);
        option != field.options.end())
        return option->text;
    if (value.isString())
        return value.toString();
    if (value.isBool())
        return value.toBool() ? Text::tr("Yes") : Text::tr("No");
    if (!value.isDouble())
        return field.emptyText.isEmpty() ? Text::tr("None") : field.emptyText;
    if (value.toDouble() == 0)
        return field.emptyText.isEmpty() || field.mayBeNone ? "0" : field.emptyText;
    if (field.least < 0 && (!field.namesRow || value.toInt() < 0))
        return signedText(value.toInt());
    return QString::number(value.toDouble(), 'g', 15);
}

QJsonValue valueAt(const QJsonValue& whole, const QString& key) {
    return key.isEmpty() ? whole : valueAt(whole[key.section('.', 0, 0)], key.section('.', 1));
}

QJsonValue withValueAt(const QJsonValue& whole, const QString& key, const QJsonValue& value) {
    if (key.isEmpty())
        return value;
    const QString first = key.section('.', 0, 0);
    QJsonObject object = whole.toObject();
    object.insert(first, withValueAt(whole[first], key.section('.', 1), value));
    return object;
}

RuleCells cellsOf(const RuleField& table, const QJsonValue& value) {
    QJsonArray rows = value.toArray();
    for (const RuleField::Option& row : table.rows)
        rows.append(value[row.value.toString()]);
    RuleCells cells;
    for (const QJsonValue row : std::as_const(rows)) {
        cells.emplace_back();
        for (const RuleField& column : table.columns) {
            const QJsonValue cell = valueAt(row, column.key);
            cells.back().push_back(cell.isUndefined() ? QJsonValue() : cell);
        }
    }
    return cells;
}

QJsonValue tableOf(const RuleField& table, RuleCells cells) {
    const auto order = std::ranges::find_if(table.columns, ordersRows);
    if (order != table.columns.end() && table.rows.empty()) {
        const auto at = static_cast<std::size_t>(order - table.columns.begin());
        std::ranges::sort(cells, {}, [at](const std::vector<QJsonValue>& row) { return row[at].toDouble(); });
    }
    QJsonArray list;
    QJsonObject keyed;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        QJsonValue members;
        for (std::size_t at = 0; at < table.columns.size(); ++at)
            members = withValueAt(members, table.columns[at].key, cells[row][at]);
        list.append(members);
        if (!table.rows.empty())
            keyed.insert(table.rows[row].value.toString(), list.last());
    }
    return table.rows.empty() ? QJsonValue(list) : QJsonValue(keyed);
}

void addRowAfter(const RuleField& table, RuleCells& cells, std::size_t row) {
    std::vector<QJsonValue> added;
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
        const RuleField& column = table.columns[at];
        QJsonValue value = column.options.empty() ? QJsonValue() : column.options.front().value;
        if (row < cells.size())
            value = cells[row][at];
        else if (column.options.empty() && !column.mayBeNone)
            value = std::clamp(1, column.least, column.most);
        QStringList taken;
        for (const std::vector<QJsonValue>& other : cells)
            taken << ruleText(column, other[at]);
        if (column.type == RuleField::Type::Text)
            value = column.mayBeNone ? QString() : unusedName(Text::tr("New"), taken);
        while (ordersRows(column) && taken.contains(ruleText(column, value)))
            value = value.toDouble() + 1;
        added.push_back(value);
    }
    cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(std::min(row + 1, cells.size())), added);
}

std::vector<QStringList> tableText(const RuleField& table) {
    std::vector<QStringList> lines{table.rows.empty() ? QStringList() : QStringList{QString()}};
    for (const RuleField& column : table.columns)
        lines.front() << column.title;
    for (std::size_t row = 0; const std::vector<QJsonValue>& cells : cellsOf(table, table.value)) {
        QStringList& line = lines.emplace_back();
        if (!table.rows.empty())
            line << table.rows[row++].text;
        for (std::size_t at = 0; at < cells.size(); ++at)
            line << ruleText(table.columns[at], cells[at]);
    }
    return lines;
}

} // namespace warledger
