#include "core/systems/tokens/System.h"

#include "core/battle/CommonReferee.h"
#include "core/battle/Tracker.h"
#include "core/battle/Wording.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Deal.h"
#include "core/systems/tokens/Rules.h"

namespace warledger::tokens {
namespace {

class TokenReferee : public CommonReferee<State> {
public:
    using CommonReferee::CommonReferee;
    using CommonReferee::operator();

    Status operator()(const action::Proceed& /*proceed*/) const {
        if (m_state.phase == Phase::Over)
            return fail(Text::tr("The battle is over."));
        WL_TRY(nothingAwaited(m_battle));
        WL_TRY(noOpenDuel());
        for (HeroIx who; m_state.phase == TokenPhase::Duels && who < m_state.heroes.size(); ++who) {
            if (hero(who).now.duel == DuelStage::HasChance && canDuel(m_state, hero(who)) &&
                !duelFoes(m_battle, who).empty())
                return fail(fill(Text::tr("%1 has the chance of a duel, and has yet to meet a foe."), nameOf(who)));
        }
        proceed(m_state, m_log);
        return {};
    }

    Status operator()(const action::Reinforce& arrival) const {
        const Forces& more = arrival.forces;
        if (!more.troops.empty()) {
            const Side side = more.troops.front().side;
            const SideState& own = m_state.sides[side];
            const int gained = reinforcementTokens(m_battle.setup(), more.strength(side));
            if (own.startTokens + gained > limits::tokens)
                return fail(fill(Text::tr("A side can have at most %1 tokens."), limits::tokens));
            record(m_state, m_log, event::TokensChanged{side, gained, own.tokens + gained, own.startTokens + gained});
        }
        return CommonReferee::operator()(arrival);
    }

    Status operator()(const action::Engage& choice) const {
        if (m_state.phase > TokenPhase::Attack || hero(choice.hero).now.attacked)
            return fail(fill(Text::tr("%1 can change the level of engagement only before the round's attack."),
                             nameOf(choice.hero)));
        if (m_state.rules->nearest(choice.level) != choice.level)
            return fail(fill(Text::tr("This battle has only %1 levels of engagement."), m_state.rules->levels.size()));
        return happen(event::EngagementChosen{choice.hero, choice.level});
    }

    Status operator()(const action::AwardPlans& award) const {
        if (m_state.phase > TokenPhase::BattleRoll)
            return fail(Text::tr("Plans are awarded before the round's losses are taken."));
        WL_TRY(figureWithin(Text::tr("Plans"), award.plans, 0, m_state.rules->mostPlans));
        return happen(event::PlansAwarded{award.side, award.plans});
    }

    Status operator()(const action::ChooseDeed& choice) const {
        WL_TRY(during(TokenPhase::Attack));
        const HeroRound& now = hero(choice.hero).now;
        if (now.bonus <= 0)
            return fail(fill(Text::tr("%1 has won no bonus this round, and so has no deed."), nameOf(choice.hero)));
        const auto deeds = std::ssize(m_state.rules->deedsFor(now.bonus));
        if (deeds == 0)
            return fail(fill(Text::tr("The house rules have no deeds for a bonus of %1."), signedText(now.bonus)));
        WL_TRY(figureWithin(Text::tr("The deed"), choice.deed, 1, deeds));
        return happen(event::DeedDone{choice.hero, now.bonus, choice.deed});
    }

    Status operator()(const action::ShootGeneral& shot) const {
        if (!mayShootGeneral(m_battle, shot.hero))
            return fail(fill(Text::tr("%1 has no clear shot at an enemy general."), nameOf(shot.hero)));
        WL_TRY(figureWithin(Text::tr("The damage"), shot.damage, 0, limits::hp));
        const HeroIx general = commander(m_state, foeOf(hero(shot.hero).side)).value_or(HeroIx());
        record(m_state, m_log, event::ShotTaken{shot.hero, general, shot.damage});
        return hero(general).tracked ? setHp(general, std::max(0, hero(general).hp - shot.damage)) : Status();
    }

    Status operator()(const action::MeetFoe& meeting) const {
        WL_TRY(during(TokenPhase::Duels));
        if (m_state.meeting && (m_state.meeting->hero != meeting.hero || m_battle.tracker().fight.hasBlows))
            return noOpenDuel();
        if (hero(meeting.hero).side == hero(meeting.foe).side)
            return fail(fill(Text::tr("%1 and %2 are on the same side."), nameOf(meeting.hero), nameOf(meeting.foe)));
        WL_TRY(fitToDuel(meeting.hero, meeting.overrule));
        WL_TRY(fitToDuel(meeting.foe, meeting.overrule));
        const DuelStage stage = hero(meeting.hero).now.duel;
        if (!meeting.overrule && stage == DuelStage::Done)
            return fail(fill(Text::tr("%1 has already had this round's duel."), nameOf(meeting.hero)));
        if (!meeting.overrule && stage == DuelStage::HasChance && hero(meeting.foe).pc)
            return fail(fill(Text::tr("A duel by chance is against an NPC, and %1 is a PC."), nameOf(meeting.foe)));
        return happen(event::FoeMet{meeting.hero, meeting.foe});
    }

    Status operator()(const action::SettleDuel& duel) const {
        if (!m_state.meeting)
            return fail(Text::tr("No hero has met a foe."));
        if (duel.result != DuelResult::Fought && m_battle.tracker().fight.hasBlows)
            return fail(Text::tr("Blows have been struck, so the duel was fought. Undo them, or record the fight."));
        const std::array who{m_state.meeting->hero, m_state.meeting->foe};
        std::array hp{hero(who[0]).hp, hero(who[1]).hp};
        for (std::size_t each = 0; each < who.size() && duel.result != DuelResult::Passed; ++each) {
            if (!m_battle.tracker().fight.hasBlows || duel.result != DuelResult::Fought)
                WL_TRY(fitToDuel(who[each], true));
            if (duel.result == DuelResult::Fought) {
                WL_TRY(checkHp(m_battle, who[each], duel.hp[each]));
                hp[each] = hero(who[each]).tracked || duel.hp[each] == 0 ? duel.hp[each] : hp[each];
            }
        }
        return happen(event::DuelSettled{who[0], who[1], duel.result, hp});
    }

    Status operator()(const action::Heal& healing) const {
        WL_TRY(during(TokenPhase::Calm));
        const HeroState& patient = hero(healing.hero);
        if (patient.now.healed)
            return fail(fill(Text::tr("%1 has already had a spell or a potion in this calm."), nameOf(healing.hero)));
        WL_TRY(figureWithin(Text::tr("The hp regained"), healing.hp, 0, limits::hp));
        if (healing.remedy == Remedy::Potion) {
            if (patient.potions == 0)
                return fail(fill(Text::tr("%1 has no potion left."), nameOf(healing.hero)));
            record(m_state, m_log, event::PotionsChanged{healing.hero, patient.potions - 1});
        }
        const int hp = std::min(patient.maxHp, patient.hp + healing.hp);
        return happen(
            event::HeroHealed{healing.hero, healing.remedy, patient.tracked ? hp - patient.hp : healing.hp, hp});
    }

    Status operator()(const action::SetTokens& set) const {
        WL_TRY(notEnded(m_battle));
        WL_TRY(figureWithin(Text::tr("Tokens"), set.tokens, 0, limits::tokens));
        const SideState& own = m_state.sides[set.side];
        record(
            m_state, m_log,
            event::TokensChanged{set.side, set.tokens - own.tokens, set.tokens, std::max(own.startTokens, set.tokens)});
        if (set.tokens == 0)
            endByAttrition(m_state, m_log);
        return {};
    }

    /// Ordered before this round's losses, this round is the retreat; ordered in the morale step, the next one is.
    Status operator()(const action::Withdraw& order) const {
        WL_TRY(notEnded(m_battle));
        if (m_state.sides[order.side].isWithdrawing())
            return fail(fill(Text::tr("%1 is already withdrawing."), nameOf(order.side)));
        const int lastRound = m_state.round + (m_state.phase == TokenPhase::Morale ? 1 : 0);
        record(m_state, m_log, event::WithdrawalBegan{order.side, lastRound, true});
        if (m_state.sides[foeOf(order.side)].isWithdrawing())
            endByAttrition(m_state, m_log);
        return {};
    }

private:
    const HeroState& hero(HeroIx who) const { return m_state.heroes[who]; }

    Status setHp(HeroIx who, int hp) const { return happen(event::HpChanged{who, hero(who).hp, hp}); }

    Status during(Phase phase) const {
        if (m_state.phase != phase)
            return fail(fill(Text::tr("That belongs to the step \"%1\", and the battle is at \"%2\"."), label(phase),
                             label(m_state.phase)));
        return {};
    }

    Status noOpenDuel() const {
        if (const auto& open = m_state.meeting)
            return fail(
                fill(Text::tr("The duel of %1 and %2 has no result yet."), nameOf(open->hero), nameOf(open->foe)));
        return {};
    }

    Status fitToDuel(HeroIx who, bool overrule) const {
        if (!hero(who).isStanding())
            return fail(fill(Text::tr("%1 is down."), nameOf(who)));
        if (overrule || canDuel(m_state, hero(who)))
            return {};
        if (hero(who).now.fought)
            return fail(fill(Text::tr("%1 has already fought a duel this round."), nameOf(who)));
        return fail(fill(Text::tr("%1 is in the %2, where there are no duels."), nameOf(who),
                         m_state.rules->level(hero(who).engagement).name.toLower()));
    }
};

} // namespace

void openBattle(State& state, EventLog& log, const BattleSetup& setup, PerSide<int> dealt) {
    heroesJoin(state, log, setup.forces);
    for (const Side side : bothSides) {
        const BattleSide& own = setup.sides[side];
        const auto& given = own.options.get<TokenSide>();
        record(state, log,
               event::TokenSideFormed{side, dealt[side], own.morale, given.obstacle, given.homes, given.magicRounds,
                                      own.general, own.deputy});
    }
    beginRound(state, log);
}

Status referee(const Battle& battle, State& state, EventLog& log, const Action& action) {
    return refer<OwnActions>(action, TokenReferee(battle, state, log));
}

} // namespace warledger::tokens
