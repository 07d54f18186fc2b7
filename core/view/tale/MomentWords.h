#pragma once

#include "core/view/tale/TaleWriter.h"

namespace warledger::tale {

/// The moment as a clause. Several are arrivals for one side, or one unit's victories, which are told together.
QString clauseOf(TaleWriter& writer, const std::vector<Moment>& moments);

} // namespace warledger::tale
