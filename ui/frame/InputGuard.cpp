#include "ui/frame/InputGuard.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMimeData>
#include <QWindow>

namespace warledger {
namespace {

bool isTextBox(const QObject* object) {
    return object != nullptr && (object->inherits("QPlainTextEdit") || object->inherits("QTextEdit"));
}

bool holdsNothing(QClipboard::Mode mode) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData(mode);
    return data != nullptr && data->formats().isEmpty();
}

bool isEmptyPaste(const QObject* watched, const QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<const QKeyEvent*>(event);
        const bool ofSelection = key->keyCombination() == (Qt::CTRL | Qt::SHIFT | Qt::Key_Insert);
        return key->matches(QKeySequence::Paste) && isTextBox(watched) &&
               holdsNothing(ofSelection ? QClipboard::Selection : QClipboard::Clipboard);
    }
    return event->type() == QEvent::MouseButtonRelease &&
           static_cast<const QMouseEvent*>(event)->button() == Qt::MiddleButton && isTextBox(watched->parent()) &&
           holdsNothing(QClipboard::Selection);
}

} // namespace

InputGuard::InputGuard(QObject* parent) : QObject(parent) {
    qApp->installEventFilter(this);
}

bool InputGuard::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    // A window hears of both presses and then of the double click, before any widget does.
    if (watched->isWindowType()) {
        if (type == QEvent::MouseButtonPress) {
            const QWidget* window = QWidget::find(static_cast<QWindow*>(watched)->winId());
            const QPoint point = static_cast<QMouseEvent*>(event)->position().toPoint();
            QWidget* widget = window != nullptr ? window->childAt(point) : nullptr;
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            m_firstClick = std::exchange(m_lastClick, {widget, button != nullptr ? button->text() : QString()});
            m_isStray = false;
        } else if (type == QEvent::MouseButtonDblClick) {
            m_isStray = m_firstClick != m_lastClick;
        }
        return false;
    }
    // An open list or menu keeps its letters: L must pick "Lives", and not hide the log behind it.
    if (const QWidget* popup = QApplication::activePopupWidget(); popup && type == QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    if (m_isStray && (type == QEvent::MouseButtonDblClick || type == QEvent::MouseButtonRelease)) {
        m_isStray = type == QEvent::MouseButtonDblClick;
        return true;
    }
    return isEmptyPaste(watched, event);
}

} // namespace warledger
