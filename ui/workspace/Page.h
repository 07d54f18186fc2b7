#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace warledger {

/// A part of the window that shows the campaign: a section, or a tab within one. It is refreshed only while it is
/// visible, and a move in a battle (Document::battleChanged) never refreshes it.
class Page : public QWidget {
    Q_OBJECT
public:
    explicit Page(Workspace& workspace, QWidget* parent = nullptr);

    /// Called on a section's page once it is visible and refreshed, to go to the army, hero or battle that was asked
    /// for.
    virtual void open(const Destination& destination);

protected:
    /// Shows the campaign as it now is. Called before the page is first seen, after each change while it is visible,
    /// and on its return if it missed any. A change that the page makes itself calls this before change() returns.
    virtual void refresh() = 0;
    /// Whether these changes call for refresh(). All do, unless this is overridden.
    virtual bool dependsOn(const ChangeSet& changes) const;
    /// Calls refresh() now if the page is visible, and otherwise when it is next shown.
    void invalidate();

    Workspace& workspace() const { return m_workspace; }
    Document& document() const { return m_workspace.document(); }
    const Campaign& campaign() const { return m_workspace.campaign(); }

    bool event(QEvent* event) override;

private:
    Workspace& m_workspace;
    bool m_stale = true;
};

} // namespace warledger
