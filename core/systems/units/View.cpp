#include "core/systems/units/View.h"

#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/Wording.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Ground.h"
#include "core/systems/units/System.h"
#include "core/systems/units/ViewParts.h"
#include "core/view/Words.h"

namespace warledger::units {
namespace {

/// Works out the figures that only a unit battle has.
class UnitProjection {
public:
    explicit UnitProjection(const ViewInProgress& subject)
        : m_battle(subject.battle), m_secrets(subject.secrets), m_view(subject.view), m_outcome(subject.outcome) {}

    void run() {
        for (std::size_t earlier = 0; const std::vector<const Event*>& round : eventsByRound(m_battle)) {
            for (const Event* event : round)
                event->visit(OwnEvents(), [this](const auto& fact) { this->see(fact); });
            for (std::size_t unit = 0; unit < m_units.size(); ++unit) {
                UnitRoundView& now = m_units[unit];
                m_lanes[unit].resize(earlier);
                m_lanes[unit].push_back(now);
                now = {.present = true, .hd = now.hd, .condition = now.condition};
            }
            ++earlier;
        }
        const State& state = *unitState(m_battle);
        const bool inTurn = state.phase == UnitPhase::Turns && state.stage != TurnStage::ChooseUnit;
        const bool aimed = inTurn && state.stage > TurnStage::ChooseTarget && state.hasTarget();
        UnitViews all;
        for (UnitIx ix; ix < state.units.size(); ++ix) {
            if (m_secrets.hides(ix))
                continue;
            const UnitState& unit = state.units[ix];
            const Toll toll =
                Toll::of(m_battle.forces().units[ix].count(), m_outcome.unitCasualties[ix], m_secrets.isRough(ix));
            UnitView shown{.index = ix,
                           .name = m_secrets.name(ix),
                           .kind = unit.kind,
                           .condition = unit.condition,
                           .count = toll.fought,
                           .lost = toll.lost,
                           .left = toll.left,
                           .hits = unit.hits,
                           .recovered = unit.recovered,
                           .acted = unit.acted,
                           .active = inTurn && state.active == ix,
                           .targeted = aimed && state.target == ix,
                           .rounds = std::move(m_lanes[ix])};
            if (unit.leader && !m_secrets.hides(*unit.leader))
                shown.leader = m_secrets.name(*unit.leader);
            shown.rounds.resize(static_cast<std::size_t>(m_view.round));
            if (m_secrets.showsStatistics(unit.side)) {
                shown.creature = m_battle.forces().units[ix].creature;
                for (Ability& ability : shown.creature->abilities)
                    ability.name = m_secrets.clean(ability.name);
                shown.startHd = unit.startHd;
                shown.hd = unit.hdLeft();
            }
            all[unit.side].push_back(std::move(shown));
        }
        for (const Side side : bothSides) {
            if (!all[side].empty())
                m_view.sides[side].facts << counted(std::ssize(all[side]), Text::tr("1 unit"), Text::tr("%1 units"));
            m_view.sides[side].circumstances << groundNotes(state, m_battle.setup(), side);
            if (const int charisma = state.sides[side].charisma; charisma != 0 && m_secrets.showsSums(side))
                m_view.sides[side].circumstances
                    << fill(Text::tr("morale %1 while the commander is on the field"), signedText(charisma));
        }
        if (state.phase == UnitPhase::Turns)
            m_view.turn = state.turn;
        if (m_battle.setup().mission)
            m_view.mission = m_secrets.clean(m_battle.setup().mission->name);
        m_view.missionStatus = state.mission;
        for (RollPrompt& prompt : m_view.prompts) {
            if (prompt.key.kind != UnitRoll::Attack)
                continue;
            prompt.what = fill(Text::tr("Attack on %1"),
                               state.hasTarget() ? m_secrets.name(state.target) : Name::phrase(Text::tr("the wall")));
            // With the attack bonus beside it, the number needed is the target's AC.
            const bool known = m_secrets.showsStatistics(prompt.side) && !m_secrets.hides(state.target) &&
                               m_secrets.showsStatistics(state.units[state.target].side);
            const std::optional<PendingRoll> pending = m_battle.pendingRoll(prompt.key);
            prompt.needed = known && pending ? neededText(*pending) : QString();
        }
        m_view.detail = std::move(all);
    }

private:
    using Mark = UnitRoundView::Mark;

    void see(const event::UnitJoined& joined) {
        UnitRoundView unit{.present = true, .arrived = m_units.size() >= m_battle.setup().forces.units.size()};
        if (m_secrets.showsStatistics(joined.side))
            unit.hd = joined.startHd;
        m_units.push_back(unit);
        m_startHd.push_back(joined.startHd);
        m_lanes.emplace_back();
    }
    void see(const event::HitsChanged& changed) {
        UnitRoundView& unit = m_units[changed.unit];
        constexpr int mostMarked = 5;
        unit.marks.insert(unit.marks.end(), static_cast<std::size_t>(std::clamp(changed.change, 0, mostMarked)),
                          Mark::Hit);
        if (unit.hd)
            unit.hd = std::max(0, m_startHd[changed.unit] - changed.hits);
    }
    void see(const event::UnitChecked& check) {
        if (check.passed)
            m_units[check.unit].marks.push_back(Mark::Held);
    }
    void see(const event::ConditionChanged& changed) {
        UnitRoundView& unit = m_units[changed.unit];
        constexpr std::array marks{Mark::Rallied, Mark::Shaken, Mark::Routed, Mark::Wiped};
        if (std::exchange(unit.condition, changed.condition) != changed.condition)
            unit.marks.push_back(marks.at(static_cast<std::size_t>(changed.condition)));
    }
    template <class Other>
    void see(const Other& /*event*/) {}

    const Battle& m_battle;
    const BattleSecrets& m_secrets;
    BattleView& m_view;
    const Outcome& m_outcome;
    std::vector<UnitRoundView> m_units; ///< in the round in hand
    std::vector<int> m_startHd;
    std::vector<std::vector<UnitRoundView>> m_lanes; ///< by UnitIx
};

class UnitSystemView : public SystemView {
public:
    void describe(const ViewInProgress& subject) const override {
        narrate(subject);
        UnitProjection(subject).run();
    }
    void recount(TaleRecorder& recorder) const override { units::recount(recorder); }
    PrintedParts print(const BattleView& view) const override { return units::print(view); }
    std::vector<block::Panel> referenceTables(const HouseRules& rules) const override {
        return units::referenceTables(rules);
    }
    TimelinePicture timeline(const BattleView& view, const Ink& ink, QSizeF size) const override {
        return timelineOf(view, ink, size);
    }
};

} // namespace

const SystemView& systemView() {
    static const UnitSystemView part;
    return part;
}

} // namespace warledger::units
