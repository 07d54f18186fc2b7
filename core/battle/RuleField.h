#pragma once

// One description of a rule gives its form, its check, its key in a file and its printed text.

#include "core/base/Reflection.h"
#include "core/base/Result.h"

#include <QJsonValue>
#include <QStringList>

#include <vector>

namespace warledger {

/// Describes a house rule, another option of a system, or a column of a table among them.
struct RuleField {
    struct Option {
        QJsonValue value;
        QString text;
    };
    enum class Type : quint8 {
        Plain,    ///< a switch, one of `options`, a whole number, or with `columns` a table
        Fraction, ///< a number that may have decimal places
        Dice,     ///< at most `most` of them
        Text,
    };
    QString key;
    QString title;
    QString explanation;
    QJsonValue value; ///< filled in by houseRuleList(), as are the next two
    QString valueText;
    bool isDefault = true;
    std::vector<Option> options;
    int least = 0; ///< for a number, or for the rows of a table that is a list
    int most = 0;
    bool mayBeNone = false; ///< a number that may be null, or a text that may be empty
    Type type = Type::Plain;
    QString section;   ///< the part of the editor that it is in; empty for the rulings
    QString emptyText; ///< stands for null, or for 0 where it cannot be null: "never"
    /// A table's row is an object with these keys, in which a dot reaches into a member, or else the value itself of
    /// one column that has no key.
    std::vector<RuleField> columns;
    /// A table with these is an object with their values as its keys. Any other is a list.
    std::vector<Option> rows;
    bool namesRow = false; ///< no two rows have the same in this column, and if it holds numbers they rise

    int mostOutcomes = 0; ///< for dice whose odds are counted exactly: how many ways they may fall

    bool isTable() const { return !columns.empty(); }
};

RuleField numberRule(const QString& key, const QString& title, int least, int most, const QString& explanation = {});
RuleField diceRule(const QString& key, const QString& title, const QString& explanation = {});
/// Adds the fields to `all`, in that section.
void addSection(std::vector<RuleField>& all, const QString& section, std::vector<RuleField> fields);
/// An option, or a row, for each constant of the enum, which `text` names.
template <NamedEnum E, class Name>
std::vector<RuleField::Option> optionsFor(const Name& text) {
    std::vector<RuleField::Option> options;
    for (const E value : allOf<E>())
        options.push_back({enumKey(value), text(value)});
    return options;
}

/// Whether the value is within the field's bounds. A refusal calls fields by `name`.
Status checkRule(const RuleField& field, const QJsonValue& value, QString RuleField::* name = &RuleField::title);
/// Reads and checks a number, dice or a text as the GM typed it.
Result<QJsonValue> readRule(const RuleField& field, const QString& typed);
/// "Yes", "+5", "2d6". For a table, it is the rows that `usual` does not have.
QString ruleText(const RuleField& field, const QJsonValue& value, const QJsonValue& usual = {});

/// The member of an object that the key names. A dot in it reaches further in, and an empty key is the whole.
QJsonValue valueAt(const QJsonValue& whole, const QString& key);
QJsonValue withValueAt(const QJsonValue& whole, const QString& key, const QJsonValue& value);

/// A table's values, by row and then by column.
using RuleCells = std::vector<std::vector<QJsonValue>>;
RuleCells cellsOf(const RuleField& table, const QJsonValue& value);
/// The table's value with these cells. Rows are put in the order of a column of numbers that names them.
QJsonValue tableOf(const RuleField& table, RuleCells cells);
/// Adds a row after that one and like it, but for a column that names it.
void addRowAfter(const RuleField& table, RuleCells& cells, std::size_t row);
/// The headings of a table from houseRuleList(), and then its rows.
std::vector<QStringList> tableText(const RuleField& table);

} // namespace warledger
