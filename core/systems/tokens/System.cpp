#include "core/systems/tokens/System.h"

#include "core/base/Kinds.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/ServiceRecord.h"
#include "core/battle/Tracker.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Deal.h"
#include "core/systems/tokens/Wording.h"

namespace warledger::tokens {
namespace {

SystemWords words() {
    using enum PhaseMeaning::Trait;
    return {
        .phases = {{TokenPhase::Engage, "engage", Text::tr("Engage"), Retypable | NeedsHeroes,
                    Text::tr("The armies take the field")},
                   {TokenPhase::Attack, "attack", Text::tr("Attack"), Retypable | NeedsHeroes,
                    Text::tr("The heroes attack")},
                   {TokenPhase::Duels, "duels", Text::tr("Duels"), Retypable | NeedsHeroes,
                    Text::tr("Who finds a foe?")},
                   {TokenPhase::Calm, "calm", Text::tr("Calm"), Retypable | NeedsHeroes,
                    Text::tr("A moment of calm: one spell or potion each")},
                   {TokenPhase::BattleRoll, "battleRoll", Text::tr("Battle roll"), Retypable | Lingers,
                    Text::tr("The armies clash")},
                   {TokenPhase::Morale, "morale", Text::tr("Morale"), Retypable}},
        .rolls = {{.word = TokenRoll::Attack,
                   .key = "attack",
                   .label = Text::tr("Attack"),
                   .modifiedBy = Modified::Attack,
                   .isTelling = true,
                   .bandsText = attackBands},
                  {.word = TokenRoll::Damage,
                   .key = "damage",
                   .label = Text::tr("Damage"),
                   .modifiedBy = TokenModified::Damage,
                   .isTelling = true,
                   .follows = TokenRoll::Attack},
                  {.word = TokenRoll::Deed,
                   .key = "deed",
                   .label = Text::tr("Deed"),
                   .modifiedBy = Modified::Attack,
                   .isUnmodified = true,
                   .follows = TokenRoll::Attack},
                  {TokenRoll::DuelChance, "duelChance", Text::tr("Chance of a duel"), TokenModified::DuelChance},
                  {.word = TokenRoll::DuelFoe,
                   .key = "duelFoe",
                   .label = Text::tr("Foe"),
                   .modifiedBy = TokenModified::DuelChance,
                   .isUnmodified = true},
                  {.word = TokenRoll::BattleRoll,
                   .key = "battleRoll",
                   .label = Text::tr("Battle roll"),
                   .modifiedBy = TokenModified::BattleRoll,
                   .isTelling = true,
                   .bandsText = battleBands},
                  {.word = TokenRoll::Morale,
                   .key = "morale",
                   .label = Text::tr("Morale"),
                   .modifiedBy = Modified::Morale,
                   .bandsText = moraleBands},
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
        .houseRules = codec::kindOf<TokenRules>("tokens"),
        .side = codec::kindOf<TokenSide>("tokens")};
}

SystemDescription description() {
    return {.id = id,
            .names = {.key = "tokens",
                      .battle = Text::tr("token battle"),
                      .battles = Text::tr("token battles"),
                      .houseRules = Text::tr("Token house rules"),
                      .goodFor = Text::tr("Quick and about the heroes: each army is a handful of tokens."),
                      .pieces = Text::tr("Tokens"),
                      .leader = Text::tr("General"),
                      .deputy = Text::tr("Deputy"),
                      .oddsAssume = Text::tr("Heroes keep their level of engagement. There are no duels, healing, "
                                             "deeds with effects or plans beyond those entered."),
                      .oddsStep = Text::tr("The odds move a token at a time"),
                      .recovered = Text::tr("A roll for each token lost: %1 of %2 recovered")},
            .words = words(),
            .modifiable = {{TokenModified::BattleRoll},
                           {Modified::Morale},
                           {Modified::Attack, Roller::Hero},
                           {TokenModified::Damage, Roller::Hero},
                           {TokenModified::DuelChance, Roller::Hero},
                           {Modified::Recovery}},
            .houseRules = houseRuleFields(),
            .sideFields =
                {{.key = "magicRounds", .title = Text::tr("Rounds of magic"), .most = limits::rounds + 1},
                 {.key = "tokens", .title = Text::tr("Tokens"), .least = 1, .most = limits::tokens, .mayBeNone = true}},
            .view = &systemView(),
            .file = &battleFile()};
}

Status passDuels(Battle& battle) {
    if (tokenState(battle)->meeting)
        WL_TRY(battle.act(battle.tracker().fight.hasBlows ? duelAsFought(battle) : action::SettleDuel{}));
    for (HeroIx hero; hero < battle.forces().heroes.size(); ++hero) {
        if (tokenState(battle)->heroes[hero].now.duel != DuelStage::HasChance || !mayDuel(battle, hero))
            continue;
        if (const std::optional<HeroIx> foe = randomFoe(battle, hero)) {
            WL_TRY(battle.act(action::MeetFoe{hero, *foe}));
            WL_TRY(battle.act(action::SettleDuel{}));
        }
    }
    return {};
}

void creditDuel(const event::DuelSettled& duel, ServiceRecord& record) {
    record.setHp(duel.hero, duel.hp[0]);
    record.setHp(duel.foe, duel.hp[1]);
    std::pair outcomes(DuelOutcome::Drawn, DuelOutcome::Drawn);
    if (duel.result == DuelResult::Refused)
        outcomes = {DuelOutcome::FoeRefused, DuelOutcome::Refused};
    else if (duel.hp[0] > 0 && duel.hp[1] == 0)
        outcomes = {DuelOutcome::Won, DuelOutcome::Lost};
    else if (duel.hp[0] == 0 && duel.hp[1] > 0)
        outcomes = {DuelOutcome::Lost, DuelOutcome::Won};
    record.of(duel.hero).duels.emplace_back(duel.foe, outcomes.first);
    record.of(duel.foe).duels.emplace_back(duel.hero, outcomes.second);
}

class TokenSystem : public RuleSystem {
public:
    using RuleSystem::RuleSystem;

    std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) const override {
        return tokens::emptyState(setup);
    }
    std::vector<RuleSection> ruleBook(const HouseRules& rules) const override {
        return ruleSections(rules.get<TokenRules>());
    }

    Status canFight(const BattleSetup& setup, Side side) const override {
        if (setup.forces.strength(side) == Decimal())
            return fail(fill(Text::tr("%1 has no troops of any worth, and a side with no strength cannot fight."),
                             Name(NameKind::Force, setup.sides[side].name)));
        return {};
    }

    QString formReinforcements(const BattleSetup& setup, const Forces& /*present*/, Forces& more) const override {
        more.units.clear();
        const Decimal strength = more.strength(FirstSide) + more.strength(SecondSide);
        const int brought = reinforcementTokens(setup, strength);
        return fill(Text::tr("Strength %1 brings %2."), strength,
                    brought == 0 ? Text::tr("0 tokens") : tokensText(brought));
    }

    std::vector<Advantage> advantages(const BattleSetup& setup, Side side) const override {
        const auto without = [side](auto TokenSide::* advantage) {
            return [=](BattleSetup& changed) { changed.sides[side].options.edit<TokenSide>().*advantage = {}; };
        };
        std::vector<Advantage> all{{Text::tr("The obstacle"), without(&TokenSide::obstacle)},
                                   {Text::tr("Defending homes"), without(&TokenSide::homes)},
                                   {Text::tr("The magic"), without(&TokenSide::magicRounds)}};
        for (HeroIx hero; hero < setup.forces.heroes.size(); ++hero) {
            if (setup.forces.heroes[hero].side == side)
                all.push_back(heroAdvantage(setup, hero));
        }
        return all;
    }

    bool defends(const BattleSide& side) const override {
        return side.options.get<TokenSide>().obstacle || side.options.get<TokenSide>().homes;
    }

    ActionTraits traitsOf(const Action& action, const BattleSetup& /*setup*/, int round) const override {
        const auto* meeting = action.as<action::MeetFoe>();
        const auto* deed = action.as<action::ChooseDeed>();
        return {.overrules = meeting ? meeting->overrule : action.is<action::SetTokens>(),
                .isDecisive = action.is<action::SettleDuel, action::ShootGeneral, action::Heal>(),
                .changesOpenRolls = action.is<action::AwardPlans, action::Withdraw>(),
                .replaces = deed ? std::optional(RollKey{TokenRoll::Deed, round, deed->hero.value}) : std::nullopt,
                .beginsDuel = meeting ? std::optional(std::array{meeting->hero, meeting->foe}) : std::nullopt,
                .endsDuel = action.is<action::SettleDuel>()};
    }

    /// Duels that have not been settled are passed, unless a blow has been struck.
    Status playChoices(AutoPlayer& player) const override {
        return player.battle().phase() == TokenPhase::Duels ? passDuels(player.battle()) : Status();
    }

    bool isWorthRolling(const Battle& battle, const PendingRoll& pending) const override {
        return pending.key.kind == TokenRoll::DuelChance && isPlayersRoll(battle, pending) &&
               !duelFoes(battle, pending.key.hero()).empty();
    }

    bool buildsOn(const Event& later, const RollKey& key) const override {
        if (!key.isByHero())
            return false;
        const auto* shot = later.as<event::ShotTaken>();
        const auto* changed = later.as<event::HpChanged>();
        const auto* met = later.as<event::FoeMet>();
        return (shot && shot->hero == key.hero() && key.kind != TokenRoll::Damage) ||
               (changed && changed->hero == key.hero() && key.kind != TokenRoll::Deed) ||
               (met && (met->hero == key.hero() || met->foe == key.hero()));
    }

    bool stillMeans(const Battle& now, const Entry& choice) const override {
        const auto* deed = choice.find<event::DeedDone>();
        const std::vector<HeroState>& heroes = tokenState(now)->heroes;
        return !deed || (deed->hero < heroes.size() && deed->bonus == heroes[deed->hero].now.bonus);
    }

    void meet(BattleSetup& setup, const Situation& situation) const override {
        for (const Side side : bothSides) {
            auto& own = setup.sides[side].options.edit<TokenSide>();
            own.obstacle = situation[side].behindWalls;
            own.homes = situation[side].atHome;
        }
    }

    void credit(const Entry& entry, ServiceRecord& record) const override {
        if (const auto* hurt = entry.find<event::HeroHurt>())
            record.setHp(hurt->hero, hurt->hp);
        if (const auto* healed = entry.find<event::HeroHealed>())
            record.setHp(healed->hero, healed->hp);
        if (const auto* rolled = entry.find<event::SideRolled>(); rolled && rolled->commander)
            record.of(*rolled->commander).commanded = true;
        if (const auto* done = entry.find<event::DeedDone>())
            record.addDeed(done->hero, record.houseRules().get<TokenRules>().deed(done->bonus, done->deed),
                           entry.round);
        if (const auto* duel = entry.find<event::DuelSettled>(); duel && duel->result != DuelResult::Passed)
            creditDuel(*duel, record);
    }
};

} // namespace

const RuleSystem& ruleSystem() {
    static const TokenSystem system(description());
    return system;
}

} // namespace warledger::tokens
