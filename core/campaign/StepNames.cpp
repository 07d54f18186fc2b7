#include "core/campaign/StepNames.h"

#include "core/battle/Wording.h"

namespace warledger {

QString nameOfStep(const Battle& battle, int position) {
    return label(battle.steps()[static_cast<std::size_t>(position)]->entries.front().phase).toLower();
}

} // namespace warledger
