#include "ui/workspace/Background.h"

#include <QCoreApplication>
#include <QPointer>

namespace warledger {

QThreadPool& backgroundPool() {
    // It belongs to the application, which waits for it before it goes.
    static QPointer<QThreadPool> shared;
    if (!shared) {
        shared = new QThreadPool(QCoreApplication::instance());
        shared->setMaxThreadCount(1);
    }
    return *shared;
}

BackgroundPause::BackgroundPause() {
    // The pool's one thread waits until the promise is destroyed.
    m_end.start();
    backgroundPool().start([end = m_end.future()]() mutable { end.waitForFinished(); }, 2);
}

} // namespace warledger
