#pragma once

// The one place where the window learns of the pages and of their menu items.

#include "ui/workspace/Page.h"

namespace warledger {

/// Called the first time that the section is shown.
Page* makePage(Section section, Workspace& workspace);
/// Called once for each campaign opened. It should be quick: build dialogs when they are asked for.
void addCampaignActions(Workspace& workspace);

} // namespace warledger
