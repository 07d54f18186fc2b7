#pragma once

// Forecasts and advice that keep up with a battle, off the UI thread. They do nothing while the odds are hidden in
// the preferences. Call each one's setter on every change; it cancels the work before, and emits changed() when
// there is news.

#include "core/forecast/Advice.h"
#include "core/forecast/Forecast.h"
#include "ui/workspace/Background.h"

namespace warledger {

/// A first answer comes quickly, and is then refined to 100,000 runs.
class LiveForecast : public QObject {
    Q_OBJECT
public:
    explicit LiveForecast(QObject* parent = nullptr);
    void setBattle(const Battle& battle);
    /// Drops the battle and its forecast, for a set-up that cannot be fought yet.
    void clear();
    /// Makes it work even while the odds are hidden, for something that the GM asked for.
    void insist();

    const std::optional<Battle>& battle() const { return m_battle; }
    /// The latest answer, which is about an earlier state of the battle until isCurrent().
    const std::optional<Forecast>& forecast() const { return m_forecast; }
    bool isCurrent() const { return m_isCurrent; }
    bool isFinal() const { return m_isCurrent && m_isFinal; }

signals:
    void changed();

private:
    /// A forecast so far, and whether it is the last.
    using Answer = std::pair<Forecast, bool>;

    void restart();
    void show(const Answer& answer);

    Background<Answer> m_background{std::bind_front(&LiveForecast::show, this)};
    std::optional<Battle> m_battle;
    std::optional<Forecast> m_forecast;
    bool m_isCurrent = false;
    bool m_isFinal = false;
    bool m_isRunning = false;
    bool m_insists = false;
};

/// Calls `restart` when the odds are shown or hidden.
void followPreference(QObject* owner, const std::function<void()>& restart);
/// How many runs advice gets for this battle with this many alternatives: 20,000, unless that would take seconds.
qint64 adviceRunsFor(const Battle& battle, std::size_t alternatives);

} // namespace warledger
