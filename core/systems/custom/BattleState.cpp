#include "core/base/Text.h"
#include "core/battle/CommonReferee.h"
#include "core/battle/Outcome.h"
#include "core/battle/StateOf.h"
#include "core/ruleset/Caps.h"
#include "core/systems/custom/System.h"
#include "core/systems/custom/TablePlay.h"

#include <QRegularExpression>

namespace warledger::custom {

static void endBattle(State& state, EventLog& log, PerSide<Fate> fates, Ending ending) {
    TablePlay(state, log).endFighting(fates, ending);
}

namespace {

struct RuleSetReferee : CommonReferee<State> {
    using CommonReferee::CommonReferee;
    using CommonReferee::operator();

    TablePlay table() const { return {m_state, m_log}; }
    Status notOver() const { return m_battle.isOver() ? fail(Text::tr("The battle is over.")) : Status(); }

    Status operator()(const action::Roll& roll) const {
        table().enter(roll.key, roll.value);
        return {};
    }

    Status operator()(const action::Proceed& /*proceed*/) const {
        WL_TRY(notOver());
        WL_TRY(nothingAwaited(m_battle));
        table().proceed();
        return {};
    }

    Status operator()(const action::TakeAction& taken) const { return table().take(taken); }
    Status operator()(const action::GiveAnswer& given) const { return table().answer(given.value); }

    Status operator()(const action::SetTrack& change) const {
        WL_TRY(notOver());
        return table().set(change);
    }

    Status operator()(const action::SetHp& set) const {
        WL_TRY(CommonReferee::operator()(set));
        const Party hero{.hero = set.hero};
        if (m_state.field.isOut(m_state.memberOf(hero)) == (set.hp == 0))
            return {};
        return table().set({hero, "out", set.hp == 0 ? "yes" : "no"});
    }

    Status operator()(const action::Reinforce& arrival) const {
        Forces all = m_battle.forces();
        appendForces(all, arrival.forces);
        WL_TRY(checkSize(*m_state.rules, all));
        noteIfPlanned(arrival);
        table().welcome(arrival.forces);
        return {};
    }
};

/// The formula of the losses with its figures in place of their names.
QString lossFigures(Machine& machine, const RuleSet& rules, int member) {
    QString text = rules.lossesText;
    for (const auto& [name, formula] : rules.lossesNames) {
        const QRegularExpression whole("(?<![\\w.])" + QRegularExpression::escape(name) + "(?![\\w.(])",
                                       QRegularExpression::UseUnicodePropertiesOption);
        text.replace(whole, ruleset::figureOf(machine.evaluate(formula, member)) + ' ' + ruleset::spaced(name));
    }
    return text.replace(" - ", " − ").replace('*', u'×').replace('/', u'÷');
}

struct RuleSetBattle : StateOf<RuleSetBattle, State, OwnEvents> {
    using StateOf::StateOf;

    std::pair<std::size_t, std::size_t> rosterSizes() const override {
        return {m_state.heroes.size(), m_state.field.byPosition[Roller::Unit].size()};
    }

    bool admits(const Event& event, const Forces& forces) const override {
        if (const auto* mustered = event.as<event::UnitMustered>()) {
            const std::size_t next = rosterSizes().second;
            return next < forces.troops.size() && forces.troops[next].side == mustered->side;
        }
        const auto* changed = event.as<event::FieldChanged>();
        if (!changed)
            return StateOf::admits(event, forces);
        const auto isGood = [this](const NumberChange& change) {
            constexpr double largest = 1e16;
            return isWithin(change.member.value_or(0), 0, static_cast<int>(m_state.field.members.size()) - 1) &&
                   std::abs(change.value) <= largest;
        };
        const auto isFace = [](const EnteredDie& die) { return isWithin(die.face, 1, 10 * ruleset::caps::dieSides); };
        return std::ranges::all_of(changed->numbers, isGood) && std::ranges::all_of(changed->dice, isFace);
    }

    bool isSound() const override {
        const Wait* wait = m_state.waiting();
        const bool isAfter =
            wait && m_state.rules->steps[static_cast<std::size_t>(wait->step)].part == ruleset::StepCode::Part::After;
        return isAfter == (m_state.phase == Phase::Recovery) && (!wait || m_state.phase != Phase::Over) &&
               m_state.field.numbers[ruleset::slot::round] == m_state.round &&
               m_state.rules->workFor(rosterSizes().second, rosterSizes().first) <= ruleset::caps::work;
    }

    void open(const BattleSetup& setup, EventLog& log) override { TablePlay(m_state, log).open(setup); }

    std::vector<PendingRoll> pendingRolls() const override {
        std::vector<PendingRoll> rolls;
        for (const ruleset::Throw& thrown : throwsAsked(m_state)) {
            for (const ruleset::Throw::Part& part : thrown.parts) {
                if (part.face == 0)
                    rolls.push_back(pendingOf(m_state, thrown, part));
            }
        }
        return rolls;
    }

    std::optional<PendingRoll> pendingRoll(const RollKey& key) const override {
        const std::vector<int>& members = m_state.field.byPosition[key.kind.roller];
        if (!m_state.waiting() || m_state.waiting()->what != Wait::For::Roll ||
            std::cmp_greater_equal(key.who, members.size()))
            return std::nullopt;
        Trial trial(m_state);
        if (!trial.giveTurnTo(members[static_cast<std::size_t>(key.who)]))
            return std::nullopt;
        trial.machine.run(m_state.resumesAt());
        for (const ruleset::Throw::Part& part : trial.machine.thrown().parts) {
            if (part.key == key && part.face == 0)
                return pendingOf(m_state, trial.machine.thrown(), part);
        }
        return std::nullopt;
    }

    Status act(const Battle& battle, const Action& action, EventLog& log) override {
        return refer<OwnActions>(action, RuleSetReferee(battle, m_state, log));
    }

    StrengthTrack track(Side side) const override {
        Machine machine(*m_state.rules, m_state.field);
        return standingOf(machine, *m_state.rules, side);
    }

    PerSide<QStringList> countLosses(Outcome& outcome, const Forces& forces) const override {
        Machine machine(*m_state.rules, m_state.field);
        PerSide<QStringList> working;
        PerSide<QString> lastShare;
        const std::vector<int>& members = m_state.field.byPosition[Roller::Unit];
        outcome.unitCasualties.resize(members.size());
        for (std::size_t line = 0; line < members.size(); ++line) {
            const BattleTroop& troop = forces.troops[line];
            const Count lost = machine.lossOf(members[line], troop.count);
            outcome.casualties[line] = outcome.unitCasualties[line] = lost;
            outcome.totalCasualties[troop.side] += lost;
            if (lost == 0 || !m_state.ending)
                continue;
            // Lines that lose the same share are worked out together.
            const QString share = lossFigures(machine, *m_state.rules, members[line]);
            const QString result = fill(Text::tr("%1 of %2 %3"), lost, troop.count, troop.name);
            if (std::exchange(lastShare[troop.side], share) == share)
                working[troop.side].last() += ", " + result;
            else
                working[troop.side] << fill(Text::tr("%1 is %2"), share, result);
        }
        return working;
    }

    void playRuns(const Forces& forces, const Batch& batch, RunEnds& ends) const override {
        playRunsFrom(m_state, forces, batch, ends);
    }

    RunLimits runLimits() const override {
        constexpr double workOfTokenBattle = 200;
        const double work = m_state.rules->workFor(rosterSizes().second, rosterSizes().first);
        return {m_state.rules->rounds, 1 + static_cast<qint64>(work / workOfTokenBattle)};
    }

    void forget(const Battle& battle, const Unknowns& unknowns) override {
        StateOf::forget(battle, unknowns);
        m_state.arrivals = std::make_shared<const std::vector<Arrival>>();
        Machine machine(*m_state.rules, m_state.field);
        for (int member = 0; member < std::ssize(m_state.field.members); ++member) {
            const Party party = m_state.partyOf(member);
            if ((party.hero && unknowns.heroes[*party.hero]) || (party.unit && unknowns.units[*party.unit])) {
                machine.field.at(member, ruleset::slot::out) = 1;
                machine.leave(member);
            }
        }
        m_state.field = machine.field;
    }
};

} // namespace

const State& stateOf(const Battle& battle) {
    return RuleSetBattle::of(battle);
}

State emptyStateOf(const BattleSetup& setup) {
    State state;
    state.rules = ruleSetOf(setup.houseRules);
    state.arrivals = std::make_shared<const std::vector<Arrival>>(setup.arrivals);
    state.field = ruleset::Field(*state.rules);
    return state;
}

void foldInto(State& state, const Event& event) {
    const auto fold = [&state](const auto& fact) { applyIfKnown(state, fact); };
    if (!event.visit(OwnEvents(), fold))
        event.visit(SharedEvents(), fold);
}

std::unique_ptr<BattleState> makeState(const BattleSetup& setup) {
    return std::make_unique<RuleSetBattle>(emptyStateOf(setup));
}

} // namespace warledger::custom
