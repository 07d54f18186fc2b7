// The rules of rated battles behind the interface that shared code knows.

#include "core/systems/rated/BattleState.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/StateOf.h"
#include "core/systems/rated/Referee.h"
#include "core/systems/rated/Rules.h"
#include "core/systems/rated/Runs.h"
#include "core/systems/rated/Wording.h"

namespace warledger::rated {
namespace {

bool isPlain(const Itemised& sum) {
    constexpr std::size_t mostTerms = 100;
    return sum.terms.size() <= mostTerms &&
           std::ranges::none_of(sum.terms, [](const Term& term) { return term.modifier.has_value(); });
}

template <class Fact>
bool isAdmissible(const Fact& /*fact*/) {
    return true;
}
bool isAdmissible(const event::ForceRated& rated) {
    const Rating& rating = rated.rating;
    return rating.headcount > 0 && rating.headcount <= limits::count * limits::troops && rating.surplus >= 0 &&
           isPlain(rating.basic) && isPlain(rating.battle) && isPlain(rating.situation);
}
bool isAdmissible(const event::ExploitsDone& done) {
    return isPlain(done.bonus);
}
bool isAdmissible(const event::MarginRead& read) {
    return read.margin > 0;
}
bool isAdmissible(const event::LossesCounted& losses) {
    return std::ranges::all_of(losses.shares, [](int share) { return isWithin(share, 0, wholeShare); });
}

class RatedBattle : public StateOf<RatedBattle, State, OwnEvents> {
public:
    using StateOf::StateOf;

    HeroSupplies suppliesOf(HeroIx hero, const HeroSupplies& /*joined*/) const override { return m_state.heroes[hero]; }
    void open(const BattleSetup& setup, EventLog& log) override { openBattle(m_state, log, setup); }
    Status act(const Battle& battle, const Action& action, EventLog& log) override {
        return referee(battle, m_state, log, action);
    }
    bool hasExactOdds() const override { return true; }
    int maxRounds() const override { return 1; }

    std::vector<PendingRoll> asks() const override {
        std::vector<PendingRoll> all;
        for (const Side side : bothSides) {
            if (m_state.phase == RatedPhase::Roll && !m_state.sides[side].roll)
                all.push_back(askOf(m_state, side));
        }
        return all;
    }

    bool admits(const Event& event, const Forces& /*forces*/) const override {
        bool isGood = false;
        event.visit(OwnEvents(), [&](const auto& fact) { isGood = isAdmissible(fact); });
        return isGood;
    }

    bool isSound() const override {
        const bool isRated =
            std::ranges::all_of(m_state.sides, [](const SideState& side) { return side.rating.headcount > 0; });
        return isRated && m_state.round == 1 && m_state.phase != Phase::Recovery &&
               (m_state.ending || m_state.verdict.has_value() == (m_state.phase == RatedPhase::Mercy));
    }

    void forget(const Battle& battle, const Unknowns& unknowns) override {
        if (m_state.verdict)
            return;
        forgetModifiers(unknowns);
        BattleSetup setup = battle.setup();
        Forces forces = battle.forces();
        for (TroopIx troop; troop < forces.troops.size(); ++troop)
            forces.troops[troop].count *= unknowns.troops[troop] ? 0 : 1;
        for (HeroIx hero; hero < setup.forces.heroes.size(); ++hero) {
            BattleSide& side = setup.sides[forces.heroes[hero].side];
            if (unknowns.heroes[hero] && side.general == hero)
                side.general.reset();
            if (Count& champions = side.options.edit<RatedSide>().past.champions;
                unknowns.heroes[hero] && champions > 0 && levelOf(forces.heroes[hero].stats) >= championsLevel)
                --champions;
        }
        EventLog log;
        rateBoth(m_state, log, setup, forces);
        for (const Side side : bothSides) {
            if (unknowns.plans[side])
                record(m_state, log, event::ExploitsDone{side});
            if (const std::optional<int> roll = m_state.sides[side].roll)
                answer(m_state, log, askOf(m_state, side).key, *roll);
        }
    }

    void countLosses(Outcome& outcome, const Forces& forces) const override {
        for (const Side side : bothSides) {
            std::vector<Count> counts;
            for (const BattleTroop& troop : forces.troops)
                counts.push_back(troop.side == side ? troop.count : 0);
            counts = apportion(counts, m_state.sides[side].share, wholeShare, divideRoundingUp);
            for (std::size_t line = 0; line < counts.size(); ++line) {
                outcome.casualties[line] += counts[line];
                outcome.totalCasualties[side] += counts[line];
            }
        }
    }

    QStringList casualtyWorking(const Forces& forces, Side side) const override {
        if (!m_state.verdict)
            return {};
        const Count headcount = forces.headcount(side);
        const int share = m_state.sides[side].share;
        return {fill(headcount * share % wholeShare == 0 ? Text::tr("%1 of %2 troops = %3")
                                                         : Text::tr("%1 of %2 troops, rounded up, is %3"),
                     shareWorking(m_state, side), headcount, lossOf(headcount, share))};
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
};

} // namespace

std::unique_ptr<BattleState> emptyState() {
    return std::make_unique<RatedBattle>(State());
}

Itemised standingBonus(const Battle& battle, Side side) {
    const PendingRoll now = askOf(stateOf(battle), side);
    const Entry* rolled = battle.entryFor(now.key);
    return rolled && rolled->ask ? rolled->ask->bonus : now.bonus;
}

const State& stateOf(const Battle& battle) {
    return static_cast<const RatedBattle&>(*battle.state()).plain();
}

} // namespace warledger::rated
