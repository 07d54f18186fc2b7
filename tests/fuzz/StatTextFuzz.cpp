// Feeds any text to the dice parser and the stat-block reader, and each cell that comes out to the readers of values.

#include "core/dice/DiceExpression.h"
#include "core/exchange/roster/sources/Sources.h"

#include <cstdint>
#include <cstdlib>

using namespace warledger;

namespace {

void require(bool holds) {
    if (!holds)
        std::abort();
}

void readAsDice(const QString& text) {
    if (const auto dice = DiceExpression::parseStart(text)) {
        require(dice->lowest <= dice->highest && dice->length > 0 && dice->length <= text.size());
        const auto again = DiceExpression::parse(text.left(dice->length));
        require(again && again->highest == dice->highest);
    }
    require(DiceExpression::highestIn(text).value_or(0) <= DiceExpression::largest);
}

void readAsValues(const QString& cell) {
    readAsDice(cell);
    values::readCount(cell, values::decimalMarkOf(cell));
    values::readNumber(cell);
    values::readArmour(cell);
    values::readAttackBonus(cell);
    values::readThac0(cell, 19);
    values::readMorale(cell);
    values::readAbility(cell);
    values::hitDiceFromHp(cell, false);
    if (const auto dice = values::readHitDice(cell).value)
        require(dice->hd > Decimal() && values::attackFromHitDice(*dice) <= 14);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const QString text = QString::fromUtf8(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    readAsDice(text);
    readListLine(text);
    if (const auto sheet = readStatText(text)) {
        for (const SourceRow& row : sheet->rows) {
            require(row.cells.size() == sheet->headings.size());
            for (const QString& cell : row.cells)
                if (!cell.isEmpty())
                    readAsValues(cell);
        }
    }
    return 0;
}
