// A battle's log, cursor and fold. BattleLogWriter.cpp adds to the log.

#include "core/battle/Battle.h"

#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/Circumstances.h"
#include "core/battle/Muster.h"
#include "core/battle/Referee.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Tracker.h"

namespace warledger {

std::optional<PendingRoll> BattleState::pendingRoll(const RollKey& key) const {
    for (const PendingRoll& pending : pendingRolls()) {
        if (pending.key == key)
            return pending;
    }
    return std::nullopt;
}

Battle::Battle(const BattleSetup& setup)
    : m_setup(std::make_shared<const BattleSetup>(setup)), m_rules(setup.system.operator->()), m_forces(setup.forces),
      m_state(m_rules->emptyState(setup)), m_tracker(std::make_shared<Tracker>()) {}

Result<Battle> Battle::begin(const BattleSetup& given) {
    WL_TRY(validate(given));
    BattleSetup setup = withArrivalsApart(given);
    if (!setup.system->hasRollsBy(Roller::Unit))
        setup.forces.units.clear();
    Battle battle(setup);
    Entry opening{.round = 1, .action = action::Begin{}};
    for (const CircumstanceModifier& one : circumstanceModifiers(setup))
        battle.m_state->apply(opening.events.emplace_back(one.added));
    battle.m_state->open(setup, opening.events);
    opening.phase = battle.phase();
    battle.m_steps.push_back(std::make_shared<const Step>(Step{{std::move(opening)}}));
    battle.seek(1);
    return battle;
}

Result<Battle> Battle::resume(const BattleSetup& given, Steps steps, int cursor) {
    WL_TRY(validateDraft(given));
    BattleSetup setup = given;
    if (!setup.system->hasRollsBy(Roller::Unit))
        setup.forces.units.clear();
    WL_TRY(checkLog(setup, steps));
    if (cursor < 1 || cursor > std::ssize(steps))
        return fail(Text::tr("The battle's log is damaged: its cursor lies outside it."));
    Battle battle(setup);
    battle.m_steps = std::move(steps);
    battle.seek(cursor);
    return battle;
}

HeroSupplies Battle::suppliesOf(HeroIx hero) const {
    return m_state->suppliesOf(hero, m_forces.heroes[hero].supplies);
}

std::optional<RollKey> Battle::rollOf(const Entry& entry) const {
    const auto* roll = entry.action.as<action::Roll>();
    return roll ? roll->key : traitsOf(entry.action, entry.round).replaces;
}

ActionTraits Battle::traitsOf(const Action& action, int round) const {
    return m_rules->traitsOf(action, *m_setup, round);
}

bool Battle::followsFrom(const RollKey& later, const RollKey& key) {
    return later.round == key.round && later.who == key.who && meaningOf(later.kind).follows == key.kind;
}

action::Roll Battle::appRoll(const PendingRoll& pending) const {
    return {pending.key, KeyedDice(m_setup->seed).roll(pending.key, pending.dice), true};
}

const Entry* Battle::entryFor(const RollKey& key) const {
    for (auto each = m_entries.rbegin(); each != m_entries.rend() && (*each)->round >= key.round; ++each) {
        if (const auto* roll = (*each)->action.as<action::Roll>(); roll && roll->key == key)
            return *each;
    }
    return nullptr;
}

void Battle::seek(int cursor) {
    m_cursor = std::clamp(cursor, 1, static_cast<int>(m_steps.size()));
    refold();
}

Battle Battle::upTo(std::size_t count) const {
    Step step;
    for (std::size_t position = 0; position < std::clamp<std::size_t>(count, 1, m_entries.size()); ++position)
        step.entries.push_back(*m_entries[position]);
    Battle earlier(*m_setup);
    earlier.m_names = m_names;
    earlier.m_steps.push_back(std::make_shared<const Step>(std::move(step)));
    earlier.seek(1);
    return earlier;
}

Battle Battle::without(const Unknowns& unknowns) const {
    Battle known = *this;
    known.m_state->forget(*this, unknowns);
    return known;
}

void Battle::refold() {
    m_entries.clear();
    for (int step = 0; step < m_cursor; ++step) {
        for (const Entry& entry : m_steps[static_cast<std::size_t>(step)]->entries) {
            if (const auto* taken = entry.action.as<action::TakeBack>())
                strike(taken->key);
            else
                m_entries.push_back(&entry);
        }
    }
    m_forces = m_setup->forces;
    m_modifierLabels.clear();
    m_tracker = std::make_shared<Tracker>();
    m_state = AnyState(m_rules->emptyState(*m_setup));
    for (const Entry* entry : m_entries) {
        for (const Event& event : entry->events)
            m_state->apply(event);
        fold(*entry);
    }
}

/// Removes a roll, and those after it that followed from it.
void Battle::strike(const RollKey& taken) {
    const std::size_t floor = m_entries.size() - std::min<std::size_t>(m_entries.size(), takeBackLimit);
    for (std::size_t position = m_entries.size(); position-- > floor;) {
        const std::optional<RollKey> key = rollOf(*m_entries[position]);
        if (key && (key == taken || followsFrom(*key, taken)))
            m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(position));
        if (key == taken)
            return;
    }
}

/// The part of an entry that has names in it, which the rules' state has no room for.
void Battle::fold(const Entry& entry) {
    if (const auto* arrival = entry.action.as<action::Reinforce>())
        appendForces(m_forces, arrival->forces);
    if (const auto* hiding = entry.action.as<action::HideUnit>())
        setUnitHidden(m_forces, hiding->unit, hiding->hidden);
    if (Tracker::heeds(*this, entry)) {
        if (m_tracker.use_count() > 1)
            m_tracker = std::make_shared<Tracker>(*m_tracker);
        m_tracker->follow(*this, entry);
    }
    const qsizetype added = std::ssize(progress().modifiers) - m_modifierLabels.size();
    if (added <= 0)
        return;
    const auto* given = entry.action.as<action::AddModifier>();
    QStringList labels = given ? QStringList{given->label} : traitsOf(entry.action, entry.round).modifierLabels;
    if (entry.action.is<action::Begin>()) {
        for (qsizetype position = 0; const CircumstanceModifier& one : circumstanceModifiers(*m_setup))
            labels.insert(position++, one.label);
    }
    labels.resize(added);
    m_modifierLabels << labels;
}

} // namespace warledger
