#pragma once

// What a hero's career remembers of a battle.

#include "core/base/Reflection.h"
#include <optional>

namespace warledger {

/// A hero's deed. One of the twelve published ones is known by the bonus won, 1 or 2, and its row, 1 to 6.
struct Deed {
    int bonus = 1;
    int deed = 1;
    std::optional<QString> told; ///< for a deed of the GM's own, what follows the hero's name: "stole the colours"
    WL_FIELDS(Deed, bonus, deed, told)
};
constexpr int deedsPerBonus = 6;
// The two that do something
inline const Deed vengeance{2, 2};
inline const Deed clearShot{2, 4};

/// A published deed's name: "Takes up the banner".
QString deedText(int bonus, int deed);
/// "took up the banner"
QString deedClause(const Deed& deed);
/// "took the banner", where there is little room.
QString deedInBrief(const Deed& deed);

// A duel is won by the one who alone is left standing. Refused is by this hero, and FoeRefused by the other.
WL_ENUM(DuelOutcome, Won, Lost, Drawn, Refused, FoeRefused);

// The hero led a unit, which rallied, routed or destroyed an enemy, or was wiped out. Felled is in the tracker.
WL_ENUM(FeatKind, Led, Rallied, Routed, Destroyed, Felled, LostUnit);

} // namespace warledger
