#include "core/forecast/OneRoll.h"

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Outcome.h"

namespace warledger {

const OneRollTable::Row* OneRollTable::rowFor(int roll) const {
    const auto row =
        std::ranges::find_if(rows, [roll](const Row& each) { return roll >= each.from && roll <= each.to; });
    return row == rows.end() ? nullptr : &*row;
}

OneRollTable oneRollTable(const Forecast& forecast, Side side) {
    const auto& grades = forecast.sides[side].grades;
    OneRollTable table{.side = side};
    int next = 1;
    for (int grade = 0; const Count points : apportion({grades.begin(), grades.end()}, 100, forecast.runs)) {
        if (points > 0)
            table.rows.push_back({static_cast<Grade>(grade), next, next + static_cast<int>(points) - 1});
        next += static_cast<int>(points);
        ++grade;
    }
    return table;
}

Status playInOneRoll(Battle& battle, const OneRollTable& table, int roll) {
    const OneRollTable::Row* row = table.rowFor(roll);
    if (!row)
        return fail(fill(Text::tr("%1 is not a roll of d100, which shows 1 to 100."), roll));
    if (battle.progress().ending)
        return fail(Text::tr("The fighting is already over."));
    // A row stands for at least one battle in some hundreds, so this many tries all but never run out.
    constexpr qint64 tries = 20'000;
    const quint64 seed = KeyedDice::seedOfRun(battle.setup().seed, static_cast<quint64>(roll));
    for (qint64 run = 0; run < tries; ++run) {
        const Forecast one = forecast(battle, {.runs = 1, .seed = seed, .firstRun = run, .threads = 1});
        if (one.sides[table.side].grades[static_cast<std::size_t>(row->grade)] == 0)
            continue;
        return battle.together([&](Battle&) -> Status {
            WL_TRY(battle.act(action::Note{fill(Text::tr("Decided in one roll: %1 on a d100. For %2: %3."), roll,
                                                battle.nameOf(table.side), label(row->grade).toLower())}));
            return autoPlay(battle, Reach::Battle, KeyedDice::seedOfRun(seed, static_cast<quint64>(run)));
        });
    }
    return fail(Text::tr("The battle has changed since this table was made, and can no longer end that way."));
}

} // namespace warledger
