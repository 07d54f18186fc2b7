#pragma once

#include "core/base/Name.h"

namespace warledger {

class Workspace;

/// Lets the GM set the article, short form and number of everything of that kind and name.
void editNameUsage(Workspace& workspace, const Name& name);
/// The menu's text for that.
QString nameUsageText();

} // namespace warledger
