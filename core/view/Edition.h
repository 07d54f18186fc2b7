#pragma once

#include "core/campaign/Campaign.h"
#include "core/view/Audience.h"

namespace warledger {

/// Whom a page is for: the GM, all the players together, one faction, or one commander.
struct Edition {
    Edition(Audience whose = Audience::Gm) : audience(whose) {} // NOLINT(google-explicit-constructor)
    /// With none, it is the edition of all the players.
    explicit Edition(FactionId reader) : audience(Audience::Players), faction(reader) {}
    explicit Edition(HeroId reader) : audience(Audience::Players), commander(reader) {}
    bool operator==(const Edition&) const = default;

    Audience audience;
    FactionId faction;
    HeroId commander;
};

/// The name of the faction or the commander, or empty.
QString readerOf(const Campaign& campaign, Edition edition);

/// The hero of that name, in any case, or none. Of several, it is the one who is a commander.
Result<HeroId> heroNamed(const Campaign& campaign, const QString& name);
/// The edition of the faction of that name, in any case, or else of the hero. The error names the factions.
Result<Edition> editionFor(const Campaign& campaign, const QString& name);
/// The factions whose own edition is worth offering. There are none in a campaign that is just a battle between two
/// armies, of which the players have one at most.
std::vector<const Faction*> factionsWithEditions(const Campaign& campaign);

} // namespace warledger
