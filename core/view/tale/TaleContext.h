#pragma once

#include "core/view/knowledge/Knowledge.h"
#include "core/view/tale/TaleFacts.h"

namespace warledger {

/// What the audience knows of a battle's place in the war.
TaleContext taleContextOf(const Knowledge& known, const BattleRecord& battle, const BattleSetup& setup);

} // namespace warledger
