#pragma once

#include "core/view/Narrator.h"

namespace warledger::rated {

std::unique_ptr<Narrator> makeNarrator(const Battle& battle, const BattleSecrets& secrets);

} // namespace warledger::rated
