#pragma once

// Heroes who lead units, which is our own ruling. Figures.h has their part in morale.

#include "core/battle/Feats.h"
#include "core/systems/units/Actions.h"
#include "core/systems/units/State.h"

namespace warledger::units {

/// Gives units the leaders that the set-up names for them. `all` are the forces so far, and of each pair either the
/// hero or the unit must be among the last of them, who have just `joined`.
void appointNamedLeaders(State& state, EventLog& log, const Forces& all, const Forces& joined);
/// Refuses the action with the reason, or carries it out.
Status lead(const Battle& battle, State& state, EventLog& log, const action::Lead& choice);
/// Refuses a leader who is no hero of the unit's side, or who leads two units.
Status validateLeaders(const BattleSetup& setup);
std::vector<HeroFeat> featsOfLeaders(const Battle& battle);

} // namespace warledger::units
