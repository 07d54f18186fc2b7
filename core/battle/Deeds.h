#pragma once

// What a hero's career remembers of a battle.

#include "core/base/Reflection.h"

namespace warledger {

/// One of the twelve deeds: its column in their table is the bonus won, 1 or 2, and its row is 1 to 6.
struct Deed {
    int bonus = 1;
    int deed = 1;
    WL_FIELDS(Deed, bonus, deed)
};
constexpr int deedsPerBonus = 6;

// The two that do something
constexpr Deed vengeance{2, 2};
constexpr Deed clearShot{2, 4};

/// "Takes up the banner"
QString deedText(int bonus, int deed);
/// "took up the banner"
QString deedClause(int bonus, int deed);
/// "took the banner", where there is little room.
QString deedInBrief(int bonus, int deed);

// A duel is won by the one who alone is left standing. Refused is by this hero, and FoeRefused by the other.
WL_ENUM(DuelOutcome, Won, Lost, Drawn, Refused, FoeRefused);

// The hero led a unit, which rallied, routed or destroyed an enemy, or was wiped out. Felled is in the tracker.
WL_ENUM(FeatKind, Led, Rallied, Routed, Destroyed, Felled, LostUnit);

} // namespace warledger
