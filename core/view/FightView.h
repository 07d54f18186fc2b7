#pragma once

#include "core/view/BattleSecrets.h"

namespace warledger {

/// The combat tracker as the audience may know it. NarratorFight.cpp puts its course into words.
FightView fightViewOf(const Battle& battle, const BattleSecrets& secrets);

} // namespace warledger
