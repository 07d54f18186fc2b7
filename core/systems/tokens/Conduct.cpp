#include "core/battle/Conduct.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/ServiceRecord.h"
#include "core/battle/StateOf.h"
#include "core/systems/tokens/BattleState.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/System.h"

namespace warledger::tokens {
namespace {

Status passDuels(Battle& battle) {
    if (tokenState(battle)->meeting)
        WL_TRY(battle.act(action::SettleDuel{}));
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

class TokenConduct : public Conduct {
public:
    std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) const override {
        return tokens::emptyState(setup);
    }

    std::vector<Modifiable> modifiable() const override {
        return {{TokenModified::BattleRoll},
                {Modified::Morale},
                {Modified::Attack, Roller::Hero},
                {TokenModified::Damage, Roller::Hero},
                {TokenModified::DuelChance, Roller::Hero},
                {Modified::Recovery}};
    }

    bool isOverruling(const Action& action) const override {
        const auto* meeting = action.as<action::MeetFoe>();
        return meeting ? meeting->overrule : action.is<action::SetTokens>();
    }

    bool admits(const Action& action) const override {
        const auto* choice = action.as<action::ChooseDeed>();
        return !choice || isWithin(choice->deed, 1, deedsPerBonus);
    }

    void credit(const Entry& entry, ServiceRecord& record) const override {
        if (const auto* hurt = entry.find<event::HeroHurt>())
            record.setHp(hurt->hero, hurt->hp);
        if (const auto* healed = entry.find<event::HeroHealed>())
            record.setHp(healed->hero, healed->hp);
        if (const auto* rolled = entry.find<event::SideRolled>(); rolled && rolled->commander)
            record.of(*rolled->commander).commanded = true;
        if (const auto* done = entry.find<event::DeedDone>())
            record.addDeed(done->hero, {done->bonus, done->deed}, entry.round);
        if (const auto* duel = entry.find<event::DuelSettled>(); duel && duel->result != DuelResult::Passed)
            creditDuel(*duel, record);
    }

    /// Duels that have not been settled are passed.
    Status advance(AutoPlayer& player) const override {
        if (player.battle().phase() == TokenPhase::Duels)
            WL_TRY(passDuels(player.battle()));
        return Conduct::advance(player);
    }

    bool isWorthRolling(const Battle& battle, const PendingRoll& ask) const override {
        return ask.key.kind == TokenRoll::DuelChance && isPlayersRoll(battle, ask) &&
               !duelFoes(battle, ask.key.hero()).empty();
    }

    bool mayRetype(Phase /*phase*/) const override { return true; }

    std::optional<RollKey> rollReplacedBy(const Action& action, int round) const override {
        const auto* choice = action.as<action::ChooseDeed>();
        return choice ? std::optional(RollKey{TokenRoll::Deed, round, choice->hero.value}) : std::nullopt;
    }

    bool followsFrom(const RollKey& later, const RollKey& key) const override {
        return key.kind == TokenRoll::Attack && later.round == key.round && later.who == key.who &&
               (later.kind == TokenRoll::Damage || later.kind == TokenRoll::Deed);
    }

    bool stillFits(const Battle& battle, const Entry& consequences, const PendingRoll& now) const override {
        if (const auto* deed = consequences.find<event::DeedDone>())
            return deed->bonus == tokenState(battle)->heroes[deed->hero].now.bonus;
        return consequences.ask && consequences.ask->dice == now.dice;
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

    bool changesOpenRolls(const Action& action) const override {
        return action.is<action::AwardPlans, action::Withdraw>();
    }
};

} // namespace

const Conduct& conduct() {
    static const TokenConduct part;
    return part;
}

} // namespace warledger::tokens
