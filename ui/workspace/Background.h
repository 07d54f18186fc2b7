#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QtConcurrent/qtconcurrenttask.h>

#include <functional>

namespace warledger {

/// The one thread on which background jobs queue up, as each job already uses every core.
QThreadPool& backgroundPool();

/// While one exists, no background job begins.
class BackgroundPause {
public:
    BackgroundPause();

private:
    QPromise<void> m_end;
};

/// Runs one job at a time off the UI thread, and hands each of its answers to `deliver` on the UI thread. Starting
/// another job, or destroying this, cancels the one before, whose answers are then dropped.
template <class Answer>
class Background {
public:
    using Promise = QPromise<Answer>;

    explicit Background(std::function<void(const Answer&)> deliver) {
        QObject::connect(&m_watcher, &QFutureWatcherBase::resultReadyAt, &m_watcher,
                         [this, deliver = std::move(deliver)](int index) { deliver(m_watcher.resultAt(index)); });
    }
    ~Background() { cancel(); }
    Q_DISABLE_COPY_MOVE(Background)

    /// The job must own all that it reads. An urgent one goes to the front of the queue.
    void start(std::function<void(Promise&)> job, bool urgent = false) {
        cancel();
        m_watcher.setFuture(QtConcurrent::task([job = std::move(job)](Promise& promise) { job(promise); })
                                .onThreadPool(backgroundPool())
                                .withPriority(urgent ? 1 : 0)
                                .spawn());
    }
    void cancel() { m_watcher.cancel(); }

private:
    QFutureWatcher<Answer> m_watcher;
};

/// For RunOptions::cancelled.
template <class Answer>
std::function<bool()> cancellerOf(const QPromise<Answer>& promise) {
    return [&promise] { return promise.isCanceled(); };
}

} // namespace warledger
