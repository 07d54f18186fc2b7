// A battle's log, cursor and fold. Scribe.cpp adds to the log.

#include "core/battle/Battle.h"

#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/Referee.h"
#include "core/rules/Asks.h"
#include "core/rules/tokens/Fold.h"
#include "core/rules/units/Fold.h"

namespace warledger {
namespace {

Battle::State emptyState(const BattleSetup& setup) {
    if (setup.system == System::Tokens)
        return tokens::State{.rules = setup.houseRules.tokens};
    return units::State{.rules = setup.houseRules.units};
}

std::optional<RollKey> keyOf(const Entry& entry) {
    if (const auto* roll = std::get_if<action::Roll>(&entry.action))
        return roll->key;
    if (const auto* deed = std::get_if<action::ChooseDeed>(&entry.action))
        return RollKey{RollKind::Deed, entry.round, deed->hero.value};
    return std::nullopt;
}

/// Removes a roll, and for an attack also the damage and the deed that came after it.
void strike(std::vector<const Entry*>& entries, const RollKey& taken) {
    const std::size_t floor = entries.size() - std::min<std::size_t>(entries.size(), takeBackLimit);
    for (std::size_t position = entries.size(); position-- > floor;) {
        const std::optional<RollKey> key = keyOf(*entries[position]);
        const bool follows = key && taken.kind == RollKind::Attack && key->round == taken.round &&
                             key->who == taken.who && (key->kind == RollKind::Damage || key->kind == RollKind::Deed);
        if (key == taken || follows)
            entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(position));
        if (key == taken)
            return;
    }
}

} // namespace

Battle::Battle(const BattleSetup& setup)
    : m_setup(std::make_shared<const BattleSetup>(setup)), m_forces(setup.forces), m_state(emptyState(setup)) {}

Result<Battle> Battle::begin(const BattleSetup& given) {
    WL_TRY(validate(given));
    BattleSetup setup = given;
    if (setup.system == System::Tokens)
        setup.forces.units.clear();
    Battle battle(setup);
    Entry opening{.round = 1, .action = action::Begin{}};
    if (auto* state = std::get_if<tokens::State>(&battle.m_state))
        openBattle(*state, opening.events, setup, dealTokens(setup).tokens);
    else
        openBattle(std::get<units::State>(battle.m_state), opening.events, setup);
    opening.phase = battle.phase();
    battle.m_steps.push_back(std::make_shared<const Step>(Step{{std::move(opening)}}));
    battle.seek(1);
    return battle;
}

Result<Battle> Battle::resume(const BattleSetup& given, Steps steps, int cursor) {
    WL_TRY(validateDraft(given));
    BattleSetup setup = given;
    if (setup.system == System::Tokens)
        setup.forces.units.clear();
    WL_TRY(checkLog(setup, steps));
    if (cursor < 1 || cursor > std::ssize(steps))
        return fail(Text::tr("The battle's log is damaged: its cursor lies outside it."));
    Battle battle(setup);
    battle.m_steps = std::move(steps);
    battle.seek(cursor);
    return battle;
}

const Progress& Battle::progress() const {
    return std::visit([](const Progress& state) -> const Progress& { return state; }, m_state);
}

HeroSupplies Battle::suppliesOf(HeroIx hero) const {
    if (const tokens::State* state = tokenState())
        return {state->heroes[hero].hp, state->heroes[hero].potions, m_forces.heroes[hero].supplies.spellSlots};
    return unitState()->heroes[hero].supplies;
}

std::vector<Ask> Battle::asks() const {
    return tokenState() ? tokens::asks(*tokenState()) : units::asks(*unitState());
}

std::optional<Ask> Battle::askFor(const RollKey& key) const {
    return tokenState() ? tokens::askFor(*tokenState(), key) : units::askFor(*unitState(), key);
}

action::Roll Battle::appRoll(const Ask& ask) const {
    return {ask.key, KeyedDice(m_setup->seed).roll(ask.key, ask.dice), true};
}

const Entry* Battle::entryFor(const RollKey& key) const {
    for (auto each = m_entries.rbegin(); each != m_entries.rend() && (*each)->round >= key.round; ++each) {
        if (const auto* roll = std::get_if<action::Roll>(&(*each)->action); roll && roll->key == key)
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
    earlier.m_steps.push_back(std::make_shared<const Step>(std::move(step)));
    earlier.seek(1);
    return earlier;
}

void Battle::refold() {
    m_entries.clear();
    for (int step = 0; step < m_cursor; ++step) {
        for (const Entry& entry : m_steps[static_cast<std::size_t>(step)]->entries) {
            if (const auto* taken = std::get_if<action::TakeBack>(&entry.action))
                strike(m_entries, taken->key);
            else
                m_entries.push_back(&entry);
        }
    }
    m_forces = m_setup->forces;
    m_modifierLabels.clear();
    m_state = emptyState(*m_setup);
    for (const Entry* entry : m_entries) {
        for (const Event& event : entry->events)
            applyEvent(m_state, event);
        fold(*entry);
    }
}

/// The part of an entry that has names in it, which the rules' state has no room for.
void Battle::fold(const Entry& entry) {
    if (const auto* arrival = std::get_if<action::Reinforce>(&entry.action))
        appendForces(m_forces, arrival->forces);
    if (const auto* veiled = std::get_if<action::HideUnit>(&entry.action)) {
        BattleUnit& unit = m_forces.units[veiled->unit];
        unit.hidden = veiled->hidden;
        // A hidden line would go on hiding it. The line's other stacks have marks of their own.
        for (const UnitShare& share : unit.shares)
            m_forces.troops[share.troop].hidden = m_forces.troops[share.troop].hidden && unit.hidden;
    }
    const auto* added = std::get_if<action::AddModifier>(&entry.action);
    const auto* spell = std::get_if<action::Cast>(&entry.action);
    while (m_modifierLabels.size() < std::ssize(progress().modifiers))
        m_modifierLabels << (added ? added->label : spell ? spell->name : QString());
}

bool applyEvent(Battle::State& state, const Event& event) {
    return std::visit(
        [](auto& system, const auto& fact) {
            constexpr bool belongs = requires { apply(system, fact); };
            if constexpr (belongs)
                apply(system, fact);
            return belongs;
        },
        state, event);
}

} // namespace warledger
