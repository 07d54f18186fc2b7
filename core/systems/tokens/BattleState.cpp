// The rules of token battles behind the interface that shared code knows.

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Deeds.h"
#include "core/battle/Outcome.h"
#include "core/battle/StateOf.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Deal.h"
#include "core/systems/tokens/Rules.h"
#include "core/systems/tokens/Runs.h"
#include "core/systems/tokens/System.h"
#include "core/systems/tokens/Wording.h"

namespace warledger {
namespace tokens {
namespace {

PendingRoll describe(const State& state, const RollKey& key, Dice dice) {
    const Side side = key.isByHero() ? state.heroes[key.hero()].side : key.side();
    PendingRoll pending{.key = key, .side = side, .dice = dice};
    switch (key.kind) {
    case TokenRoll::Attack: pending.bonus = attackBonus<Itemised>(state, key.hero()); break;
    case TokenRoll::Damage:
        pending.bonus = modifiersOf<Itemised>(state, {TokenModified::Damage, side, key.hero()});
        break;
    case TokenRoll::DuelChance:
        pending.test = Test::AtMost;
        pending.target = duelTarget<Itemised>(state, key.hero());
        pending.optional = true;
        break;
    case TokenRoll::BattleRoll: pending.bonus = battleBonus<Itemised>(state, side); break;
    case TokenRoll::Morale:
        pending.test = Test::AtMost;
        pending.target = moraleTarget<Itemised>(state, side);
        break;
    case TokenRoll::Recovery:
        pending.bonus = modifiersOf<Itemised>(state, {Modified::Recovery, side});
        pending.test = Test::AtLeast;
        pending.target = byRule(recoveryTarget(state, side));
        break;
    default: pending.optional = true; break;
    }
    return pending;
}

class TokenBattle : public StateOf<TokenBattle, State, OwnEvents> {
public:
    using StateOf::StateOf;

    static bool isInBounds(const event::HeroAttacked& attack) {
        return isWithin(attack.bonus, -mostHeroBonus, mostHeroBonus) &&
               isWithin(attack.damageDice, 0, limits::diceInARoll);
    }
    static bool isInBounds(const event::DuelSettled& duel) { return duel.hp[0] >= 0 && duel.hp[1] >= 0; }
    static bool isInBounds(const event::SideRolled& rolled) { return rolled.inflicts >= 0; }
    static bool isInBounds(const event::TokensLost& losses) {
        return std::ranges::all_of(losses.lost, [](int lost) { return isWithin(lost, 0, limits::tokens); });
    }
    static bool isInBounds(const event::TokenRecoveryRolled& rolled) {
        return isWithin(rolled.nth, 0, limits::tokens) && rolled.roll >= 1;
    }
    static bool isInBounds(const event::HeroHurt& hurt) { return isWithin(hurt.hp, 0, limits::hp); }
    static bool isInBounds(const event::HeroHealed& healed) { return isWithin(healed.hp, 0, limits::hp); }

    bool admits(const Event& event, const Forces& forces) const override {
        const auto* done = event.as<event::DeedDone>();
        return done ? !m_state.rules->deedRow(done->bonus, done->deed).name.isEmpty() : StateOf::admits(event, forces);
    }

    std::vector<PendingRoll> pendingRolls() const override {
        std::vector<PendingRoll> all;
        const auto add = [&](const RollKey& key, Dice dice) { all.push_back(describe(m_state, key, dice)); };
        forEachAwaited(m_state, add);
        forEachOptional(m_state, add);
        return all;
    }

    std::optional<PendingRoll> pendingRoll(const RollKey& key) const override {
        std::optional<PendingRoll> found;
        const auto match = [&](const RollKey& awaited, Dice dice) {
            if (awaited == key)
                found = describe(m_state, key, dice);
        };
        forEachAwaited(m_state, match);
        forEachOptional(m_state, match);
        return found;
    }

    Status act(const Battle& battle, const Action& action, EventLog& log) override {
        return referee(battle, m_state, log, action);
    }
    void playRuns(const Forces& forces, const Batch& batch, RunEnds& ends) const override {
        playBatch(m_state, forces, batch, ends);
    }
    RunLimits runLimits() const override { return {m_state.rules->maxRounds, 1 + std::ssize(m_state.heroes) / 10}; }
    void open(const BattleSetup& setup, EventLog& log) override {
        openBattle(m_state, log, setup, dealTokens(setup).tokens);
    }

    HeroSupplies suppliesOf(HeroIx hero, const HeroSupplies& joined) const override {
        return {m_state.heroes[hero].hp, m_state.heroes[hero].potions, joined.spellSlots};
    }

    StrengthTrack track(Side side) const override {
        const SideState& army = m_state.sides[side];
        QString text = fill(Text::tr("%1 of %2"), army.tokens, tokensText(army.startTokens));
        if (army.recovered > 0)
            text = fill(Text::tr("%1, %2 recovered"), text, army.recovered);
        else if (army.isWithdrawing() && !m_state.ending)
            text = fill(Text::tr("%1, withdrawing"), text);
        return {army.tokens, army.startTokens, text, army.recovered};
    }

    void forget(const Battle& battle, const Unknowns& unknowns) override {
        StateOf::forget(battle, unknowns);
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

    PerSide<QStringList> countLosses(Outcome& outcome, const Forces& forces) const override {
        const auto spread = [&](Side side) {
            const LostShare share = lostShare(m_state.sides[side]);
            spreadLoss(outcome, forces, side, share);
            return QStringList{lossWorking(share, share.start == 1 ? Text::tr("%1 token") : Text::tr("%1 tokens"),
                                           forces.headcount(side))};
        };
        return {spread(FirstSide), spread(SecondSide)};
    }
};

} // namespace

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) {
    State state{.rules = prepare(setup.houseRules)};
    for (const auto& [round, side, forces] : setup.arrivals) {
        state.help.push_back({round, side, reinforcementTokens(setup, forces.strength(side))});
        for (const BattleHero& hero : forces.heroes)
            state.help.back().heroes.push_back({hero.side, hero.stats, hero.supplies, hero.engagement});
    }
    return std::make_unique<TokenBattle>(std::move(state));
}

} // namespace tokens

const tokens::State* tokenState(const Battle& battle) {
    return battle.system() == tokens::id ? &tokens::TokenBattle::of(battle) : nullptr;
}

} // namespace warledger
