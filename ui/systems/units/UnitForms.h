#pragma once

// The GM's word in a unit battle.

#include "ui/fight/BattleSession.h"

class QMenu;
class QWidget;

namespace warledger {

/// A spell, with its cost in slots shown as the form is filled in, or a creature's special ability.
/// Unless the GM `picked` it for the spell, the target gives way to one that suits the effect.
void askForSpell(BattleSession& session, QWidget* parent, std::optional<UnitIx> target, bool picked = false);
void askToWithdraw(BattleSession& session, QWidget* parent);
void askToSetUnit(BattleSession& session, QWidget* parent, UnitIx unit);
/// A tick that hides the unit from the players, or reveals it.
void addSecrecyChoice(QMenu& menu, BattleSession& session, UnitIx unit, const QString& text);

/// "Leif: morale +2", "Leif has fallen".
QString commanderText(const Battle& battle, Side side);
void addCommanderChoices(QMenu& menu, BattleSession& session, Side side);
void addLeaderChoices(QMenu& menu, BattleSession& session, UnitIx unit);

} // namespace warledger
