#pragma once

#include "core/systems/rated/State.h"
#include "core/view/BattleSecrets.h"

namespace warledger::rated {

/// Whether the audience may know all that the side's ratings come from.
bool isOpen(const BattleSecrets& secrets, Side side);
/// Whether it may know all that the side adds to its die, some of which comes from the foe's figures.
bool showsTotal(const BattleSecrets& secrets, Side side);
/// The terms of the side's sum that it may know.
Itemised knownTerms(const BattleSecrets& secrets, const Forces& forces, Side side, const Itemised& sum);

} // namespace warledger::rated
