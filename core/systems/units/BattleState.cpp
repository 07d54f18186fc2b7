// The rules of unit battles behind the interface that shared code knows.

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/StateOf.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Ground.h"
#include "core/systems/units/Rules.h"
#include "core/systems/units/Runs.h"
#include "core/systems/units/System.h"

namespace warledger {
namespace units {
namespace {

PendingRoll describe(const State& state, const RollKey& key, Dice dice) {
    if (key.kind == UnitRoll::Initiative)
        return {key, key.side(), dice, modifiersOf<Itemised>(state, {UnitModified::Initiative, key.side()})};
    if (key.kind == UnitRoll::Attack)
        return pendingAttack(state, key.unit(),
                             state.manner == Manner::AtWall ? std::nullopt : std::optional(state.target));
    if (key.kind == UnitRoll::ArmyMorale)
        return {key, key.side(), dice, {}, Test::AtMost, armyMoraleTarget<Itemised>(state, key.side())};
    if (key.kind != UnitRoll::Recovery)
        return pendingCheck(state, key);
    const UnitState& unit = state.units[key.unit()];
    return {key,           unit.side,
            dice,          modifiersOf<Itemised>(state, {Modified::Recovery, unit.side, key.unit()}),
            Test::AtLeast, byRule(recoveryTarget(state, unit))};
}

class UnitBattle : public StateOf<UnitBattle, State, OwnEvents> {
public:
    using StateOf::StateOf;

    static bool isInBounds(const event::HitsChanged& changed) { return changed.hits >= 0; }
    static bool isInBounds(const event::WallChanged& changed) { return changed.left >= 0; }
    static bool isInBounds(const event::SlotsSpent& spell) { return std::ranges::min(spell.spent) >= 0; }
    static bool isInBounds(const event::UnitRecoveryRolled& rolled) {
        return isWithin(rolled.nth, 0, limits::stackHitDice) && rolled.roll >= 1;
    }

    std::vector<PendingRoll> pendingRolls() const override {
        std::vector<PendingRoll> all;
        forEachAwaited(m_state, [&](const RollKey& key, Dice dice) { all.push_back(describe(m_state, key, dice)); });
        return all;
    }

    std::optional<PendingRoll> pendingRoll(const RollKey& key) const override {
        // Recovery can have thousands of dice, too many to list for each one entered.
        if (m_state.phase == Phase::Recovery) {
            const bool awaited = key.kind == UnitRoll::Recovery && key.round == 0 && key.who >= 0 && key.nth >= 0 &&
                                 key.who < std::ssize(m_state.units) && awaitsRecovery(m_state, key.unit(), key.nth);
            return awaited ? std::optional(describe(m_state, key, m_state.rules.recoveryDice)) : std::nullopt;
        }
        return BattleState::pendingRoll(key);
    }

    Status act(const Battle& battle, const Action& action, EventLog& log) override {
        return referee(battle, m_state, log, action);
    }
    void playRuns(const Forces& forces, const Batch& batch, RunEnds& ends) const override {
        playBatch(m_state, forces, batch, ends);
    }
    StrengthTrack track(Side side) const override {
        const HdTally tally = hdOf(m_state, side);
        return {tally.left, tally.start, fill(Text::tr("%1 of %2 HD"), tally.left, tally.start)};
    }
    void open(const BattleSetup& setup, EventLog& log) override { openBattle(m_state, log, setup); }
    HeroSupplies suppliesOf(HeroIx hero, const HeroSupplies& /*joined*/) const override {
        return m_state.heroes[hero].supplies;
    }

    RunLimits runLimits() const override {
        // Each hit takes a few turns.
        qint64 hits = 0;
        for (const UnitState& unit : m_state.units)
            hits += !unit.isOnField() ? 0 : std::min(unit.hdLeft(), unit.mindless ? m_state.rules.maxRounds : 4);
        // An ability that picks its targets looks over the whole field, and regeneration undoes hits.
        for (const Power& power : m_state.powers) {
            if (power.timing != AbilityTiming::Standing)
                hits += 4 + (power.on == AbilityTarget::Self ? 0 : std::ssize(m_state.units) / 2);
        }
        return {m_state.rules.maxRounds, 1 + hits / 2};
    }

    bool admits(const Event& event, const Forces& forces) const override {
        if (const auto* used = event.as<event::AbilityUsed>())
            return used->ability >= 0 && used->ability < std::ssize(powersOf(m_state, used->unit));
        const auto* joined = event.as<event::UnitJoined>();
        if (!joined)
            return StateOf::admits(event, forces);
        const std::size_t next = m_state.units.size();
        return next < forces.units.size() && joined->side == forces.units[next].side &&
               joined->creature == forces.units[next].creature && isWithin(joined->startHd, 1, limits::stackHitDice);
    }

    void forget(const Battle& battle, const Unknowns& unknowns) override {
        StateOf::forget(battle, unknowns);
        m_state.help.clear();
        for (UnitIx who; who < m_state.units.size(); ++who) {
            if (std::optional<HeroIx>& leader = m_state.units[who].leader; leader && unknowns.heroes[*leader])
                leader.reset();
            if (!unknowns.units[who])
                continue;
            units::apply(m_state, event::ConditionChanged{who, UnitCondition::Wiped});
            m_state.units[who].startHd = m_state.units[who].hits = 0;
            if (m_state.checking == who)
                m_state.checking.reset();
            if ((m_state.stage > TurnStage::ChooseUnit && m_state.active == who) ||
                (m_state.stage > TurnStage::ChooseTarget && m_state.target == who))
                m_state.stage = TurnStage::Done;
        }
        for (SideState& side : m_state.sides) {
            if (side.commander && unknowns.heroes[*side.commander])
                side.charisma = 0;
        }
        NoLog log;
        moveOn(m_state, log);
    }

    /// The working has a line for each unit that lost any HD.
    PerSide<QStringList> countLosses(Outcome& outcome, const Forces& forces) const override {
        PerSide<QStringList> lines;
        for (UnitIx each; each < forces.units.size(); ++each) {
            const BattleUnit& unit = forces.units[each];
            const LostShare share = lostShare(m_state.units[each]);
            outcome.unitCasualties.push_back(spreadLoss(outcome, unit.shares, share));
            outcome.totalCasualties[unit.side] += outcome.unitCasualties.back();
            if (share.lost > 0)
                lines[unit.side] << unit.name + ": " +
                                        (share.forGood() == share.start
                                             ? fill(Text::tr("every HD lost, so all %1"), unit.count())
                                             : lossWorking(share, Text::tr("%1 HD"), unit.count()));
        }
        return lines;
    }
};

} // namespace

PendingRoll pendingAttack(const State& state, UnitIx unit, std::optional<UnitIx> target) {
    return {{UnitRoll::Attack, state.round, unit.value},
            state.units[unit].side,
            state.rules.attackDice,
            attackBonus<Itemised>(state, unit, target),
            Test::AtLeast,
            target ? armourClass<Itemised>(state, *target, unit) : wallArmourClass<Itemised>(state)};
}

PendingRoll pendingCheck(const State& state, const RollKey& key) {
    const UnitState& unit = state.units[key.unit()];
    PendingRoll pending{.key = key,
                        .side = unit.side,
                        .dice = state.rules.moraleDice,
                        .test = Test::AtMost,
                        .target = moraleTarget<Itemised>(state, key.unit())};
    pending.bonus.add(UnitReason::Hits, unit.hits);
    return pending;
}

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) {
    State state{.rules = setup.houseRules.get<UnitRules>()};
    layGround(state, setup);
    for (const Arrival& arrival : setup.arrivals) {
        Help& help = state.help.emplace_back(Help{arrival.round});
        for (const BattleHero& hero : arrival.forces.heroes)
            help.heroes.push_back({hero.side, hero.stats, hero.supplies, hero.engagement});
        for (const BattleUnit& unit : arrival.forces.units) {
            help.units.push_back({unit.side, unit.creature, std::min(unit.startHd(), limits::stackHitDice)});
            help.counts.push_back(unit.count());
        }
    }
    return std::make_unique<UnitBattle>(std::move(state));
}

} // namespace units

const units::State* unitState(const Battle& battle) {
    return battle.system() == units::id ? &units::UnitBattle::of(battle) : nullptr;
}

} // namespace warledger
