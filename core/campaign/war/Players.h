#pragma once

#include "core/campaign/Campaign.h"
#include <set>

namespace warledger {

// Which factions are the players', which of them are rivals, and which PCs are with somebody else's army.

/// The factions that are marked as the players'.
std::set<FactionId> playersFactions(const Campaign& campaign);
bool hasPlayersFaction(const Campaign& campaign);
/// Whether the army belongs to one of them today.
bool isPlayersArmy(const Campaign& campaign, ArmyId army);
Status markAsPlayers(Campaign& campaign, FactionId faction);
/// The PCs who are with an army today, as they are today. The dead, retired, hidden and undercover are left out.
std::vector<Hero> servingPcs(const Campaign& campaign);
/// While no faction is marked, marks that of the first of servingPcs().
void markFirstPlayers(Campaign& campaign);
/// The living PCs whose army is not the players' today, and who are not undercover in it. They reveal nothing.
std::vector<Hero> strayPcs(const Campaign& campaign);
/// From today, the hero spies on their army for that faction, or with none no longer does.
Status setUndercover(Campaign& campaign, HeroId hero, FactionId faction);
/// Tells all the players how the army stands today, but not where it is.
void revealArmy(Campaign& campaign, ArmyId army);

bool areDeclaredRivals(const Campaign& campaign, FactionId one, FactionId other);
void declareRivals(Campaign& campaign, FactionId one, FactionId other, bool rivals);
/// The factions that have met this one in a battle by that day.
std::set<FactionId> foesFoughtBy(const Campaign& campaign, FactionId faction, Day day);
/// The factions whose knowledge this one has on that day. For a faction of the players', they are all those of the
/// players' that are not its rivals, by the GM's word or by a battle. Any other faction has only itself.
std::set<FactionId> confidantsOf(const Campaign& campaign, FactionId faction, Day day);

} // namespace warledger
