#pragma once

// Single cells of the sheets in SheetRules.h, read and written.

#include "core/exchange/sheets/SheetRules.h"

namespace warledger::cells {

/// Whether the word is the unit, in the singular too, or its first letters.
bool isUnit(const QString& word, const QString& unit);
/// "18", "18 miles" or "1,200". Nothing for an empty cell. Another unit is refused.
Result<std::optional<Decimal>> readFigure(const QString& text, const QString& unit, values::DecimalMark mark);
/// Takes "a week", "/day", "every 10 days" or "monthly" out of the text, and returns its days.
std::optional<int> takePeriod(QString& text);
Result<bool> readTick(const QString& text);
SheetRules::Value tickValue(bool ticked);
/// As readFigure() reads it back, whatever the decimal mark.
QString figureText(Decimal figure);

/// The rate that is in force on `like`'s day.
SheetRules::Value rateValue(const Campaign& campaign, const Rate& like);
/// Reads "900", "900 gp a month" or "3/week". Without a period, the rate keeps the one it has, or else takes `like`'s.
/// An empty cell gives `like`'s amount.
Status setRateFrom(SheetEdit& edit, Rate like, const QString& text, const QString& unit);

/// The parts of a typed line. The comma in "1,200" parts nothing.
QStringList partsOf(const QString& line);
/// For a part of a line that begins with a column's heading, such as "held by the Crown": that column, and the rest.
std::optional<std::pair<int, QString>> headedPart(const std::vector<SheetRules::Column>& columns, const QString& part);
/// The column that has this title or heading.
std::optional<int> columnHeaded(const std::vector<SheetRules::Column>& columns, const QString& heading);

} // namespace warledger::cells
