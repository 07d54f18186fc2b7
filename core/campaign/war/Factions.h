#pragma once

#include "core/campaign/Campaign.h"
#include <set>

namespace warledger {

// Who is on whose side, and who holds what.

/// The colour that a new faction takes, as "#rrggbb".
QString leastUsedColour(const Campaign& campaign);
/// The faction of that name, in any case, or none.
FactionId findFaction(const Campaign& campaign, const QString& name);
/// The faction of that name, which is made if need be, in that colour or else an unused one. An empty name is none.
Result<FactionId> factionNamed(Campaign& campaign, const QString& name, const QString& colour = {});
/// The factions that something other than an army's allegiance refers to.
std::set<FactionId> factionsInUse(const Campaign& campaign);
/// The factions of the armies in the field today, and then the others that are in use or are the players'.
std::vector<const Faction*> factionsInOrder(const Campaign& campaign);
QStringList factionNames(const Campaign& campaign);
Status putFaction(Campaign& campaign, const Faction& faction);
/// Erases the faction if nothing refers to it. If it was the players' only one, the mark follows their PCs.
void dropIfUnused(Campaign& campaign, FactionId faction);

/// The army's faction at the end of that day.
FactionId factionOf(const Campaign& campaign, ArmyId army, Day day);
/// The faction for which the army fought in that battle, even if it changed sides later on the same day.
FactionId factionIn(const Campaign& campaign, ArmyId army, const BattleRecord& battle);
/// The name of its faction on that day, or empty if that is just the army's own name.
QString factionText(const Campaign& campaign, ArmyId army, Day day);
/// The army belongs to the named faction from that day on, or with an empty name to none but itself. If it is the only
/// army that its faction ever had, and the name is new, the faction is renamed and keeps its places and treasury.
Status setFaction(Campaign& campaign, ArmyId army, const QString& name, Day day);
/// Corrects the past: the army's faction of that day was always its faction.
Status backdateFaction(Campaign& campaign, ArmyId army, Day day);
/// Moves a change of sides to another day, or with none takes it back.
Status redateAllegiance(Campaign& campaign, AllegianceId allegiance, std::optional<Day> day);
/// Stores an edited army. A faction that is only this army follows its name and colour. An army that is no longer
/// hidden counts as seen by the players today.
Status putArmy(Campaign& campaign, const Army& army);

Status putPact(Campaign& campaign, const Pact& pact);

/// Who holds the place at the end of that day.
FactionId holderOf(const Campaign& campaign, PlaceId place, Day day);
/// Replaces any other change of holder on that day.
Status setHolder(Campaign& campaign, PlaceId place, FactionId faction, Day day, BattleId battle = {});

} // namespace warledger
