#pragma once

// The course of a unit battle: which rolls it waits for, what each roll and choice does, and whose turn comes next.
// Callers ask only for what the state allows; Referee.cpp holds the table to that.

#include "core/systems/units/Figures.h"
#include "core/systems/units/Fold.h"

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
              twoD6);
    } else if (state.phase == UnitPhase::Turns) {
        if (state.stage == TurnStage::Attack)
            visit(RollKey{UnitRoll::Attack, state.round, state.active.value}, d20);
        else if (state.stage == TurnStage::Rally)
            visit(RollKey{UnitRoll::Rally, state.round, state.active.value}, twoD6);
        else if (state.stage == TurnStage::BreakOff)
            visit(RollKey{UnitRoll::BreakOff, state.round, state.active.value}, twoD6);
    } else if (state.phase == UnitPhase::Initiative) {
        const PerSide<bool> due{!state.sides[FirstSide].initiative, !state.sides[SecondSide].initiative};
        for (const Side side : bothSides) {
            if (due[side])
                visit(RollKey{UnitRoll::Initiative, state.round, side, state.initiativeTies}, d6);
        }
    } else if (state.phase == Phase::Recovery) {
        for (UnitIx who; who < state.units.size(); ++who) {
            for (int nth = 0; nth < state.units[who].hdLost(); ++nth) {
                if (awaitsRecovery(state, who, nth))
                    visit(RollKey{UnitRoll::Recovery, 0, who.value, nth}, d6);
            }
        }
    }
}

constexpr bool isReady(const UnitState& unit) {
    return unit.isOnField() && !unit.acted;
}

/// The side's first unit that has yet to act.
inline std::optional<UnitIx> nextUnit(const State& state, Side side) {
    for (UnitIx who; const UnitState& unit : state.units) {
        if (unit.side == side && isReady(unit))
            return who;
        ++who;
    }
    return std::nullopt;
}

// Rounds, turns and endings

template <class Log>
inline void beginRound(State& state, Log& log) {
    record(state, log, event::RoundBegan{state.round + 1});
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

template <class Log>
inline void endRound(State& state, Log& log) {
    if (state.round >= state.rules.maxRounds)
        endBattle(state, log, {Fate::Held, Fate::Held}, Ending::Nightfall);
    else if (isDeadlocked(state))
        record(state, log, event::PhaseBegan{UnitPhase::Deadlock});
    else
        beginRound(state, log);
}

/// Draws the consequences of whatever just happened: the battle's end, the next turn or the next round.
template <class Log>
inline void moveOn(State& state, Log& log) {
    if (state.checking || state.ending)
        return;
    const PerSide<Fate> fates{fateOf(state, FirstSide), fateOf(state, SecondSide)};
    if (fates[FirstSide] != Fate::Held || fates[SecondSide] != Fate::Held) {
        const bool rout = fates[FirstSide] == Fate::Routed || fates[SecondSide] == Fate::Routed;
        return endBattle(state, log, fates, rout ? Ending::Rout : Ending::Destruction);
    }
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
    if (state.phase != UnitPhase::Deadlock)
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
    const UnitIx target = state.target;
    const bool hit = roll >= attackNeeds(attackBonus<Total>(state, who).total, armourClass<Total>(state, target).total);
    record(state, log, event::UnitAttacked{who, target, hit, state.rules.meleeLock && !state.units[who].ranged});
    useUpModifiers(state, log, {Modified::Attack, state.units[who].side, who});
    useUpModifiers(state, log, {UnitModified::Armour, state.units[target].side, target});
    if (hit)
        takeHits(state, log, target, 1);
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
    case UnitRoll::Recovery: rollRecovery(state, log, key.unit(), key.nth, roll); break;
    default: rollCheck(state, log, key.kind, key.unit(), roll); break;
    }
    moveOn(state, log);
}

// Automatic play

/// A locked unit attacks its attacker. Any other picks a unit in disarray, then the fewest HD left, then the earliest.
inline std::optional<UnitIx> pickTarget(const State& state, UnitIx who) {
    const UnitState& unit = state.units[who];
    if (const std::optional<UnitIx> holder = lockedBy(state, unit))
        return holder;
    const Kinds kinds = reach(state, unit);
    std::optional<UnitIx> best;
    std::pair<bool, int> bestRank;
    for (UnitIx each; const UnitState& other : state.units) {
        if (isTarget(unit, kinds, other)) {
            const std::pair rank{other.condition != UnitCondition::Disarray, other.hdLeft()};
            if (!best || rank < bestRank) {
                best = each;
                bestRank = rank;
            }
        }
        ++each;
    }
    return best;
}

inline void playOut(State& state, const KeyedDice& dice) {
    NoLog log;
    while (state.phase != Phase::Over) {
        bool rolled = false;
        forEachAwaited(state, [&](const RollKey& key, Dice wanted) {
            answer(state, log, key, dice.roll(key, wanted));
            rolled = true;
        });
        if (rolled)
            continue;
        if (state.phase != UnitPhase::Turns)
            proceed(state, log);
        else if (state.stage == TurnStage::ChooseTarget) {
            const std::optional<UnitIx> target = pickTarget(state, state.active);
            target ? aim(state, log, *target) : pass(state, log);
        } else if (const std::optional<UnitIx> next = nextUnit(state, state.turn);
                   next && state.stage == TurnStage::ChooseUnit)
            record(state, log, event::UnitActivated{*next});
        else
            moveOn(state, log);
    }
}

} // namespace warledger::units
