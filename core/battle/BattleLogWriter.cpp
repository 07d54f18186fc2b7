#include "core/battle/BattleLogWriter.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/Referee.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Tracker.h"

#include <set>

namespace warledger {

Status BattleLogWriter::act(const Action& action) {
    WL_TRY(checkPositions(action, m_battle.forces()));
    if (std::ssize(m_battle.entries()) >= limits::logEntries)
        return fail(fill(Text::tr("A battle's log can have at most %1 entries."), limits::logEntries));
    if (const auto* roll = action.as<action::Roll>())
        return enterRoll(*roll);
    if (const auto* taken = action.as<action::TakeBack>())
        return takeBack(taken->key);
    if (const auto* arrival = action.as<action::Reinforce>())
        return reinforce(*arrival);
    const ActionTraits traits = m_battle.traitsOf(action, m_battle.round());
    if (traits.replaces)
        return enterChoice(action, *traits.replaces);
    if (action.is<action::AddModifier, action::EndModifier>() || traits.changesOpenRolls)
        return enterBeneathRolls(action);
    return enter(action);
}

Status BattleLogWriter::enter(const Action& action, std::optional<PendingRoll> pending) {
    Entry entry{m_battle.round(), m_battle.phase(), action, std::move(pending)};
    const auto carryOut = [&](const Action& said) { return m_battle.m_state->act(m_battle, said, entry.events); };
    WL_TRY(isForTracker(action) ? refereeTracker(m_battle, action, carryOut) : carryOut(action));
    const Entry& kept = append(std::move(entry));
    m_battle.m_entries.push_back(&kept);
    m_battle.fold(kept);
    return {};
}

const Entry& BattleLogWriter::append(Entry entry) {
    m_battle.m_steps.resize(static_cast<std::size_t>(m_battle.m_cursor++));
    Step step;
    step.entries.push_back(std::move(entry));
    return m_battle.m_steps.emplace_back(std::make_shared<const Step>(std::move(step)))->entries.front();
}

Status BattleLogWriter::enterRoll(const action::Roll& roll) {
    const std::optional<PendingRoll> pending = m_battle.pendingRoll(roll.key);
    if (!pending)
        return retype(roll);
    if (roll.value < pending->dice.lowest() || roll.value > pending->dice.highest()) {
        return fail(fill(Text::tr("%1 is not a roll of %2, which shows %3 to %4."), roll.value,
                         pending->dice.toString(), pending->dice.lowest(), pending->dice.highest()));
    }
    return enter(roll, pending);
}

Status BattleLogWriter::reinforce(action::Reinforce arrival) {
    WL_TRY(notEnded(m_battle));
    Forces& more = arrival.forces;
    std::set<Side> sides;
    for (const BattleTroop& troop : more.troops)
        sides.insert(troop.side);
    for (const BattleHero& hero : more.heroes)
        sides.insert(hero.side);
    for (const BattleUnit& unit : more.units)
        sides.insert(unit.side);
    if (sides.size() != 1)
        return fail(Text::tr("Reinforcements need troops or a hero, all of one side."));
    m_battle.rules().formReinforcements(m_battle.setup(), m_battle.forces(), more);
    Forces all = m_battle.forces();
    appendForces(all, more);
    WL_TRY(validate(all));
    return m_battle.traitsOf(arrival, m_battle.round()).changesOpenRolls ? enterBeneathRolls(arrival) : enter(arrival);
}

Status actInPlace(Battle& battle, const Action& action) {
    return actWithArrivals(battle, action,
                           [&](const Action& said) { return BattleLogWriter(battle, false).act(said); });
}

Status Battle::act(const Action& action) {
    return actWithArrivals(*this, action, [this](const Action& said) { return BattleLogWriter(*this).act(said); });
}

Status Battle::act(const std::vector<Action>& actions) {
    return together([&](Battle& battle) -> Status {
        for (const Action& action : actions)
            WL_TRY(battle.act(action));
        return {};
    });
}

Status Battle::check(const Action& action) const {
    Battle trial = *this;
    return trial.act(action);
}

Status Battle::together(const std::function<Status(Battle&)>& body) {
    Steps before = m_steps;
    const int start = m_cursor;
    if (Status done = body(*this); !done) {
        m_steps = std::move(before);
        seek(start);
        return done;
    }
    if (m_cursor > start + 1) {
        Step merged;
        for (int step = start; step < m_cursor; ++step) {
            const std::vector<Entry>& entries = m_steps[static_cast<std::size_t>(step)]->entries;
            merged.entries.insert(merged.entries.end(), entries.begin(), entries.end());
        }
        m_steps.resize(static_cast<std::size_t>(start));
        m_steps.push_back(std::make_shared<const Step>(std::move(merged)));
        seek(start + 1);
    }
    return {};
}

} // namespace warledger
