#include "ui/workspace/Page.h"

#include <QEvent>

namespace warledger {

Page::Page(Workspace& workspace, QWidget* parent) : QWidget(parent), m_workspace(workspace) {
    connect(&workspace.document(), &Document::changed, this, [this](const ChangeSet& changes) {
        if (dependsOn(changes))
            invalidate();
    });
}

void Page::open(const Destination&) {}

bool Page::dependsOn(const ChangeSet&) const {
    return true;
}

void Page::invalidate() {
    m_stale = !isVisible();
    if (!m_stale)
        refresh();
}

bool Page::event(QEvent* event) {
    if (event->type() == QEvent::Show && std::exchange(m_stale, false))
        refresh();
    return QWidget::event(event);
}

} // namespace warledger
