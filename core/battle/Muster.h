#pragma once

// The sums of a battle's set-up: tokens from strengths, and stacks from headcounts.
// The functions take any set-up that passes validateDraft().

#include "core/battle/Setup.h"
#include "core/rules/Sum.h"

#include <QStringList>

namespace warledger {

struct TokenDeal {
    PerSide<Decimal> strength;
    PerSide<int> dealt{};             ///< by the rule; 0 for a side with no strength
    PerSide<int> tokens{};            ///< after the GM's overruling
    PerSide<QString> strengthWorking; ///< "50 × 1 + 10 × 2 = 70"
    PerSide<QString> tokenWorking;    ///< "10 × 50 ÷ 70 = 7.14, rounded to 7"
    PerSide<Itemised> battleBonus;    ///< on the first round's battle roll, before heroes' attacks and plans
    PerSide<Itemised> morale;         ///< before any loss
};
TokenDeal dealTokens(const BattleSetup& setup);

/// What troops of this strength would bring to a token battle under way.
int reinforcementTokens(const BattleSetup& setup, Decimal strength);

/// The lowest whole number that keeps every line's stack at 10 HD or under.
int defaultScale(const Forces& forces);
int scaleOf(const BattleSetup& setup);

/// One stack of these individuals, with the statistics of the first share's line.
BattleUnit makeUnit(const Forces& forces, const QString& name, std::vector<UnitShare> shares, int scale);
/// "40 ÷ (20 a unit × scale 1) × 1 HD = 2 HD"
QString stackWorking(const BattleSetup& setup, UnitIx unit);

/// Replaces the units with one stack a troop line that has anybody in it.
void formUnits(BattleSetup& setup);
/// Sets the scale and works out each stack again, keeping the GM's splits and merges.
void rescaleUnits(BattleSetup& setup, std::optional<int> scale);
/// Changes a line's headcount, and its share in each stack in proportion.
void setTroopCount(BattleSetup& setup, TroopIx troop, Count count);
/// Replaces the troop lines. The stacks of a line that stays keep their splits, merges, names and secrecy, and take its
/// new count and statistics.
void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops);
Status splitUnit(BattleSetup& setup, UnitIx unit, int parts);
/// The two must be of one side and have the same statistics.
Status mergeUnits(BattleSetup& setup, UnitIx kept, UnitIx absorbed);
/// Also takes the hero out of command, and keeps the other positions right.
void removeHero(BattleSetup& setup, HeroIx hero);

/// Units with nobody to attack, riders that foot can never reach, and lines that the 1 HD minimum flatters.
QStringList unitWarnings(const BattleSetup& setup);

/// `wanted`, or "wanted 2" and so on where it is taken.
QString unusedName(const QString& wanted, const QStringList& taken);

} // namespace warledger
