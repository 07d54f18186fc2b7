#pragma once

#include "core/systems/rated/Rules.h"
#include "core/systems/rated/Wording.h"
#include "ui/fight/BattlePanel.h"

class QCheckBox;

namespace warledger {
class Picker;
class PlainLabel;
} // namespace warledger

namespace warledger::rated {

/// Takes each side's tactic without showing it, over the odds of every pair. Nothing is stored until both are revealed.
class TacticsView : public QWidget {
public:
    TacticsView(BattleSession& session, BattlePanel& panel);

    void refresh();
    const PerSide<std::optional<Tactic>>& picks() const { return m_picks; }
    void clear();
    /// The picker of the first side that has yet to pick, or null.
    QWidget* waitingPicker() const;

private:
    void pick(Side side, Tactic tactic);
    void showPicks();
    void showOdds();
    const Battle& battle() const { return m_session.battle(); }

    BattleSession& m_session;
    BattlePanel& m_panel;
    PerSide<std::optional<Tactic>> m_picks;
    PerSide<Picker*> m_pickers{};
    PerSide<PlainLabel*> m_states{};
    QCheckBox* m_open;
    PlainLabel* m_caption;
    QWidget* m_table;
    std::vector<PlainLabel*> m_cells; ///< row by row
};

} // namespace warledger::rated
