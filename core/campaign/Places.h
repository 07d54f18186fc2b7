#pragma once

#include "core/campaign/Campaign.h"

#include <QImage>

namespace warledger {

/// The place of that name, in any case, or none.
PlaceId findPlace(const Campaign& campaign, const QString& name);
/// The place of that name, in any case, which is made if need be. An empty name is no place.
Result<PlaceId> placeNamed(Campaign& campaign, const QString& name);
/// The first day on which anything happens there. Removing a place that has one is a correction of the war.
std::optional<Day> firstDayAt(const Campaign& campaign, PlaceId place);
/// Its marches, routes, stores and sieges go with it. Its battles and notes stay, with no place.
Status removePlace(Campaign& campaign, PlaceId place);

bool hasWalls(const Campaign& campaign, PlaceId place, Day day);
/// From that day on. For a place where nothing happened before that, it was always so.
Status setWalls(Campaign& campaign, PlaceId place, bool standing, Day day);
/// The army's home on that day, or none.
PlaceId homeOf(const Campaign& campaign, ArmyId army, Day day);
/// From that day on. For an army that is no older than that it was always so.
Status setHome(Campaign& campaign, ArmyId army, PlaceId place, Day day);

/// Puts the army there at once. It replaces any other placing of that army on that day.
Status moveArmy(Campaign& campaign, ArmyId army, PlaceId place, Day day);
/// The armies that are at a place at the end of that day: see ArmyPositions.
std::map<ArmyId, PlaceId> armyPlacesOn(const Campaign& campaign, Day day);
/// The days on which an army came to a place, or with none, took to the road.
std::map<Day, PlaceId> itineraryOf(const Campaign& campaign, ArmyId army);
/// Where an entry happened: at its battle, for a loss, and otherwise wherever the army was that day.
PlaceId placeOf(const Campaign& campaign, const TroopEntry& entry, const std::map<Day, PlaceId>& itinerary);

/// A PNG or JPEG within limits::mapBytes and limits::mapSide. The size is checked before anything is decoded.
Result<QImage> decodeImage(const QByteArray& bytes, const QString& what);
/// The same, where `what` is "map".
Result<QImage> decodeMap(const QByteArray& bytes);
/// Places keep their positions, as shares of the width and height.
Status setMap(Campaign& campaign, const QByteArray& bytes);

} // namespace warledger
