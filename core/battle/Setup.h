#pragma once

// A battle's own snapshot of who fights. Later edits to a roster never reach it.

#include "core/base/Result.h"
#include "core/battle/Circumstance.h"
#include "core/battle/HouseRules.h"
#include "core/battle/Statistics.h"

#include <algorithm>
#include <vector>

namespace warledger {

/// A troop line. Under every system, casualties are reported by troop line.
struct BattleTroop {
    QString name;
    Side side = FirstSide;
    Count count = 0;
    TroopStats stats;
    TroopId origin; ///< the campaign's line, if any
    QString army;   ///< its owner's name, which tells allies' lines apart
    bool hidden = false;
    bool limited = false;       ///< the GM chose this count, so a planned battle keeps it when the roster grows
    std::optional<int> arrives; ///< in a plan, the round in which it comes late: see Arrivals.h
    WL_FIELDS(BattleTroop, name, side, count, stats, origin, army, hidden, limited, arrives)
};

struct BattleHero {
    QString name;
    Side side = FirstSide;
    HeroStats stats;
    HeroSupplies supplies;
    Engagement engagement = Engagement::Engaged;
    HeroId origin;
    bool hidden = false;
    std::optional<int> arrives;
    WL_FIELDS(BattleHero, name, side, stats, supplies, engagement, origin, hidden, arrives)
};

/// How many of a unit's individuals come from one troop line.
struct UnitShare {
    TroopIx troop;
    Count count = 0;
    WL_FIELDS(UnitShare, troop, count)
};

constexpr int stackHd(Decimal hd, Decimal stack) {
    const qint64 rounded = divideRounded(hd.scaled() * stack.scaled(), Decimal::scale * Decimal::scale);
    return static_cast<int>(std::max<qint64>(1, rounded));
}

/// Troops who fight as one: a stack with one attack.
struct BattleUnit {
    QString name;
    Side side = FirstSide;
    Creature creature;
    Decimal stack = Decimal::whole(1);
    std::vector<UnitShare> shares;
    bool hidden = false;
    bool typedOver = false;        ///< the GM gave its HD, so `stack` does not follow its headcount
    std::optional<QString> leader; ///< the name of a hero of its side, who leads it once both are on the field
    WL_FIELDS(BattleUnit, name, side, creature, stack, shares, hidden, typedOver, leader)

    Count count() const;
    int startHd() const { return stackHd(creature.hd, stack); }
};

/// Both sides' rosters. Heroes' and units' names are unique. Units exist only under a system that forms them.
struct Forces {
    std::vector<BattleTroop> troops;
    std::vector<BattleHero> heroes;
    std::vector<BattleUnit> units;
    WL_FIELDS(Forces, troops, heroes, units)

    Count headcount(Side side) const;
    Decimal strength(Side side) const;
    /// The side of the first PC, if there is one.
    std::optional<Side> sideOfPcs() const;
};

/// One side's reinforcements, planned for the start of a round.
struct Arrival {
    int round = 2;
    Side side = FirstSide;
    Forces forces;
    WL_FIELDS(Arrival, round, side, forces)
};

struct BattleSide {
    QString name;
    QString colour; ///< "#rrggbb", or empty for the side's default
    std::vector<ArmyId> armies;
    std::optional<HeroIx> general;
    std::optional<HeroIx> deputy;
    int morale = 7; ///< its first army's
    Options<BattleSide> options;
    WL_FIELDS(BattleSide, name, colour, armies, general, deputy, morale, options)
};

/// The PCs' own part in the battle, under a system that gives them one.
struct Mission {
    QString name;
    Side side = FirstSide;
    WL_FIELDS(Mission, name, side)
};

struct BattleSetup {
    QString name;
    System system;
    HouseRules houseRules;
    PerSide<BattleSide> sides;
    Forces forces;
    std::optional<Mission> mission;
    quint64 seed = 0; ///< of the app's own dice
    QString notes;
    Options<BattleSetup> options;
    std::vector<Arrival> arrivals; ///< by round
    std::vector<BattleCircumstance> circumstances;
    WL_FIELDS(BattleSetup, name, system, houseRules, sides, forces, mission, seed, notes, options, arrivals,
              circumstances)
};

/// The side's colour, or its default, as "#rrggbb".
QString colourOf(const BattleSetup& setup, Side side);

/// Refuses a figure that is out of bounds: "Morale must be from 0 to 1000, not -1."
Status figureWithin(const QString& figure, qint64 value, qint64 least, qint64 most);
/// If the status is a refusal, puts `owner` before its message: "Leif: Hp must be…".
Status about(const QString& owner, const Status& status);

// The limits on a roster's figures, wherever they are typed or read. The message names the figure, not its owner.
Status validateName(const QString& name);
Status validateCount(Count count);
Status validate(const TroopStats& stats);
Status validate(const HeroStats& stats);
Status validate(const HeroSupplies& supplies, const HeroStats& stats);
Status validate(const HouseRules& rules);
Status validate(const Forces& forces);

/// Whether every figure and position is within bounds. A planned battle passes this, though it may lack troops.
Status validateDraft(const BattleSetup& setup);
/// Whether the battle can be fought.
Status validate(const BattleSetup& setup);

} // namespace warledger
