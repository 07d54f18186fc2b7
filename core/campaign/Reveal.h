#pragma once

// Those in a battle whom the rosters keep from the players.

#include "core/campaign/Campaign.h"

namespace warledger {

/// An army, a line or a hero: one of the three ids is set.
struct RosterSecret {
    QString name;
    ArmyId army;
    TroopId troop;
    HeroId hero;
    bool operator==(const RosterSecret&) const = default;
};

/// The hidden armies in a battle under way, and then the hidden lines and heroes of the others.
std::vector<RosterSecret> rosterSecrets(const Campaign& campaign, const Forces& forces);
Status reveal(Campaign& campaign, const RosterSecret& secret);

} // namespace warledger
