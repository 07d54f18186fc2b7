#pragma once

#include "core/view/tale/TaleWriter.h"

namespace warledger::tale {

/// One moment, or several that are told as one.
using Episode = std::vector<Moment>;
/// What one sentence tells: an episode, all that one hero did, or the deeds of one side's heroes.
using Passage = std::vector<Episode>;

/// Picks what a tale tells of the fighting, in the order of events: all that it would be false to leave out, something
/// of each PC, and then whatever best shows its through-line.
std::vector<Passage> choosePassages(const TaleWriter& writer);

} // namespace warledger::tale
