#pragma once

// Walls, surprise, night and high ground: how they are offered, set and worded. Tricks.h has what they add to rolls.

#include "core/battle/RuleSystem.h"
#include "core/systems/units/State.h"

namespace warledger::units {

std::vector<ShippedCircumstance> grounds();

/// Gives a state that has yet to open the set-up's walls, surprise, night and high ground.
void layGround(State& state, const BattleSetup& setup);
/// What anybody on the field can see of the side's ground: "behind a wall (3 hits left)".
QStringList groundNotes(const State& state, const BattleSetup& setup, Side side);

/// Adds the figures of the ground to the other house rules.
std::vector<RuleField> withGroundRules(std::vector<RuleField> fields);
/// Adds the rules of abilities and of the ground to the rule book.
std::vector<RuleSection> withTrickSections(std::vector<RuleSection> sections, const UnitRules& rules);

} // namespace warledger::units
