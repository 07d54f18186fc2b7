#pragma once

// The words and options of token battles. System.cpp has their keys and labels.

#include "core/battle/Sum.h"

namespace warledger {

namespace tokens {
constexpr System id{0};
} // namespace tokens

/// The heroes' steps are left out when there are no heroes.
struct TokenPhase {
    static constexpr Phase Engage{0};
    static constexpr Phase Attack{1};
    static constexpr Phase Duels{2};
    static constexpr Phase Calm{3};
    static constexpr Phase BattleRoll{4};
    static constexpr Phase Morale{5};
};

struct TokenRoll {
    static constexpr RollKind Attack{0, Roller::Hero};
    static constexpr RollKind Damage{1, Roller::Hero};
    static constexpr RollKind Deed{2, Roller::Hero};
    static constexpr RollKind DuelChance{3, Roller::Hero};
    static constexpr RollKind DuelFoe{4, Roller::Hero};
    static constexpr RollKind BattleRoll{5, Roller::Side};
    static constexpr RollKind Morale{6, Roller::Side};
    static constexpr RollKind Recovery{7, Roller::Side};
};

struct TokenReason {
    static constexpr Reason Engagement{10};
    static constexpr Reason GeneralLevels{11};
    static constexpr Reason GeneralInt{12};
    static constexpr Reason GeneralWis{13};
    static constexpr Reason GeneralCha{14};
    static constexpr Reason HeroBonuses{15};
    static constexpr Reason HeroBonusCap{16};
    static constexpr Reason TokenLead{17};
    static constexpr Reason FoeObstacle{18};
    static constexpr Reason Magic{19};
    static constexpr Reason Plans{20};
    static constexpr Reason Obstacle{21};
    static constexpr Reason Homes{22};
    static constexpr Reason RefusedDuels{23};
    static constexpr Reason TokensLost{24};
};

struct TokenModified {
    static constexpr Modified Damage{10};
    static constexpr Modified DuelChance{11};
    static constexpr Modified BattleRoll{12};
};

WL_ENUM(DuelResult, Passed, Refused, Fought);
WL_ENUM(Remedy, Spell, Potion);
WL_ENUM(Verdict, Holds, Withdraws, Routs);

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

/// In BattleSide::options.
struct TokenSide {
    bool obstacle = false;
    bool homes = false;
    int magicRounds = 0;
    std::optional<int> tokens; ///< the GM's figure in place of the dealt one
    WL_FIELDS(TokenSide, obstacle, homes, magicRounds, tokens)
};

} // namespace warledger
