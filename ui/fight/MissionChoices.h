#pragma once

// The PCs' mission, under a system that gives them one.

#include "ui/fight/BattleSession.h"

class QMenu;
class QWidget;

namespace warledger {

bool hasMission(const Battle& battle);
MissionStatus missionStatusOf(const Battle& battle);
void addMissionChoices(QMenu& menu, BattleSession& session);

/// Whether the battle is over with its mission still open, and the GM has yet to say what became of it.
bool awaitsMissionAnswer(const Battle& battle);
/// The aftermath's question about the mission. It follows the battle, and is hidden when there is nothing to ask.
QWidget* makeMissionQuestion(BattleSession& session);

} // namespace warledger
