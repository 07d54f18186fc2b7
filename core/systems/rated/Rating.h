#pragma once

// The sums of a rated battle: each side's basic rating, battle rating and situation.

#include "core/battle/Setup.h"
#include "core/systems/rated/Tables.h"

namespace warledger::rated {

Status validate(const Drill& drill);

/// The troop line's own traits, or else a guess from its kind.
std::vector<Trait> traitsOf(const TroopStats& stats);
int levelOf(const HeroStats& stats);

/// How many of the side's troops have the trait. A long range counts as missiles too.
Count countWith(const Forces& forces, Side side, Trait trait);
/// The mean HD of the side's troops, rounded up to four places, or 0 with no troops.
Decimal meanHdOf(const Forces& forces, Side side);
/// The general's level and modifiers together, or 0 without one.
int generalshipOf(const BattleSetup& setup, Side side);

/// A side's sums before anything has happened at the table.
struct Rating {
    Count headcount = 0;
    Itemised basic;
    ForceClass forceClass = ForceClass::Untrained;
    Itemised battle;
    Itemised situation;
    /// A term holds a bonus for numbers of up to mostNumbersTerm. This is the rest, against odds of half a million to
    /// one.
    qint64 surplus = 0;
    bool besieged = false;
    Fatigue fatigue = Fatigue::None;
    WL_FIELDS(Rating, headcount, basic, forceClass, battle, situation, surplus, besieged, fatigue)
};
constexpr int mostNumbersTerm = 500'000;

/// Rates both sides of any set-up that passes validateDraft(). `forces` are its own, with any reinforcements.
PerSide<Rating> rate(const BattleSetup& setup, const Forces& forces);

} // namespace warledger::rated
