#pragma once

// Today's orders for every army, a line each: where it goes, and the food that it takes along.

#include "core/campaign/war/Marches.h"
#include "core/campaign/war/SupplyLines.h"

namespace warledger {

class SupplyAccounts;

struct OrderLine {
    ArmyId army;
    Position position;
    std::optional<MarchOrder> march; ///< the one under way, or else the next that is dated ahead
    std::vector<PlaceId> walls;      ///< the enemy's, which that march has still to pass
    Decimal loaded;                  ///< the food that it takes on today
    Decimal loadedDays;
    /// Where that food is from, or where any would be from: the place at which it stands, if its faction has stores
    /// there. None for food from outside the books.
    PlaceId source;
    /// On arrival, or today for an army that stays. Nothing if its stores are not kept.
    std::optional<Decimal> foodLeft;
    std::optional<qint64> daysLeft;
    std::optional<Day> runsOut; ///< before it arrives
    bool isFedThere = false;    ///< its own stores are empty by then, and the place feeds it
    PlaceId supplier;           ///< by a standing order
    /// When that order next brings nothing, which may be today.
    std::optional<SupplySpell> trouble;
};
/// For the armies in the field today.
std::vector<OrderLine> orderLinesOf(const SupplyAccounts& supplies);

struct Sending {
    PlaceId goal;
    bool byWater = false;
    bool quiet = false;
    std::optional<Day> arrives; ///< or as the routes say
};
/// Orders the march in place of the one on the army's line. An army under way turns today. A plan with legs of unknown
/// length is returned but not ordered, unless the arrival is given.
Result<MarchPlan> sendArmy(Campaign& campaign, ArmyId army, const Sending& sending);
/// Halts the march on the army's line today, or takes it back if it has not begun.
Status stopArmy(Campaign& campaign, ArmyId army);
/// So many days' food, in place of what the army's line shows as loaded today. 0 days takes that back.
Status loadFood(Campaign& campaign, ArmyId army, Decimal days, PlaceId source);

/// The places that the text may be short for: one of just that name, then those whose names begin so, and then those
/// with a later word that does. Within each, the nearest to the position come first.
std::vector<PlaceId> placesLike(const Campaign& campaign, const QString& text, const Position& near);

} // namespace warledger
