#pragma once

#include <QPointer>
#include <QWidget>

namespace warledger {

/// While it lives, it keeps two kinds of input from every widget of the application:
/// - the second half of a double click, when the first has put something else under the pointer;
/// - a paste of nothing into a multi-line box, on which Qt 6.4 crashes.
class InputGuard : public QObject {
public:
    explicit InputGuard(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Target {
        QPointer<QWidget> widget;
        QString caption; ///< a button whose text has changed counts as a different one
        bool operator==(const Target&) const = default;
    };

    Target m_firstClick;
    Target m_lastClick;
    bool m_isStray = false;
};

} // namespace warledger
