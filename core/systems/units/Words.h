#pragma once

// The words and options of unit battles. System.cpp has their keys and labels.

#include "core/battle/Sum.h"

namespace warledger {

namespace units {
constexpr System id{1};
} // namespace units

/// A round stops at ArmyMorale only when a side is past its break point, and at Deadlock when nobody has a target.
struct UnitPhase {
    static constexpr Phase Initiative{40};
    static constexpr Phase Turns{41};
    static constexpr Phase ArmyMorale{42};
    static constexpr Phase Deadlock{43};
};

struct UnitRoll {
    static constexpr RollKind Initiative{8, Roller::Side};
    static constexpr RollKind Attack{9, Roller::Unit};
    static constexpr RollKind Morale{10, Roller::Unit};
    static constexpr RollKind Rally{11, Roller::Unit};
    static constexpr RollKind BreakOff{12, Roller::Unit};
    static constexpr RollKind Recovery{13, Roller::Unit};
    static constexpr RollKind ArmyMorale{40, Roller::Side};
};

struct UnitReason {
    static constexpr Reason Hits{30};
    static constexpr Reason Commander{31};
    static constexpr Reason ArmourClass{32};
};

struct UnitModified {
    static constexpr Modified Initiative{20};
    static constexpr Modified Armour{21};
};

WL_ENUM(UnitCondition, Steady, Disarray, Routed, Wiped);
WL_ENUM(CommanderStatus, OnField, Fallen, Left);

struct UnitRules {
    int armourBase = 19;
    bool footReachCavalry = false;
    bool lastStand = false;
    bool rallyCostsAction = true;
    bool meleeLock = false;
    bool unitRecovery = false;
    int maxRounds = 100;
    std::optional<int> breakPoint; ///< the percentage of its HD lost at which a side may break off
    WL_FIELDS(UnitRules, armourBase, footReachCavalry, lastStand, rallyCostsAction, meleeLock, unitRecovery, maxRounds,
              breakPoint)
};

/// In BattleSide::options.
struct UnitSide {
    int commanderCha = 0;        ///< of a commander who is no hero
    bool deputySucceeds = false; ///< false in battles that were begun before a deputy could
    WL_FIELDS(UnitSide, commanderCha, deputySucceeds)
};

/// Whether one unit size serves the whole battle, or each creature has its own.
WL_ENUM(Sizing, OneSize, ByCreature);

/// In BattleSetup::options.
struct UnitSetup {
    std::optional<int> scale;     ///< by creature, the GM's choice; otherwise see defaultScale()
    std::optional<Sizing> sizing; ///< none, which is by creature, in a set-up from before there was a choice
    std::optional<int> unitSize;  ///< for one size, the GM's choice; otherwise see defaultSize()
    WL_FIELDS(UnitSetup, scale, sizing, unitSize)
};

} // namespace warledger
