#pragma once

// The house rules of token battles. The defaults are the published rules, and RuleText.cpp describes each member.

#include "core/base/ByEnum.h"
#include "core/base/Shared.h"
#include "core/battle/Deeds.h"
#include "core/battle/HouseRules.h"
#include "core/battle/Vocabulary.h"

namespace warledger {

struct EngagementLevel {
    QString name;
    int attack = 0;
    int damageDice = 0; ///< more, or fewer
    int duelOn = 0;     ///< or under; with 0, the hero cannot be challenged either
    WL_FIELDS(EngagementLevel, name, attack, damageDice, duelOn)
};

struct AttackBand {
    int from = 1; ///< the first band takes lower totals too
    int bonus = 0;
    int damageDice = 0;
    WL_FIELDS(AttackBand, from, bonus, damageDice)
};

WL_ENUM(DeedEffect, None, Vengeance, ClearShot);

struct DeedRow {
    int bonus = 1;
    QString name;
    QString told; ///< in the past tense; a published deed needs none
    DeedEffect effect = DeedEffect::None;
    WL_FIELDS(DeedRow, bonus, name, told, effect)
};

WL_ENUM(MoralePenalty, Cumulative, Round);

namespace tokens {
constexpr int mostHeroBonus = 10;
constexpr int mostDeeds = 60;
constexpr int lowestBand = -50;
constexpr int highestBand = 200;
std::vector<EngagementLevel> publishedLevels();
std::vector<DeedRow> publishedDeeds();
} // namespace tokens

/// The dice and the single numbers. They stand apart so that a forecast can take the published ones as constants.
struct TokenFigures {
    int fullTokens = 10;
    RuleDice attackDice{d20};
    RuleDice damageDie{d6};
    RuleDice duelDice{d6};
    int refusalCost = 1;
    RuleDice battleDice{d10};
    int firstTokenAt = 6;
    int pointsPerToken = 5;
    int levelsPerPoint = 2;
    int leadBonus = 1;
    int obstaclePenalty = 1;
    int magicBonus = 2;
    int mostPlans = 2;
    RuleDice moraleDice{twoD6};
    int obstacleMorale = 2;
    int homesMorale = 2;
    int lossPenalty = 1;
    int routsOnMissBy = 5;
    RuleDice recoveryDice{d6};
    int winnerRecovers = 4;
    int loserRecovers = 5;
    int routedRecovers = 6;

    constexpr Dice damage(int count) const { return {count, damageDie.sides}; }
    bool operator==(const TokenFigures&) const = default;
};

struct TokenRules : TokenFigures {
    bool thickAlwaysHurts = true;
    std::optional<int> heroBonusCap;
    bool checkOnQuietRound = true;
    MoralePenalty moralePenalty = MoralePenalty::Cumulative;
    bool destroyedCountsAsRouted = false;
    int maxRounds = 24;
    std::vector<EngagementLevel> levels = tokens::publishedLevels();
    std::vector<AttackBand> attackBands{{1, 0, 3}, {11, 1, 2}, {16, 2, 1}, {21, 2, 0}};
    std::vector<DeedRow> deeds = tokens::publishedDeeds();
    WL_FIELDS(TokenRules, thickAlwaysHurts, heroBonusCap, checkOnQuietRound, moralePenalty, destroyedCountsAsRouted,
              maxRounds, fullTokens, levels, attackDice, damageDie, attackBands, deeds, duelDice, refusalCost,
              battleDice, firstTokenAt, pointsPerToken, levelsPerPoint, leadBonus, obstaclePenalty, magicBonus,
              mostPlans, moraleDice, obstacleMorale, homesMorale, lossPenalty, routsOnMissBy, recoveryDice,
              winnerRecovers, loserRecovers, routedRecovers)

    std::vector<Engagement> engagements() const;
    /// A hero who was given a level that these rules do not have takes their last.
    Engagement nearest(Engagement level) const { return std::min(level, static_cast<Engagement>(levels.size() - 1)); }
    const EngagementLevel& level(Engagement which) const { return levels[static_cast<std::size_t>(nearest(which))]; }
    /// The deeds that go with a bonus, in the order of their die's faces.
    std::vector<DeedRow> deedsFor(int bonus) const;
    /// One of those, from 1. It is blank if there is no such row.
    DeedRow deedRow(int bonus, int row) const;
    /// That deed as a career and a tale know it.
    Deed deed(int bonus, int row) const;
};

namespace tokens {

int damageDice(const AttackBand& band, Engagement level, const TokenRules& rules);

/// The rules of one battle, with every attack's result worked out beforehand.
class PreparedRules : public TokenRules {
public:
    struct AttackResult {
        qint16 bonus = 0;
        qint16 damageDice = 0;
    };

    explicit PreparedRules(const TokenRules& rules = {});

    /// `level` is one that the rules have.
    int attackModifier(Engagement level) const { return m_attackModifiers[level]; }
    AttackResult attackResult(int total, Engagement level) const {
        const int band = std::clamp(total, lowestBand - 1, highestBand) - lowestBand + 1;
        return m_attacks[level][static_cast<std::size_t>(band)];
    }
    bool hasPublishedFigures() const { return m_hasPublishedFigures; }

private:
    ByEnum<Engagement, int> m_attackModifiers;
    ByEnum<Engagement, std::array<AttackResult, highestBand - lowestBand + 2>> m_attacks;
    bool m_hasPublishedFigures;
};
Shared<PreparedRules> prepare(const HouseRules& rules);

} // namespace tokens
} // namespace warledger
