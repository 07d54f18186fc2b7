#pragma once

// A battle in one roll: a d100 picks how it went, and the rules then play a whole battle that went that way.

#include "core/forecast/Forecast.h"

namespace warledger {

struct OneRollTable {
    struct Row {
        Grade grade = Grade::Draw;
        int from = 1;
        int to = 100;
    };
    Side side = FirstSide; ///< whose fortunes it tells
    std::vector<Row> rows; ///< from rout to triumph; an outcome rarer than about half a percent has none

    /// The row for that roll, or null for a roll that a d100 cannot show.
    const Row* rowFor(int roll) const;
};

OneRollTable oneRollTable(const Forecast& forecast, Side side);

/// Plays the battle to its end, as one step of undo, with the first dice that give the roll's outcome.
/// The table must come from this battle's forecast.
Status playInOneRoll(Battle& battle, const OneRollTable& table, int roll);

} // namespace warledger
