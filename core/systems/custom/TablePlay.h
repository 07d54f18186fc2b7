#pragma once

#include "core/systems/custom/Asking.h"

namespace warledger::custom {

/// Plays a rule set at the table, from one thing that the table says to the next that it must be asked, and records
/// what happens. Each of these functions changes the state only if it succeeds.
class TablePlay : public Trial {
public:
    TablePlay(State& state, EventLog& log) : Trial(state), m_changing(state), m_log(log) {}

    void open(const BattleSetup& setup);
    void welcome(const Forces& forces);
    void enter(const RollKey& key, int face);
    /// Ends a pause, or answers as automatic play would.
    void proceed();
    Status take(const action::TakeAction& taken);
    Status answer(int value);
    Status set(const action::SetTrack& change);
    void endFighting(PerSide<Fate> fates, Ending ending);

    void rolled(const ruleset::Throw& thrown, const QString& degree) override;
    void said(const ruleset::SayCode& saying) override;
    void took(const Wait& choice, const ruleset::ActionCode& action) override;
    void usedUp(int modifier) override;

private:
    void goOn(int from);
    /// Whether the table has anything to do or to see at the wait that the machine has come to.
    bool stopsAt(const Wait& wait);
    void recordJoining(const Forces& forces);
    /// Records all that the machine has changed.
    void recordChanges(const Wait* wait);
    void recordEnding(PerSide<Fate> fates, Ending ending);

    State& m_changing;
    EventLog& m_log;
    bool m_hasNews = false;     ///< there is something to see at the end of the step
    bool m_mayEndRound = false; ///< no die ends a round, and nothing ends two
};

} // namespace warledger::custom
