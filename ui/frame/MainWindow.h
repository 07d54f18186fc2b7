#pragma once

#include "core/storage/FileProblem.h"
#include "ui/workspace/Workspace.h"

#include <QMainWindow>

#include <map>
#include <memory>

class QMenu;
class QStackedWidget;

namespace warledger {

class CampaignFile;
class CampaignFrame;
class StartPage;
class Unsaved;

/// The start page or one open campaign, under the menus.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Makes and shows the program's window, with that campaign open unless the path is empty.
    static std::unique_ptr<MainWindow> launch(const QString& path);
    /// Opens a campaign, at its battle in progress if it has one. On failure the GM is told, and whatever was open
    /// stays open.
    bool openCampaign(const QString& path);
    /// Shows this file in place of whatever was open, unless the GM chooses to stay there because something is unsaved.
    void adopt(std::unique_ptr<CampaignFile> file, std::optional<Destination> destination = {});
    /// Closes the campaign. Returns false if the GM chooses to stay because something is unsaved.
    bool closeCampaign();

    // These are null while the start page is shown.
    CampaignFile* file() const { return m_file.get(); }
    Workspace* workspace() const { return m_workspace.get(); }
    CampaignFrame* frame() const { return m_frame.get(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeFileMenu();
    void makeEditMenu();
    void makeViewMenu();
    void makeHelpMenu();
    void endGroup(QMenu* menu, MenuGroup group);
    void placeAction(MenuGroup group, QAction* action);
    void fillRecentMenu(QMenu* menu);

    void newCampaign();
    void chooseCampaign();
    void openExample(bool fight);
    bool receive(const QString& path, FileResult<std::unique_ptr<CampaignFile>> file);
    void releaseCampaign();
    void tell(const QString& message, const QString& actionText = {}, const std::function<void()>& action = {});
    Destination whereLeft() const;

    QString topicOnScreen() const;
    void showHelp(const QString& address);

    void showTitle();
    void travel(bool back);
    void showUndo();

    // The order of these members matters: pages must be destroyed before their workspace, and that before its document.
    std::unique_ptr<CampaignFile> m_file;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<CampaignFrame> m_frame;

    QStackedWidget* m_stack;
    StartPage* m_start;
    Unsaved* m_unsaved = nullptr; ///< the frame's child
    std::map<MenuGroup, std::pair<QMenu*, QAction*>> m_groupEnds;
    QMenu* m_campaignMenu = nullptr;
    QAction* m_close = nullptr;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QAction* m_settings = nullptr;
    QAction* m_help = nullptr;
};

} // namespace warledger
