#include "ui/odds/LiveForecast.h"

#include "core/base/Text.h"
#include "ui/preferences/Preferences.h"

namespace warledger {
namespace {

constexpr qint64 fullRuns = 100'000;

} // namespace

void followPreference(QObject* owner, const std::function<void()>& restart) {
    QObject::connect(&Preferences::instance(), &Preferences::changed, owner,
                     [restart, shown = Preferences::instance().showOdds()]() mutable {
                         if (std::exchange(shown, Preferences::instance().showOdds()) !=
                             Preferences::instance().showOdds())
                             restart();
                     });
}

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

void LiveForecast::show(const Answer& answer) {
    m_forecast = answer.first;
    m_isCurrent = true;
    m_isFinal = answer.second;
    emit changed();
}

void LiveForecast::restart() {
    m_background.cancel();
    m_isCurrent = false;
    m_isRunning = m_battle && (m_insists || Preferences::instance().showOdds());
    if (!m_isRunning)
        return;
    m_background.start(
        [battle = *m_battle](QPromise<Answer>& promise) {
            const qint64 wanted =
                battle.isOver() ? 1
                                : std::clamp<qint64>(affordableRuns(battle.state(), 200 * fullRuns), 1'000, fullRuns);
            qint64 portion = std::clamp<qint64>(affordableRuns(battle.state(), 2 * fullRuns), 100, fullRuns);
            for (Forecast total; total.runs < wanted && !total.exact && !promise.isCanceled(); portion *= 3) {
                total += warledger::forecast(battle, {.runs = std::min(portion, wanted - total.runs),
                                                      .firstRun = total.runs,
                                                      .cancelled = cancellerOf(promise)});
                promise.addResult(Answer(total, total.runs >= wanted || total.exact));
            }
        },
        true);
}

} // namespace warledger
