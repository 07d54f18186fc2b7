#pragma once

#include "core/report/Compose.h"
#include "ui/workspace/Workspace.h"

namespace warledger {

/// Opens the preview, where the GM may choose another report, edition or paper, and print or save it.
void showReport(Workspace& workspace, const ReportOrder& order);
/// Opens a finished battle's tale, to read aloud or rewrite.
void showTale(Workspace& workspace, BattleId battle);
/// The menu bar's items for printing.
void addReportActions(Workspace& workspace);

} // namespace warledger
