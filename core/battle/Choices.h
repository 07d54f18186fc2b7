#pragma once

// What can be chosen now, with the numbers and the reasons, so that no widget works out a rule.

#include "core/battle/Battle.h"

namespace warledger {

// Token battles

/// What the d20 must show for +1, for +2, and to come away unhurt. A figure may lie outside 1 to 20.
struct AttackNeeds {
    int plusOne = 0;
    int plusTwo = 0;
    int unhurt = 0;
};
AttackNeeds attackNeeds(int attackBonus);

/// The side's modifiers to the battle roll, and its morale target, as they stand.
Itemised battleBonusOf(const Battle& battle, Side side);
Itemised moraleTargetOf(const Battle& battle, Side side);
/// The general if standing, else a standing deputy.
std::optional<HeroIx> commanderOf(const Battle& battle, Side side);

/// Whether the hero has won a chance of a duel, or sworn vengeance, and has not yet used it.
bool mayDuel(const Battle& battle, HeroIx hero);
/// The enemy NPC heroes whom this hero could meet.
std::vector<HeroIx> duelFoes(const Battle& battle, HeroIx hero);
/// One of them, by the app's dice.
std::optional<HeroIx> randomFoe(const Battle& battle, HeroIx hero);
bool mayShootGeneral(const Battle& battle, HeroIx hero);

// Unit battles

/// The units that could take the turn now.
std::vector<UnitIx> readyUnits(const Battle& battle);

struct TargetOption {
    UnitIx target;
    bool legal = false;
    QString whyNot;
    QString briefWhyNot;         ///< in three words or so
    Ask attack;                  ///< the number needed, legal or not
    std::optional<Ask> breakOff; ///< the check that melee lock asks for first
};
/// Every enemy on the field, in roster order.
std::vector<TargetOption> targetOptions(const Battle& battle, UnitIx unit);
/// The one that automatic play picks.
std::optional<UnitIx> automaticTarget(const Battle& battle, UnitIx unit);
/// The unit's rally roll as it would be asked now; see Ask::isHopeless().
Ask rallyAsk(const Battle& battle, UnitIx unit);
/// How many slots a spell on this unit costs.
int spellCost(const Battle& battle, UnitIx target);
/// A side's HD on the field, and as it started.
struct HdTally {
    int left = 0;
    int start = 0;
};
HdTally hdOf(const Battle& battle, Side side);

} // namespace warledger
