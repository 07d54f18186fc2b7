#pragma once

// What can be done to a battle as a whole, from the list or while it is open.

#include "ui/workspace/Workspace.h"

class QMenu;

namespace warledger {

/// Those that fit the battle's status.
void addBattleCommands(QMenu& menu, Workspace& workspace, BattleId battle);
/// The menu bar's items for battle files.
void addBattleFileActions(Workspace& workspace);

// Each shows what would change downstream before it does anything.
void askToReopenBattle(Workspace& workspace, BattleId battle);
void askToDeleteBattle(Workspace& workspace, BattleId battle);

void chooseBattleToImport(Workspace& workspace);
/// Records the file's battle, as far as its rolls go, and opens it. A message names the file.
Status importBattle(Workspace& workspace, const QString& path);
/// A planned battle is written as its set-up, once it could be fought.
Status exportBattle(Document& document, BattleId battle, const QString& path);

} // namespace warledger
