#include "ui/workspace/Workspace.h"

#include <QAction>

namespace warledger {

Workspace::Workspace(Document& document, QWidget* window) : m_document(document), m_window(window) {}

void Workspace::notify(const QString& text, NoticeKind kind, const QString& actionText,
                       const std::function<void()>& action) {
    emit noticePosted(text, kind, actionText, action);
}

void Workspace::setBattleOnScreen(BattleId id) {
    m_document.setBattleInHand(id);
    if (std::exchange(m_battleOnScreen, id) != id)
        emit battleOnScreenChanged(id);
}

QAction* Workspace::addAction(MenuGroup group, const QString& text, const QString& objectName,
                              const std::function<void()>& run, const QKeySequence& shortcut) {
    auto* action = new QAction(text, this);
    action->setObjectName(objectName);
    action->setShortcut(shortcut);
    connect(action, &QAction::triggered, this, run);
    emit actionAdded(group, action);
    return action;
}

} // namespace warledger
