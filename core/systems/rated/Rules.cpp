#include "core/systems/rated/Rules.h"

namespace warledger::rated {
namespace {

void endWith(State& state, EventLog& log, PerSide<Fate> fates) {
    const auto befell = [&](Fate fate) { return fates[FirstSide] == fate || fates[SecondSide] == fate; };
    endBattle(state, log, fates,
              befell(Fate::Destroyed)  ? Ending::Destruction
              : befell(Fate::Routed)   ? Ending::Rout
              : befell(Fate::Withdrew) ? Ending::Withdrawal
                                       : Ending::Standoff);
}

} // namespace

Itemised bonusOf(const State& state, Side side) {
    const SideState& own = state.sides[side];
    Itemised sum;
    sum.add(RatedReason::BattleRating, own.rating.battle.total);
    for (const Itemised* part : {&own.rating.situation, &own.exploitBonus}) {
        for (const Term& term : part->terms)
            sum.add(term.reason, term.value);
    }
    addModifiers(sum, state, {sidesTotal, side});
    sum.add(RatedReason::Tactic, own.clash.toRoll);
    return sum;
}

qint64 wholeBonusOf(const State& state, Side side) {
    return bonusOf(state, side).total + state.sides[side].rating.surplus;
}

PendingRoll askOf(const State& state, Side side) {
    return {{hundred, state.round, side, state.ties}, side, d100, bonusOf(state, side)};
}

event::MarginRead readMargin(qint64 difference) {
    event::MarginRead read{difference > 0 ? FirstSide : SecondSide, std::abs(difference)};
    const MarginRow& row = rowFor(read.margin);
    read.lots[read.winner] = row.winner;
    read.lots[foeOf(read.winner)] = row.loser;
    return read;
}

event::LossesCounted countLosses(const State& state, const event::MarginRead& verdict) {
    event::LossesCounted losses;
    for (const Side side : bothSides) {
        const SideState& own = state.sides[side];
        const Lot& lot = verdict.lots[side];
        losses.shares[side] = own.overruled ? shareLost(*own.overruled, false, false)
                                            : shareLost(lot.percent + own.clash.toLosses, own.rating.besieged,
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
        else if (side != verdict.winner && !own.besieged)
            fates[side] = verdict.lots[side].move == Move::Routs ? Fate::Routed : Fate::Withdrew;
    }
    return fates;
}

void rateBoth(State& state, EventLog& log, const BattleSetup& setup, const Forces& forces) {
    const PerSide<Rating> ratings = rate(setup, forces);
    for (const Side side : bothSides)
        record(state, log, event::ForceRated{side, ratings[side]});
}

void meet(State& state, EventLog& log, PerSide<Tactic> tactics) {
    const std::optional<Clash> first = clashOf(tactics[FirstSide], tactics[SecondSide]);
    const std::optional<Clash> second = clashOf(tactics[SecondSide], tactics[FirstSide]);
    if (first && second) {
        record(state, log, event::TacticsMet{tactics, PerSide<Clash>{*first, *second}});
        record(state, log, event::PhaseBegan{RatedPhase::Roll});
        return;
    }
    record(state, log, event::TacticsMet{tactics});
    const auto fate = [&](Side side) { return tactics[side] == Tactic::Withdraw ? Fate::Withdrew : Fate::Held; };
    endWith(state, log, {fate(FirstSide), fate(SecondSide)});
}

void answer(State& state, EventLog& log, const RollKey& key, int roll) {
    record(state, log, event::HundredRolled{key.side(), roll, roll + wholeBonusOf(state, key.side())});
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
    const event::MarginRead verdict = readMargin(difference);
    record(state, log, verdict);
    record(state, log, countLosses(state, verdict));
    record(state, log, event::PhaseBegan{RatedPhase::Mercy});
}

void endBattle(State& state, EventLog& log, PerSide<Fate> fates, Ending ending) {
    record(state, log, event::BattleEnded{fates, ending});
    record(state, log, event::PhaseBegan{Phase::Over});
}

} // namespace warledger::rated
