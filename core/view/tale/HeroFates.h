#pragma once

#include "core/view/tale/TaleWriter.h"

namespace warledger::tale {

/// What became of the side's heroes. With `standsAlone`, it leans on no sentence before it.
void writeFates(TaleWriter& writer, Side side, bool standsAlone);

} // namespace warledger::tale
