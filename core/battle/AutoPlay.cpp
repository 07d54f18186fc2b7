#include "core/battle/AutoPlay.h"

#include "core/battle/Choices.h"
#include "core/battle/Referee.h"
#include "core/rules/units/Rules.h"

namespace warledger {
namespace {

/// Takes the actions that the rules' own playOut() stands for, so that they leave a log.
class Player {
public:
    Player(Battle& battle, quint64 seed) : m_battle(battle), m_dice(seed) {}

    /// Rolls what is wanted, and what that leads to within the step.
    Status rollAll(const std::function<bool(const Ask&)>& wanted) {
        const Phase phase = m_battle.phase();
        for (bool rolled = true; rolled && m_battle.phase() == phase;) {
            rolled = false;
            for (const Ask& ask : m_battle.asks()) {
                if (wanted(ask)) {
                    WL_TRY(m_battle.act(action::Roll{ask.key, m_dice.roll(ask.key, ask.dice), true}));
                    rolled = true;
                }
            }
        }
        return {};
    }

    Status rollAwaited() {
        return rollAll([](const Ask& ask) { return !ask.optional; });
    }

    /// A step of a token battle; initiative or one turn of a unit battle.
    Status advance() {
        const Phase phase = m_battle.phase();
        if (phase == Phase::Turns)
            return takeTurn();
        WL_TRY(rollAwaited());
        if (phase == Phase::Duels)
            WL_TRY(passDuels());
        return m_battle.phase() == phase ? m_battle.act(action::Proceed{}) : Status();
    }

    Status advanceWhile(const std::function<bool()>& goesOn) {
        while (!m_battle.isOver() && goesOn())
            WL_TRY(advance());
        return {};
    }

    Status takeTurn() {
        const auto state = [&]() -> const units::State& { return *m_battle.unitState(); };
        if (state().stage == units::TurnStage::ChooseUnit && !state().checking)
            WL_TRY(m_battle.act(action::Activate{units::nextUnit(state(), state().turn).value_or(UnitIx())}));
        WL_TRY(rollAwaited());
        if (state().stage == units::TurnStage::ChooseTarget) {
            const std::optional<UnitIx> target = units::pickTarget(state(), state().active);
            WL_TRY(m_battle.act(target ? Action(action::Aim{*target}) : Action(action::Pass{})));
            if (target)
                WL_TRY(rollAwaited());
        }
        // Only a log that was edited by hand can be left with a turn that nothing ends.
        return state().stage == units::TurnStage::Done ? m_battle.act(action::Proceed{}) : Status();
    }

private:
    Status passDuels() {
        if (m_battle.tokenState()->meeting)
            WL_TRY(m_battle.act(action::SettleDuel{}));
        for (HeroIx hero; hero < m_battle.forces().heroes.size(); ++hero) {
            if (m_battle.tokenState()->heroes[hero].now.duel != tokens::DuelStage::HasChance ||
                !mayDuel(m_battle, hero))
                continue;
            if (const std::optional<HeroIx> foe = randomFoe(m_battle, hero)) {
                WL_TRY(m_battle.act(action::MeetFoe{hero, *foe}));
                WL_TRY(m_battle.act(action::SettleDuel{}));
            }
        }
        return {};
    }

    Battle& m_battle;
    KeyedDice m_dice;
};

bool isPlayersRoll(const Battle& battle, const Ask& ask) {
    const std::vector<BattleHero>& heroes = battle.forces().heroes;
    if (ask.key.isByHero())
        return heroes[ask.key.hero()].stats.pc;
    return std::ranges::any_of(heroes, [&](const BattleHero& hero) { return hero.side == ask.side && hero.stats.pc; });
}

} // namespace

Status autoPlay(Battle& battle, Reach reach) {
    return autoPlay(battle, reach, battle.setup().seed);
}

Status autoPlay(Battle& battle, Reach reach, quint64 seed) {
    return battle.together([&](Battle&) -> Status {
        Player player(battle, seed);
        const int round = battle.round();
        const Phase phase = battle.phase();
        switch (reach) {
        case Reach::NpcRolls:
            return player.rollAll([&](const Ask& ask) { return !ask.optional && !isPlayersRoll(battle, ask); });
        case Reach::AllRolls:
            return player.rollAll([&](const Ask& ask) {
                return !ask.optional || (ask.key.kind == RollKind::DuelChance && isPlayersRoll(battle, ask) &&
                                         !duelFoes(battle, ask.key.hero()).empty());
            });
        case Reach::Turn: return phase == Phase::Turns ? player.takeTurn() : player.rollAwaited();
        case Reach::Round:
            return player.advanceWhile([&] {
                return battle.round() == round && (battle.phase() < Phase::Deadlock || battle.phase() == phase);
            });
        case Reach::Battle: break;
        }
        return player.advanceWhile([] { return true; });
    });
}

Status autoPlayUnit(Battle& battle, UnitIx unit) {
    const units::State* state = battle.unitState();
    if (!state)
        return wrongSystem(battle);
    const bool isInHand = state->stage != units::TurnStage::ChooseUnit && state->active == unit;
    return battle.together([&](Battle&) -> Status {
        if (!isInHand)
            WL_TRY(battle.act(action::Activate{unit}));
        return Player(battle, battle.setup().seed).takeTurn();
    });
}

Status autoPlaySide(Battle& battle, Side side) {
    if (!battle.unitState())
        return wrongSystem(battle);
    return battle.together([&](Battle&) -> Status {
        Player player(battle, battle.setup().seed);
        WL_TRY(player.rollAll([&](const Ask& ask) { return ask.side == side; }));
        return player.advanceWhile([&] { return battle.phase() == Phase::Turns && battle.unitState()->turn == side; });
    });
}

} // namespace warledger
