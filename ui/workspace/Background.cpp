#include "ui/workspace/Background.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>
#include <QtConcurrent/qtconcurrenttask.h>

namespace warledger {
namespace {

/// It belongs to the application, which waits for it before it goes.
QThreadPool& pool() {
    static QPointer<QThreadPool> shared;
    if (!shared) {
        shared = new QThreadPool(QCoreApplication::instance());
        shared->setMaxThreadCount(1);
    }
    return *shared;
}

void enqueue(std::function<void()> work, int priority) {
    QtConcurrent::task(std::move(work))
        .onThreadPool(pool())
        .withPriority(priority)
        .spawn(QtConcurrent::FutureResult::Ignore);
}

} // namespace

std::function<bool()> Background::Link::canceller() const {
    return [link = *this] { return link.isCancelled(); };
}

void Background::Link::post(std::function<void()> deliver) const {
    if (isCancelled())
        return;
    QMetaObject::invokeMethod(
        QCoreApplication::instance(),
        [link = *this, deliver = std::move(deliver)] {
            if (!link.isCancelled())
                deliver();
        },
        Qt::QueuedConnection);
}

Background::Pause::Pause() {
    // The pool's one thread waits until the promise is destroyed.
    m_end.start();
    enqueue([end = m_end.future()]() mutable { end.waitForFinished(); }, 2);
}

Background::~Background() {
    m_link.m_cancelled->store(true);
}

void Background::start(std::function<void(const Link&)> job, bool urgent) {
    cancel();
    enqueue(
        [link = m_link, job = std::move(job)] {
            if (!link.isCancelled())
                job(link);
        },
        urgent ? 1 : 0);
}

void Background::cancel() {
    m_link.m_cancelled->store(true);
    m_link = {};
}

} // namespace warledger
