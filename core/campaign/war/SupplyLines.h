#pragma once

// Standing orders for food, and the days on which their way is open. Food travels by any routes that are free, however
// far round, and across country to an army that no route leads to.

#include "core/campaign/war/ArmyPositions.h"
#include "core/campaign/war/Balance.h"

namespace warledger {

/// Days on which a standing order fares the same.
struct SupplySpell {
    enum class State : quint8 {
        Open,
        Dry,       ///< the way is open, but the source has too little. Only SupplyAccounts knows this
        Besieged,  ///< the source, the army or a place between them
        Held,      ///< an enemy holds the source, or a walled place on the way
        Blockaded, ///< a hostile army stands at the source or on the way
    };
    DaySpan days;
    PlaceId source;
    State state = State::Open;
    PlaceId at; ///< where it is cut, on its first day
    bool isCut() const { return state > State::Dry; }
    /// Whether the way opens again after that spell, which may be null.
    bool resumes(const SupplySpell* before) const {
        return before && before->isCut() && !isCut() && before->source == source && before->days.ends == days.begins;
    }
};

/// In order, for each army that has ever had a standing order. The days of a retirement have no spell.
std::map<ArmyId, std::vector<SupplySpell>> supplySpellsOf(const ArmyPositions& positions);
/// "cut by the siege of Keep", "cut by the enemy at Ford", "Keep has too little to send". Empty while it is open.
QString troubleText(const Campaign& campaign, const SupplySpell& spell);

/// The place that the army has orders to be supplied from on that day, or none.
PlaceId supplierOf(const Campaign& campaign, ArmyId army, Day day);
/// From its day on, in place of any other order of that day.
Status orderSupply(Campaign& campaign, const SupplyOrder& order);

} // namespace warledger
