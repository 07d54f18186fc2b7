#pragma once

#include <QObject>
#include <QPromise>

#include <atomic>
#include <functional>
#include <memory>

namespace warledger {

/// Runs one job at a time off the UI thread. Starting another, or destroying this, cancels the one before, and
/// nothing that a cancelled job posts is delivered.
class Background : public QObject {
public:
    /// A job's way back. It may be used from any thread.
    class Link {
    public:
        bool isCancelled() const { return m_cancelled->load(std::memory_order_relaxed); }
        std::function<bool()> canceller() const;
        /// Runs `deliver` on the UI thread, unless the job has been cancelled by then.
        void post(std::function<void()> deliver) const;

    private:
        friend class Background;
        std::shared_ptr<std::atomic<bool>> m_cancelled = std::make_shared<std::atomic<bool>>(false);
    };

    /// While one exists, no job begins.
    class Pause {
    public:
        Pause();

    private:
        QPromise<void> m_end;
    };

    using QObject::QObject;
    ~Background() override;
    Q_DISABLE_COPY_MOVE(Background)

    /// The job must own all that it reads. Jobs queue up, as each one already uses every core; an urgent one goes
    /// first.
    void start(std::function<void(const Link&)> job, bool urgent = false);
    void cancel();

private:
    Link m_link;
};

} // namespace warledger
