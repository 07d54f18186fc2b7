#pragma once

#include "core/battle/Wording.h"
#include "core/systems/units/Actions.h"

namespace warledger {

QString label(UnitCondition condition);
QString label(action::SpellEffect effect);

} // namespace warledger
