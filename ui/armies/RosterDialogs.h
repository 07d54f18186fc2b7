#pragma once

// The dated changes to an army that need more than a cell. Each dialog makes its change before it closes, and stays
// open with the reason if that is refused.

#include "ui/workspace/Workspace.h"

namespace warledger {

enum class TroopMove { Reinforce, Desert, Promote, Transfer, BringBack };

void askToMoveTroops(Workspace& workspace, TroopId troop, TroopMove move);
/// Both go to the army that results.
void askToSplitArmy(Workspace& workspace, ArmyId army);
void askToMergeArmy(Workspace& workspace, ArmyId army);
void askToRedateEntry(Workspace& workspace, const TroopEntry& entry);

/// Whether there is another army in the field.
bool hasOtherArmy(const Campaign& campaign, ArmyId army);

} // namespace warledger
