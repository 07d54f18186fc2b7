#pragma once

#include "core/battle/Actions.h"
#include "core/battle/Events.h"

#include <QJsonValue>

namespace warledger {

/// One thing that the table said, and all that came of it.
struct Entry {
    int round = 0; ///< when it was said
    Phase phase = Phase::Over;
    Action action;
    std::optional<PendingRoll> awaited; ///< for a Roll: the itemised sum and the number needed, as they stood
    std::vector<Event> events;
    WL_FIELDS_STORED_AS("round, phase, action, ask, events", Entry, round, phase, action, awaited, events)

    /// The entry's first event of that kind, or null.
    template <class Fact>
    const Fact* find() const {
        for (const Event& event : events) {
            if (const Fact* fact = event.as<Fact>())
                return fact;
        }
        return nullptr;
    }
};

/// What one undo takes back: a typed die, or all that one key rolled.
struct Step {
    std::vector<Entry> entries;
    WL_FIELDS(Step, entries)
};

// The stored form of a battle. Use these in place of the codec's templates, which are slow to compile.
QJsonValue toJson(const Step& step);
Result<Step> stepFromJson(const QJsonValue& json);
QJsonValue toJson(const BattleSetup& setup);
Result<BattleSetup> setupFromJson(const QJsonValue& json);

} // namespace warledger
