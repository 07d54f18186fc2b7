#include "core/systems/rated/Referee.h"

#include "core/battle/CommonReferee.h"
#include "core/systems/rated/BattleState.h"
#include "core/systems/rated/Rules.h"
#include "core/systems/rated/Wording.h"

namespace warledger::rated {
namespace {

class RatedReferee : public CommonReferee<State> {
public:
    using CommonReferee::CommonReferee;
    using CommonReferee::operator();

    Status operator()(const action::Proceed& /*proceed*/) const {
        if (m_state.phase == Phase::Over)
            return fail(Text::tr("The battle is over."));
        WL_TRY(nothingAwaited(m_battle));
        proceed(m_state, m_log);
        return {};
    }

    Status operator()(const action::AddModifier& added) const {
        WL_TRY(rollIsUnread());
        return CommonReferee::operator()(added);
    }

    Status operator()(const action::EndModifier& ended) const {
        WL_TRY(rollIsUnread());
        return CommonReferee::operator()(ended);
    }

    Status operator()(const action::SetHp& set) const {
        WL_TRY(checkHp(m_battle, set.hero, set.hp));
        return happen(event::HpChanged{set.hero, m_state.heroes[set.hero].hp, set.hp});
    }

    Status operator()(const action::Reinforce& arrival) const {
        if (!arrival.forces.troops.empty()) {
            WL_TRY(rollIsUnread());
            Forces all = m_battle.forces();
            appendForces(all, arrival.forces);
            rateBoth(m_state, m_log, m_battle.setup(), all);
        }
        heroesJoin(m_state, m_log, arrival.forces);
        return {};
    }

    /// The side gets away with no battle.
    Status operator()(const action::Withdraw& order) const {
        WL_TRY(rollIsUnread());
        PerSide<Fate> fates{Fate::Held, Fate::Held};
        fates[order.side] = Fate::Withdrew;
        return end(fates, Ending::Withdrawal);
    }

    Status operator()(const action::SetExploits& set) const {
        WL_TRY(rollIsUnread());
        event::ExploitsDone done{set.side};
        for (const Exploit exploit : set.exploits) {
            for (const Exploit other : done.exploits) {
                if (other == exploit)
                    return fail(fill(Text::tr("\"%1\" is given twice."), enumKey(exploit)));
                if (excludes(exploit, other))
                    return fail(fill(Text::tr("Give \"%1\" or \"%2\", not both."), enumKey(other), enumKey(exploit)));
            }
            done.exploits.push_back(exploit);
            done.bonus.add(RatedReason::of(exploit), bonusOf(exploit));
        }
        return happen(done);
    }

    Status operator()(const action::RevealTactics& reveal) const {
        if (m_state.phase != RatedPhase::Tactics)
            return fail(Text::tr("Tactics are revealed once, just before the roll."));
        for (const Side side : bothSides)
            WL_TRY(mayPick(m_battle, side, reveal.tactics[side]));
        meet(m_state, m_log, reveal.tactics);
        return {};
    }

    Status operator()(const action::ShowMercy& mercy) const {
        return recount(event::MercyShown{m_state.verdict ? m_state.verdict->winner : FirstSide, mercy.shown});
    }

    Status operator()(const action::SetLosses& set) const {
        WL_TRY(figureWithin(Text::tr("The percentage lost"), set.percent.value_or(0), 0, 100));
        return recount(event::LossesOverruled{set.side, set.percent});
    }

private:
    Status rollIsUnread() const {
        WL_TRY(notEnded(m_battle));
        return m_state.verdict
                   ? fail(Text::tr(
                         "The roll has been read, so that can change nothing now. Undo, or mend the roll in the log."))
                   : Status();
    }

    template <class Fact>
    Status recount(const Fact& fact) const {
        WL_TRY(notEnded(m_battle));
        if (!m_state.verdict)
            return fail(Text::tr("Nobody has lost anything until the roll has been read."));
        record(m_state, m_log, fact);
        return happen(countLosses(m_state, *m_state.verdict));
    }
};

} // namespace

void openBattle(State& state, EventLog& log, const BattleSetup& setup) {
    heroesJoin(state, log, setup.forces);
    record(state, log, event::RoundBegan{1});
    rateBoth(state, log, setup, setup.forces);
    for (const Side side : bothSides) {
        for (const SideModifier& modifier : setup.sides[side].options.get<RatedSide>().modifiers)
            record(state, log, event::ModifierAdded{{.what = sidesTotal, .side = side, .value = modifier.value}});
    }
    record(state, log, event::PhaseBegan{RatedPhase::Exploits});
}

Status referee(const Battle& battle, State& state, EventLog& log, const Action& action) {
    return refer<OwnActions>(action, RatedReferee(battle, state, log));
}

Status mayPick(const Battle& battle, Side side, Tactic tactic) {
    if (tactic == Tactic::Withdraw && stateOf(battle).sides[side].rating.besieged)
        return fail(fill(Text::tr("%1 is besieged, and a garrison cannot withdraw."), battle.setup().sides[side].name));
    return {};
}

} // namespace warledger::rated
