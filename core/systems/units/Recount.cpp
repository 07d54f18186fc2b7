#include "core/systems/units/ViewParts.h"

#include "core/systems/units/Actions.h"
#include "core/systems/units/Events.h"
#include "core/view/tale/TaleRecorder.h"

namespace warledger::units {
namespace {

class Witness {
public:
    explicit Witness(TaleRecorder& recorder) : m_recorder(recorder), m_forces(recorder.battle().forces()) {}

    void hear(const Entry& entry, const Event& event) {
        if (std::exchange(m_entry, &entry) != &entry)
            open(entry);
        event.visit(OwnEvents(), [this](const auto& fact) { this->see(fact); });
    }

private:
    using Told = Moment::Kind;
    struct Harm {
        int hits = 0;
        UnitCondition condition = UnitCondition::Steady;

        /// In tenths, by what anyone on the field could see: a unit's HD may be a secret.
        int tenths() const {
            return condition > UnitCondition::Disarray
                       ? 10
                       : std::min(hits, 4) + (condition == UnitCondition::Disarray ? 2 : 0);
        }
    };

    void open(const Entry& entry) {
        if (!entry.awaited || entry.awaited->key.kind != UnitRoll::Morale) {
            m_blow.reset();
            m_user.reset();
        }
        if (const auto* cast = entry.action.as<action::Cast>())
            m_recorder.note({.kind = Told::Spell,
                             .side = cast->caster ? m_forces.heroes[*cast->caster].side : sideOf(cast->target),
                             .who = cast->caster ? Actor(*cast->caster) : Actor(),
                             .whom = cast->target,
                             .what = cast->name});
    }

    void see(const event::UnitJoined& joined) {
        if (!m_recorder.secrets().hides(UnitIx(m_harm.size())))
            ++m_seen[joined.side];
        m_harm.emplace_back();
    }
    void see(const event::CommanderAppointed& appointed) { m_commanders[appointed.side] = appointed.hero; }
    void see(const event::CommanderChanged& changed) {
        const std::optional<HeroIx> hero = m_commanders[changed.side];
        if (changed.status == CommanderStatus::Left)
            m_recorder.note({Told::Left, changed.side, hero ? Actor(*hero) : Actor()});
        else if (changed.status == CommanderStatus::Fallen && !hero)
            m_recorder.note({Told::Fall, changed.side});
    }
    void see(const event::UnitAttacked& attack) {
        if (attack.hit)
            m_blow = attack;
        weigh();
    }
    void see(const event::AbilityUsed& used) {
        const Ability& ability = m_forces.units[used.unit].creature.abilities[static_cast<std::size_t>(used.ability)];
        m_blow.reset();
        m_user = used.unit;
        if (ability.timing == AbilityTiming::Action && ability.on == AbilityTarget::Foes && !used.targets.empty() &&
            !m_recorder.secrets().hides(used.unit))
            m_recorder.note(
                {.kind = Told::Spell, .side = sideOf(used.unit), .whom = used.targets.front(), .what = ability.name});
    }
    void see(const event::HitsChanged& changed) {
        change(changed.unit, {changed.hits, m_harm[changed.unit].condition});
    }
    void see(const event::ConditionChanged& changed) {
        change(changed.unit, {m_harm[changed.unit].hits, changed.condition});
        const Actor by = m_blow && m_blow->target == changed.unit            ? Actor(m_blow->unit)
                         : m_user && sideOf(*m_user) != sideOf(changed.unit) ? Actor(*m_user)
                                                                             : Actor();
        if (changed.condition > UnitCondition::Disarray)
            m_recorder.note({changed.condition == UnitCondition::Routed ? Told::Drove : Told::Slew,
                             foeOf(sideOf(changed.unit)), by, changed.unit});
    }
    void see(const event::ArmyChecked& check) {
        if (check.passed)
            m_recorder.note({Told::Stood, check.side});
    }
    void see(const event::RallyTried& tried) {
        if (tried.passed)
            m_recorder.note({Told::Rallied, sideOf(tried.unit), tried.unit});
    }
    void see(const event::MissionMarked& marked) {
        const std::optional<Mission>& mission = m_recorder.battle().setup().mission;
        if (mission && marked.status != MissionStatus::Open && marked.status == lastMark())
            m_recorder.note({.kind = marked.status == MissionStatus::Won ? Told::TaskDone : Told::TaskFailed,
                             .side = mission->side,
                             .what = mission->name});
    }
    template <class Other>
    void see(const Other& /*event*/) {}

    MissionStatus lastMark() const {
        const std::vector<const Entry*>& entries = m_recorder.battle().entries();
        for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
            if (const auto* marked = (*entry)->find<event::MissionMarked>())
                return marked->status;
        }
        return MissionStatus::Open;
    }
    Side sideOf(UnitIx unit) const { return m_forces.units[unit].side; }
    void change(UnitIx unit, Harm harm) {
        if (!m_recorder.secrets().hides(unit))
            m_tenths[sideOf(unit)] += harm.tenths() - m_harm[unit].tenths();
        m_harm[unit] = harm;
        weigh();
    }
    void weigh() {
        if (m_seen[FirstSide] > 0 && m_seen[SecondSide] > 0)
            m_recorder.weigh(
                {m_tenths[FirstSide] / (10.0 * m_seen[FirstSide]), m_tenths[SecondSide] / (10.0 * m_seen[SecondSide])});
    }

    TaleRecorder& m_recorder;
    const Forces& m_forces;
    const Entry* m_entry = nullptr;
    std::optional<event::UnitAttacked> m_blow; ///< the hit whose outcome is still to come
    std::optional<UnitIx> m_user;              ///< likewise, of an ability
    std::vector<Harm> m_harm;
    PerSide<int> m_seen{};
    PerSide<int> m_tenths{};
    PerSide<std::optional<HeroIx>> m_commanders;
};

} // namespace

void recount(TaleRecorder& recorder) {
    Witness witness(recorder);
    recorder.read([&witness](const Entry& entry, const Event& event) { witness.hear(entry, event); });
}

} // namespace warledger::units
