#pragma once

// These functions are the only code that names every page and its menu items.

#include "ui/workspace/Page.h"

namespace warledger {

/// Makes the section's page. It is called the first time that the section is shown.
Page* makePage(Section section, Workspace& workspace);
/// Adds the menu items of an open campaign, once for each campaign opened. It should be quick: build dialogs when they
/// are asked for.
void addCampaignActions(Workspace& workspace);

} // namespace warledger
