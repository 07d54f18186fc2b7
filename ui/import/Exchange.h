#pragma once

// The ways into the import preview and out to CSV, for menus and pages.

#include "core/base/Ids.h"

class QMimeData;

namespace warledger {

class Workspace;

/// The File, Edit and Campaign menus' items.
void addExchangeActions(Workspace& workspace);

/// Opens the preview on `data`, a file's address or text, or empty if there is none. The rows go to `army`, or to the
/// army on screen, unless the GM chooses otherwise.
void importRoster(Workspace& workspace, ArmyId army = {}, const QMimeData* data = nullptr);
/// The same with what is on the clipboard.
void pasteRoster(Workspace& workspace);

// Each asks where to save.
void exportTroops(Workspace& workspace, ArmyId army);
void exportLedger(Workspace& workspace, ArmyId army);
/// With no army, everybody.
void exportHeroes(Workspace& workspace, ArmyId army = {});

} // namespace warledger
