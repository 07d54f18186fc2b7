#pragma once

// The words and options of unit battles. System.cpp has their keys and labels.

#include "core/battle/Sum.h"

namespace warledger {

namespace units {
constexpr System id{1};
} // namespace units

/// A round stops at Deadlock only when nobody has a target.
struct UnitPhase {
    static constexpr Phase Initiative{6};
    static constexpr Phase Turns{7};
    static constexpr Phase Deadlock{8};
};

struct UnitRoll {
    static constexpr RollKind Initiative{8, Roller::Side};
    static constexpr RollKind Attack{9, Roller::Unit};
    static constexpr RollKind Morale{10, Roller::Unit};
    static constexpr RollKind Rally{11, Roller::Unit};
    static constexpr RollKind BreakOff{12, Roller::Unit};
    static constexpr RollKind Recovery{13, Roller::Unit};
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
    WL_FIELDS(UnitRules, armourBase, footReachCavalry, lastStand, rallyCostsAction, meleeLock, unitRecovery, maxRounds)
};

/// In BattleSide::options.
struct UnitSide {
    int commanderCha = 0; ///< of a commander who is no hero
    WL_FIELDS(UnitSide, commanderCha)
};

/// In BattleSetup::options.
struct UnitSetup {
    std::optional<int> scale; ///< the GM's choice; otherwise see defaultScale()
    WL_FIELDS(UnitSetup, scale)
};

} // namespace warledger
