#include "ui/frame/InputGuard.h"
#include "ui/theme/Theme.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMimeData>
#include <QScreen>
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

/// Enter and Esc are not typing, and an open list needs to hear of them before any shortcut does.
bool isTyping(const QEvent& event) {
    const auto& key = static_cast<const QKeyEvent&>(event);
    return key.key() > Qt::Key_Space && key.key() < Qt::Key_Escape &&
           !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

/// Qt makes a combo box's list only as wide as the box, which cuts long names.
void widenList(QWidget& list) {
    const auto* view = list.findChild<QAbstractItemView*>();
    const int wanted = std::min(view ? view->sizeHintForColumn(0) + theme::em(2) : 0, theme::em(30));
    if (wanted <= list.width())
        return;
    const int left = std::min(list.x(), list.screen()->availableGeometry().right() - wanted);
    list.setGeometry(left, list.y(), wanted, list.height());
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
    if (type == QEvent::ShortcutOverride && QApplication::activePopupWidget() && isTyping(*event)) {
        event->accept();
        return true;
    }
    if (type == QEvent::Show && watched->inherits("QComboBoxPrivateContainer"))
        widenList(*static_cast<QWidget*>(watched));
    if (m_isStray && (type == QEvent::MouseButtonDblClick || type == QEvent::MouseButtonRelease)) {
        m_isStray = type == QEvent::MouseButtonDblClick;
        return true;
    }
    return isEmptyPaste(watched, event);
}

} // namespace warledger
