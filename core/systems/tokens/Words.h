#pragma once

// The words and options of token battles. System.cpp has their keys and labels.

#include "core/battle/Sum.h"
#include "core/systems/tokens/Tables.h"

namespace warledger {

namespace tokens {
constexpr System id{"tokens"};
} // namespace tokens

/// The heroes' steps are left out when there are no heroes.
WL_EXTEND(Phase, TokenPhase, Engage, Attack, Duels, Calm, BattleRoll, Morale);

struct TokenRoll {
    static constexpr RollKind Attack = RollKind("attack", Roller::Hero).withStream(0);
    static constexpr RollKind Damage = RollKind("damage", Roller::Hero).withStream(1);
    static constexpr RollKind Deed = RollKind("deed", Roller::Hero).withStream(2);
    static constexpr RollKind DuelChance = RollKind("duelChance", Roller::Hero).withStream(3);
    static constexpr RollKind DuelFoe = RollKind("duelFoe", Roller::Hero).withStream(4);
    static constexpr RollKind BattleRoll = RollKind("battleRoll", Roller::Side).withStream(5);
    static constexpr RollKind Morale = RollKind("morale", Roller::Side).withStream(6);
    static constexpr RollKind Recovery = RollKind("recovery", Roller::Side).withStream(7);
};

WL_EXTEND(Reason, TokenReason, Engagement, GeneralLevels, GeneralInt, GeneralWis, GeneralCha, HeroBonuses, HeroBonusCap,
          TokenLead, FoeObstacle, Magic, Plans, Obstacle, Homes, RefusedDuels, TokensLost);

WL_EXTEND(Modified, TokenModified, Damage, DuelChance, BattleRoll);

WL_ENUM(DuelResult, Passed, Refused, Fought);
WL_ENUM(Remedy, Spell, Potion);
WL_ENUM(Verdict, Holds, Withdraws, Routs);

/// In BattleSide::options.
struct TokenSide {
    bool obstacle = false;
    bool homes = false;
    int magicRounds = 0;
    std::optional<int> tokens; ///< the GM's figure in place of the dealt one
    WL_FIELDS(TokenSide, obstacle, homes, magicRounds, tokens)
};

} // namespace warledger
