#pragma once

#include "core/systems/units/AbilityChoices.h"

#include <QWidget>

class QMenu;
class QPushButton;

namespace warledger {

class BattleSession;
class Turn;

/// What the unit in hand can do beside a plain attack, each on one key: its actions, a flank attack, battering a wall.
class TrickButtons : public QWidget {
    Q_OBJECT
public:
    explicit TrickButtons(BattleSession& session, QWidget* parent = nullptr);

    void showTurn(const Turn& turn);
    /// "B: Breath on Orcs and Wargs.", or nothing if the unit has no action ready.
    QString hint() const;

private:
    QPushButton* addButton(const QString& name, const QList<QKeySequence>& keys,
                           const std::function<void(bool shifted)>& run);
    /// Plays the choice for the unit in hand, in place of any target that it has aimed at.
    Status play(const Action& choice);
    void use(std::size_t nth, bool asksFirst);
    void askForTargets(const ActionOption& option);

    BattleSession& m_session;
    UnitIx m_unit;
    action::Aim m_flankAim;
    std::vector<ActionOption> m_options;
    std::vector<QPushButton*> m_actions;
    QPushButton* m_batter;
    QPushButton* m_flank;
};

/// "Night · The wall takes 3 more hits", or nothing on open ground by day.
QString groundText(const Battle& battle);
/// Adds the GM's word on a wall to the Overrule menu, in a battle that has one.
void addWallOverruling(QMenu& menu, BattleSession& session, QWidget* parent);

} // namespace warledger
