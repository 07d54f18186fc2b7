#pragma once

// The tables of rated battles. The numbers in the comments are the sections of docs/rated-rules.md.

#include "core/systems/rated/Words.h"

#include <span>

namespace warledger::rated {

// 1. Classes

ForceClass classOf(int basicRating);
/// The rating of a force of which only the class is known.
int ratingOf(ForceClass forceClass);
/// The highest basic rating of any class but the last.
int topOf(ForceClass forceClass);
int bonusOf(Weapons weapons);

// 2. Traits

/// The percentages of the force, each of which adds a tenth of the basic rating.
std::vector<int> sharesOf(Trait trait);

// 3. The situation

struct RatioStep {
    int halves = 0; ///< the ratio, doubled
    int bonus = 0;
};
std::span<const RatioStep> ratioSteps();
/// What a force gains by its numbers. Neither is 0.
qint64 numbersBonus(Count own, Count foe, const RatedRules& rules);

enum class Group : quint8 { Morale, Environment, Ground, Defence, Immunity };
int bonusOf(Circumstance circumstance);
Group groupOf(Circumstance circumstance);
bool excludes(Circumstance one, Circumstance other);
bool hasDefences(const RatedSide& side);
int bonusOf(Fatigue fatigue);
int bonusOf(Exploit exploit);
bool excludes(Exploit one, Exploit other);

/// Puts the item into the list, which stays in order and loses what the item excludes; or takes it out.
template <class Item>
void tick(std::vector<Item>& list, Item item, bool on) {
    std::erase_if(list, [&](Item other) { return other == item || (on && excludes(item, other)); });
    if (on)
        list.insert(std::ranges::find_if(list, [item](Item other) { return other > item; }), item);
}

constexpr int outclassBonus = 10;
constexpr int sparedPenalty = -20;
constexpr int garrisonCountsAs = 4;
constexpr int bonusPerSiegeWeek = 5;

// 4. Tactics

/// What meeting the foe's tactic does to a side.
struct Clash {
    int toRoll = 0;
    int toLosses = 0; ///< in percentage points
    WL_FIELDS(Clash, toRoll, toLosses)
};
/// What the foe's tactic does to a side with this one. There is nothing where there is no battle.
std::optional<Clash> clashOf(Tactic own, Tactic foe);

// 5. The roll

/// What a row of the table does to one side.
struct Lot {
    int percent = 0;
    Fatigue fatigue = Fatigue::None;
    Move move = Move::Holds;
    int distance = 0; ///< in hexes, or miles
    WL_FIELDS(Lot, percent, fatigue, move, distance)
};
struct MarginRow {
    int from = 1;
    Lot winner;
    Lot loser;
};
std::span<const MarginRow> marginRows();
const MarginRow& rowFor(qint64 margin);

/// A share of the troops in quarters of a percent, which two halvings leave exact.
constexpr int wholeShare = 400;
int shareLost(int percent, bool besieged, bool spared);
constexpr Count lossOf(Count headcount, int share) {
    return divideRoundingUp(headcount * share, wholeShare);
}

} // namespace warledger::rated
