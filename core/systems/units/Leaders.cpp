#include "core/systems/units/Leaders.h"

#include "core/base/Text.h"
#include "core/battle/Referee.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Fold.h"

namespace warledger::units {
namespace {

void appointLeader(State& state, EventLog& log, const Forces& forces, UnitIx unit, std::optional<HeroIx> hero) {
    for (UnitIx other; hero && other < state.units.size(); ++other) {
        if (state.units[other].leader == hero)
            record(state, log, event::LeaderAppointed{other});
    }
    record(state, log, event::LeaderAppointed{unit, hero, hero ? forces.heroes[*hero].stats.charisma : 0});
}

/// Follows the log, and credits a leader with whatever happens to the enemy in the unit's turn.
class FeatFinder {
public:
    explicit FeatFinder(const Battle& battle) : m_forces(battle.forces()), m_leaders(m_forces.units.size()) {
        for (; m_entry < battle.entries().size(); ++m_entry) {
            for (const Event& event : battle.entries()[m_entry]->events)
                event.visit(OwnEvents(), [this](const auto& fact) { this->see(fact); });
            if (const Entry& entry = *battle.entries()[m_entry];
                entry.find<event::TurnPassed>() || entry.find<event::PhaseBegan>())
                m_active.reset();
        }
        // A unit that was given to a hero and never acted is theirs only if it stayed so.
        for (UnitIx unit; unit < m_leaders.size(); ++unit)
            noteOnce(unit, FeatKind::Led);
    }

    std::vector<HeroFeat> feats;

private:
    void noteOnce(UnitIx unit, FeatKind kind) {
        const std::optional<HeroIx> hero = m_leaders[unit];
        const auto isSame = [&](const HeroFeat& old) {
            return old.hero == hero && old.kind == kind && old.unit == unit;
        };
        if (hero && std::ranges::none_of(feats, isSame))
            feats.push_back({*hero, kind, m_entry, unit});
    }

    void see(const event::LeaderAppointed& appointed) { m_leaders[appointed.unit] = appointed.hero; }
    void see(const event::UnitActivated& activated) {
        m_active = activated.unit;
        noteOnce(activated.unit, FeatKind::Led);
    }
    void see(const event::AbilityUsed& used) { m_active = used.unit; }
    void see(const event::RallyTried& tried) {
        if (tried.passed)
            noteOnce(tried.unit, FeatKind::Rallied);
    }
    void see(const event::ConditionChanged& changed) {
        std::erase_if(feats,
                      [&](const HeroFeat& old) { return old.unit == changed.unit && old.kind > FeatKind::Rallied; });
        if (changed.condition <= UnitCondition::Disarray)
            return;
        const bool isWiped = changed.condition == UnitCondition::Wiped;
        noteOnce(changed.unit, FeatKind::Led);
        if (isWiped)
            noteOnce(changed.unit, FeatKind::LostUnit);
        const std::optional<HeroIx> victor = m_active ? m_leaders[*m_active] : std::nullopt;
        if (victor && m_forces.heroes[*victor].side != m_forces.units[changed.unit].side)
            feats.push_back({*victor, isWiped ? FeatKind::Destroyed : FeatKind::Routed, m_entry, changed.unit});
    }
    template <class Other>
    void see(const Other& /*event*/) {}

    const Forces& m_forces;
    std::vector<std::optional<HeroIx>> m_leaders;
    std::optional<UnitIx> m_active;
    std::size_t m_entry = 0;
};

} // namespace

void appointNamedLeaders(State& state, EventLog& log, const Forces& all, const Forces& joined) {
    for (UnitIx unit; unit < all.units.size(); ++unit) {
        const BattleUnit& led = all.units[unit];
        if (!led.leader || state.units[unit].leader || !state.units[unit].isOnField())
            continue;
        const auto found = std::ranges::find(all.heroes, *led.leader, &BattleHero::name);
        const HeroIx hero(static_cast<std::size_t>(found - all.heroes.begin()));
        const bool isNew =
            unit >= all.units.size() - joined.units.size() || hero >= all.heroes.size() - joined.heroes.size();
        if (found != all.heroes.end() && found->side == led.side && isNew && state.heroes[hero].supplies.hp > 0)
            appointLeader(state, log, all, unit, hero);
    }
}

Status lead(const Battle& battle, State& state, EventLog& log, const action::Lead& choice) {
    WL_TRY(notEnded(battle));
    const Forces& forces = battle.forces();
    const UnitState& unit = state.units[choice.unit];
    const QString& name = forces.units[choice.unit].name;
    if (!unit.isOnField())
        return fail(fill(Text::tr("%1 is no longer on the field."), name));
    if (unit.leader == choice.hero)
        return fail(fill(Text::tr("That is how %1 is led already."), name));
    if (choice.hero && forces.heroes[*choice.hero].side != unit.side)
        return fail(fill(Text::tr("%1 and %2 are not on the same side."), battle.nameOf(*choice.hero), name));
    if (choice.hero && state.heroes[*choice.hero].supplies.hp == 0)
        return fail(fill(Text::tr("%1 is down."), battle.nameOf(*choice.hero)));
    appointLeader(state, log, forces, choice.unit, choice.hero);
    return {};
}

Status validateLeaders(const BattleSetup& setup) {
    const auto hasLeaders = [](const Forces& forces) {
        return std::ranges::any_of(forces.units, [](const BattleUnit& unit) { return unit.leader.has_value(); });
    };
    if (!hasLeaders(setup.forces) && std::ranges::none_of(setup.arrivals, hasLeaders, &Arrival::forces))
        return {};
    Forces all = setup.forces;
    for (const Arrival& arrival : setup.arrivals)
        appendForces(all, arrival.forces);
    QStringList leaders;
    for (const BattleUnit& unit : all.units) {
        if (!unit.leader)
            continue;
        const auto hero = std::ranges::find(all.heroes, *unit.leader, &BattleHero::name);
        if (hero == all.heroes.end() || hero->side != unit.side)
            return fail(fill(Text::tr("%1: its leader must be a hero of its side."), unit.name));
        if (leaders.contains(hero->name))
            return fail(fill(Text::tr("%1 can lead only one unit."), Name(NameKind::Hero, hero->name)));
        leaders << hero->name;
    }
    return {};
}

std::vector<HeroFeat> featsOfLeaders(const Battle& battle) {
    return FeatFinder(battle).feats;
}

} // namespace warledger::units
