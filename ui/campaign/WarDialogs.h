#pragma once

#include "ui/workspace/Workspace.h"

namespace warledger {

/// Sets the date, and says in the banner what fell due.
Status advanceDate(Workspace& workspace, Day day);
/// To the first day on which something needs a decision.
void advanceToNextEvent(Workspace& workspace);
/// Asks how far, showing what would fall due on the way.
void askToAdvance(Workspace& workspace);

void editRecovery(Workspace& workspace);
void renameCampaign(Workspace& workspace);

} // namespace warledger
