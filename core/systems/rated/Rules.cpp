#include "core/systems/rated/Rules.h"

#include "core/battle/CommonReferee.h"
#include "core/battle/Outcome.h"
#include "core/battle/StateOf.h"
#include "core/systems/rated/Wording.h"
#include "core/view/Words.h"

namespace warledger::rated {

// How each event changes the state. Nothing here decides anything.

void apply(State& state, const event::ForceRated& rated) {
    state.sides[rated.side].rating = rated.rating;
    state.sides[rated.side].fatigue = rated.rating.fatigue;
}
void apply(State& state, const event::ExploitsDone& done) {
    state.sides[done.side].exploits = done.exploits;
    state.sides[done.side].exploitBonus = done.bonus;
}
void apply(State& state, const event::TacticsMet& met) {
    for (const Side side : bothSides) {
        state.sides[side].tactic = met.tactics[side];
        state.sides[side].clash = met.clashes ? (*met.clashes)[side] : Clash();
    }
}
void apply(State& state, const event::HundredRolled& rolled) {
    state.sides[rolled.side].roll = rolled.roll;
    state.sides[rolled.side].total = rolled.total;
}
void apply(State& state, const event::TotalsTied& /*tied*/) {
    ++state.ties;
    for (SideState& side : state.sides) {
        side.roll.reset();
        side.total = 0;
    }
}
void apply(State& state, const event::MarginRead& read) {
    state.verdict = read;
}
void apply(State& state, const event::MercyShown& mercy) {
    state.mercy = mercy.shown;
}
void apply(State& state, const event::LossesOverruled& overruled) {
    state.sides[overruled.side].overruled = overruled.percent;
}
void apply(State& state, const event::LossesCounted& losses) {
    for (const Side side : bothSides) {
        state.sides[side].share = losses.shares[side];
        state.sides[side].fatigue = losses.fatigue[side];
    }
}

namespace {

void endWith(State& state, EventLog& log, PerSide<Fate> fates) {
    const auto befell = [&](Fate fate) { return fates[FirstSide] == fate || fates[SecondSide] == fate; };
    endBattle(state, log, fates,
              befell(Fate::Destroyed)  ? Ending::Destruction
              : befell(Fate::Routed)   ? Ending::Rout
              : befell(Fate::Withdrew) ? Ending::Withdrawal
                                       : Ending::Standoff);
}

Itemised bonusOf(const State& state, Side side) {
    const SideState& own = state.sides[side];
    Itemised sum;
    sum.add(RatedReason::BattleRating, own.rating.battle.total);
    for (const Itemised* part : {&own.rating.situation, &own.exploitBonus}) {
        for (const Term& term : part->terms)
            sum.add(term.reason, term.value);
    }
    addModifiers(sum, state, {RatedModified::Total, side});
    sum.add(RatedReason::Tactic, own.clash.toRoll);
    return sum;
}

} // namespace

void rateBoth(State& state, EventLog& log, const BattleSetup& setup, const Forces& forces) {
    const PerSide<Rating> ratings = rate(setup, forces);
    for (const Side side : bothSides)
        record(state, log, event::ForceRated{side, ratings[side]});
}

void meet(State& state, EventLog& log, PerSide<Tactic> tactics) {
    const std::optional<Clash> first = state.rules->clashOf(tactics[FirstSide], tactics[SecondSide]);
    const std::optional<Clash> second = state.rules->clashOf(tactics[SecondSide], tactics[FirstSide]);
    if (first && second) {
        record(state, log, event::TacticsMet{tactics, PerSide<Clash>{*first, *second}});
        record(state, log, event::PhaseBegan{RatedPhase::Roll});
        return;
    }
    record(state, log, event::TacticsMet{tactics});
    const auto fate = [&](Side side) { return tactics[side] == Tactic::Withdraw ? Fate::Withdrew : Fate::Held; };
    endWith(state, log, {fate(FirstSide), fate(SecondSide)});
}

void proceed(State& state, EventLog& log) {
    if (state.phase == RatedPhase::Exploits)
        return record(state, log, event::PhaseBegan{RatedPhase::Tactics});
    if (state.phase == RatedPhase::Tactics)
        return record(state, log, event::PhaseBegan{RatedPhase::Roll});
    if (state.verdict)
        return endWith(
            state, log,
            fatesAfter(state, *state.verdict, {state.sides[FirstSide].share, state.sides[SecondSide].share}));
    const qint64 difference = state.sides[FirstSide].total - state.sides[SecondSide].total;
    if (difference == 0)
        return record(state, log, event::TotalsTied{});
    const event::MarginRead verdict = readMargin(*state.rules, difference);
    record(state, log, verdict);
    record(state, log, countLosses(state, verdict));
    record(state, log, event::PhaseBegan{RatedPhase::Mercy});
}

void answer(State& state, EventLog& log, const RollKey& key, int roll) {
    record(state, log, event::HundredRolled{key.side(), roll, roll + wholeBonusOf(state, key.side())});
}

qint64 wholeBonusOf(const State& state, Side side) {
    return bonusOf(state, side).total + state.sides[side].rating.surplus;
}

PendingRoll pendingRollOf(const State& state, Side side) {
    return {{hundred, state.round, side, state.ties}, side, state.rules->dice, bonusOf(state, side)};
}

event::MarginRead readMargin(const RatedRules& rules, qint64 difference) {
    event::MarginRead read{difference > 0 ? FirstSide : SecondSide, std::abs(difference)};
    const MarginRow& row = rules.rowFor(read.margin);
    read.lots[read.winner] = row.winner;
    read.lots[foeOf(read.winner)] = row.loser;
    return read;
}

event::LossesCounted countLosses(const State& state, const event::MarginRead& verdict) {
    event::LossesCounted losses;
    for (const Side side : bothSides) {
        const SideState& own = state.sides[side];
        const Lot& lot = verdict.lots[side];
        losses.shares[side] = own.overruled
                                  ? state.rules->shareLost(*own.overruled, false, false)
                                  : state.rules->shareLost(lot.percent + own.clash.toLosses, own.rating.besieged,
                                                           state.mercy && side != verdict.winner);
        losses.fatigue[side] = std::max(own.rating.fatigue, lot.fatigue);
    }
    return losses;
}

PerSide<Fate> fatesAfter(const State& state, const event::MarginRead& verdict, PerSide<int> shares) {
    PerSide<Fate> fates{};
    for (const Side side : bothSides) {
        const Rating& own = state.sides[side].rating;
        if (lossOf(own.headcount, shares[side]) == own.headcount)
            fates[side] = Fate::Destroyed;
        else if (side != verdict.winner && !own.besieged && verdict.lots[side].move >= Move::Retreats)
            fates[side] = verdict.lots[side].move == Move::Routs ? Fate::Routed : Fate::Withdrew;
    }
    return fates;
}

namespace {

class RatedReferee : public CommonReferee<State> {
public:
    using CommonReferee::CommonReferee;
    using CommonReferee::operator();

    Status operator()(const action::AddModifier& added) const {
        WL_TRY(rollIsUnread());
        return CommonReferee::operator()(added);
    }

    Status operator()(const action::EndModifier& ended) const {
        WL_TRY(rollIsUnread());
        return CommonReferee::operator()(ended);
    }

    Status operator()(const action::Reinforce& arrival) const {
        if (!arrival.forces.troops.empty()) {
            WL_TRY(rollIsUnread());
            Forces all = m_battle.forces();
            appendForces(all, arrival.forces);
            rateBoth(m_state, m_log, m_battle.setup(), all);
        }
        return CommonReferee::operator()(arrival);
    }

    /// The side gets away with no battle.
    Status operator()(const action::Withdraw& order) const {
        WL_TRY(rollIsUnread());
        return CommonReferee::operator()(order);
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
            done.bonus.add(reasonOf(exploit), m_state.rules->bonusOf(exploit));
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

bool isPlain(const Itemised& sum) {
    constexpr std::size_t mostTerms = 100;
    return sum.terms.size() <= mostTerms &&
           std::ranges::none_of(sum.terms, [](const Term& term) { return term.modifier.has_value(); });
}

class RatedBattle : public StateOf<RatedBattle, State, OwnEvents> {
public:
    using StateOf::StateOf;

    static bool isInBounds(const event::ForceRated& rated) {
        const Rating& rating = rated.rating;
        return rating.headcount > 0 && rating.headcount <= limits::count * limits::troops && rating.surplus >= 0 &&
               isPlain(rating.basic) && isPlain(rating.battle) && isPlain(rating.situation);
    }
    static bool isInBounds(const event::ExploitsDone& done) { return isPlain(done.bonus); }
    static bool isInBounds(const event::MarginRead& read) { return read.margin > 0; }
    static bool isInBounds(const event::LossesCounted& losses) {
        return std::ranges::all_of(losses.shares, [](int share) { return isWithin(share, 0, wholeShare); });
    }

    bool isSound() const override {
        const bool isRated =
            std::ranges::all_of(m_state.sides, [](const SideState& side) { return side.rating.headcount > 0; });
        return isRated && m_state.round == 1 && m_state.phase != Phase::Recovery &&
               (m_state.ending || m_state.verdict.has_value() == (m_state.phase == RatedPhase::Mercy));
    }

    void open(const BattleSetup& setup, EventLog& log) override {
        heroesJoin(m_state, log, setup.forces);
        record(m_state, log, event::RoundBegan{1});
        rateBoth(m_state, log, setup, setup.forces);
        for (const Side side : bothSides) {
            for (const SideModifier& given : setup.sides[side].options.get<RatedSide>().modifiers)
                record(m_state, log,
                       event::ModifierAdded{{.what = RatedModified::Total, .side = side, .value = given.value}});
        }
        record(m_state, log, event::PhaseBegan{RatedPhase::Exploits});
    }

    std::vector<PendingRoll> pendingRolls() const override {
        std::vector<PendingRoll> all;
        for (const Side side : bothSides) {
            if (m_state.phase == RatedPhase::Roll && !m_state.sides[side].roll)
                all.push_back(pendingRollOf(m_state, side));
        }
        return all;
    }

    Status act(const Battle& battle, const Action& action, EventLog& log) override {
        return refer<OwnActions>(action, RatedReferee(battle, m_state, log));
    }

    StrengthTrack track(Side side) const override {
        const SideState& own = m_state.sides[side];
        const Count all = own.rating.headcount;
        return {wholeShare - own.share, wholeShare,
                own.share > 0 ? fill(Text::tr("%1 of %2 troops"), grouped(all - lossOf(all, own.share)), grouped(all))
                              : fill(Text::tr("%1 troops, %2"), grouped(all), label(own.rating.forceClass))};
    }

    PerSide<QStringList> countLosses(Outcome& outcome, const Forces& forces) const override {
        PerSide<QStringList> working;
        for (const Side side : bothSides) {
            const Count headcount = forces.headcount(side);
            const int share = m_state.sides[side].share;
            spreadLoss(outcome, forces, side, {share, 0, wholeShare}, divideRoundingUp);
            if (m_state.verdict)
                working[side] << fill(headcount * share % wholeShare == 0
                                          ? Text::tr("%1 of %2 troops = %3")
                                          : Text::tr("%1 of %2 troops, rounded up, is %3"),
                                      shareWorking(m_state, side), headcount, lossOf(headcount, share));
        }
        return working;
    }

    void playRuns(const Forces& /*forces*/, const Batch& /*batch*/, RunEnds& ends) const override {
        for (const Case& one : casesOf(m_state)) {
            const auto perMille = [&](Side side) {
                return static_cast<int>(divideRounded(one.shares[side] * qint64{1000}, wholeShare));
            };
            ends.runs.push_back(
                {one.fates, m_state.round, {perMille(FirstSide), perMille(SecondSide)}, static_cast<int>(one.weight)});
            for (const HeroSupplies& hero : m_state.heroes)
                ends.fallen.push_back(hero.hp > 0 ? 0 : 1);
        }
    }

    RunLimits runLimits() const override { return {.exact = true}; }

    void forget(const Battle& battle, const Unknowns& unknowns) override {
        if (m_state.verdict)
            return;
        StateOf::forget(battle, unknowns);
        BattleSetup setup = battle.setup();
        Forces forces = battle.forces();
        for (TroopIx troop; troop < forces.troops.size(); ++troop)
            forces.troops[troop].count *= unknowns.troops[troop] ? 0 : 1;
        for (HeroIx hero; hero < setup.forces.heroes.size(); ++hero) {
            BattleSide& side = setup.sides[forces.heroes[hero].side];
            if (unknowns.heroes[hero] && side.general == hero)
                side.general.reset();
            if (Count& champions = side.options.edit<RatedSide>().past.champions;
                unknowns.heroes[hero] && champions > 0 &&
                levelOf(forces.heroes[hero].stats) >= m_state.rules->championsLevel)
                --champions;
        }
        EventLog log;
        rateBoth(m_state, log, setup, forces);
        for (const Side side : bothSides) {
            if (unknowns.plans[side])
                record(m_state, log, event::ExploitsDone{side});
            if (const std::optional<int> roll = m_state.sides[side].roll)
                answer(m_state, log, pendingRollOf(m_state, side).key, *roll);
        }
    }
};

} // namespace

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) {
    return std::make_unique<RatedBattle>(State{.rules = Shared(rulesOf(setup))});
}

const State& stateOf(const Battle& battle) {
    return RatedBattle::of(battle);
}

Itemised standingBonus(const Battle& battle, Side side) {
    const PendingRoll now = pendingRollOf(stateOf(battle), side);
    const Entry* rolled = battle.entryFor(now.key);
    return rolled && rolled->awaited ? rolled->awaited->bonus : now.bonus;
}

Status mayPick(const Battle& battle, Side side, Tactic tactic) {
    if (tactic == Tactic::Withdraw && stateOf(battle).sides[side].rating.besieged)
        return fail(fill(Text::tr("%1 is besieged, and a garrison cannot withdraw."), battle.nameOf(side)));
    return {};
}

State withTactics(State state, PerSide<Tactic> tactics) {
    EventLog log;
    meet(state, log, tactics);
    return state;
}

} // namespace warledger::rated
