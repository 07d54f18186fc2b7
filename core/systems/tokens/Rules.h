#pragma once

// The course of a token battle: which rolls it waits for, what each one does, and what follows each step.
// Callers ask only for what the state allows; Referee.cpp holds the table to that.

#include "core/base/Limits.h"
#include "core/systems/tokens/Figures.h"
#include "core/systems/tokens/Fold.h"

namespace warledger::tokens {

// What is waited for

constexpr bool awaitsAttack(const HeroState& hero) {
    return hero.isStanding() && !hero.now.attacked;
}
constexpr bool awaitsDamage(const HeroState& hero) {
    return hero.now.damageDice > 0 && hero.tracked && !hero.now.damaged && hero.isStanding();
}
constexpr bool awaitsMorale(const SideState& side) {
    return side.now.mustCheck && !side.now.checked && !side.isWithdrawing();
}

/// Calls `visit(key, dice)` for each roll without which the step cannot end. It may answer them as they come,
/// and then also gets the damage that an attack leads to.
template <class Log = EventLog, class Visit>
inline void forEachAwaited(const State& state, Visit&& visit) {
    const TokenFigures& figures = figuresFor<Log>(state);
    switch (state.phase) {
    case TokenPhase::Attack:
        for (int who = 0; const HeroState& hero : state.heroes) {
            if (awaitsAttack(hero))
                visit(RollKey{TokenRoll::Attack, state.round, who}, figures.attackDice);
            if (awaitsDamage(hero))
                visit(RollKey{TokenRoll::Damage, state.round, who}, figures.damage(hero.now.damageDice));
            ++who;
        }
        break;
    case TokenPhase::BattleRoll:
        for (const Side side : bothSides) {
            if (!state.sides[side].now.rolled)
                visit(RollKey{TokenRoll::BattleRoll, state.round, side}, figures.battleDice);
        }
        break;
    case TokenPhase::Morale:
        for (const Side side : bothSides) {
            if (awaitsMorale(state.sides[side]))
                visit(RollKey{TokenRoll::Morale, state.round, side}, figures.moraleDice);
        }
        break;
    case Phase::Recovery:
        for (const Side side : bothSides) {
            for (int nth = 0; nth < state.sides[side].tokensLost(); ++nth) {
                if (!isRolled(state.sides[side].recoveryRolls, nth))
                    visit(RollKey{TokenRoll::Recovery, 0, side, nth}, figures.recoveryDice);
            }
        }
        break;
    default: break;
    }
}

/// Calls `visit(key, dice)` for each roll that may be left out.
template <class Visit>
void forEachOptional(const State& state, Visit&& visit) {
    for (int who = 0; const HeroState& hero : state.heroes) {
        if (state.phase == TokenPhase::Attack && hero.now.bonus > 0 && hero.now.deed == 0) {
            if (const auto deeds = std::ranges::count(state.rules->deeds, hero.now.bonus, &DeedRow::bonus); deeds > 0)
                visit(RollKey{TokenRoll::Deed, state.round, who}, Dice{1, static_cast<int>(deeds)});
        }
        const bool isInDuel = state.meeting && (state.meeting->hero.value == who || state.meeting->foe.value == who);
        if (state.phase == TokenPhase::Duels && canDuel(state, hero) && hero.now.duel == DuelStage::Open && !isInDuel)
            visit(RollKey{TokenRoll::DuelChance, state.round, who}, state.rules->duelDice);
        ++who;
    }
}

// What a roll does

template <class Log>
inline void rollAttack(State& state, Log& log, HeroIx who, int roll) {
    const HeroState& hero = state.heroes[who];
    const int total = roll + attackBonus<TotalIn<Log>>(state, who).total;
    const PreparedRules::AttackResult result = state.rules->attackResult(total, hero.engagement);
    record(state, log, event::HeroAttacked{who, total, result.bonus, result.damageDice});
    useUpModifiers(state, log, {Modified::Attack, hero.side, who});
}

template <class Log>
inline void rollDamage(State& state, Log& log, HeroIx who, int roll) {
    const HeroState& hero = state.heroes[who];
    const Subject subject{TokenModified::Damage, hero.side, who};
    const int damage = std::max(0, roll + modifiersOf<TotalIn<Log>>(state, subject).total);
    record(state, log, event::HeroHurt{who, damage, std::max(0, hero.hp - damage)});
    useUpModifiers(state, log, subject);
}

template <class Log>
void rollDuelChance(State& state, Log& log, HeroIx who, int roll) {
    record(state, log, event::DuelChanceRolled{who, roll <= duelTarget<TotalIn<Log>>(state, who).total});
    useUpModifiers(state, log, {TokenModified::DuelChance, state.heroes[who].side, who});
}

template <class Log>
inline void rollBattle(State& state, Log& log, Side side, int roll) {
    const int total = roll + battleBonus<TotalIn<Log>>(state, side).total;
    record(state, log,
           event::SideRolled{side, total, tokensInflicted(total, figuresFor<Log>(state)), commander(state, side)});
    useUpModifiers(state, log, {TokenModified::BattleRoll, side});
}

template <class Log>
inline void rollMorale(State& state, Log& log, Side side, int roll) {
    const int target = moraleTarget<TotalIn<Log>>(state, side).total;
    record(state, log, event::MoraleChecked{side, roll, target, verdictOf(roll, target, figuresFor<Log>(state))});
    useUpModifiers(state, log, {Modified::Morale, side});
}

template <class Log>
inline void rollRecovery(State& state, Log& log, Side side, int nth, int roll) {
    const Subject subject{Modified::Recovery, side};
    const bool recovered = roll + modifiersOf<TotalIn<Log>>(state, subject).total >= recoveryTarget(state, side);
    record(state, log, event::TokenRecoveryRolled{side, nth, roll, recovered});
    useUpModifiers(state, log, subject);
}

template <class Log>
inline void answer(State& state, Log& log, const RollKey& key, int roll) {
    switch (key.kind) {
    case TokenRoll::Attack: return rollAttack(state, log, key.hero(), roll);
    case TokenRoll::Damage: return rollDamage(state, log, key.hero(), roll);
    case TokenRoll::Deed:
        return record(state, log, event::DeedDone{key.hero(), state.heroes[key.hero()].now.bonus, roll});
    case TokenRoll::DuelChance: return rollDuelChance(state, log, key.hero(), roll);
    case TokenRoll::BattleRoll: return rollBattle(state, log, key.side(), roll);
    case TokenRoll::Morale: return rollMorale(state, log, key.side(), roll);
    case TokenRoll::Recovery: return rollRecovery(state, log, key.side(), key.nth, roll);
    default: return;
    }
}

// What follows a step

template <class Log>
inline void beginRound(State& state, Log& log) {
    record(state, log, event::RoundBegan{state.round + 1});
    record(state, log, event::PhaseBegan{state.heroes.empty() ? TokenPhase::BattleRoll : TokenPhase::Engage});
}

template <class Log>
inline void endBattle(State& state, Log& log, PerSide<Fate> fates, Ending ending) {
    record(state, log, event::BattleEnded{fates, ending});
    const bool anyLost = state.sides[FirstSide].tokensLost() + state.sides[SecondSide].tokensLost() > 0;
    record(state, log, event::PhaseBegan{anyLost ? Phase::Recovery : Phase::Over});
}

/// Ends the battle on a side's last token or the end of its retreat.
template <class Log>
inline void endByAttrition(State& state, Log& log) {
    PerSide<Fate> fates{};
    for (const Side side : bothSides) {
        const SideState& own = state.sides[side];
        fates[side] = own.tokens == 0 ? Fate::Destroyed : own.isWithdrawing() ? Fate::Withdrew : Fate::Held;
    }
    const bool destroyed = fates[FirstSide] == Fate::Destroyed || fates[SecondSide] == Fate::Destroyed;
    endBattle(state, log, fates, destroyed ? Ending::Destruction : Ending::Withdrawal);
}

template <class Log>
inline void closeMorale(State& state, Log& log) {
    PerSide<bool> routs{};
    PerSide<bool> leaves{};
    for (const Side side : bothSides) {
        routs[side] = state.sides[side].now.verdict == Verdict::Routs;
        leaves[side] = state.sides[side].now.verdict == Verdict::Withdraws || state.sides[side].isWithdrawing();
    }
    if (routs[FirstSide] || routs[SecondSide]) {
        const auto fate = [&](Side side) { return routs[side] ? Fate::Routed : Fate::Held; };
        return endBattle(state, log, {fate(FirstSide), fate(SecondSide)}, Ending::Rout);
    }
    if (leaves[FirstSide] && leaves[SecondSide])
        return endBattle(state, log, {Fate::Withdrew, Fate::Withdrew}, Ending::Withdrawal);
    if (!leaves[FirstSide] && !leaves[SecondSide] && state.round >= state.rules->maxRounds)
        return endBattle(state, log, {Fate::Held, Fate::Held}, Ending::Nightfall);
    for (const Side side : bothSides) {
        if (leaves[side] && !state.sides[side].isWithdrawing())
            record(state, log, event::WithdrawalBegan{side, state.round + 1});
    }
    beginRound(state, log);
}

template <class Log>
inline void takeLosses(State& state, Log& log) {
    event::TokensLost losses;
    bool isLastRound = false;
    for (const Side side : bothSides) {
        const SideState& own = state.sides[side];
        losses.lost[side] = std::min(own.tokens, state.sides[foeOf(side)].now.inflicts);
        losses.tokens[side] = own.tokens - losses.lost[side];
        isLastRound = isLastRound || losses.tokens[side] == 0 || own.isWithdrawing();
    }
    for (const Side side : bothSides) {
        losses.mustCheck[side] = !isLastRound && losses.lost[side] >= losses.lost[foeOf(side)] &&
                                 (losses.lost[side] > 0 || state.rules->checkOnQuietRound);
    }
    record(state, log, losses);
    if (isLastRound)
        endByAttrition(state, log);
    else if (losses.mustCheck[FirstSide] || losses.mustCheck[SecondSide])
        record(state, log, event::PhaseBegan{TokenPhase::Morale});
    else
        closeMorale(state, log);
}

/// Ends a step that waits for nothing more.
template <class Log>
inline void proceed(State& state, Log& log) {
    switch (state.phase) {
    case TokenPhase::Engage: return record(state, log, event::PhaseBegan{TokenPhase::Attack});
    case TokenPhase::Attack: return record(state, log, event::PhaseBegan{TokenPhase::Duels});
    case TokenPhase::Duels: return record(state, log, event::PhaseBegan{TokenPhase::Calm});
    case TokenPhase::Calm: return record(state, log, event::PhaseBegan{TokenPhase::BattleRoll});
    case TokenPhase::BattleRoll: return takeLosses(state, log);
    case TokenPhase::Morale: return closeMorale(state, log);
    default: return record(state, log, event::PhaseBegan{Phase::Over});
    }
}

inline void join(State& state, const Help& help) {
    const SideState& own = state.sides[help.side];
    if (own.startTokens + help.tokens > limits::tokens)
        return;
    apply(state, event::TokensChanged{help.side, help.tokens, own.tokens + help.tokens, own.startTokens + help.tokens});
    for (const event::HeroJoined& hero : help.heroes)
        apply(state, hero);
}

/// Automatic play to the end: heroes keep their levels, and there are no duels, deeds or healing.
template <class Log>
inline void playOut(State& state, const KeyedDice& dice) {
    Log log;
    while (state.phase != Phase::Over) {
        if constexpr (!std::same_as<Log, PlainRun>)
            welcome(state, state.help, [&](const Help& help) { join(state, help); });
        forEachAwaited<Log>(state,
                            [&](const RollKey& key, Dice wanted) { answer(state, log, key, dice.roll(key, wanted)); });
        proceed(state, log);
    }
}

} // namespace warledger::tokens
