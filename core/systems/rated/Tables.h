#pragma once

// The house rules of rated battles. The defaults are the published rules, and RuleText.cpp describes each member. The
// numbers in the comments are the sections of docs/rated-rules.md.

#include "core/base/ByEnum.h"
#include "core/systems/rated/Words.h"

namespace warledger::rated {

struct ClassRow {
    int from = 0;   ///< its lowest basic rating
    int rating = 0; ///< of a force of which only the class is known
    WL_FIELDS(ClassRow, from, rating)
};

/// A force with this share of troops who have the trait gains a step of battle rating.
struct TraitShare {
    Trait trait = Trait::Mounted;
    int percent = 1;
    WL_FIELDS(TraitShare, trait, percent)
};

struct RatioStep {
    Decimal ratio = Decimal::whole(1);
    int bonus = 0;
    WL_FIELDS(RatioStep, ratio, bonus)
};

/// What meeting the foe's tactic does to a side.
struct Clash {
    int toRoll = 0;
    int toLosses = 0; ///< in percentage points
    WL_FIELDS(Clash, toRoll, toLosses)
};
/// By a side's own tactic, and then by its foe's.
using TacticTable = ByEnum<Tactic, ByEnum<Tactic, int>>;

/// What a row of the table does to one side.
struct Lot {
    int percent = 0;
    Fatigue fatigue = Fatigue::None;
    Move move = Move::Holds;
    int distance = 0; ///< in hexes, or miles
    WL_FIELDS(Lot, percent, fatigue, move, distance)
};
struct MarginRow {
    int from = 1; ///< the first row takes smaller margins too
    Lot winner;
    Lot loser;
    WL_FIELDS(MarginRow, from, winner, loser)
};

std::vector<TraitShare> publishedShares();
std::vector<RatioStep> publishedRatios();
std::vector<MarginRow> publishedMargins();

struct RatedRules {
    bool ratioRoundsUp = false;
    // 1. Basic rating
    int championsLevel = 9;
    int championPoints = 2;
    int officerPoints = 3;
    int hdPoints = 2;
    int mostVictories = 10;
    int mostTraining = 20;
    int mostMonths = 12;
    ByEnum<Weapons, int> weapons{{5, 10, 15}};
    int secondWeapon = 5;
    int goodArmour = 5;
    int kindred = 15;
    int monsterPoints = 2;
    ByEnum<ForceClass, ClassRow> classes{
        {{{0, 10}, {21, 28}, {36, 45}, {56, 63}, {71, 75}, {81, 90}, {101, 112}, {126, 140}}}};
    // 2. Battle rating
    int traitStep = 10; ///< in percent of the basic rating
    std::vector<TraitShare> traitShares = publishedShares();
    // 3. The situation
    std::vector<RatioStep> ratios = publishedRatios();
    int furtherRatio = 10;
    int furtherBonus = 10;
    ByEnum<Circumstance, int> circumstances{
        {10, 10, 30, -10, 25, -25, 20, 20, 20, 10, -20, -20, -10, 10, 50, 40, 20, 50, 150, 50}};
    ByEnum<Exploit, int> exploits{{50, 20, 10, -25, 40, 20, 30, 10, 20, -20, 10, -10}};
    ByEnum<Fatigue, int> fatigue{{0, -10, -30}};
    int outclassBy = 2;
    int outclassBonus = 10;
    int flyersPercent = 5;
    int garrisonCountsAs = 4;
    int garrisonLosses = 50; ///< in percent of the table's, as is the next
    int mercyLosses = 50;
    int bonusPerSiegeWeek = 5;
    int sparedPenalty = -20;
    // 4. Tactics
    // clang-format off
    TacticTable tacticRolls{{{
        {{  0,   0,  10,   0,   0,  20}},
        {{-20,   0,   0,   0,   0,  10}},
        {{  0, -10,   0,   0,  20,  10}},
        {{ 20,  10, -20,   0, -20,   0}},
        {{-25,   0,   0,   0,   0,   0}},
        {{  0,   0,   0,   0,   0,   0}}}}};
    TacticTable tacticLosses{{{
        {{ 20,  20,   0,  20,  20,   0}},
        {{  0,  10,  10,  10,   0,   0}},
        {{ 10,   0,   0, -10,   0,   0}},
        {{  0,   0,   0,   0,   0, -10}},
        {{  0, -10,  20, -10,   0,   0}},
        {{ 30,  20, -10, -10,   0,   0}}}}};
    // clang-format on
    // 5. The roll, and what follows it
    RuleDice dice{d100};
    std::vector<MarginRow> margins = publishedMargins();
    int woundedPercent = 50;
    RuleDice woundedMonths{{1, 4}};
    RuleDice fatigueDays{{1, 4}};
    RuleDice routedWeeks{d10};
    WL_FIELDS(RatedRules, ratioRoundsUp, championsLevel, championPoints, officerPoints, hdPoints, mostVictories,
              mostTraining, mostMonths, weapons, secondWeapon, goodArmour, kindred, monsterPoints, classes, traitStep,
              traitShares, ratios, furtherRatio, furtherBonus, circumstances, exploits, fatigue, outclassBy,
              outclassBonus, flyersPercent, garrisonCountsAs, garrisonLosses, mercyLosses, bonusPerSiegeWeek,
              sparedPenalty, tacticRolls, tacticLosses, dice, margins, woundedPercent, woundedMonths, fatigueDays,
              routedWeeks)

    ForceClass classOf(int basicRating) const;
    int ratingOf(ForceClass forceClass) const { return classes[forceClass].rating; }
    int bonusOf(Weapons which) const { return weapons[which]; }
    int bonusOf(Circumstance which) const { return circumstances[which]; }
    int bonusOf(Exploit which) const { return exploits[which]; }
    int bonusOf(Fatigue which) const { return fatigue[which]; }
    /// What a force gains by its numbers. Neither is 0.
    qint64 numbersBonus(Count own, Count foe) const;
    /// What the foe's tactic does to a side with this one. There is nothing where there is no battle.
    std::optional<Clash> clashOf(Tactic own, Tactic foe) const;
    const MarginRow& rowFor(qint64 margin) const;
    /// Out of wholeShare, rounded up.
    int shareLost(int percent, bool besieged, bool spared) const;
};

inline const RatedRules& rulesOf(const BattleSetup& setup) {
    return setup.houseRules.get<RatedRules>();
}

enum class Group : quint8 { Morale, Environment, Ground, Defence, Immunity };
Group groupOf(Circumstance circumstance);
bool excludes(Circumstance one, Circumstance other);
bool excludes(Exploit one, Exploit other);
bool hasDefences(const RatedSide& side);

/// Puts the item into the list, which stays in order and loses what the item excludes; or takes it out.
template <class Item>
void tick(std::vector<Item>& list, Item item, bool on) {
    std::erase_if(list, [&](Item other) { return other == item || (on && excludes(item, other)); });
    if (on)
        list.insert(std::ranges::find_if(list, [item](Item other) { return other > item; }), item);
}

/// A share of the troops in quarters of a percent, which two halvings leave exact.
constexpr int wholeShare = 400;
constexpr Count lossOf(Count headcount, int share) {
    return divideRoundingUp(headcount * share, wholeShare);
}

} // namespace warledger::rated
