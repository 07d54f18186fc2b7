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
    /// Puts a banner that looks after its own visibility above every page.
    void addBanner(QWidget* banner);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Scene;

    QWidget* makeSidebar(const QList<QAction*>& extras);
    void go(const Destination& destination);
    Scene scene() const;
    /// Goes to where it happened, and if that is somewhere else, says why.
    void showAct(const Act& act, bool undone, const ChangeSet& changes);
    /// It floats over the foot of the page, so that nothing moves under the pointer when it comes or goes.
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
