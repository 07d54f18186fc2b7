#pragma once

#include "ui/workspace/Workspace.h"

#include <QTimer>
#include <QWidget>

#include <array>

class QButtonGroup;
class QStackedWidget;

namespace warledger {

class Page;

/// An open campaign in the window: the sidebar, the notices, and one page at a time.
class CampaignFrame : public QWidget {
    Q_OBJECT
public:
    /// `extras` go at the foot of the sidebar.
    CampaignFrame(Workspace& workspace, const QList<QAction*>& extras, QWidget* parent = nullptr);
    ~CampaignFrame() override;
    Q_DISABLE_COPY_MOVE(CampaignFrame)

    Section section() const { return m_section; }
    /// Adds a banner above every page. The caller shows and hides it.
    void addBanner(QWidget* banner);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Scene;

    QWidget* makeSidebar(const QList<QAction*>& extras);
    void go(const Destination& destination);
    Scene scene() const;
    /// Pages take their margins, rows and columns from the text size as they are made, so a new size makes them anew.
    void remakePages();
    /// After an undo or redo, goes to the page on which the change was made, and says why if that moves the view.
    void showAct(const Act& act, bool undone, const ChangeSet& changes);
    /// Positions the notice over the foot of the page. It floats there, so that nothing moves under the pointer when it
    /// comes or goes.
    void placeNotice();

    Workspace& m_workspace;
    Section m_section = Section::Campaign;
    std::array<Page*, 4> m_pages{};
    QButtonGroup* m_buttons;
    QStackedWidget* m_stack;
    QVBoxLayout* m_banners;
    QWidget* m_area = nullptr;
    Notice* m_notice;
    QTimer m_noticeTimer;
};

} // namespace warledger
