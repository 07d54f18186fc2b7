#pragma once

// The course of a unit battle: which rolls it waits for, what each roll and choice does, and whose turn comes next.
// Callers ask only for what the state allows; Referee.cpp holds the table to that.

#include "core/base/Limits.h"
#include "core/systems/units/TrickRules.h"

namespace warledger::units {

// What is waited for

inline bool awaitsRecovery(const State& state, UnitIx who, int nth) {
    return state.phase == Phase::Recovery && nth < state.units[who].hdLost() &&
           (who >= state.recoveryRolls.size() || !isRolled(state.recoveryRolls[who], nth));
}

/// Calls `visit(key, dice)` for each roll that the battle waits for. It may answer them as they come.
template <class Visit>
inline void forEachAwaited(const State& state, Visit&& visit) {
    if (state.checking) {
        visit(RollKey{UnitRoll::Morale, state.round, state.checking->value, state.units[*state.checking].checks},
              state.rules.moraleDice);
    } else if (state.phase == UnitPhase::Turns) {
        if (state.stage == TurnStage::Attack)
            visit(RollKey{UnitRoll::Attack, state.round, state.active.value}, state.rules.attackDice);
        else if (state.stage == TurnStage::Rally)
            visit(RollKey{UnitRoll::Rally, state.round, state.active.value}, state.rules.moraleDice);
        else if (state.stage == TurnStage::BreakOff)
            visit(RollKey{UnitRoll::BreakOff, state.round, state.active.value}, state.rules.moraleDice);
    } else if (state.phase == UnitPhase::Initiative) {
        const PerSide<bool> due{!state.sides[FirstSide].initiative, !state.sides[SecondSide].initiative};
        for (const Side side : bothSides) {
            if (due[side])
                visit(RollKey{UnitRoll::Initiative, state.round, side, state.initiativeTies},
                      state.rules.initiativeDice);
        }
    } else if (state.phase == UnitPhase::ArmyMorale) {
        const PerSide<bool> due{state.sides[FirstSide].mustCheck, state.sides[SecondSide].mustCheck};
        for (const Side side : bothSides) {
            if (due[side])
                visit(RollKey{UnitRoll::ArmyMorale, state.round, side}, state.rules.moraleDice);
        }
    } else if (state.phase == Phase::Recovery) {
        for (UnitIx who; who < state.units.size(); ++who) {
            for (int nth = 0; nth < state.units[who].hdLost(); ++nth) {
                if (awaitsRecovery(state, who, nth))
                    visit(RollKey{UnitRoll::Recovery, 0, who.value, nth}, state.rules.recoveryDice);
            }
        }
    }
}

constexpr bool isReady(const UnitState& unit) {
    return unit.isOnField() && !unit.acted;
}

/// The side's first unit that has yet to act, looking no further back than `who`.
inline std::optional<UnitIx> nextUnit(const State& state, Side side, UnitIx who = {}) {
    for (; who < state.units.size(); ++who) {
        if (state.units[who].side == side && isReady(state.units[who]))
            return who;
    }
    return std::nullopt;
}

// Rounds, turns and endings

template <class Log>
inline void beginRound(State& state, Log& log) {
    record(state, log, event::RoundBegan{state.round + 1});
    if (state.hasTricks)
        openRoundWithTricks(state, log);
    else
        record(state, log, event::PhaseBegan{UnitPhase::Initiative});
}

template <class Log>
inline void endBattle(State& state, Log& log, PerSide<Fate> fates, Ending ending) {
    record(state, log, event::BattleEnded{fates, ending});
    const bool recovery = state.rules.unitRecovery &&
                          std::ranges::any_of(state.units, [](const UnitState& unit) { return unit.hits > 0; });
    record(state, log, event::PhaseBegan{recovery ? Phase::Recovery : Phase::Over});
}

inline Fate fateOf(const State& state, Side side) {
    if (state.sides[side].standing > 0)
        return Fate::Held;
    const auto routed = [&](const UnitState& unit) {
        return unit.side == side && unit.condition == UnitCondition::Routed;
    };
    return std::ranges::any_of(state.units, routed) ? Fate::Routed : Fate::Destroyed;
}

/// Ends the battle if a side has no unit left on the field, and says whether it did.
template <class Log>
inline bool endIfDecided(State& state, Log& log) {
    const PerSide<Fate> fates{fateOf(state, FirstSide), fateOf(state, SecondSide)};
    if (fates[FirstSide] == Fate::Held && fates[SecondSide] == Fate::Held)
        return false;
    const bool rout = fates[FirstSide] == Fate::Routed || fates[SecondSide] == Fate::Routed;
    endBattle(state, log, fates, rout ? Ending::Rout : Ending::Destruction);
    return true;
}

template <class Log>
inline void closeRound(State& state, Log& log) {
    const auto fate = [&](Side side) { return state.sides[side].breaksOff ? Fate::Withdrew : Fate::Held; };
    if (state.sides[FirstSide].breaksOff || state.sides[SecondSide].breaksOff)
        endBattle(state, log, {fate(FirstSide), fate(SecondSide)}, Ending::Withdrawal);
    else if (state.round >= state.rules.maxRounds)
        endBattle(state, log, {Fate::Held, Fate::Held}, Ending::Nightfall);
    else if (isDeadlocked(state))
        record(state, log, event::PhaseBegan{UnitPhase::Deadlock});
    else
        beginRound(state, log);
}

constexpr bool awaitsArmyMorale(const State& state) {
    return state.sides[FirstSide].mustCheck || state.sides[SecondSide].mustCheck;
}

/// Ends a round in which every unit has had its turn.
template <class Log>
inline void endRound(State& state, Log& log) {
    for (const Side side : bothSides) {
        if (mayBreakOff(state, side))
            record(state, log, event::ArmyCheckCalled{side});
    }
    if (awaitsArmyMorale(state))
        record(state, log, event::PhaseBegan{UnitPhase::ArmyMorale});
    else
        closeRound(state, log);
}

/// Draws the consequences of whatever just happened: the battle's end, the next turn or the next round.
template <class Log>
inline void moveOn(State& state, Log& log) {
    if (state.checking || state.ending || endIfDecided(state, log))
        return;
    if (state.phase == UnitPhase::ArmyMorale && !awaitsArmyMorale(state))
        return closeRound(state, log);
    const bool hasMore = state.sides[state.turn].ready > 0;
    const bool turnIsOver = state.stage == TurnStage::Done || (state.stage == TurnStage::ChooseUnit && !hasMore);
    if (state.phase != UnitPhase::Turns || !turnIsOver)
        return;
    if (state.sides[foeOf(state.turn)].ready > 0)
        record(state, log, event::TurnPassed{foeOf(state.turn)});
    else if (hasMore)
        record(state, log, event::TurnPassed{state.turn});
    else
        endRound(state, log);
}

/// Leaves a deadlock or recovery.
template <class Log>
inline void proceed(State& state, Log& log) {
    if (state.phase == UnitPhase::ArmyMorale)
        closeRound(state, log);
    else if (state.phase != UnitPhase::Deadlock)
        record(state, log, event::PhaseBegan{Phase::Over});
    else if (isDeadlocked(state))
        endBattle(state, log, {Fate::Held, Fate::Held}, Ending::Deadlock);
    else
        beginRound(state, log);
}

// Choices

template <class Log>
inline void pass(State& state, Log& log) {
    record(state, log, event::UnitPassed{state.active, !reach(state, state.units[state.active]).isEmpty()});
    moveOn(state, log);
}

template <class Log>
inline void aim(State& state, Log& log, UnitIx target) {
    const std::optional<UnitIx> holder = lockedBy(state, state.units[state.active]);
    record(state, log, event::TargetChosen{state.active, target, holder && *holder != target});
}

// Hits and rolls

template <class Log>
inline void takeHits(State& state, Log& log, UnitIx who, int hits) {
    const UnitState& unit = state.units[who];
    record(state, log, event::HitsChanged{who, hits, unit.hits + hits});
    if (unit.hdLeft() == 0 && (unit.mindless || !state.rules.lastStand))
        record(state, log, event::ConditionChanged{who, UnitCondition::Wiped});
    else if (unit.condition == UnitCondition::Disarray)
        record(state, log, event::ConditionChanged{who, UnitCondition::Routed});
    else if (!unit.mindless)
        record(state, log, event::CheckCalled{who});
}

template <class Log>
inline void rollInitiative(State& state, Log& log, Side side, int roll) {
    const Subject subject{UnitModified::Initiative, side};
    record(state, log, event::InitiativeRolled{side, roll + modifiersOf<Total>(state, subject).total});
    const std::optional<int> first = state.sides[FirstSide].initiative;
    const std::optional<int> second = state.sides[SecondSide].initiative;
    if (!first || !second)
        return;
    if (*first == *second)
        return record(state, log, event::InitiativeTied{});
    for (const Side each : bothSides)
        useUpModifiers(state, log, {UnitModified::Initiative, each});
    record(state, log, event::InitiativeWon{*first > *second ? FirstSide : SecondSide});
    record(state, log, event::PhaseBegan{UnitPhase::Turns});
}

template <class Log>
inline void rollAttack(State& state, Log& log, UnitIx who, int roll) {
    if (state.manner == Manner::AtWall)
        return rollAtWall(state, log, who, roll);
    const UnitIx target = state.target;
    const bool hit = roll >= attackNeeds(attackBonus<Total>(state, who, target).total,
                                         armourClass<Total>(state, target, who).total, state.rules.attackDice);
    record(state, log, event::UnitAttacked{who, target, hit, state.rules.meleeLock && !state.units[who].ranged});
    useUpModifiers(state, log, {Modified::Attack, state.units[who].side, who});
    useUpModifiers(state, log, {UnitModified::Armour, state.units[target].side, target});
    if (hit)
        takeHits(state, log, target, state.rules.hitTakes);
}

template <class Log>
inline void rollCheck(State& state, Log& log, RollKind kind, UnitIx who, int roll) {
    const UnitState& unit = state.units[who];
    const bool passed = passesCheck(state, who, roll);
    if (kind == UnitRoll::Morale) {
        record(state, log, event::UnitChecked{who, passed});
        if (!passed)
            record(state, log,
                   event::ConditionChanged{who, unit.hdLeft() == 0 ? UnitCondition::Wiped : UnitCondition::Disarray});
    } else if (kind == UnitRoll::BreakOff) {
        record(state, log,
               event::BreakOffTried{who, passed, passed ? state.target : unit.attacker.value_or(state.target)});
    } else {
        record(state, log, event::RallyTried{who, passed});
        if (passed)
            record(state, log, event::ConditionChanged{who, UnitCondition::Steady});
        if (passed && !state.rules.rallyCostsAction)
            record(state, log, event::UnitActivated{who});
    }
    useUpModifiers(state, log, {Modified::Morale, unit.side, who});
}

template <class Log>
inline void rollArmyMorale(State& state, Log& log, Side side, int roll) {
    record(state, log,
           event::ArmyChecked{
               side, roll <= checkNeeds(0, armyMoraleTarget<Total>(state, side).total, state.rules.moraleDice)});
    useUpModifiers(state, log, armyMorale(side));
}

template <class Log>
inline void rollRecovery(State& state, Log& log, UnitIx who, int nth, int roll) {
    const Subject subject{Modified::Recovery, state.units[who].side, who};
    const bool recovered = roll + modifiersOf<Total>(state, subject).total >= recoveryTarget(state, state.units[who]);
    record(state, log, event::UnitRecoveryRolled{who, nth, roll, recovered});
    useUpModifiers(state, log, subject);
}

template <class Log>
inline void answer(State& state, Log& log, const RollKey& key, int roll) {
    switch (key.kind) {
    case UnitRoll::Initiative: rollInitiative(state, log, key.side(), roll); break;
    case UnitRoll::Attack: rollAttack(state, log, key.unit(), roll); break;
    case UnitRoll::ArmyMorale: rollArmyMorale(state, log, key.side(), roll); break;
    case UnitRoll::Recovery: rollRecovery(state, log, key.unit(), key.nth, roll); break;
    default: rollCheck(state, log, key.kind, key.unit(), roll); break;
    }
    moveOn(state, log);
}

// Automatic play

/// Targets in the order of preference, the lowest first: those in disarray, then the fewest HD left, then the
/// earliest. The low 16 bits are the unit's position.
using Rank = quint32;
constexpr Rank noRank = std::numeric_limits<Rank>::max();

constexpr Rank rankOf(const UnitState& unit, UnitIx who) {
    static_assert(limits::stackHitDice < 1 << 14);
    if (!unit.isOnField())
        return noRank;
    return Rank{unit.condition != UnitCondition::Disarray} << 30 | static_cast<Rank>(unit.hdLeft()) << 16 | who.value;
}

constexpr std::optional<UnitIx> unitOf(Rank rank) {
    return rank == noRank ? std::nullopt : std::optional(UnitIx(rank & 0xffff));
}

/// A locked unit attacks its attacker, and any other the first in rank that it may.
inline std::optional<UnitIx> pickTarget(const State& state, UnitIx who) {
    const UnitState& unit = state.units[who];
    if (const std::optional<UnitIx> holder = lockedBy(state, unit))
        return holder;
    const Kinds kinds = reach(state, unit);
    Rank best = noRank;
    for (UnitIx each; each < state.units.size(); ++each) {
        if (isTarget(unit, kinds, state.units[each]))
            best = std::min(best, rankOf(state.units[each], each));
    }
    return unitOf(best);
}

} // namespace warledger::units
