#include "core/battle/AutoPlay.h"

#include "core/battle/RuleSystem.h"

namespace warledger {

AutoPlayer::AutoPlayer(Battle& battle, quint64 seed)
    : AutoPlayer(battle, [dice = KeyedDice(seed)](const PendingRoll& pending) {
          return action::Roll{pending.key, dice.roll(pending.key, pending.dice), true};
      }) {}

Status AutoPlayer::rollAll(const std::function<bool(const PendingRoll&)>& wanted) {
    const Phase phase = m_battle.phase();
    const bool inTurns = m_battle.rules().ownSteps(m_battle).has_value();
    for (bool rolled = true; rolled && m_battle.phase() == phase;) {
        rolled = false;
        for (const PendingRoll& pending : m_battle.pendingRolls()) {
            // One roll may lead to another, which then comes before the rest.
            if (wanted(pending) && (!rolled || !inTurns || m_battle.pendingRoll(pending.key))) {
                WL_TRY(m_battle.act(m_dice(pending)));
                rolled = true;
            }
        }
    }
    return {};
}

Status AutoPlayer::rollAwaited() {
    return rollAll([](const PendingRoll& pending) { return !pending.optional; });
}

Status AutoPlayer::takeTurn() {
    return meaningOf(m_battle.phase()).is(PhaseMeaning::HasTurns) ? m_battle.rules().playChoices(*this) : rollAwaited();
}

Status AutoPlayer::advanceWhile(const std::function<bool()>& goesOn) {
    while (!m_battle.isOver() && goesOn()) {
        const Phase phase = m_battle.phase();
        WL_TRY(m_battle.rules().playChoices(*this));
        if (meaningOf(phase).is(PhaseMeaning::HasTurns))
            continue;
        WL_TRY(rollAwaited());
        if (m_battle.phase() == phase)
            WL_TRY(m_battle.act(action::Proceed{}));
    }
    return {};
}

bool isLedByPc(const Battle& battle, UnitIx unit) {
    const std::optional<HeroIx> leader = battle.rules().leaderOf(battle, unit);
    return leader && battle.forces().heroes[*leader].stats.pc;
}

bool isPlayersRoll(const Battle& battle, const PendingRoll& pending) {
    const std::vector<BattleHero>& heroes = battle.forces().heroes;
    if (pending.key.isByHero())
        return heroes[pending.key.hero()].stats.pc;
    if (pending.key.isByUnit() && isLedByPc(battle, pending.key.unit()))
        return true;
    // Players who lead units of their own leave the side's other units to the GM.
    for (UnitIx unit; pending.key.isByUnit() && unit < battle.forces().units.size(); ++unit) {
        if (battle.forces().units[unit].side == pending.side && isLedByPc(battle, unit))
            return false;
    }
    return std::ranges::any_of(heroes,
                               [&](const BattleHero& hero) { return hero.side == pending.side && hero.stats.pc; });
}

bool isAmongAllRolls(const Battle& battle, const PendingRoll& pending) {
    return !pending.optional || battle.rules().isWorthRolling(battle, pending);
}

Status autoPlay(Battle& battle, Reach reach) {
    return autoPlay(battle, reach, battle.setup().seed);
}

Status autoPlay(Battle& battle, Reach reach, quint64 seed) {
    return battle.together([&](Battle&) -> Status {
        AutoPlayer player(battle, seed);
        const int round = battle.round();
        const Phase phase = battle.phase();
        switch (reach) {
        case Reach::NpcRolls:
            return player.rollAll(
                [&](const PendingRoll& pending) { return !pending.optional && !isPlayersRoll(battle, pending); });
        case Reach::AllRolls:
            return player.rollAll([&](const PendingRoll& pending) { return isAmongAllRolls(battle, pending); });
        case Reach::Turn: return player.takeTurn();
        case Reach::Round:
            return player.advanceWhile([&] {
                return battle.round() == round &&
                       (!meaningOf(battle.phase()).is(PhaseMeaning::Pauses) || battle.phase() == phase);
            });
        case Reach::Battle: break;
        }
        return player.advanceWhile([] { return true; });
    });
}

} // namespace warledger
