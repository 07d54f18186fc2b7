#include "ui/workspace/Workspace.h"

#include <QAction>
#include <QEvent>

namespace warledger {

Workspace::Workspace(Document& document, QWidget* window) : m_document(document), m_window(window) {
    // Queued, so that a handler's owner has seen the change before its labels are asked for.
    connect(&document, &Document::battleChanged, this, &Workspace::undoChanged, Qt::QueuedConnection);
    connect(&document, &Document::changed, this, &Workspace::undoChanged);
}

void Workspace::notify(const QString& text, NoticeKind kind, const QString& actionText,
                       const std::function<void()>& action) {
    emit noticePosted(text, kind, actionText, action);
}

void Workspace::setBattleOnScreen(BattleId id) {
    if (std::exchange(m_battleOnScreen, id) != id)
        emit battleOnScreenChanged(id);
}

void Workspace::takeUndo(QWidget* owner, UndoHandler handler) {
    std::erase_if(m_claims, [owner](const UndoClaim& claim) { return !claim.owner || claim.owner == owner; });
    m_claims.push_back({owner, std::move(handler)});
    owner->installEventFilter(this);
    emit undoChanged();
}

void Workspace::releaseUndo(QWidget* owner) {
    std::erase_if(m_claims, [owner](const UndoClaim& claim) { return claim.owner == owner; });
    emit undoChanged();
}

UndoHandler Workspace::undoHandler() {
    for (auto claim = m_claims.rbegin(); claim != m_claims.rend(); ++claim)
        if (claim->owner && claim->owner->isVisible())
            return claim->handler;
    return {[this] { return m_document.canUndo() ? std::optional(m_document.undoLabel()) : std::nullopt; },
            [this] { return m_document.canRedo() ? std::optional(m_document.redoLabel()) : std::nullopt; },
            [this] { check(m_document.undo()); }, [this] { check(m_document.redo()); }};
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

bool Workspace::eventFilter(QObject*, QEvent* event) {
    // Queued, because an owner is also hidden while it is being destroyed.
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        QMetaObject::invokeMethod(this, &Workspace::undoChanged, Qt::QueuedConnection);
    return false;
}

} // namespace warledger
