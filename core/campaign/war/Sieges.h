#pragma once

#include "core/campaign/war/Balance.h"

namespace warledger {

/// The siege under way at the end of that day, or null.
const Siege* siegeAt(const Campaign& campaign, PlaceId place, Day day);
/// The siege that a battle belongs to, by its place and date, or null.
const Siege* siegeOf(const Campaign& campaign, const BattleRecord& battle);

/// Begins or corrects one. A place that nobody holds becomes the defender's.
Result<SiegeId> putSiege(Campaign& campaign, const Siege& siege);
/// After a storm or a surrender, the besieger holds the place.
Status endSiege(Campaign& campaign, SiegeId siege, SiegeEnd outcome, Day day, BattleId battle = {});
/// Takes back its end, and the change of holder that came with it.
Status resumeSiege(Campaign& campaign, SiegeId siege);

class ArmyPositions;
/// The names of the likeliest besieger and defender of a place, or empty. `army`, if any, is one of those there.
std::pair<QString, QString> likelySiege(const ArmyPositions& positions, PlaceId place, ArmyId army, Day day);

/// A part of a siege in which the other facts say that it is over.
struct SiegeLapse {
    enum class Cause : quint8 { Taken, Truce, NoBesieger };
    DaySpan days;
    Cause cause = Cause::NoBesieger; ///< on its first day
};
/// In order. A siege at which no army of the besieger has stood does not lapse for want of one.
std::vector<SiegeLapse> lapsesOf(const ArmyPositions& positions, const Siege& siege);

enum class Clash : quint8 { Assault, Sally, Relief };
struct SiegeBattle {
    BattleId battle;
    Clash kind = Clash::Assault;
};
/// The first side of a battle attacks: besiegers assault, those inside sally, and anybody else comes to their relief.
Clash clashOf(const ArmyPositions& positions, const Siege& siege, const std::vector<ArmyId>& attackers, Day day);
/// Those that have begun, in order.
std::vector<SiegeBattle> battlesOf(const ArmyPositions& positions, const Siege& siege);

/// "Taken by storm", "Surrendered", "Relieved", "Lifted".
QString label(SiegeEnd outcome);

} // namespace warledger
