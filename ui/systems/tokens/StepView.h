#pragma once

#include "core/systems/tokens/Choices.h"
#include "ui/fight/BattleSession.h"

#include <QWidget>

namespace warledger {

/// One step of one round of a token battle. It is built when the step opens, and updated in place for each die.
class StepView : public QWidget {
    Q_OBJECT
public:
    explicit StepView(BattleSession& session) : m_session(session) {}

    virtual void refresh() = 0;
    /// See BattlePanel::wantedFocus().
    virtual QWidget* wantedFocus() const { return nullptr; }

protected:
    BattleSession& session() const { return m_session; }
    const Battle& battle() const { return m_session.battle(); }
    const tokens::State& state() const { return *tokenState(battle()); }
    Name nameOf(HeroIx hero) const { return battle().nameOf(hero); }
    RollKey keyOf(RollKind kind, std::size_t who) const { return {kind, battle().round(), static_cast<int>(who)}; }

private:
    BattleSession& m_session;
};

StepView* makeEngagementGrid(BattleSession& session);
StepView* makeAttackGrid(BattleSession& session);
StepView* makeDuelGrid(BattleSession& session);
/// The duel that the table is deciding or fighting.
StepView* makeDuelCard(BattleSession& session);
StepView* makeCalmGrid(BattleSession& session);
StepView* makeBattleRollCards(BattleSession& session);
StepView* makeMoraleCards(BattleSession& session);

} // namespace warledger
