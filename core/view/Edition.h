#pragma once

#include "core/campaign/Campaign.h"
#include "core/view/Audience.h"

namespace warledger {

/// Whom a page is for: the GM, all the players together, or one faction.
struct Edition {
    Edition(Audience whose = Audience::Gm) : audience(whose) {} // NOLINT(google-explicit-constructor)
    /// With none, it is the edition of all the players.
    explicit Edition(FactionId reader) : audience(Audience::Players), faction(reader) {}
    bool operator==(const Edition&) const = default;

    Audience audience;
    FactionId faction;
};

/// The edition of the faction of that name, in any case. The error names the factions that there are.
Result<Edition> editionFor(const Campaign& campaign, const QString& name);
/// The factions whose own edition is worth offering. There are none in a campaign that is just a battle between two
/// armies, of which the players have one at most.
std::vector<const Faction*> factionsWithEditions(const Campaign& campaign);

} // namespace warledger
