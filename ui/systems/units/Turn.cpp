#include "ui/systems/units/Turn.h"

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"

#include <algorithm>

namespace warledger {

namespace {

using units::TurnStage;

/// The member of `among` that comes `step` after `from` in `order`, going round.
std::optional<UnitIx> neighbour(std::vector<UnitIx> order, const std::vector<UnitIx>& among, std::optional<UnitIx> from,
                                int step) {
    std::erase_if(order, [&](UnitIx unit) { return std::ranges::find(among, unit) == among.end(); });
    if (order.empty())
        return from;
    const auto at = from ? std::ranges::find(order, *from) : order.end();
    if (at == order.end())
        return order.front();
    return order[(at - order.begin() + step + std::ssize(order)) % std::ssize(order)];
}

} // namespace

void Turn::follow(const Battle& battle) {
    const units::State& state = *unitState(battle);
    const std::optional<UnitIx> before = m_unit;
    const bool inTurns = state.phase == UnitPhase::Turns;
    m_choosing =
        inTurns && !state.checking && (state.stage == TurnStage::ChooseUnit || state.stage == TurnStage::ChooseTarget);
    if (inTurns && state.stage != TurnStage::ChooseUnit) {
        m_unit = state.active;
    } else {
        const std::vector<UnitIx> ready = m_choosing ? readyUnits(battle) : std::vector<UnitIx>();
        if (!m_unit || state.round != m_round || std::ranges::find(ready, *m_unit) == ready.end())
            m_unit = ready.empty() ? std::nullopt : std::optional(ready.front());
    }
    if (m_unit != before || state.round != m_round)
        m_target.reset();
    m_round = state.round;

    const bool steady = m_unit && state.units[*m_unit].condition == UnitCondition::Steady;
    m_options = steady ? targetOptions(battle, *m_unit) : std::vector<TargetOption>();
    if (steady && state.stage > TurnStage::ChooseTarget)
        m_target = state.hasTarget() ? std::optional(state.target) : std::nullopt;
    else if (!target())
        m_target = steady ? automaticTarget(battle, *m_unit) : std::nullopt;

    if (!m_choosing || !m_unit)
        m_move = Move::None;
    else if (!steady)
        m_move = pendingRally(battle, *m_unit).isHopeless() ? Move::HopelessRally : Move::Rally;
    else if (!target())
        m_move = Move::NoTarget;
    else
        m_move = target()->legal ? Move::Attack : Move::BarredAttack;
}

const TargetOption* Turn::optionFor(UnitIx enemy) const {
    const auto found = std::ranges::find(m_options, enemy, &TargetOption::target);
    return found == m_options.end() ? nullptr : &*found;
}

Status Turn::pick(const Battle& battle, UnitIx unit) {
    if (m_choosing && optionFor(unit)) {
        m_target = unit;
    } else if (!m_choosing || unit != m_unit) {
        WL_TRY(battle.check(action::Activate{unit}));
        m_unit = unit;
        m_target.reset();
    }
    follow(battle);
    return {};
}

void Turn::stepUnit(const Battle& battle, const std::vector<UnitIx>& order, int step) {
    m_unit = neighbour(order, readyUnits(battle), m_unit, step);
    m_target.reset();
    follow(battle);
}

void Turn::stepTarget(const Battle& battle, const std::vector<UnitIx>& order, int step) {
    std::vector<UnitIx> enemies;
    for (const TargetOption& option : m_options)
        enemies.push_back(option.target);
    m_target = neighbour(order, enemies, m_target, step);
    follow(battle);
}

Status Turn::activate(Battle& battle) const {
    if (!m_choosing || !m_unit)
        return fail(Text::tr("The battle is waiting for a die, not for a unit."));
    return unitState(battle)->stage == TurnStage::ChooseUnit ? battle.act(action::Activate{*m_unit}) : Status();
}

Status Turn::commit(Battle& battle, bool overrule) const {
    if (m_move == Move::HopelessRally)
        return autoPlayUnit(battle, *m_unit);
    if (m_move == Move::NoTarget)
        return pass(battle);
    WL_TRY(activate(battle));
    return m_move == Move::Rally ? Status() : battle.act(action::Aim{*m_target, overrule});
}

Status Turn::pass(Battle& battle) const {
    WL_TRY(activate(battle));
    return battle.act(action::Pass{});
}

bool isAimOnly(const Battle& battle) {
    return battle.canUndo() &&
           std::ranges::all_of(battle.steps()[battle.cursor() - 1]->entries, [](const Entry& entry) {
               return entry.action.is<action::Activate, action::Aim, action::Batter>();
           });
}

} // namespace warledger
