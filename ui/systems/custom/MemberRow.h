#pragma once

#include "core/systems/custom/View.h"
#include "ui/fight/BattleSession.h"

#include <QWidget>

namespace warledger {
class DieField;
class ElidingLabel;
class FlowLayout;
} // namespace warledger

namespace warledger::custom {

/// A side, a hero or a unit on the panel: what it has left, its figures, its latest roll, and the dice that it is asked
/// for.
class MemberRow : public QWidget {
public:
    struct Face {
        CardView card;
        QColor colour;
        QString roll; ///< the one that it is asked for, or else its latest in this step
        std::vector<RollKey> dice;
        QString invitation; ///< what a click on it does, if anything
    };

    /// With `hasRollLine` the roll has a line of its own. Without it, the panel words the roll.
    MemberRow(BattleSession& session, bool hasRollLine, std::function<void()> clicked);
    void setFace(const Face& face);
    /// The first of its dice that is awaited, or null.
    DieField* awaitedDie() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    BattleSession& m_session;
    std::function<void()> m_clicked;
    Face m_face;
    ElidingLabel* m_name;
    QWidget* m_bar;
    ElidingLabel* m_figures;
    ElidingLabel* m_states;
    ElidingLabel* m_roll;
    QWidget* m_diceHolder;
    std::vector<DieField*> m_dice;
};

} // namespace warledger::custom
