#pragma once

#include "core/base/Decimal.h"

/// What a battle may hold: far above real use, and low enough that no sum overflows and no file hangs the program.
namespace warledger::limits {

constexpr Count count = 1'000'000'000;                           ///< individuals in a troop line or a unit
constexpr Decimal worth = Decimal::whole(1'000'000);             ///< of one individual
constexpr Decimal strength = Decimal::whole(10'000'000'000'000); ///< of one side
constexpr Decimal hitDice = Decimal::whole(1'000);               ///< of one creature
constexpr Decimal stack = Decimal::whole(1'000'000);
constexpr int stackHitDice = 10'000;
constexpr int unitSize = 1'000'000;
constexpr int tokens = 1'000; ///< a side's, reinforcements included
constexpr int hp = 100'000;
constexpr int modifier = 1'000; ///< either way: attack bonus, AC, morale, levels, the GM's modifiers
constexpr int supplies = 1'000; ///< a hero's potions, or slots of one level
constexpr int rounds = 1'000;
constexpr int troops = 2'000;           ///< lines in a battle, both sides together
constexpr int heroes = 500;             ///< in a battle
constexpr int units = 500;              ///< in a battle
constexpr int modifiers = 1'000;        ///< the GM's, in a battle
constexpr int circumstances = 100;      ///< in a campaign, and for each side of a battle
constexpr int circumstanceEffects = 10; ///< of one circumstance under one rule system
constexpr int diceInARoll = 20;         ///< under house rules
constexpr int dieSides = 100;
constexpr int logEntries = 500'000;
constexpr int nameLength = 200;
constexpr int notesLength = 100'000;
constexpr int jsonDepth = 64;
constexpr qint64 battleFileBytes = 20'000'000;

} // namespace warledger::limits
