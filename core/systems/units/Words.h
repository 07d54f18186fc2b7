#pragma once

// The words and options of unit battles. System.cpp has their keys and labels.

#include "core/base/ByEnum.h"
#include "core/battle/HouseRules.h"
#include "core/battle/Sum.h"

namespace warledger {

namespace units {
constexpr System id{"units"};
} // namespace units

/// A round stops at ArmyMorale only when a side is past its break point, and at Deadlock when nobody has a target.
WL_EXTEND(Phase, UnitPhase, Initiative, Turns, ArmyMorale, Deadlock);

struct UnitRoll {
    static constexpr RollKind Initiative = RollKind("initiative", Roller::Side).withStream(8);
    static constexpr RollKind Attack = RollKind("unitAttack", Roller::Unit).withStream(9);
    static constexpr RollKind Morale = RollKind("unitMorale", Roller::Unit).withStream(10);
    static constexpr RollKind Rally = RollKind("rally", Roller::Unit).withStream(11);
    static constexpr RollKind BreakOff = RollKind("breakOff", Roller::Unit).withStream(12);
    static constexpr RollKind Recovery = RollKind("unitRecovery", Roller::Unit).withStream(13);
    static constexpr RollKind ArmyMorale = RollKind("armyMorale", Roller::Side).withStream(40);
};

WL_EXTEND(Reason, UnitReason, Hits, Commander, ArmourClass, Leader, OwnAbility, FriendsAbility, FoesAbility, Walls,
          Night, HighGround, Flank);

WL_EXTEND(Modified, UnitModified, Initiative, Armour);

WL_ENUM(UnitCondition, Steady, Disarray, Routed, Wiped);
WL_ENUM(CommanderStatus, OnField, Fallen, Left);

/// By attacker and then by target: 1 for the kinds that it must attack first, 2 for the next, and 0 for never.
using TargetTable = ByEnum<UnitKind, ByEnum<UnitKind, int>>;
constexpr TargetTable publishedTargets = [] {
    constexpr ByEnum<UnitKind, int> onFoot{{1, 1, 2, 0, 0, 0, 3}};
    constexpr ByEnum<UnitKind, int> anyone{{1, 1, 1, 1, 1, 1, 1}};
    constexpr ByEnum<UnitKind, int> noFlyers{{1, 1, 1, 0, 1, 1, 1}};
    return TargetTable{{onFoot, onFoot, anyone, anyone, noFlyers, noFlyers, noFlyers}};
}();

struct UnitRules {
    int armourBase = 19;
    bool footReachCavalry = false;
    bool lastStand = false;
    bool rallyCostsAction = true;
    bool meleeLock = false;
    bool unitRecovery = false;
    int maxRounds = 100;
    std::optional<int> breakPoint; ///< the percentage of its HD lost at which a side may break off
    RuleDice initiativeDice{d6};
    RuleDice attackDice{d20};
    RuleDice moraleDice{twoD6};
    int hitTakes = 1;
    int casterLevel = 9;
    TargetTable targets = publishedTargets;
    RuleDice recoveryDice{d6};
    int winnerRecovers = 4;
    int loserRecovers = 5;
    int routedRecovers = 6;
    // The ground
    int wallArmour = 4;
    int wallMorale = 2;
    int wallAc = 13;
    int wallHits = 4;
    int surpriseRounds = 1;
    int nightRanged = -4;
    int nightMorale = -1;
    int highGroundAttack = 2;
    int flankAttack = 2;
    WL_FIELDS(UnitRules, armourBase, footReachCavalry, lastStand, rallyCostsAction, meleeLock, unitRecovery, maxRounds,
              breakPoint, initiativeDice, attackDice, moraleDice, hitTakes, casterLevel, targets, recoveryDice,
              winnerRecovers, loserRecovers, routedRecovers, wallArmour, wallMorale, wallAc, wallHits, surpriseRounds,
              nightRanged, nightMorale, highGroundAttack, flankAttack)
};

/// In BattleSide::options.
struct UnitSide {
    int commanderCha = 0; ///< of a commander who is no hero
    bool walls = false;
    bool surprise = false; ///< it takes the foe by surprise
    bool night = false;    ///< on either side, it is night for both
    bool highGround = false;
    WL_FIELDS(UnitSide, commanderCha, walls, surprise, night, highGround)
};

/// Whether one unit size serves the whole battle, or each creature has its own.
WL_ENUM(Sizing, OneSize, ByCreature);

/// In BattleSetup::options.
struct UnitSetup {
    std::optional<int> scale; ///< by creature, the GM's choice; otherwise see defaultScale()
    Sizing sizing = Sizing::OneSize;
    std::optional<int> unitSize; ///< for one size, the GM's choice; otherwise see defaultSize()
    WL_FIELDS(UnitSetup, scale, sizing, unitSize)
};

} // namespace warledger
