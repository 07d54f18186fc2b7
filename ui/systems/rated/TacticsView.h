#pragma once

#include "ui/systems/rated/StepViews.h"

class QCheckBox;

namespace warledger {
class Picker;
class PlainLabel;
} // namespace warledger

namespace warledger::rated {

/// Takes each side's tactic without showing it, over the odds of every pair. Nothing is stored until both are revealed.
class TacticsView : public StepView {
public:
    /// `picked` is called whenever picks() has changed.
    TacticsView(BattleSession& session, std::function<void()> picked);
    void refresh() override;

    const PerSide<std::optional<Tactic>>& picks() const { return m_picks; }
    void clear();
    /// The picker of the first side that has yet to pick, or null.
    QWidget* waitingPicker() const;

private:
    void pick(Side side, Tactic tactic);
    void showOdds();

    std::function<void()> m_picked;
    PerSide<std::optional<Tactic>> m_picks;
    PerSide<Picker*> m_pickers{};
    PerSide<PlainLabel*> m_states{};
    QCheckBox* m_open;
    PlainLabel* m_caption;
    QWidget* m_table;
    std::vector<PlainLabel*> m_cells; ///< row by row
};

} // namespace warledger::rated
