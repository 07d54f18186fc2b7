// The rules of unit battles behind the interface that shared code knows.

#include "core/systems/units/BattleState.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/StateOf.h"
#include "core/systems/units/Asks.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Referee.h"
#include "core/systems/units/Rules.h"
#include "core/systems/units/Runs.h"

namespace warledger {
namespace units {
namespace {

template <class Fact>
bool isAdmissible(const Fact& /*fact*/) {
    return true;
}
bool isAdmissible(const event::HitsChanged& changed) {
    return changed.hits >= 0;
}
bool isAdmissible(const event::SlotsSpent& spell) {
    return std::ranges::min(spell.spent) >= 0;
}
bool isAdmissible(const event::UnitRecoveryRolled& rolled) {
    return isWithin(rolled.nth, 0, limits::stackHitDice) && rolled.roll >= 1;
}

class UnitBattle : public StateOf<UnitBattle, State, OwnEvents> {
public:
    using StateOf::StateOf;

    std::vector<PendingRoll> asks() const override { return units::asks(m_state); }
    std::optional<PendingRoll> askFor(const RollKey& key) const override { return units::askFor(m_state, key); }
    Status act(const Battle& battle, const Action& action, EventLog& log) override {
        return referee(battle, m_state, log, action);
    }
    void playRuns(const Forces& forces, const Batch& batch, RunEnds& ends) const override {
        playBatch(m_state, forces, batch, ends);
    }
    int maxRounds() const override { return m_state.rules.maxRounds; }
    std::size_t unitCount() const override { return m_state.units.size(); }
    void open(const BattleSetup& setup, EventLog& log) override { openBattle(m_state, log, setup); }
    HeroSupplies suppliesOf(HeroIx hero, const HeroSupplies& /*joined*/) const override {
        return m_state.heroes[hero].supplies;
    }

    qint64 runCost() const override {
        // Each hit takes a few turns.
        qint64 hits = 0;
        for (const UnitState& unit : m_state.units)
            hits += !unit.isOnField() ? 0 : std::min(unit.hdLeft(), unit.mindless ? m_state.rules.maxRounds : 4);
        return 1 + hits / 2;
    }

    bool admits(const Event& event, const Forces& forces) const override {
        if (const auto* joined = event.as<event::UnitJoined>()) {
            return unitCount() < forces.units.size() && joined->side == forces.units[unitCount()].side &&
                   joined->creature == forces.units[unitCount()].creature &&
                   isWithin(joined->startHd, 1, limits::stackHitDice);
        }
        bool isGood = false;
        event.visit(OwnEvents(), [&](const auto& fact) { isGood = isAdmissible(fact); });
        return isGood;
    }

    void forget(const Battle& /*battle*/, const Unknowns& unknowns) override {
        forgetModifiers(unknowns);
        m_state.help.clear();
        for (UnitIx who; who < m_state.units.size(); ++who) {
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

    void countLosses(Outcome& outcome, const Forces& forces) const override {
        for (UnitIx unit; unit < forces.units.size(); ++unit) {
            const Count lost = spreadLoss(outcome, forces.units[unit].shares, lostShare(m_state.units[unit]));
            outcome.unitCasualties.push_back(lost);
            outcome.totalCasualties[forces.units[unit].side] += lost;
        }
    }

    /// One line a unit that lost any.
    QStringList casualtyWorking(const Forces& forces, Side side) const override {
        QStringList lines;
        for (UnitIx each; each < forces.units.size(); ++each) {
            const BattleUnit& unit = forces.units[each];
            if (const LostShare share = lostShare(m_state.units[each]); unit.side == side && share.lost > 0)
                lines << unit.name + ": " +
                             (share.forGood() == share.start ? fill(Text::tr("every HD lost, so all %1"), unit.count())
                                                             : lossWorking(share, Text::tr("%1 HD"), unit.count()));
        }
        return lines;
    }
};

} // namespace

std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) {
    State state{.rules = setup.houseRules.get<UnitRules>()};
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
    return battle.system() == units::id ? &static_cast<const units::UnitBattle&>(*battle.state()).plain() : nullptr;
}

} // namespace warledger
