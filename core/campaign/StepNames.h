#pragma once

#include "core/battle/Battle.h"

namespace warledger {

/// What the Edit menu calls one of the battle's steps: "Leif: attack".
QString nameOfStep(const Battle& battle, int position);

} // namespace warledger
