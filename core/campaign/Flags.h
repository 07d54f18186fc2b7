#pragma once

// Battles that a correction of the past has left impossible. They keep their forces and dice, and are flagged.

#include "core/campaign/Campaign.h"

namespace warledger {

struct Flag {
    BattleId battle; ///< none for a shortfall that is no battle's
    QString text;    ///< "Militia of Lonely Wood: 12 more took the field than the roster had."
    FlagCause cause;
    bool operator==(const Flag&) const = default;
};
/// Each shortfall of troops, and each hero who fought while dead or captive, unless the GM has accepted it.
std::vector<Flag> flagsIn(const Campaign& campaign);
/// In the order of their ids.
std::vector<BattleId> flaggedBattles(const Campaign& campaign);
QStringList flagsOf(const Campaign& campaign, BattleId battle);

/// Lets the battle stand with the flags that it has now. A larger shortfall, or any other cause, flags it again.
Status acceptFlags(Campaign& campaign, BattleId battle);
/// Takes that back.
Status restoreFlags(Campaign& campaign, BattleId battle);

} // namespace warledger
