#include "core/systems/units/ViewParts.h"

#include "core/base/Text.h"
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
    };
    /// What is about to strike a unit.
    struct Cause {
        Actor who;
        QString what;
        std::vector<UnitIx> targets;
    };

    void open(const Entry& entry) {
        if (!entry.awaited || entry.awaited->key.kind != UnitRoll::Morale)
            m_cause = {};
        if (const auto* cast = entry.action.as<action::Cast>()) {
            const Side side = cast->caster ? m_forces.heroes[*cast->caster].side : foeOf(sideOf(cast->target));
            const Actor caster = cast->caster ? Actor(*cast->caster) : Actor();
            m_recorder.note(
                {.kind = Told::Spell, .side = side, .who = caster, .whom = cast->target, .what = cast->name});
            m_cause = {side == sideOf(cast->target) ? Actor() : caster, cast->name, {cast->target}};
        }
    }

    void see(const event::UnitJoined& joined) {
        const UnitIx unit(m_harm.size());
        m_harm.emplace_back();
        if (!m_recorder.secrets().hides(unit))
            m_whole[joined.side] += weightOf(unit);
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
            m_cause = {attack.unit, {}, {attack.target}};
        weigh();
    }
    void see(const event::AbilityUsed& used) {
        const Ability& ability = m_forces.units[used.unit].creature.abilities[static_cast<std::size_t>(used.ability)];
        m_cause = {};
        if (ability.on != AbilityTarget::Foes || used.targets.empty())
            return;
        m_cause = {used.unit, ability.name, used.targets};
        if (ability.timing == AbilityTiming::Action)
            m_recorder.note({.kind = Told::Spell,
                             .side = sideOf(used.unit),
                             .who = used.unit,
                             .whom = used.targets.front(),
                             .what = ability.name});
    }
    void see(const event::Surprised& surprised) { m_recorder.surprises(foeOf(surprised.side)); }
    void see(const event::WallStruck& struck) {
        m_cause = {struck.unit};
        weigh();
    }
    void see(const event::WallChanged& changed) {
        if (changed.left == 0)
            m_recorder.note({Told::Breach, foeOf(changed.side), m_cause.who});
    }
    void see(const event::HitsChanged& changed) {
        change(changed.unit, {changed.hits, m_harm[changed.unit].condition});
    }
    void see(const event::ConditionChanged& changed) {
        change(changed.unit, {m_harm[changed.unit].hits, changed.condition});
        m_recorder.restore(changed.unit);
        const Cause cause = std::ranges::count(m_cause.targets, changed.unit) > 0 ? m_cause : Cause();
        if (changed.condition > UnitCondition::Disarray)
            m_recorder.note({.kind = changed.condition == UnitCondition::Routed ? Told::Drove : Told::Slew,
                             .side = foeOf(sideOf(changed.unit)),
                             .who = cause.who,
                             .whom = changed.unit,
                             .what = cause.what});
    }
    void see(const event::ArmyChecked& check) {
        if (check.passed)
            m_recorder.note({Told::Stood, check.side});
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
    /// Units are weighed by their HD where the audience knows those, and otherwise all alike.
    int weightOf(UnitIx unit) const { return m_knowsHd ? m_forces.units[unit].startHd() : 10; }
    int harmTo(UnitIx unit) const {
        const Harm& harm = m_harm[unit];
        if (harm.condition > UnitCondition::Disarray)
            return weightOf(unit);
        return m_knowsHd ? std::min(harm.hits, weightOf(unit))
                         : std::min(harm.hits, 4) + (harm.condition == UnitCondition::Disarray ? 2 : 0);
    }
    void change(UnitIx unit, Harm harm) {
        const int before = harmTo(unit);
        m_harm[unit] = harm;
        if (!m_recorder.secrets().hides(unit))
            m_lost[sideOf(unit)] += harmTo(unit) - before;
        weigh();
    }
    void weigh() {
        if (m_whole[FirstSide] > 0 && m_whole[SecondSide] > 0)
            m_recorder.weigh({m_lost[FirstSide] / m_whole[FirstSide], m_lost[SecondSide] / m_whole[SecondSide]});
    }

    TaleRecorder& m_recorder;
    const Forces& m_forces;
    const Entry* m_entry = nullptr;
    const bool m_knowsHd =
        std::ranges::all_of(bothSides, [this](Side side) { return m_recorder.secrets().showsWorking(side); });
    Cause m_cause;

    std::vector<Harm> m_harm;
    PerSide<double> m_whole{};
    PerSide<double> m_lost{};
    PerSide<std::optional<HeroIx>> m_commanders;
};

} // namespace

void recount(TaleRecorder& recorder) {
    const auto groundOf = [&recorder](Side side) {
        return recorder.battle().setup().sides[side].options.get<UnitSide>();
    };
    if (groundOf(FirstSide).night || groundOf(SecondSide).night)
        recorder.atNight();
    for (const Side side : bothSides) {
        recorder.defends(side, groundOf(side).walls, false, groundOf(side).walls);
        // High ground that did not save a side is no part of the story.
        if (groundOf(side).highGround && !groundOf(foeOf(side)).highGround &&
            winnerOf(recorder.battle().progress().fates) != foeOf(side))
            recorder.note({.kind = Moment::Kind::Setting,
                           .side = side,
                           .wordings = Text::tr("{side} held the high ground.|{foe} would have to fight uphill.")});
    }
    Witness witness(recorder);
    recorder.read([&witness](const Entry& entry, const Event& event) { witness.hear(entry, event); });
}

} // namespace warledger::units
