#include "ui/systems/units/Adviser.h"

#include "core/base/Text.h"
#include "ui/preferences/Preferences.h"

namespace warledger {

TargetAdviser::TargetAdviser(QObject* parent) : QObject(parent) {
    followPreference(this, [this] { restart(); });
}

void TargetAdviser::setChoice(const Battle& battle, std::optional<UnitIx> unit) {
    if (m_choice ? unit == m_choice->second && m_choice->first.state() == battle.state() : !unit)
        return;
    m_choice = unit ? std::optional(std::pair(battle, *unit)) : std::nullopt;
    restart();
}

void TargetAdviser::restart() {
    m_background.cancel();
    if (!std::exchange(m_advice, {}).empty())
        emit changed();
    if (!m_choice || !Preferences::instance().showOdds())
        return;
    m_background.start(
        [battle = m_choice->first, unit = m_choice->second](QPromise<std::vector<TargetAdvice>>& promise) {
            const qint64 runs = adviceRunsFor(battle, battle.forces().units.size() / 2);
            promise.addResult(adviseTargets(battle, unit, {.runs = runs, .cancelled = cancellerOf(promise)}));
        });
}

std::optional<UnitIx> TargetAdviser::best() const {
    const bool matters = std::ranges::any_of(m_advice, [](const TargetAdvice& each) { return !each.win.isNone(); });
    return matters ? std::optional(m_advice.front().target) : std::nullopt;
}

QString TargetAdviser::text(UnitIx target) const {
    const auto advice = std::ranges::find(m_advice, target, &TargetAdvice::target);
    if (advice == m_advice.end())
        return {};
    if (best() == target)
        return advice->win.isNone() ? tr("helps most") : fill(tr("helps most, %1"), advice->win.toString());
    return advice->win.isNone() ? QString() : fill(tr("win %1"), advice->win.toString());
}

} // namespace warledger
