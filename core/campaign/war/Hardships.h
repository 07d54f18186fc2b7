#pragma once

// What hunger and unpaid wages cost an army by the GM's rules. It is proposed, and happens only when the GM agrees.

#include "core/campaign/war/SupplyAccounts.h"

namespace warledger {

struct Consequence {
    ArmyId army;
    Want want = Want::Hunger;
    Day day = 1;        ///< on which it would happen
    int daysInWant = 0; ///< by then
    std::vector<std::pair<TroopId, Count>> deserters;
    int morale = 0;
};

/// For each rule, what the army's present or last spell of want has cost by that day and the GM has not yet settled,
/// as one consequence on that day. A spell that has been over for as long as the rule's days is forgotten.
std::vector<Consequence> consequencesBy(const SupplyAccounts& supplies, ArmyId army, Day day);
/// For each rule, the first consequence after that day.
std::vector<Consequence> consequencesAfter(const SupplyAccounts& supplies, ArmyId army, Day day);
/// "Orcs, 14 days without food: 38 desert and morale falls by 2"
QString describe(const Campaign& campaign, const Consequence& consequence);

Status suffer(Campaign& campaign, const Consequence& consequence);
/// It is proposed no more, and costs nothing.
Status waveAway(Campaign& campaign, const Consequence& consequence);
/// The deserters return, and the consequence is open again.
Status takeBack(Campaign& campaign, HardshipId hardship);
/// "Hunger cost Orcs 38 deserters and 2 morale"
QString describe(const Campaign& campaign, const Hardship& hardship);

/// What the armies have lost in the spells of that want which they are still in on that day, as a mean by headcount.
int moraleLostOn(const SupplyAccounts& supplies, const std::vector<ArmyId>& armies, Want want, Day day);
/// Gives each side of a battle that has just begun its lost morale as a modifier, which the GM can end like any other.
Status bringHardships(const Campaign& campaign, Battle& battle, Day day);
/// A sentence for each want that the army is in on that day, with or without a rule for it.
QStringList remarksOnWant(const SupplyAccounts& supplies, ArmyId army, Day day);

} // namespace warledger
