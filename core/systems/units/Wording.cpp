#include "core/systems/units/Wording.h"

#include "core/base/Text.h"

namespace warledger {

QString label(UnitCondition condition) {
    return pick(condition, {Text::tr("Steady"), Text::tr("In disarray"), Text::tr("Routed"), Text::tr("Wiped out")});
}

QString label(action::SpellEffect effect) {
    return pick(effect, {Text::tr("Hits"), Text::tr("Restore HD"), Text::tr("Disarray"), Text::tr("Rally"),
                         Text::tr("Remove from the field"), Text::tr("Modifier")});
}

} // namespace warledger
