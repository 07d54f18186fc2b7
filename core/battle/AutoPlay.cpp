#include "core/battle/AutoPlay.h"

#include "core/battle/Conduct.h"

namespace warledger {

AutoPlayer::AutoPlayer(Battle& battle, quint64 seed)
    : AutoPlayer(battle, [dice = KeyedDice(seed)](const PendingRoll& ask) {
          return action::Roll{ask.key, dice.roll(ask.key, ask.dice), true};
      }) {}

Status AutoPlayer::rollAll(const std::function<bool(const PendingRoll&)>& wanted) {
    const Phase phase = m_battle.phase();
    for (bool rolled = true; rolled && m_battle.phase() == phase;) {
        rolled = false;
        for (const PendingRoll& ask : m_battle.asks()) {
            if (wanted(ask)) {
                WL_TRY(m_battle.act(m_dice(ask)));
                rolled = true;
            }
        }
    }
    return {};
}

Status AutoPlayer::rollAwaited() {
    return rollAll([](const PendingRoll& ask) { return !ask.optional; });
}

Status AutoPlayer::advanceWhile(const std::function<bool()>& goesOn) {
    while (!m_battle.isOver() && goesOn())
        WL_TRY(m_battle.conduct().advance(*this));
    return {};
}

Status Conduct::advance(AutoPlayer& player) const {
    const Phase phase = player.battle().phase();
    WL_TRY(player.rollAwaited());
    return player.battle().phase() == phase ? player.battle().act(action::Proceed{}) : Status();
}

Status Conduct::takeTurn(AutoPlayer& player) const {
    return player.rollAwaited();
}

bool isPlayersRoll(const Battle& battle, const PendingRoll& ask) {
    const std::vector<BattleHero>& heroes = battle.forces().heroes;
    if (ask.key.isByHero())
        return heroes[ask.key.hero()].stats.pc;
    return std::ranges::any_of(heroes, [&](const BattleHero& hero) { return hero.side == ask.side && hero.stats.pc; });
}

bool isAmongAllRolls(const Battle& battle, const PendingRoll& ask) {
    return !ask.optional || battle.conduct().isWorthRolling(battle, ask);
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
            return player.rollAll([&](const PendingRoll& ask) { return !ask.optional && !isPlayersRoll(battle, ask); });
        case Reach::AllRolls:
            return player.rollAll([&](const PendingRoll& ask) { return isAmongAllRolls(battle, ask); });
        case Reach::Turn: return battle.conduct().takeTurn(player);
        case Reach::Round:
            return player.advanceWhile([&] {
                return battle.round() == round && (!meaningOf(battle.phase()).pauses || battle.phase() == phase);
            });
        case Reach::Battle: break;
        }
        return player.advanceWhile([] { return true; });
    });
}

} // namespace warledger
