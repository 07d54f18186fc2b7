#pragma once

#include "core/systems/rated/State.h"
#include "core/view/Veil.h"

namespace warledger::rated {

/// Whether the audience may know all that the side's ratings come from.
bool isOpen(const Veil& veil, Side side);
/// Whether it may know all that the side adds to its die, some of which comes from the foe's figures.
bool showsTotal(const Veil& veil, Side side);
/// The terms of the side's sum that it may know.
Itemised knownTerms(const Veil& veil, const Forces& forces, Side side, const Itemised& sum);

} // namespace warledger::rated
