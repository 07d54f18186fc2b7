// The rules of token battles behind the interface that shared code knows.

#include "core/systems/tokens/BattleState.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Deeds.h"
#include "core/battle/Outcome.h"
#include "core/battle/StateOf.h"
#include "core/systems/tokens/Asks.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Deal.h"
#include "core/systems/tokens/Fold.h"
#include "core/systems/tokens/Referee.h"
#include "core/systems/tokens/Runs.h"

namespace warledger {
namespace tokens {
namespace {

template <class Fact>
bool isAdmissible(const Fact& /*fact*/) {
    return true;
}
bool isAdmissible(const event::HeroAttacked& attack) {
    return isWithin(attack.bonus, 0, 2) && isWithin(attack.damageDice, 0, 20);
}
bool isAdmissible(const event::DeedDone& done) {
    return isWithin(done.bonus, 1, 2) && isWithin(done.deed, 1, deedsPerBonus);
}
bool isAdmissible(const event::DuelSettled& duel) {
    return duel.hp[0] >= 0 && duel.hp[1] >= 0;
}
bool isAdmissible(const event::SideRolled& rolled) {
    return rolled.inflicts >= 0;
}
bool isAdmissible(const event::TokensLost& losses) {
    return std::ranges::all_of(losses.lost, [](int lost) { return isWithin(lost, 0, limits::tokens); });
}
bool isAdmissible(const event::TokenRecoveryRolled& rolled) {
    return isWithin(rolled.nth, 0, limits::tokens) && rolled.roll >= 1;
}
bool isAdmissible(const event::HeroHurt& hurt) {
    return isWithin(hurt.hp, 0, limits::hp);
}
bool isAdmissible(const event::HeroHealed& healed) {
    return isWithin(healed.hp, 0, limits::hp);
}

class TokenBattle : public StateOf<TokenBattle, State, OwnEvents> {
public:
    using StateOf::StateOf;

    std::vector<PendingRoll> asks() const override { return tokens::asks(m_state); }
    std::optional<PendingRoll> askFor(const RollKey& key) const override { return tokens::askFor(m_state, key); }
    Status act(const Battle& battle, const Action& action, EventLog& log) override {
        return referee(battle, m_state, log, action);
    }
    void playRuns(const Forces& forces, const Batch& batch, RunEnds& ends) const override {
        playBatch(m_state, forces, batch, ends);
    }
    int maxRounds() const override { return m_state.rules.maxRounds; }
    qint64 runCost() const override { return 1 + std::ssize(m_state.heroes) / 10; }
    void open(const BattleSetup& setup, EventLog& log) override {
        openBattle(m_state, log, setup, dealTokens(setup).tokens);
    }

    HeroSupplies suppliesOf(HeroIx hero, const HeroSupplies& joined) const override {
        return {m_state.heroes[hero].hp, m_state.heroes[hero].potions, joined.spellSlots};
    }

    bool admits(const Event& event, const Forces& /*forces*/) const override {
        bool isGood = false;
        event.visit(OwnEvents(), [&](const auto& fact) { isGood = isAdmissible(fact); });
        return isGood;
    }

    void forget(const Battle& /*battle*/, const Unknowns& unknowns) override {
        forgetModifiers(unknowns);
        m_state.help.clear();
        for (HeroIx who; who < m_state.heroes.size(); ++who) {
            if (HeroState& hero = m_state.heroes[who]; unknowns.heroes[who]) {
                hero.hp = 0;
                m_state.sides[hero.side].now.heroBonuses -= hero.now.bonus;
            }
        }
        for (const Side side : bothSides)
            m_state.sides[side].now.plans *= unknowns.plans[side] ? 0 : 1;
    }

    bool isSound() const override {
        return std::ranges::all_of(m_state.sides, [](const SideState& side) {
            return isWithin(side.startTokens, 1, limits::tokens) && isWithin(side.tokens, 0, side.startTokens);
        });
    }

    void countLosses(Outcome& outcome, const Forces& forces) const override {
        PerSide<std::vector<UnitShare>> lines;
        for (TroopIx troop; troop < forces.troops.size(); ++troop)
            lines[forces.troops[troop].side].push_back({troop, forces.troops[troop].count});
        for (const Side side : bothSides)
            outcome.totalCasualties[side] = spreadLoss(outcome, lines[side], lostShare(m_state.sides[side]));
    }

    QStringList casualtyWorking(const Forces& forces, Side side) const override {
        const LostShare share = lostShare(m_state.sides[side]);
        return {lossWorking(share, share.start == 1 ? Text::tr("%1 token") : Text::tr("%1 tokens"),
                            forces.headcount(side))};
    }
};

} // namespace

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) {
    State state{.rules = setup.houseRules.get<TokenRules>()};
    for (const auto& [round, side, forces] : setup.arrivals) {
        state.help.push_back({round, side, reinforcementTokens(setup, forces.strength(side))});
        for (const BattleHero& hero : forces.heroes)
            state.help.back().heroes.push_back({hero.side, hero.stats, hero.supplies, hero.engagement});
    }
    return std::make_unique<TokenBattle>(std::move(state));
}

} // namespace tokens

const tokens::State* tokenState(const Battle& battle) {
    return battle.system() == tokens::id ? &static_cast<const tokens::TokenBattle&>(*battle.state()).plain() : nullptr;
}

} // namespace warledger
