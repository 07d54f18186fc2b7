#include "ui/odds/Advisers.h"

#include "core/base/Text.h"
#include "ui/preferences/Preferences.h"

namespace warledger {
namespace {

constexpr qint64 fullRuns = 100'000;

/// Calls `restart` when the odds are shown or hidden.
void followPreference(QObject* owner, const std::function<void()>& restart) {
    QObject::connect(&Preferences::instance(), &Preferences::changed, owner,
                     [restart, shown = Preferences::instance().showOdds()]() mutable {
                         if (std::exchange(shown, Preferences::instance().showOdds()) !=
                             Preferences::instance().showOdds())
                             restart();
                     });
}

} // namespace

qint64 adviceRunsFor(const Battle& battle, std::size_t alternatives) {
    return std::clamp<qint64>(affordableRuns(battle.state(), 2'000'000) / static_cast<qint64>(alternatives + 1), 200,
                              adviceRuns);
}

LiveForecast::LiveForecast(QObject* parent) : QObject(parent) {
    followPreference(this, [this] { restart(); });
}

void LiveForecast::setBattle(const Battle& battle) {
    const bool isSame =
        m_battle && m_isRunning && m_battle->state() == battle.state() && m_battle->forces() == battle.forces();
    m_battle = battle;
    if (!isSame)
        restart();
    else if (m_isCurrent)
        emit changed(); // names and colours may differ
}

void LiveForecast::clear() {
    m_battle.reset();
    m_forecast.reset();
    restart();
    emit changed();
}

void LiveForecast::insist() {
    m_insists = true;
    if (!m_isRunning)
        restart();
}

void LiveForecast::restart() {
    m_background.cancel();
    m_isCurrent = false;
    m_isRunning = m_battle && (m_insists || Preferences::instance().showOdds());
    if (!m_isRunning)
        return;
    m_background.start(
        [this, battle = *m_battle](const Background::Link& link) {
            const qint64 wanted =
                battle.isOver() ? 1
                                : std::clamp<qint64>(affordableRuns(battle.state(), 200 * fullRuns), 1'000, fullRuns);
            qint64 portion = std::clamp<qint64>(affordableRuns(battle.state(), 2 * fullRuns), 100, fullRuns);
            for (Forecast total; total.runs < wanted && !link.isCancelled(); portion *= 3) {
                total += warledger::forecast(battle, {.runs = std::min(portion, wanted - total.runs),
                                                      .firstRun = total.runs,
                                                      .cancelled = link.canceller()});
                link.post([this, total, wanted] {
                    m_forecast = total;
                    m_isCurrent = true;
                    m_isFinal = total.runs >= wanted;
                    emit changed();
                });
            }
        },
        true);
}

EngagementAdviser::EngagementAdviser(QObject* parent) : QObject(parent) {
    followPreference(this, [this] { restart(); });
}

void EngagementAdviser::setBattle(const Battle& battle) {
    if (m_battle && m_battle->state() == battle.state())
        return;
    m_battle = battle;
    restart();
}

void EngagementAdviser::restart() {
    m_background.cancel();
    if (!std::exchange(m_advice, {}).empty())
        emit changed();
    if (!m_battle || m_battle->phase() != Phase::Engage || !Preferences::instance().showOdds())
        return;
    m_background.start([this, battle = *m_battle](const Background::Link& link) {
        const qint64 runs = adviceRunsFor(battle, 2 * battle.forces().heroes.size());
        link.post([this, advice = adviseEngagement(battle, {.runs = runs, .cancelled = link.canceller()})] {
            m_advice = advice;
            emit changed();
        });
    });
}

const EngagementAdvice* EngagementAdviser::find(HeroIx hero, Engagement level) const {
    const auto found = std::ranges::find_if(
        m_advice, [&](const EngagementAdvice& each) { return each.hero == hero && each.level == level; });
    return found == m_advice.end() ? nullptr : &*found;
}

QString EngagementAdviser::text(HeroIx hero, Engagement level) const {
    const EngagementAdvice* advice = find(hero, level);
    if (!advice || !m_battle)
        return {};
    const tokens::HeroState& who = m_battle->tokenState()->heroes[hero];
    QStringList parts;
    if (who.engagement != level)
        parts << fill(tr("win %1"), advice->win.toString());
    if (who.tracked)
        parts << fill(tr("falls %1"), percentText(advice->fallChance));
    return parts.join(" · ");
}

QString EngagementAdviser::explanation(HeroIx hero, Engagement level) const {
    const EngagementAdvice* advice = find(hero, level);
    if (!advice || !m_battle)
        return {};
    const BattleHero& who = m_battle->forces().heroes[hero];
    QStringList sentences;
    if (m_battle->tokenState()->heroes[hero].engagement != level) {
        const QString& side = m_battle->setup().sides[who.side].name;
        sentences << (advice->win.isNone()
                          ? fill(tr("This makes no measurable difference to the chance that %1 wins."), side)
                          : fill(tr("This changes the chance that %1 wins by %2 points."), side,
                                 advice->win.toString()));
    }
    if (who.stats.tracked)
        sentences << fill(tr("Staying at this level, %1 falls in %2 of battles."), who.name,
                          percentText(advice->fallChance));
    return sentences.join(' ');
}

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
    m_background.start([this, battle = m_choice->first, unit = m_choice->second](const Background::Link& link) {
        const qint64 runs = adviceRunsFor(battle, battle.forces().units.size() / 2);
        link.post([this, advice = adviseTargets(battle, unit, {.runs = runs, .cancelled = link.canceller()})] {
            m_advice = advice;
            emit changed();
        });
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
