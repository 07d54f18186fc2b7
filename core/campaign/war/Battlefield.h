#pragma once

// Where the war meets a battle: who is there and how they stand, and what the result may lead to.

#include "core/battle/Situation.h"
#include "core/campaign/war/Meetings.h"
#include "core/campaign/war/Sieges.h"

namespace warledger {

using Sides = PerSide<std::vector<ArmyId>>;
Sides sidesOf(const BattleSetup& setup);

/// The armies that are at the place by the end of that day: those who attack, and then those who defend. The holder's
/// friends defend, or else whoever was there first. `known` are kept on their sides, and joined by their comrades.
Sides sidesAt(const ArmyPositions& positions, PlaceId place, Day day, const Sides& known = {});
/// The first side attacks. With no place, it still knows who is on the march.
Situation situationAt(const ArmyPositions& positions, PlaceId place, Day day, const Sides& sides);

/// The side whose place it is, or else the second.
Side defenderAt(const ArmyPositions& positions, PlaceId place, Day day, const Sides& sides);

struct Latecomer {
    ArmyId army;
    Day arrives = 1;
};
/// The armies whose marches bring them to the place after that day, soonest first.
std::vector<Latecomer> comingTo(const ArmyPositions& positions, PlaceId place, Day day);
/// Who of these sides is elsewhere, and who else is there or on the way, in sentences for the GM.
QStringList remarksOnField(const ArmyPositions& positions, PlaceId place, Day day, const Sides& sides);

/// Gives the set-up what its rules make of the place and the day.
void applySituation(const Campaign& campaign, BattleSetup& setup, PlaceId place, Day day);
struct Field {
    PlaceId place;
    Day day = 1;
};
/// For a set-up that was `old` at `from`. Where other armies are at the new field, and they make two sides, they take
/// the place of those who are not. The situation is applied only if it has changed, so what the GM ticked otherwise
/// stays.
void followField(const Campaign& campaign, BattleSetup& setup, Field to, const BattleSetup& old, Field from);
/// Where the GM has given the high ground to the side that defends a place, or taken it away, the place keeps that.
void rememberGround(Campaign& campaign, const BattleSetup& setup, const BattleSetup& old, Field field);

/// It also halts the armies. A meeting from before today is fought today.
Result<BattleId> planBattleOf(Campaign& campaign, const Meeting& meeting);
/// An assault or a sally, today.
Result<BattleId> planBattleOf(Campaign& campaign, SiegeId siege, Clash kind);

/// What a decided battle offers that has not been done.
struct BattleConsequences {
    std::vector<std::pair<ArmyId, PlaceId>> retreats; ///< the beaten who still stand there, and where they might go
    FactionId taker;                                  ///< the faction that may take the place
    SiegeId siege;                                    ///< that it may end
    SiegeEnd siegeEnd = SiegeEnd::Storm;
};
BattleConsequences consequencesOf(const Campaign& campaign, BattleId battle);
/// Accepts its change of holder, or the end of its siege.
Status takeAfter(Campaign& campaign, BattleId battle);

} // namespace warledger
