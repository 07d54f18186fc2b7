#pragma once

// Our rulings where the published rules are silent. The member names are the keys of a battle file's "houseRules".

#include "core/base/Reflection.h"

namespace warledger {

WL_ENUM(MoralePenalty, Cumulative, Round);

struct TokenRules {
    bool thickAlwaysHurts = true;
    std::optional<int> heroBonusCap;
    bool checkOnQuietRound = true;
    MoralePenalty moralePenalty = MoralePenalty::Cumulative;
    bool destroyedCountsAsRouted = false;
    int maxRounds = 24;
    WL_FIELDS(TokenRules, thickAlwaysHurts, heroBonusCap, checkOnQuietRound, moralePenalty, destroyedCountsAsRouted,
              maxRounds)
};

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

struct HouseRules {
    TokenRules tokens;
    UnitRules units;
    WL_FIELDS(HouseRules, tokens, units)
};

} // namespace warledger
