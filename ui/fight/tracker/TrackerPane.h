#pragma once

#include "core/exchange/roster/TypedFighters.h"
#include "ui/fight/BattleSession.h"
#include "ui/widgets/Panels.h"

class QLineEdit;
class QMenu;

namespace warledger {

class FighterList;

/// The combat tracker beside a battle: its round, the mission, the fighters, and a line on which more are typed.
class TrackerPane : public Card {
    Q_OBJECT
public:
    explicit TrackerPane(BattleSession& session);

    /// Takes the keyboard: on the fighters, or while there are none, on the line that adds them.
    void enter();

signals:
    /// The keyboard should go back to the battle.
    void left();
    void closeWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const Battle& battle() const { return m_session.battle(); }
    void refresh();
    void showHint();
    /// Who would join for the line as it stands. The first to join bring the likely heroes with them.
    Result<TypedFighters> typed() const;
    void addTyped();
    void offerMore(QMenu& menu);

    BattleSession& m_session;
    FighterList* m_list;
    QScrollArea* m_area;
    QPushButton* m_mission;
    QLineEdit* m_line;
    QPushButton* m_nextTurn;
    PlainLabel* m_hint;
};

} // namespace warledger
