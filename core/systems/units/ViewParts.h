#pragma once

// The parts of the system's SystemView, each in the file of its name.

#include "core/view/SystemView.h"

namespace warledger::units {

void narrate(const ViewInProgress& subject);
void recount(TaleRecorder& recorder);
PrintedParts print(const BattleView& view);
std::vector<block::Panel> referenceTables(const HouseRules& rules);
TimelinePicture timelineOf(const BattleView& view, const Ink& ink, QSizeF size);

} // namespace warledger::units
