#pragma once

// Opens the import preview and exports CSV, for menus and pages.

#include "core/base/Ids.h"

class QMimeData;

namespace warledger {

class Workspace;

/// Adds the items for import, export and the catalogue to the menus.
void addExchangeActions(Workspace& workspace);

/// Opens the preview on `data`, a file's address or text, or empty if there is none. The rows go to `army`, or to the
/// army on screen, unless the GM chooses otherwise.
void importRoster(Workspace& workspace, ArmyId army = {}, const QMimeData* data = nullptr);
/// Opens the preview on what is on the clipboard.
void pasteRoster(Workspace& workspace);

// Each of these asks where to save.
void exportTroops(Workspace& workspace, ArmyId army);
void exportLedger(Workspace& workspace, ArmyId army);
/// Without an army, it exports all heroes.
void exportHeroes(Workspace& workspace, ArmyId army = {});

} // namespace warledger
