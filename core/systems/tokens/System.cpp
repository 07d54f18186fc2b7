#include "core/systems/tokens/System.h"

#include "core/base/Kinds.h"
#include "core/base/Text.h"
#include "core/systems/tokens/Actions.h"
#include "core/systems/tokens/Events.h"
#include "core/systems/tokens/Wording.h"

namespace warledger::tokens {
namespace {

SystemWords words() {
    return {
        .phases = {{TokenPhase::Engage, "engage", Text::tr("Engage")},
                   {TokenPhase::Attack, "attack", Text::tr("Attack")},
                   {TokenPhase::Duels, "duels", Text::tr("Duels")},
                   {TokenPhase::Calm, "calm", Text::tr("Calm")},
                   {TokenPhase::BattleRoll, "battleRoll", Text::tr("Battle roll")},
                   {TokenPhase::Morale, "morale", Text::tr("Morale")}},
        .rolls = {{TokenRoll::Attack, "attack", Text::tr("Attack"), Modified::Attack, true, nullptr, attackBands},
                  {TokenRoll::Damage, "damage", Text::tr("Damage"), TokenModified::Damage, true},
                  {.word = TokenRoll::Deed,
                   .key = "deed",
                   .label = Text::tr("Deed"),
                   .modifiedBy = Modified::Attack,
                   .isUnmodified = true},
                  {TokenRoll::DuelChance, "duelChance", Text::tr("Chance of a duel"), TokenModified::DuelChance},
                  {.word = TokenRoll::DuelFoe,
                   .key = "duelFoe",
                   .label = Text::tr("Foe"),
                   .modifiedBy = TokenModified::DuelChance,
                   .isUnmodified = true},
                  {TokenRoll::BattleRoll, "battleRoll", Text::tr("Battle roll"), TokenModified::BattleRoll, true,
                   nullptr, battleBands},
                  {TokenRoll::Morale, "morale", Text::tr("Morale"), Modified::Morale, false, nullptr, moraleBands},
                  {TokenRoll::Recovery, "recovery", Text::tr("Recovery"), Modified::Recovery}},
        .reasons = {{TokenReason::Engagement, "engagement", Text::tr("engagement")},
                    {TokenReason::GeneralLevels, "generalLevels", Text::tr("general's levels")},
                    {TokenReason::GeneralInt, "generalInt", Text::tr("general's Int")},
                    {TokenReason::GeneralWis, "generalWis", Text::tr("general's Wis")},
                    {TokenReason::GeneralCha, "generalCha", Text::tr("general's Cha")},
                    {TokenReason::HeroBonuses, "heroBonuses", Text::tr("from heroes")},
                    {TokenReason::HeroBonusCap, "heroBonusCap", Text::tr("cap on heroes")},
                    {TokenReason::TokenLead, "tokenLead", Text::tr("lead in tokens")},
                    {TokenReason::FoeObstacle, "foeObstacle", Text::tr("foe's obstacle")},
                    {TokenReason::Magic, "magic", Text::tr("magic")},
                    {TokenReason::Plans, "plans", Text::tr("plans")},
                    {TokenReason::Obstacle, "obstacle", Text::tr("obstacle")},
                    {TokenReason::Homes, "homes", Text::tr("homes")},
                    {TokenReason::RefusedDuels, "refusedDuels", Text::tr("refused duels"), Text::tr("refused duel")},
                    {TokenReason::TokensLost, "tokensLost", Text::tr("tokens lost"), Text::tr("token lost")}},
        .modified = {{TokenModified::Damage, "damage", Text::tr("Damage taken")},
                     {TokenModified::DuelChance, "duelChance", Text::tr("Chance of a duel")},
                     {TokenModified::BattleRoll, "battleRoll", Text::tr("Battle roll")}},
        .actions = codec::kindsIn(OwnActions()),
        .events = codec::kindsIn(OwnEvents()),
        .houseRules = codec::kindOf<TokenRules>(Kind::Under, "tokens"),
        .side = codec::kindOf<TokenSide>()};
}

} // namespace

const RuleSystem& ruleSystem() {
    static const RuleSystem system{id,
                                   {"tokens", Text::tr("token battle"), Text::tr("token battles"),
                                    Text::tr("Token house rules"),
                                    Text::tr("Quick and about the heroes: each army is a handful of tokens.")},
                                   words(),
                                   mustering(),
                                   conduct(),
                                   ruleText(),
                                   odds(),
                                   battleFile(),
                                   view(),
                                   paper()};
    return system;
}

} // namespace warledger::tokens
