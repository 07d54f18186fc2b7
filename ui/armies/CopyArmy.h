#pragma once

#include "core/base/Ids.h"

#include <QString>

namespace warledger {

class Workspace;

void duplicateArmy(Workspace& workspace, ArmyId army);
/// Asks for a campaign file, and then for which of its armies. That file is only read.
void askToCopyArmies(Workspace& workspace);
/// The same once the file is known.
void askToCopyArmies(Workspace& workspace, const QString& path);

} // namespace warledger
