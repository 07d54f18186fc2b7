#pragma once

#include "core/systems/rated/BattleState.h"
#include "core/systems/rated/Wording.h"
#include "ui/fight/BattleSession.h"

#include <QWidget>

namespace warledger::rated {

/// The panel's contents at one step.
class StepView : public QWidget {
public:
    explicit StepView(BattleSession& session) : m_session(session) {}
    virtual void refresh() = 0;

protected:
    BattleSession& session() const { return m_session; }
    const Battle& battle() const { return m_session.battle(); }
    const State& state() const { return stateOf(battle()); }
    /// A refusal leaves the fields as the battle has them.
    void act(const Action& action) {
        const Status status = m_session.act(action);
        refresh();
        m_session.tell(status);
    }

private:
    BattleSession& m_session;
};

StepView* makeExploitCards(BattleSession& session);
/// The dice, the margin and mercy.
StepView* makeRollCards(BattleSession& session);

} // namespace warledger::rated
