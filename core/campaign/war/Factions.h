#pragma once

// Who is on whose side, and who holds what.

#include "core/campaign/Campaign.h"

namespace warledger {

/// An army that names no faction is one by itself.
QString factionNameOf(const Army& army);
/// None while nothing refers to it.
FactionId findFaction(const Campaign& campaign, const QString& name);
FactionId factionOf(const Campaign& campaign, ArmyId army);
/// The faction of that name, which gets a row if need be. An empty name is none.
Result<FactionId> factionNamed(Campaign& campaign, const QString& name);
/// Of the armies in the field, and then those that have only a row.
QStringList factionNames(const Campaign& campaign);
/// "#rrggbb": its own, or else that of its first army.
QString factionColour(const Campaign& campaign, const QString& name);
/// Its armies take the new name along.
Status putFaction(Campaign& campaign, const Faction& faction);

/// Stores an edited army. A faction's last army takes its treasury and places along to a new name. An army that changes
/// sides is paid by the new one from today.
Status putArmy(Campaign& campaign, const Army& army);

Status putPact(Campaign& campaign, const Pact& pact);

/// At the end of that day.
FactionId holderOf(const Campaign& campaign, PlaceId place, Day day);
/// Replaces any other change of holder on that day.
Status setHolder(Campaign& campaign, PlaceId place, FactionId faction, Day day, BattleId battle = {});
std::map<FactionId, int> placesHeldOn(const Campaign& campaign, Day day);

} // namespace warledger
