// Feeds any text to the recogniser and the readers of tables, stat blocks and lists. Its first line also goes to the
// readers of dice, of single values and of typed lines.

#include "core/dice/DiceExpression.h"
#include "core/exchange/roster/TypedLine.h"
#include "tests/fuzz/Fuzzing.h"

using namespace warledger;
using namespace warledger::fuzzing;

namespace {

void readAsDice(const QString& text) {
    if (const auto dice = DiceExpression::parseStart(text)) {
        require(dice->lowest <= dice->highest && dice->length > 0 && dice->length <= text.size());
        const auto again = DiceExpression::parse(text.left(dice->length));
        require(again && again->highest == dice->highest);
    }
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
    values::diceIn(cell);
    values::readHp(cell);
    values::readLevel(cell);
    values::readAppearing(cell);
    values::readSlots(cell);
    require(values::mendScan(cell).size() == cell.size());
    if (const auto dice = values::readHitDice(cell).value)
        require(dice->hd > Decimal() && values::attackFromHitDice(*dice) <= 14);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const QString text = QString::fromUtf8(bytesOf(data, size));
    const QString first = text.section('\n', 0, 0);
    readAsValues(first);
    for (const auto& line : {readTypedTroop(first, builtIn()), readTypedHero(first)})
        require(line ? !summaryOf(*line).isEmpty() : !line.error().message.isEmpty());
    checkReading(readSheetText(text));
    return 0;
}
